"""The simple SVM page: its picture, its sentences, files and exports."""

import csv
import io

import numpy as np
import pytest

import core
from core.svm.kernels import KERNELS
from dashboard.jobs.job import Cache
from dashboard.pages.shared.editor.layout import class_name
from dashboard.pages.svm.scene import OPENING

MOONS = {"preset": "moons", "size": 60, "noise": 0.7}
THREE = {"preset": "three", "size": 45, "noise": 0.7}
_MOONS = core.CLASS_SETS["moons"](50, 0.8)
UNEVEN = b"mass,length,kind\n" + b"".join(
    b"%f,%f,%s\n" % (4000 + 500 * x, y, b"a" if label == "-1" else b"b")
    for (x, y), label in zip(_MOONS.xy, _MOONS.labels, strict=True)
)


def drawn(negative, positive):
    return {"xy": [*negative, *positive], "classes": [0] * len(negative) + [1] * len(positive)}


def ringed(client):
    """The points with an empty ring, and those with a filled one."""
    discs, _, rings = client.marks("plane-0", "dots")[:3]
    return [[client.scene["points"]["xy"].index(xy) for xy in m["xy"]] for m in (rings, discs)]


def test_it_opens_on_free_and_bound_support_vectors_with_slack(client):
    free, bound = ringed(client.open("svm"))
    assert (len(free), len(bound)) == (2, 8)
    assert client.text("support") == str(len(free) + len(bound))
    assert client.text("bound") == str(len(bound))
    (slack,) = (m for m in client.marks("plane-0", "line") if m["colour"] == "muted")
    assert len(slack["xy"]) == 3 * len(bound)
    assert client.reply["picture"]["drawings"]["plane-0"]["aspect"] == 1


def test_a_vertical_boundary_gets_its_margins(client):
    client.open("svm", margin="hard", points=drawn([(1, 0), (4, 0)], [(6, 0)]))
    lines = [np.array(m["xy"]) for m in client.marks("plane-0", "line") if m["xy"]]
    assert np.array(lines)[:, :, 0] == pytest.approx(np.array([(4, 4), (6, 6), (5, 5)]))
    assert (client.text("width"), ringed(client)) == ("2", [[1, 2], []])


def test_a_curved_boundary_is_where_g_is_zero_in_the_points_own_units(client):
    client.open("svm", kernel="rbf").open_file(UNEVEN)
    result = client.solved().result
    line = np.array(client.marks("plane-0", "line")[-1]["xy"], dtype=float)
    on_it = result.scaler.forward(line[~np.isnan(line[:, 0])])
    assert client.scene["standardise"]
    assert np.abs(result.main.focus.model.decision(on_it)).max() < 0.01
    x, y = np.std(client.scene["points"]["xy"], axis=0)
    assert client.reply["picture"]["drawings"]["plane-0"]["aspect"] == pytest.approx(y / x)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"points": drawn([], [])}, "no points"),
        ({"points": drawn([(0, 0), (1, 1)], [])}, "one class"),
        ({"sample": MOONS, "margin": "hard"}, "Not separable"),
        ({"points": drawn([(1e90, 0)], [(0, 1)]), "kernel": "poly", "gamma": 1}, "beyond float64"),
        ({"sample": MOONS, "kernel": "sigmoid", "margin": "hard"}, "Mercer"),
        ({"task": "regress", "kernel": "sigmoid"}, "Mercer"),
    ],
)
def test_no_fit_is_a_sentence_with_its_cause(client, fields, cause):
    client.open("svm", **fields)
    assert cause in client.text("verdict-0")
    assert client.text("support") == "–"
    assert ("Use a soft margin" in client.layout) == (fields.get("margin") == "hard")


def test_a_slow_fit_is_in_progress_until_it_is_the_optimum(client, monkeypatch):
    monkeypatch.setattr("dashboard.server.reply.REQUEST_SECONDS", 0)
    client.open("svm", kernel="rbf", margin="hard", sample={"preset": "xor", "size": 43})
    assert client.text("verdict-0").startswith("Working")
    assert (client.text("width"), client.marks("plane-0", "line")) == ("–", [])
    assert "Use a soft margin" not in client.layout
    points = core.CLASS_SETS["xor"](43)
    width = core.fit_svm(points.xy, points.labels, C=np.inf).margin_width
    assert float(client.finish().text("width")) == pytest.approx(width, rel=1e-3)


def test_hovering_and_tabs_do_not_fit_again(client, monkeypatch):
    client.open("svm", points=drawn([(1, 1)], [(3, 3), (4, 3)]), margin="hard")
    monkeypatch.setattr("dashboard.pages.svm.solve.SvmProblem.iter_fit", None)
    client.edit(tab="points").ask(hover={"stage": "", "point": 1}, moving=True)
    assert client.text("tip").splitlines() == [
        "Point 1, class +1",
        "α = 0.25",
        "y·g = 1",
        "slack ξ = 0",
        "distance g/‖w‖ = 1.414",
    ]


