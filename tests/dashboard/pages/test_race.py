import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from core.theory.geometry import turn_angle
from dashboard.pages.race.scene import ARRANGEMENTS, FRAMES, surface_groups
from dashboard.pages.race.tabs import TABS

SURFACE_TITLES = [name for group in surface_groups().values() for name in group]
SHEWCHUK = {"surface": "shewchuk"}


def racers(*methods, **given):
    return [{"method": method, "settings": given} for method in methods]


def path(client, panel=0):
    return np.array(client.marks(f"panel-{panel}", "trail")[0]["xy"], dtype=float)


def test_it_opens_on_four_methods_that_have_arrived(client):
    client.open()
    titles = [client.text(f"title-{i}") for i in range(4)]
    assert titles == ["Gradient descent", "Momentum", "Line search", "Conjugate gradient"]
    assert all(client.text(f"verdict-{i}").startswith("Converged") for i in range(4))
    assert client.text("verdict-3").startswith("Converged in 2 steps")
    assert {d["aspect"] for d in client.reply["picture"]["drawings"].values()} == {1}


def test_the_paths_drawn_are_shewchuks(client):
    client.open(**SHEWCHUK, racers=racers("line_search", "cg"))
    assert path(client, 0)[1:3] == pytest.approx(np.array([[2 / 25, -46 / 75], [226 / 225, -2]]))
    assert path(client, 1)[-1] == pytest.approx([2, -2])


@pytest.mark.parametrize("surface", SURFACE_TITLES)
def test_no_default_diverges_from_a_surfaces_own_start(client, surface):
    methods = list(core.METHODS)
    for some in methods[:8], methods[8:]:
        client.open(surface=surface, racers=racers(*some))
        assert not [i for i in range(len(some)) if "Diverged" in client.text(f"verdict-{i}")]


def test_a_diverging_path_is_named_and_breaks_no_chart(client):
    client.open(surface="boyd", racers=racers("gd", eta=0.5), max_steps=1000, tab="convergence")
    assert client.text("verdict-0") == "Diverged: η = 0.5 is above 2/λmax = 0.2."
    assert np.isfinite(path(client)).all()
    _, _, low, high = client.reply["picture"]["drawings"]["convergence"]["window"]
    assert 0 < high - low < 6


@pytest.mark.parametrize(
    ("offset", "fall"), [(0, "1 → 0.64"), (1000, "1001 → 1000.6"), (1e9, "1×10⁹ − 0.36")]
)
def test_a_steps_fall_is_told_however_large_the_error(client, offset, fall):
    surface = {"surface": "formula", "formula": f"x^2 + y^2 + {offset}", "start": [1, 0]}
    client.open(**surface, racers=racers("gd", eta=0.1), tab="step", step=0)
    assert client.text("fall") == fall


def test_a_dome_from_its_top_is_a_maximum(client):
    client.open(surface="formula", formula="−x² − y²", start=[0, 0])
    assert all(client.text(f"verdict-{i}").startswith("Maximum") for i in range(4))


@pytest.mark.parametrize(("hessian", "word"), [([1, 0, -1], "indefinite"), ([1, 1, 1], "singular")])
def test_an_odd_hessian_is_allowed_and_explained(client, hessian, word):
    assert word in client.open(surface="matrix", hessian=hessian).layout


def test_the_rate_slider_marks_the_limit_and_the_best(client):
    layout = client.open(surface="tilted", racers=racers("gd")).layout
    assert "Set it to 0.5528" in layout
    assert "Set it to 0.4" in layout


def test_twins_are_told_apart_and_eight_is_the_most(client):
    client.open(racers=[{"method": "momentum", "settings": {"mu": mu / 10}} for mu in range(8)])
    assert client.text("title-2") == "Momentum (μ = 0.2)"
    assert "at most 8" in client.act("add_racer", "gd").refusal
    assert len(client.act("remove_racer", 0).act("add_racer", "bfgs").scene["racers"]) == 8


def test_a_method_that_cannot_run_says_why_and_the_others_go_on(client):
    client.open(racers=racers("lm", "cg"))
    assert "sum of squares" in client.text("verdict-0")
    assert client.text("verdict-1").startswith("Converged")


def test_a_start_where_e_is_undefined_is_a_sentence_not_a_refusal(client):
    client.open(surface="formula", formula="ln(x) + 1/x + y^2").edit(start=[-1, 0])
    assert "undefined" in client.text("verdict-0")


def test_a_mistake_in_a_formula_is_pointed_at(client):
    client.open(surface="formula").edit(formula="x^2 + $y")
    assert client.reply["position"] == 6


