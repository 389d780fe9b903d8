"""`dashboard.figure`, `create_app` and `show`, with a student's own code."""

import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from nbclient import NotebookClient
from sklearn.svm import SVC

import core
import dashboard
from tests.dashboard.conftest import Client

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
MOONS = core.CLASS_SETS["moons"]()


def mine(f, w, eta=0.1):
    while True:
        w -= eta * f.gradient(w)
        yield w


def broken(f, w):
    yield w / {}["missing"]


def valley(w):
    return w[0] ** 2 + 4 * w[1] ** 2


def cauchy(A, B):
    return 1 / (1 + ((A[:, None] - B) ** 2).sum(axis=2))


def opened(path="", link=None, **arguments):
    client = Client(dashboard.create_app(link, **arguments).server.test_client())
    assert not client.act("open", {"path": path}).refusal
    return client


def valid(figure):
    """The figure, through Plotly's own validation, which making it skips."""
    return go.Figure(figure.to_dict())


def test_a_figure_holds_each_path_with_its_verdict_on_equal_axes():
    runs = [core.minimize(valley, [3, 1], method) for method in (mine, "cg")]
    figure = valid(dashboard.figure(runs))
    paths = [trace for trace in dashboard.figure(runs).data if trace.showlegend]
    for run, trace in zip(runs, paths, strict=True):
        assert np.column_stack([trace.x, trace.y]) == pytest.approx(run.path, abs=1e-3)
        assert trace.hovertemplate
        assert run.reason in figure.layout.title.text
    assert (figure.layout.yaxis.scaleanchor, figure.layout.yaxis.scaleratio) == ("x", 1)


def test_a_run_in_many_dimensions_gives_its_convergence_chart():
    run = core.minimize(core.Quadratic.random(6, 30), np.ones(6), "cg")
    assert valid(dashboard.figure(run)).layout.xaxis.title.text.lower() == "step"


def test_a_models_boundary_is_where_scikit_learn_has_it():
    model = core.fit_svm(MOONS.xy, MOONS.labels, kernel=cauchy, C=5)
    peer = SVC(kernel=cauchy, C=5, tol=1e-9).fit(MOONS.xy, MOONS.labels)
    assert sorted(peer.support_) == model.support.tolist()
    (boundary,) = (t for t in dashboard.figure(model).data if "boundary" in (t.name or "").lower())
    places = np.column_stack([boundary.x, boundary.y])
    assert abs(peer.decision_function(places[~np.isnan(places[:, 0])])).max() < 0.02


@pytest.mark.parametrize(
    "scene",
    [
        {"page": "race", "surface": "himmelblau", "gradients": True, "eigen_axes": True},
        {"page": "race", "surface": "wide"},
        {"page": "fit"},
        {"page": "fit", "model": "classifier"},
        {"page": "svm", "sample": {"preset": "three"}, "kernel": "rbf"},
        {"page": "svm", "task": "regress", "rivals": [{"kernel": "rbf"}]},
    ],
    ids=str,
)
def test_a_scene_and_its_link_give_the_same_valid_figure(client, scene):
    link = "https://school.test/#" + client.open(**scene).reply["address"]["link"]
    figure = dashboard.figure(scene)
    assert len(valid(figure).data) > 1
    assert dashboard.figure(link).to_json() == figure.to_json()


def test_a_users_text_stays_text_in_a_figure():
    points = {"xy": [[0, 0], [1, 1]], "classes": [0, 1], "names": ["<b>a", "$x$", "c"]}
    layout = dashboard.figure({"page": "svm", "points": points}).layout
    assert (layout.xaxis.title.text, layout.yaxis.title.text) == ("&lt;b&gt;a", "&#36;x&#36;")


@pytest.mark.parametrize("subject", [3, [], [1], "no link", {"page": "race", "tint": 1}], ids=str)
def test_what_has_no_figure_is_refused(subject):
    with pytest.raises(core.InputError):
        dashboard.figure(subject)


def test_the_app_opens_with_a_students_method_beside_gradient_descent():
    client = opened(methods=[mine], surfaces=[valley])
    racers = [{"method": name, "settings": {"eta": 0.2}} for name in ("gd", "mine")]
    assert [racer["method"] for racer in client.scene["racers"]] == ["gd", "mine"]
    client.edit(racers=racers)
    ours, theirs = (client.marks(f"panel-{i}", "trail")[0]["xy"] for i in (0, 1))
    assert np.array(theirs) == pytest.approx(np.array(ours))
    assert "racers.1.settings.eta" in client.layout


def test_a_built_in_name_is_not_taken_over():
    def momentum(f, w):
        yield w / 2

    client = opened(methods=[momentum]).act("add_racer", "momentum")
    assert [client.text(f"title-{i}") for i in (1, 2)] == ["My momentum", "Momentum"]


def test_a_failing_method_fails_in_its_own_panel():
    client = opened(methods=[broken])
    assert client.text("verdict-0").startswith("Converged")
    assert f"broken (line {broken.__code__.co_firstlineno + 1} " in client.text("verdict-1")


def test_two_apps_share_nothing_and_a_link_opens_without_its_method(client):
    link = opened(methods=[mine]).reply["address"]["link"]
    client.act("open", {"path": "", "link": link})
    assert client.text("verdict-0").startswith("Converged")
    assert "“mine”" in client.text("verdict-1")
    assert "mine" not in core.METHODS


