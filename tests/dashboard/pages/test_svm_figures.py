"""The margin's geometry, the dual as a picture, and what is kept for comparison."""

import numpy as np
import pytest

import core
from core.svm.small_duals import OneConstraint, dual_plane

THREE = {"xy": [(3, 3), (4, 3), (1, 1)], "classes": [1, 1, 0]}
"""Its hard margin has w = (½, ½), b = −2 and α = (¼, 0, ¼)."""


def labels(client, stage="plane-0"):
    return [label["text"] for label in client.marks(stage, "label")]


def test_the_margin_draws_w_the_foot_and_the_width_to_scale(client):
    client.open("svm", points=THREE, margin="hard", tab="margin", probe=(4, 4), home=(0, 5, 0, 5))
    w, low, high = (np.array([m["tail"], m["tip"]]) for m in client.marks("plane-0", "arrow"))
    assert (*(w[1] - w[0]), w[0].sum()) == pytest.approx((0.5, 0.5, 4))
    assert high[1] - low[1] == pytest.approx((2, 2))
    assert client.marks("plane-0", "dots")[-1]["xy"][0] == pytest.approx((2, 2))
    assert {"w", "2/‖w‖ = 2.83", "x, at r = g(x)/‖w‖ = 2.83"} <= {*labels(client)}
    assert client.edit(probe=(0, 3)).text("margin-r") == "−0.707"
    assert client.edit(probe=(0.1, 3.9)).text("margin-r") == "0"
    assert "direction of w" in labels(client.edit(margin="soft", C=0.001))


def test_each_candidate_has_its_band_and_handles(client):
    points = {"xy": [(4, 0), (6, 0)], "classes": [0, 1]}
    client.open("svm", points=points, margin="hard", tab="line", show_best=False)
    for x in 4.5, 7:
        client.edit(line_from=[x, -1], line_to=[x, 1]).act("add_candidate")
    client.edit(line_from=[5, -1], line_to=[5, 1])
    assert labels(client) == ["1 error", "width 1", "width 2"]
    assert [np.ptp(np.array(m["xy"])[:, 0]) for m in client.marks("plane-0", "area")] == [0, 1, 2]
    assert len(client.reply["picture"]["drawings"]["plane-0"]["handles"]) == 6
    assert (
        "is the most"
        in client.act("add_candidate").act("add_candidate").act("add_candidate").refusal
    )


@pytest.mark.parametrize("seed", range(12))
def test_the_plane_holds_the_dual_of_any_three_points(seed):
    random = np.random.default_rng(seed)
    y = random.permutation([1, -1, random.choice([1, -1])])
    kernel = ["linear", "poly", "rbf"][seed % 3]
    model = core.fit_svm(random.normal(size=(3, 2)), y, kernel, C=10 ** random.uniform(-1, 2))
    plane = dual_plane(model)
    assert model.alpha[plane.lone] == pytest.approx(model.alpha[plane.pair].sum())
    assert plane.value(*model.alpha[plane.pair]) == pytest.approx(model.dual)
    inside = random.dirichlet([1, 1, 1], 200) @ plane.feasible(np.inf)[:3]
    assert plane.value(*inside.T).max() <= model.dual * (1 + 1e-9)


def test_the_solver_climbs_to_the_star_which_follows_a_point(client):
    def star_and_end():
        return client.marks("dual", "dots")[0]["xy"][0], client.marks("dual", "trail")[0]["xy"][-1]

    assert "Replace the points" in client.open("svm", tab="dual", margin="hard").layout
    assert client.act("dual_example").text("support") == "3"
    assert np.array(star_and_end()) == pytest.approx(np.array([(0.2266, 0.3984)] * 2), abs=1e-3)
    client.edit(points=THREE)
    assert np.array(star_and_end()) == pytest.approx(np.array([(0.25, 0)] * 2))
    assert labels(client) == ["α₀ = 0.25", "α₁ = 0", "α₂ = 0.25"]
    client.edit(margin="soft", C=0.1)
    assert star_and_end()[0] == pytest.approx((0.1, 0))
    assert client.marks("dual", "line")[-1]["xy"] == [[0, 0], [0.1, 0], [0, 0.1], [0, 0]]


@pytest.mark.parametrize(("C", "side"), [(0.099, "left"), (0.19, "right")])
def test_the_labels_of_the_hill_run_away_from_the_nearer_edge(client, C, side):
    limit, star = client.open("svm", points=THREE, tab="dual", C=C).marks("dual", "label")
    assert limit["at"] == pytest.approx((C / 4, 3 * C / 4))
    assert star["align"] == side


def test_the_saddle_is_lowest_in_w_and_highest_along_its_valley():
    problem = OneConstraint(0.5)
    assert problem.saddle == (2, 4)
    steps = np.linspace(0, 8, 81)
    assert steps[problem.lagrangian(steps, 4).argmin()] == 2
    along = problem.lagrangian(problem.lowest_w(steps), steps)
    assert (steps[along.argmax()], along.max()) == (4, 2)


def test_the_saddle_is_that_of_the_scene(client):
    assert (
        "Use a hard margin"
        in client.open("svm", points=THREE, tab="dual", dual_view="saddle").layout
    )
    client.edit(margin="hard")
    assert client.marks("dual", "dots")[0]["xy"][0] == pytest.approx((0.5**0.5, 0.25 + 0.25))
    assert labels(client, "dual") == ["saddle, J = 0.25"]
    assert "scatter3d" in client.edit(dual_view="saddle3d").layout


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"kernel": "rbf", "standardise": True},
        {"task": "regress", "kernel": "rbf"},
        {"tab": "smo", "step": 1},
    ],
)
def test_a_kept_boundary_stays_where_it_was(client, fields):
    before = client.open("svm", **fields).solved()
    client.act("keep_boundary").edit(C=100)
    (ghost,) = (m for m in client.marks("plane-0", "line") if m["name"].endswith("C = 1"))
    xy = before.result.scaler.forward([place for place in ghost["xy"] if place[0] is not None])
    model = before.tab.panel.focus.model
    miss = model.decision(xy[:, 0]) - xy[:, 1] if "task" in fields else model.decision(xy)
    assert np.abs(miss).max() < 0.01
    assert not client.act("choose_preset", "xor").scene["ghosts"]


def test_without_a_boundary_nothing_is_kept(client):
    assert "no boundary" in client.open("svm").act("clear").act("keep_boundary").refusal


def test_a_points_number_stands_clear_of_its_neighbours(client):
    points = {"xy": [(0, 0), (0.12, 0.12), (-0.1, 0.12), (0.1, -2)], "classes": [0, 0, 0, 1]}
    client.open("svm", points=points, margin="hard", tab="points")
    assert client.marks("plane-0", "label")[0]["shift"][1] < 0


def test_the_legend_names_no_margins_without_a_fit(client):
    assert '"margins"' in client.open("svm").layout
    assert '"margins"' not in client.act("clear").layout