@pytest.mark.parametrize(
    "fields",
    [
        {"kernel": "rbf", "standardise": True, "sample": MOONS},
        {"kernel": "poly", "sample": THREE},
        {"kernel": "rbf", "task": "regress", "standardise": True},
        {"C": 0.01, "sample": {"preset": "blobs", "size": 31}},
        {"sample": MOONS, "rivals": [{"kernel": "rbf"}, {"kernel": "laplacian", "C": 30}]},
    ],
)
def test_nothing_moves_when_only_the_support_vectors_are_kept(client, fields):
    def field():
        result = client.solved().result
        x = result.scaler.forward(probes)[:, : result.problem.inputs.shape[1]]
        return np.array([one.model.decision(x) for panel in result.panels for one in panel.models])

    probes = client.open("svm", **fields).scene["points"]["xy"]
    before, home = field(), client.scene["home"]
    client.act("keep_support")
    assert len(client.scene["points"]["xy"]) < len(probes)
    assert field() == pytest.approx(before, abs=1e-5)
    assert client.scene["home"] == home


def test_classes_can_be_added_up_to_eight(client):
    classes = client.open("svm").scene["points"]["classes"]
    for count in range(3, 9):
        assert client.act("add_class").scene["brush"] == count - 1
    assert client.scene["points"]["classes"] == classes
    assert "8 classes is the most" in client.act("add_class").refusal


def test_any_pair_shows_its_own_margin(client):
    assert client.open("svm", sample=THREE).text("width") == "–"
    xy, classes = (np.array(client.scene["points"][name]) for name in ("xy", "classes"))
    model = core.fit_svm(xy[classes != 1], classes[classes != 1], "linear")
    assert float(client.edit(pair=[0, 2]).text("width")) == pytest.approx(model.margin_width, 1e-3)
    assert sorted(np.concatenate(ringed(client))) == list(
        np.flatnonzero(classes != 1)[model.support]
    )


def test_four_panels_stand_side_by_side(client):
    client.open("svm", sample=MOONS).act("add_rival").act("add_rival").act("add_rival")
    assert len({client.text(f"verdict-{i}") for i in range(4)}) == 4
    assert client.act("add_rival").refusal
    assert [r["kernel"] for r in client.act("remove_rival", 0).scene["rivals"]] == ["poly", "rbf"]


def test_regression_takes_a_curve_but_leaves_edited_points(client):
    assert client.open("svm").edit(task="regress").scene["sample"]["preset"] == "sine"
    low, high = np.array(client.marks("plane-0", "area")[0]["xy"]).reshape(2, -1, 2)
    assert high[::-1, 1] - low[:, 1] == pytest.approx(0.4, abs=1e-3)
    own = drawn([(0, 0), (1, 2)], [])
    assert len(client.edit(points=own).edit(task="classify").scene["points"]["xy"]) == 2


def test_a_file_without_labels_gets_a_hint_and_can_be_regressed(client):
    client.open("svm").open_file(b"x,t\n1,10.5\n2,20.5\n3,29.5\n4,41.5\n")
    assert "switch to Regress" in client.text("verdict-0")
    assert client.edit(task="regress").text("verdict-0").startswith("Optimal")


def test_a_file_that_no_line_suits_opens_with_a_curved_kernel(client):
    client.open("svm").open_file(b"x,y,label\n1,1,a\n-1,-1,a\n1,-1,b\n-1,1,b\n")
    assert (client.scene["kernel"], client.text("errors")) == ("rbf", "0")


def test_the_three_support_vectors_of_the_test_set(client, data):
    client.open("svm").open_file((data / "testSet.txt").read_bytes()).edit(margin="hard")
    assert ringed(client) == [[17, 29, 55], []]
    assert [label["text"] for label in client.marks("plane-0", "label")] == ["17", "29", "55"]


def test_the_exported_tables(client):
    client.open("svm", points=drawn([(1, 1)], [(3, 3), (4, 3)]), margin="hard")
    assert core.read_points(client.export("Points")).labels == ("-1", "+1", "+1")
    rows = csv.DictReader(io.StringIO(client.export("Table of α").decode("utf-8-sig")))
    assert [float(row["α"]) for row in rows] == pytest.approx([0.25, 0.25, 0])


@pytest.mark.parametrize(
    "fields",
    [
        {"kernel": "poly", "degree": 2, "standardise": True, "rivals": [{"margin": "hard"}]},
        {"kernel": "rbf", "gamma": 2, "sample": THREE},
        {"kernel": "laplacian", "tab": "risk", "standardise": True},
        {"sample": THREE, "pair": [0, 2], "tab": "risk"},
        {"kernel": "rbf", "task": "regress", "epsilon": 0.1},
        {"points": drawn([(0, 0)], [(1, 1), (3, 3)]) | {"labels": ['"); print(1', "a\nb " * 40]}},
    ],
)
def test_the_script_reproduces_the_support_vectors(client, capsys, fields):
    exec(client.open("svm", **fields).export("python").decode(), {})
    support = sorted(np.concatenate(ringed(client)).astype(int).tolist())
    assert capsys.readouterr().out.startswith(f"support vectors {support}\n")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"sample": MOONS, "margin": "hard", "rivals": [{}]}, "Not separable"),
        ({"points": drawn([(0, 0)], [])}, "two classes"),
        ({"points": drawn([], []), "task": "regress"}, "no points"),
    ],
)
def test_the_script_prints_a_refusal_and_goes_on(client, capsys, fields, cause):
    exec(client.open("svm", **fields).export("python").decode(), {})
    printed = capsys.readouterr().out
    assert cause in printed
    assert ("support vectors" in printed) == ("rivals" in fields)


