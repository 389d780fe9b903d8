"""An app's own kernels on the SVM page, and the page's fits in other programs."""

import numpy as np
import pytest
from plotly.io.json import to_json_plotly
from scipy.spatial.distance import cdist

import core
from core.svm.kernels import KERNELS, kernel_class
from dashboard.drawing.figure import to_figure
from dashboard.drawing.viewport import Hover, Viewport
from dashboard.jobs.budget import Budget
from dashboard.pages import read_scene
from dashboard.pages.svm import PAGE
from dashboard.pages.svm.figure import picture_of
from dashboard.scenes.registry import Registry
from dashboard.scenes.serialization import encode

MOONS = {"preset": "moons", "size": 30, "noise": 0.7}
THREE = {"preset": "three", "size": 36, "noise": 0.7}
BLOBS = {"preset": "blobs", "size": 20}
TRIO = {"xy": [(-1.5, 1), (-0.4, -1.2), (0.8, 0.4)], "classes": [0, 0, 1]}


def peak(A, B):
    return np.exp(-cdist(A, B))


def cauchy(A, B, gamma=2.0):
    return 1 / (1 + gamma * cdist(A, B) ** 2)


class Bell(core.Kernel):
    settings = ("gamma",)

    def gram(self, a, b):
        return np.exp(-self.gamma * cdist(a, b) ** 2)


def bump(A, B):
    return (cdist(A, B) < 1.5).astype(float)


def broken(A, B):
    return A @ B.T / int("zero")


def local(A, B):
    return np.where(abs(B[:, 0]) < 2, peak(A, B), np.nan)


OWN = {one.__name__: one for one in (peak, cauchy, Bell, bump, broken, local)}


@pytest.fixture(autouse=True)
def _own_kernels():
    classes = map(kernel_class, OWN.values())
    with Registry(kernels={one.name: one for one in classes}).in_use():
        yield


def solved(**fields):
    scene = PAGE.completed(read_scene({"page": "svm", **fields}))
    budget = Budget()
    budget.allow_series(to_the_end=True)
    return PAGE.solved(scene, Viewport(hover=Hover(stage="plane-0", point=1)), budget)


def text_of(page):
    return to_json_plotly([page.layout(), page.picture().texts], engine="orjson")


@pytest.mark.parametrize(
    "fields",
    [
        *({"tab": tab} for tab in ("", "points", "hulls", "smo", "machine", "lift", "risk")),
        *({"tab": "risk", "risk_view": view} for view in ("curve", "map")),
        *(
            {"tab": "dual", "dual_view": view, "margin": "hard", "points": TRIO, "sample": None}
            for view in ("plane", "saddle")
        ),
        {"task": "regress", "tab": "machine"},
    ],
    ids=str,
)
def test_an_added_kernel_is_listed_and_works_in_every_tab(fields):
    page = solved(**{"kernel": "cauchy", "sample": MOONS | {"size": 6}} | fields)
    assert page.tab_refusal is None
    assert page.result.main.fit.optimal
    assert "peak" in text_of(page)


@pytest.mark.parametrize("tab", ["", *dict.fromkeys(tab.name for tab in PAGE.tabs)])
@pytest.mark.parametrize(
    ("kernel", "cause"), [("gone", "no kernel called “gone”"), ("broken", "broken (line")]
)
def test_an_absent_or_failing_kernel_fails_in_its_own_panel(kernel, cause, tab):
    page = solved(kernel=kernel, rivals=[{"kernel": "peak"}], tab=tab)
    texts = page.picture().texts
    assert cause in texts["verdict-0"].text
    assert "support vectors" in texts["verdict-1"].text
    assert cause in text_of(page)


def test_a_kernel_that_fails_beyond_the_points_says_so():
    said = solved(kernel="local", points=TRIO).picture().texts["verdict-0"]
    assert ("local (line" in said.text, "NaN" in said.text, said.tone) == (True, True, "bad")


def test_an_indefinite_kernel_is_said_to_be_in_any_panel():
    assert "indefinite" in solved(kernel="bump").picture().texts["verdict-0"].text
    assert "indefinite" in solved(rivals=[{"kernel": "bump"}]).picture().texts["verdict-1"].text


