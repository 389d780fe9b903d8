"""The SVM page's tabs."""

import csv
import io
import json
import re

import numpy as np
import pytest

import core
from core.points.labels import class_indices
from core.resumable import finish
from core.svm.validation import iter_cross_validated_error, split_test

MOONS = {"preset": "moons", "size": 40, "noise": 0.8}
FIVE = {"xy": [(1, 2), (2, 3), (3, 3), (2, 1), (3, 2)], "classes": [1, 1, 1, 0, 0]}
XOR = {"xy": [(1, 1), (-1, -1), (1, -1), (-1, 1)], "classes": [0, 0, 1, 1]}


def numbers(client):
    return client.solved().measures()


def rows(client):
    return [int(point) for point in re.findall(r'"data-point":(\d+)', client.layout)]


def test_the_table_sorts_and_the_decision_function_has_its_numbers(client):
    client.open("svm", points=FIVE, margin="hard", tab="points")
    assert rows(client)[:3] == [4, 2, 0]
    assert json.dumps(r"- 1\,x_1 + 2\,x_2 - 2")[1:-1] in client.layout
    assert (client.text("primal"), client.text("dual")) == ("2.5", "2.5")
    assert rows(client.act("sort_by", "point")) == [0, 1, 2, 3, 4]
    assert rows(client.act("sort_by", "point")) == [4, 3, 2, 1, 0]


def test_a_long_table_has_pages(client):
    client.open("svm", sample=MOONS | {"size": 120}, tab="points").act("sort_by", "point")
    assert rows(client.edit(table_page=9)) == list(range(100, 120))


def test_your_line_is_scored_against_the_best(client):
    points = {"xy": [(4, 0), (6, 0)], "classes": [0, 1]}
    client.open("svm", points=points, margin="hard", tab="line")
    client.edit(line_from=[4.5, -1], line_to=[4.5, 1])
    assert (client.text("line-share"), numbers(client)["line_width"]) == ("50.0%", 1)
    assert "Within 5%" in client.edit(line_from=[5, -1], line_to=[5, 1]).text("line-verdict")
    assert "apart" in client.edit(line_to=[5, -1]).text("line-verdict")
    assert not client.edit(show_best=False).marks("plane-0", "line")


def test_the_hulls_are_as_far_apart_as_the_margin_is_wide(client):
    client.open("svm", points=FIVE, margin="hard", tab="hulls")
    assert f"{client.text('width')} apart" in client.text("hulls")
    assert "overlap" in client.edit(points=XOR).text("hulls")


def test_smo_steps_up_to_the_optimum(client):
    client.open("svm", tab="smo")
    steps = client.reply["picture"]["steps"]
    duals = [float(client.edit(step=step).text("smo-dual")) for step in range(steps + 1)]
    assert duals == sorted(duals)
    assert (duals[0], duals[-1]) == (0, float(client.text("smo-best")))
    assert "reached the optimum" in client.text("verdict-0")
    assert "not yet the optimum" in client.edit(step=1).text("verdict-0")
    assert (client.text("support"), client.text("smo-pair").count("α from 0 to")) == ("2", 2)


def test_an_indefinite_gram_matrix_is_named(client):
    client.open("svm", points=XOR, kernel="sigmoid", gamma=1, tab="smo")
    assert "indefinite, with an eigenvalue of −1.29" in client.layout
    assert "local optimum" in client.text("verdict-0")


def test_the_network_has_a_unit_for_each_support_vector(client):
    client.open("svm", points=XOR, kernel="poly", degree=2, gamma=1, margin="hard", tab="machine")
    client.ask(hover={"stage": "plane-0", "at": [2, 1.5]})
    labels = [label["text"] for label in client.marks("network", "label")]
    assert labels.count("0.125") == labels.count("−0.125") == 2
    assert any(label.endswith("g = −3") for label in labels)
    client.ask(hover={"stage": "network", "at": [0, -0.5]})
    assert "point 3's unit" in client.text("verdict-0")


def test_a_tab_that_cannot_show_a_scene_offers_the_way_out(client):
    assert "straight already" in client.open("svm", tab="lift").layout
    assert "scatter3d" in client.act("lift_example", "xor").layout
    assert "z = x_1 x_2" in client.layout


def test_held_out_points_are_not_trained_on(client):
    client.open("svm", sample=MOONS, kernel="rbf", gamma=30, C=100, tab="risk")
    points = core.CLASS_SETS["moons"](40, 0.8)
    labels = class_indices(points.labels)
    test = split_test(labels, 0.3, seed=0)
    train = ~test
    model = core.fit_svm(points.xy[train], labels[train], "rbf", 100, 30)
    assert numbers(client)["test_error"] == np.mean(model.predict(points.xy[test]) != labels[test])
    assert numbers(client)["support_vectors"] == len(model.support)
    assert client.marks("roc", "line")[-1]["xy"][-1] == [1, 1]


def test_a_second_file_is_matched_by_the_names_of_its_labels(client):
    client.open("svm").open_file(b"x,y,kind\n0,0,ant\n4,0,bee\n0,4,cat\n")
    client.open_file(b"x,y,kind\n4,1,bee\n1,4,cat\n0,5,cat\n0,0,cat\n", second=True)
    assert client.text("test-error") == "25.0%"
    assert "“dog”" in client.open_file(b"x,y,kind\n4,1,bee\n1,4,dog\n", second=True).refusal


def test_ripleys_errors(client, data):
    client.open("svm").open_file((data / "synth.tr").read_bytes()).edit(kernel="rbf", gamma=4)
    client.open_file((data / "synth.te").read_bytes(), second=True)
    assert (client.text("errors"), client.text("test-error")) == ("28", "9.6%")