def test_an_edited_function_is_not_answered_from_a_cache():
    def first_step(rate):
        def step(f, w):
            yield rate * w

        return opened(methods=[step]).marks("panel-1", "trail")[0]["xy"][1]

    assert first_step(0.5) == pytest.approx(2 * np.array(first_step(0.25)), abs=1e-3)


FRAME = pd.DataFrame({"a": MOONS.xy[:, 0], "b": MOONS.xy[:, 1], "kind": MOONS.labels})


@pytest.mark.parametrize(
    "arguments",
    [
        {"points": MOONS.xy, "labels": MOONS.labels},
        {"points": (MOONS.xy, np.array(MOONS.labels, dtype=float))},
        {"points": np.column_stack([MOONS.xy, np.array(MOONS.labels, dtype=float)])},
        {"points": FRAME},
        {"points": FRAME[["a", "b"]], "labels": FRAME["kind"]},
    ],
    ids=["arrays", "pair", "three columns", "frame", "frame and labels"],
)
def test_points_open_exactly_with_a_students_kernel(arguments):
    scene = opened("svm", kernels=[cauchy], **arguments).scene
    assert (scene["kernel"], scene["points"]["xy"]) == ("cauchy", MOONS.xy.tolist())
    assert scene["points"]["classes"] == [int(float(label) > 0) for label in MOONS.labels]


def test_the_app_opens_on_a_link(client):
    link = client.open(surface="beale").reply["address"]["link"]
    assert opened(link=f"http://school.test/#{link}").scene["surface"] == "beale"


def test_the_dash_example_answers_its_callback():
    http = runpy.run_path(str(EXAMPLES / "dash_app.py"))["app"].server.test_client()
    inputs = [{"id": "eta", "property": "value", "value": 0.6}]
    asked = {"output": "race.figure", "outputs": {"id": "race", "property": "figure"}}
    reply = http.post("/_dash-update-component", json=asked | {"inputs": inputs}).json
    assert "Diverged" in reply["response"]["race"]["figure"]["layout"]["title"]["text"]


def test_the_homework_runs_in_a_kernel_and_its_app_follows_a_drag(launch, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(EXAMPLES.parents[1]))
    notebook = nbformat.read(EXAMPLES / "homework.ipynb", 4)
    runner = NotebookClient(notebook)
    with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop
        kernel = runner.setup_kernel()
        thread.submit(kernel.__enter__).result()
        try:
            for i, cell in enumerate(notebook.cells):
                thread.submit(runner.execute_cell, cell, i).result()
            shown = [
                one.get("data", {}) for cell in notebook.cells for one in cell.get("outputs", [])
            ]
            assert sum("application/vnd.plotly.v1+json" in data for data in shown) == 2
            url = next(
                data["text/plain"] for data in shown if "<iframe" in data.get("text/html", "")
            )
            app = launch(at=url).visit()
            before = app.picture()
            app.drag((-2, 1), (-1, -1), which=1)
            assert app.text("title-1") == "My momentum"
            assert app.scene["start"] == pytest.approx([-1, -1], abs=0.05)
            assert app.picture()[1] != before[1]
        finally:
            thread.submit(kernel.__exit__, None, None, None).result()


XY = np.random.default_rng(0).normal(size=(20, 2))
SIDES = (XY[:, 0] > 0).astype(int)


@pytest.mark.parametrize(
    "given",
    [
        {"points": pd.DataFrame(XY).assign(side=SIDES)},
        {"points": [XY, SIDES]},
        {"points": XY, "labels": SIDES[:, np.newaxis]},
        {"points": XY, "labels": pd.DataFrame({"side": SIDES})},
        {"points": XY, "labels": iter(SIDES)},
    ],
)
def test_numbered_columns_and_a_column_of_labels_give_the_same_points(given):
    points = opened("svm", **given).scene["points"]
    assert (points["xy"], points["classes"]) == (XY.tolist(), SIDES.tolist())
    assert points["labels"] == ["0", "1"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"link": [mine]}, "Name the others"),
        ({"methods": None}, "list of functions"),
        ({"points": ([[1, 2], [3]], [1, 2])}, "rows of"),
        ({"link": {"page": "race", "start": {1, 2}}}, "only text, numbers"),
    ],
)
def test_a_slip_in_the_arguments_gets_a_sentence(given, cause):
    with pytest.raises(core.InputError, match=cause):
        dashboard.create_app(**given)


def test_one_surface_needs_no_list():
    assert opened(surfaces=core.Function(valley)).scene["surface"] == "valley"


def test_a_figure_never_shows_another_surface_than_was_meant():
    typed = {"page": "race", "formula": "x^4 + y^2"}
    explicit = dashboard.figure(typed | {"surface": "formula"})
    assert dashboard.figure(typed).layout.title == explicit.layout.title
    with pytest.raises(core.InputError, match="nowhere"):
        dashboard.figure({"page": "race", "surface": "nowhere"})
    runs = [core.minimize(surface, [3, 1], "gd") for surface in (valley, lambda w: w @ w)]
    with pytest.raises(core.InputError, match="different surfaces"):
        dashboard.figure(runs)