def test_two_kernels_of_one_name_share_no_result():
    def fit_and_fingerprint(function):
        with Registry(kernels={"mine": kernel_class(function)}).in_use():
            result = solved(kernel="mine").result
            fingerprint = result.main.params.fingerprint(result.problem.inputs)
            return result.main.focus.model.dual, encode(fingerprint)

    first, second = map(fit_and_fingerprint, (peak, cauchy))
    assert all(a != b for a, b in zip(first, second, strict=True))


@pytest.mark.parametrize("kernel", ["peak", "cauchy", "bell"])
def test_the_python_script_asks_for_an_added_kernel_and_uses_it(capsys, kernel):
    result = solved(kernel=kernel, sample=MOONS).result
    script = PAGE.scripts["Python"](result)
    assert "is not part of Slopelab" in script
    exec(script, dict(OWN))
    assert capsys.readouterr().out.startswith(f"support vectors {result.main.support.tolist()}")


def test_an_absent_kernels_name_stays_text_in_the_scripts(capsys):
    result = solved(kernel="x)\nraise SystemExit #", rivals=[{}]).result
    for script in PAGE.scripts.values():
        exec(script(result), {})
        assert "support vectors" in capsys.readouterr().out


DEFINITE = [*(name for name in KERNELS if name != "sigmoid"), "peak", "cauchy", "bell"]


@pytest.mark.parametrize(
    "fields",
    [
        *({"kernel": name, "sample": MOONS, "C": 3} for name in DEFINITE),
        *({"kernel": name, "task": "regress", "standardise": True} for name in DEFINITE),
        *({"kernel": name, "sample": BLOBS, "margin": "hard"} for name in DEFINITE),
        {"kernel": "sigmoid", "sample": BLOBS, "gamma": 0.05, "coef0": -1},
        {"kernel": "rbf", "sample": THREE, "standardise": True},
        {"kernel": "poly", "sample": THREE, "pair": [2, 0], "tab": "risk"},
        {"kernel": "rbf", "sample": MOONS, "tab": "risk", "standardise": True},
        {"sample": BLOBS, "rivals": [{"kernel": "rbf", "gamma": 3}]},
    ],
    ids=str,
)
def test_scikit_learn_agrees_with_the_screen(fields):
    page = solved(**fields)
    result, printed = page.result, {}
    exec(PAGE.scripts["scikit-learn"](result), OWN | {"print": printed.__setitem__})
    panel = result.panels[-1]
    models = [panel.focus] if panel.focus else panel.models
    x = result.whole.inputs[np.unique(np.concatenate([one.members for one in models]))]
    g = np.column_stack([one.model.decision(x) for one in models]).squeeze()
    assert printed["support vectors"] == panel.support.tolist()
    assert printed["g"] == pytest.approx(g, abs=2e-3)
    if fields.get("tab") and "pair" not in fields:
        assert printed["test error"] == pytest.approx(page.measures()["test_error"])


def test_a_fitted_model_is_drawn_without_a_refit(monkeypatch):
    points = core.CLASS_SETS["three"](30)
    xy, labels = points.xy, np.array(points.labels)
    models = [
        core.fit_svm(xy, xy[:, 0] > 0, peak),
        core.fit_multiclass(xy, labels),
        core.fit_svr(xy[:, 0], xy[:, 1]),
    ]
    monkeypatch.setattr("dashboard.pages.svm.solve.SvmProblem.iter_fit", None)
    for model in models:
        drawing, caption, (places, classes) = picture_of(model)
        assert places == pytest.approx(xy)
        assert f"{len(model.support)} support vectors" in caption[0]
        traces = to_figure([drawing], caption, points=(places, classes)).data
        rings = [t for t in traces if t.name in ("support vectors", "at the limit α = C")]
        assert sorted(np.concatenate([t.x for t in rings])) == sorted(xy[model.support, 0])


def test_a_model_that_was_stopped_is_not_called_optimal():
    points = core.CLASS_SETS["moons"](300, 1)
    model = core.fit_svm(points.xy, points.labels, C=100, time_limit=1e-9)
    assert picture_of(model)[1][1] == "Stopped before the optimum."