@pytest.mark.parametrize(("sweep", "stops"), [("C", 13), ("gamma", 9), ("degree", 10)])
def test_the_bound_lies_above_the_training_error(client, sweep, stops):
    client.open("svm", sample=MOONS, kernel="poly", tab="risk", risk_view="curve", sweep=sweep)
    training, _ = (np.array(m["xy"], float) for m in client.finish().marks("risk-errors", "dots"))
    bound = np.array(client.marks("risk-bound", "dots")[0]["xy"], float)
    assert len(training) == stops
    assert np.nanmin(bound[:, 1] - training[:, 1]) > 0
    assert not client.edit(**{sweep: 2}).reply["unfinished"]


def test_the_map_fills_in_and_stars_its_least_error(client):
    client.open("svm", sample=MOONS | {"size": 16}, kernel="rbf", tab="risk", risk_view="map")
    C, gamma = 10 ** np.array(client.finish().marks("risk-map", "dots")[0]["xy"][0])
    points = core.CLASS_SETS["moons"](16, 0.8)
    train = ~split_test(class_indices(points.labels), 0.3, seed=0)
    xy, labels = points.xy[train], class_indices(points.labels)[train]
    error = finish(iter_cross_validated_error(xy, labels, core.Kernel("rbf", gamma), C))
    assert f"down to {error:.1%}" in client.text("map")
    assert not client.edit(C=3, gamma=0.2).reply["unfinished"]
    before = client.marks("risk-map")
    client.scene["points"]["xy"][train.argmin()] = [3, 2]
    assert client.edit(points=client.scene["points"]).finish().marks("risk-map") == before


def test_a_line_shatters_three_points_and_not_four(client):
    assert "8 of the 8" in client.open("svm", tab="risk", risk_view="shatter").text("shatter")
    assert "14 of the 16" in client.edit(shatter=4).text("shatter")


def test_points_on_the_boundary_count_alike_in_every_error(client):
    xy = [[-2, 2], [1, -1], [-2, 1], [-1, 2], [-1, 1], [-2, 0], [-2, 1], [-2, 1]]
    points = {"xy": xy, "classes": [0, 1, 1, 0, 0, 1, 0, 0]}
    client.open("svm", points=points, test_points=points, tab="risk")  # g = −x₂, as b = 0
    assert client.text("errors") == "2"
    assert client.text("training-error") == client.text("test-error") == "25.0%"


def test_a_far_point_does_not_make_the_others_errors(client):
    points = {"xy": [[-1, 0], [1, 0], [30, 0]], "classes": [0, 1, 1]}
    client.open("svm", points=points, kernel="poly", degree=8, gamma=1, margin="hard")
    assert client.text("errors") == "0"


def test_a_tiny_step_of_smo_states_its_size(client):
    client.open("svm", tab="smo", kernel="rbf")
    assert client.text("smo-pair").count(" by ") == 2


def test_an_edit_leaves_the_other_points_on_their_side_of_the_split(client):
    def sides():
        held = client.marks("plane-0", "dots")[-1]["xy"]
        return {tuple(xy): xy in held for xy in client.scene["points"]["xy"]}

    random = np.random.default_rng(0)
    client.open("svm", sample=MOONS).edit(tab="risk")
    for edit in ["erase", "drag", "add", "flip"] * 4:
        before, points = sides(), client.scene["points"]
        xy, classes = [*points["xy"]], [*points["classes"]]
        i, place = random.integers(len(xy)), random.normal(size=2).tolist()
        if edit == "erase":
            del xy[i], classes[i]
        elif edit == "drag":
            before[tuple(place)], xy[i] = before[tuple(xy[i])], place
        elif edit == "add":
            xy, classes = [*xy, place], [*classes, 0]
        else:
            classes[i] = 1 - classes[i]
        client.edit(points=points | {"xy": xy, "classes": classes})
        assert all(before.get(point, side) == side for point, side in sides().items())
    before = sides()
    client.open(**client.scene)
    assert sides() == before
    client.edit(test_seed=1)
    assert sides() != before


def test_the_curve_marks_no_c_under_a_hard_margin(client):
    def marked():
        return [m["xy"][0][0] for m in client.marks("risk-errors") if m.get("dash") == "dotted"]

    client.open("svm", tab="risk", risk_view="curve", C=10)
    assert marked() == [1]
    client.edit(margin="hard")
    assert marked() == client.reply["picture"]["drawings"]["risk-errors"]["handles"] == []


def test_the_table_of_alpha_is_that_of_the_step(client):
    table = client.open("svm", tab="smo").edit(step=1).export("Table of α").decode("utf-8-sig")
    assert np.count_nonzero([float(row["α"]) for row in csv.DictReader(io.StringIO(table))]) == 2


def test_smo_says_why_it_stops_short(client, monkeypatch):
    monkeypatch.setattr("dashboard.pages.svm.tabs.smo.PLAYER_STEPS", 3)
    client.open("svm", tab="smo", C=1.234)
    assert "after 3 steps, as the player holds no more" in client.text("verdict-0")


def test_lift_has_the_units_of_the_plot(client):
    points = XOR | {"xy": [(100 * x + 500, y) for x, y in XOR["xy"]]}
    client.open("svm", points=points, kernel="poly", degree=2, standardise=True, tab="lift")
    sheet, _, _, *dots = client.solved().tab.figure.traces
    places = [[x, y] for one in dots for x, y in zip(one["x"], one["y"], strict=True)]
    assert sorted(places) == sorted(client.scene["points"]["xy"])
    assert sheet["z"] == pytest.approx(np.outer(sheet["y"], (sheet["x"] - 500) / 100))
    assert "formula are in standardised units" in client.layout