def test_a_boundary_that_parts_no_points_is_explained(client):
    points = drawn([(0, 0), (0, 0.2), (0.1, 0.1)], [(0.3, 0.1)])
    assert "every point for one class" in client.open("svm", points=points).text("verdict-0")
    assert "one class" not in client.open("svm", points=points, C=1000).text("verdict-0")


def test_a_class_is_shown_with_a_true_minus_and_within_bounds():
    labels = "-1", "-1.0", "-ve", "x" * 40
    assert [*map(class_name, labels)] == ["−1", "−1.0", "-ve", "x" * 17 + "…"]


@pytest.mark.parametrize("preset", ["xor", "moons", "circles"])
@pytest.mark.parametrize("kernel", [name for name in KERNELS if name != "linear"])
def test_every_curved_kernel_draws_its_margins_and_boundary(client, kernel, preset):
    client.open("svm", kernel=kernel, sample={"preset": preset}, C=10)
    model = client.solved().result.main.focus.model
    low, high, *_, boundary = (np.array(m["xy"], float) for m in client.marks("plane-0", "line"))
    for line, level in (low, -1), (high, 1), (boundary, 0):
        g = model.decision(line[~np.isnan(line[:, 0])])
        assert np.median(np.abs(g - level)) < 0.02


def test_the_opening_set_overlaps_and_a_scene_without_points_keeps_its_own(client):
    client.open("svm", sample=OPENING.model_dump(), margin="hard")
    assert "Not separable" in client.text("verdict-0")
    expected = core.CLASS_SETS["overlap"](40, 0.3, 4).xy.tolist()
    assert client.open("svm").scene["points"]["xy"] == expected


def test_the_points_stay_if_smo_would_end_elsewhere_without_them(client):
    for seed in range(6):
        client.open("svm", kernel="sigmoid", C=10, sample=MOONS | {"seed": seed})
        probes = client.scene["points"]["xy"]
        before = client.solved().result.main.focus.model.decision(probes)
        after = client.act("keep_support").solved().result.main.focus.model.decision(probes)
        assert after == pytest.approx(before, rel=0.02, abs=0.02)
        assert bool(client.refusal) == (client.scene["points"]["xy"] == probes)


@pytest.mark.parametrize(
    "labels", [("cat", "dog"), ("setosa", "virginica"), ("10", "20"), ("Y", "Z"), ("да", "нет")]
)
def test_a_new_class_leaves_the_others_their_colours(client, labels):
    client.open("svm", points=drawn([(0, 0)], [(1, 1)]) | {"labels": labels})
    points = client.act("add_class").act("add_class").scene["points"]
    assert (points["labels"][:2], points["classes"]) == (list(labels), [0, 1])
    assert (len(points["labels"]), client.scene["brush"]) == (4, 3)


def test_regress_and_back_restores_the_scene(client):
    def settings():
        return [client.scene[name] for name in ("points", "sample", "kernel", "standardise")]

    files = None, b"x,y,label\n1,1,a\n2,3,b\n3,2,b\n", UNEVEN
    for data in files:
        client.open("svm", sample=MOONS, kernel="poly")
        if data:
            client.open_file(data)
        before = settings()
        client.edit(task="classify").edit(task="regress").edit(task="regress").edit(task="classify")
        assert settings() == before


def test_clear_drops_what_was_about_the_old_points(client):
    client.open("svm", kernel="rbf", standardise=True, rivals=[{"kernel": "poly"}])
    client.act("keep_support").edit(test_points=drawn([(0, 0)], [(1, 1)])).act("clear")
    scene = client.scene
    assert scene["gamma"] is scene["rivals"][0]["gamma"] is None
    assert scene["scaling"] is scene["test_points"] is None


@pytest.mark.parametrize("second", [(1, 0.02), (0.01, 2), (3, 1.6)])
def test_two_standardised_points_leave_the_axes_alone(client, second):
    client.open("svm", standardise=True, points=drawn([(0, 0)], [second]))
    assert client.reply["picture"]["drawings"]["plane-0"]["aspect"] == 1


@pytest.mark.parametrize("preset", ["moons", "xor"])
def test_no_text_depends_on_a_warm_start(client, monkeypatch, preset):
    def shown():
        monkeypatch.setattr("dashboard.pages.svm.solve._FITS", Cache(8))
        return client.ask().reply["picture"]["texts"], client.layout

    client.open("svm", kernel="rbf", C=3, sample={"preset": preset, "noise": 0}, tab="points")
    client.edit(C=2)
    warm = shown()
    client.carry = {}
    assert shown() == warm