def test_a_far_minimum_is_brought_into_view(client):
    client.open(surface="formula", formula="(x - 50)^2 + (y + 20)^2")
    assert core.Window(*client.reply["picture"]["drawings"]["panel-0"]["window"]).holds(50, -20)


def test_this_step_measures_right_angles_and_conjugacy(client):
    client.open(**SHEWCHUK, racers=racers("line_search", "cg"), tab="step", step=1)
    assert client.text("turn") == "90.0°"
    assert "0.139" in client.edit(selected=1).layout  # β = 784/5625
    assert "×10⁻" in client.text("conjugacy") or client.text("conjugacy") == "0"


def test_probes_are_shown_one_by_one(client):
    client.open(surface="rosenbrock", racers=racers("line_search"), tab="step", step=0)
    for shown in 1, 2, 3:
        rings = [
            dots for dots in client.edit(probe=shown).marks("side-view", "dots") if dots["hollow"]
        ]
        assert len(rings[0]["xy"]) == shown


def test_whitened_conjugate_steps_are_perpendicular(client):
    first, second = np.diff(
        path(client.open(**SHEWCHUK, racers=racers("cg"), frame="whitened")), axis=0
    )
    assert turn_angle(first, second) == pytest.approx(90)


def test_a_press_in_another_frame_puts_the_start_there(client):
    client.open(**SHEWCHUK, frame="whitened").edit(grip=[1.5, -2])
    assert path(client)[0] == pytest.approx([1.5, -2])
    assert client.scene["grip"] is None


def test_theory_predicts_the_measured_rate(client):
    client.open(surface="tilted", racers=racers("gd", eta=0.4), tab="theory")
    assert client.text("predicted") == client.text("measured") == "0.4472"


def test_conjugate_gradient_arrives_in_w_steps(client):
    client.open(surface="wide", dimensions=12, condition=100, racers=racers("cg", "bfgs"))
    assert client.text("verdict-0").startswith("Converged in 12 steps")
    assert "O(W²)" in client.layout


def test_basins_fill_in_slices_and_never_during_a_drag(client):
    client.open(surface="two_wells", racers=racers("newton"), basins=True)
    before = client.carry["basins"]
    assert client.ask(moving=True).carry["basins"] == before
    assert "A colour for each minimum" in client.finish().text("basins")
    assert set(client.carry["basins"][1]) == {-1, 0, 1}


def test_hover_gives_w_e_and_g(client):
    client.open(surface="boyd").ask(hover={"stage": "panel-1", "at": [2, 1]}, moving=True)
    assert client.text("tip") == "w = (2, 1)\nE = 7\ng = (2, 10)"


WILD = st.sampled_from([0, 1, -2.5, 0.3, 1e-9, 1e9, -1e100, 1e-200])
FORMULAS = [
    "x",
    "x + 0y",
    "x^2",
    "|x|",
    "tan x",
    "0",
    "1/x",
    "|x| + |y|",
    "sqrt(x y)",
    "e^(e^(x^2))",
    "x^3 + y^3",
    "tan(x y)",
    "ln(-1-x^2)",
]
RACER = st.sampled_from(list(core.METHODS)).flatmap(
    lambda name: st.sampled_from(
        [{"method": name}]
        + [
            {"method": name, "settings": {"eta": eta}}
            for eta in (1e-300, 3, 1e300)
            if any(s.name == "eta" for s in core.METHODS[name].settings)
        ]
    )
)
SCENES = st.fixed_dictionaries(
    {
        "surface": st.sampled_from([*SURFACE_TITLES, *["formula", "matrix"] * 5]),
        "formula": st.sampled_from(FORMULAS),
        "hessian": st.tuples(WILD, WILD, WILD),
        "racers": st.lists(RACER, min_size=1, max_size=2),
        "start": st.none() | st.tuples(WILD, WILD),
        "view": st.sampled_from([None, None, [1, 1 + 1e-9, 0, 1e-9], [-1e90, 1e90, 0, 1]]),
        "tab": st.sampled_from(["", *(tab.name for tab in TABS)]),
        "step": st.sampled_from([None, 0, 1, 7]),
        "frame": st.sampled_from(list(FRAMES)),
        "arrangement": st.sampled_from(list(ARRANGEMENTS)),
        "max_steps": st.sampled_from([1, 30]),
        "cost": st.sampled_from(["steps", "evaluations"]),
        "eigen_axes": st.booleans(),
        "gradients": st.booleans(),
    }
)


@settings(max_examples=250)
@given(SCENES)
def test_every_valid_scene_gives_a_picture(connect, scene):
    for drawing in connect().open(**scene).reply["picture"]["drawings"].values():
        x0, x1, y0, y1 = drawing["window"]
        assert x0 < x1
        assert y0 < y1
