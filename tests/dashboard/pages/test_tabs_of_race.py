"""Convergence, This step and Theory: their figures, their words, and a user's own code in them."""

import re
from dataclasses import replace

import numpy as np
import pytest

import core
from core.optimizers.registry import as_method
from core.theory.geometry import turn_angle
from dashboard.drawing.marks import Arrow, Dots, Label, Line
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.pages import PAGES, read_scene
from dashboard.pages.shared.race.scipy_script import scipy_script
from dashboard.pages.shared.race.tabs.worked_rule import worked_rule
from dashboard.scenes.registry import Registry

TABS = "convergence", "step", "theory"
SEARCH = {"surface": "shewchuk", "tab": "step", "step": 0}


def solved(method, settings=None, page="race", **fields):
    racers = [{"method": method, "settings": settings or {}}]
    scene = PAGES[page].completed(read_scene({"page": page, "racers": racers, **fields}))
    return PAGES[page].solved(scene, Viewport(), Budget())


def marks(page, stage, kind, **style):
    drawn = [mark for layer in page.picture().drawings[stage].all_layers for mark in layer.marks]
    return [m for m in drawn if isinstance(m, kind) and style.items() <= vars(m).items()]


@pytest.mark.parametrize("surface", ["shewchuk", "boyd", "himmelblau"])
def test_minus_g_turns_through_a_right_angle_at_the_lowest_point(surface):
    words = {0: "at 0° .* still falls", 0.5: "still falls", 1: "at 90° .* is level", 1.5: "rises"}
    for along, said in words.items():
        page = solved("line_search", **SEARCH | {"surface": surface}, along=along)
        start, end = page.result.race.chosen.run.path[:2]
        (arrow,) = marks(page, "panel-0", Arrow, label="−g")
        g = page.result.race.problem.objective.gradient(arrow.tail)
        assert arrow.tail == pytest.approx(start + along * (end - start))
        assert turn_angle(arrow.tip - arrow.tail, -g) < 1e-6
        assert re.search(said, page.picture().texts["probe"])
        assert bool(marks(page, "panel-0", Line, colour="accent")) == (along == 1)  # the square


def test_the_tangent_in_the_side_view_has_the_slope_of_the_line():
    (tangent,) = marks(solved("line_search", **SEARCH, along=0), "side-view", Line, colour="accent")
    run, rise = np.diff(tangent.xy, axis=0)[0]
    assert rise / run == pytest.approx(-(12**2 + 8**2))


def test_no_right_angle_is_marked_where_the_map_is_stretched():
    page = solved("line_search", **SEARCH, frame="whitened")
    assert not marks(page, "panel-0", Line, colour="accent")


@pytest.mark.parametrize("shown", [1, 2, 5])
def test_the_same_probes_are_on_the_map_and_in_the_side_view(shown):
    page = solved("line_search", **SEARCH | {"surface": "himmelblau"}, probe=shown)
    (above,) = marks(page, "panel-0", Dots, hollow=True)
    (side,) = marks(page, "side-view", Dots, hollow=True)
    assert len(side.xy) == shown
    assert page.result.race.problem.objective.errors(above.xy) == pytest.approx(side.xy[:, 1])
    assert not marks(page, "panel-0", Arrow), "the step's end is given away"


@pytest.mark.parametrize("start", [(-3, -0.6), (3, 0.6)])
def test_the_label_of_a_lone_arrow_faces_the_middle_of_the_map(client, start):
    (label,) = client.open(tab="step", step=1, start=start).marks("panel-0", "label")
    assert label["shift"][0] * start[0] < 0


def test_the_terms_are_labelled_on_the_racers_own_map_when_there_is_room():
    def labels(**view):
        page = solved("cg", **SEARCH | {"step": 1}, **view)
        assert set(page.tab.draw().drawings) == {"side-view"}
        return {label.text for label in marks(page, "panel-0", Label)}

    assert labels(view=[-1, 3, -3, 0]) == {"−tg", "tβd", "Δw"}
    assert not labels(view=[-100, 100, -100, 100])


def test_nesterovs_gradient_starts_where_it_is_taken():
    page = solved("nesterov", tab="step", step=2)
    (arrow,) = marks(page, "panel-0", Arrow, colour="ink")
    assert arrow.tail == pytest.approx(page.tab.selected.step.lookahead)


@pytest.mark.parametrize("surface", ["shewchuk", "booth", "tilted"])
@pytest.mark.parametrize("method", ["cg", "newton", "bfgs"])
def test_no_rounding_residue_is_shown(surface, method):
    for tab in "step", "theory":
        texts = solved(method, surface=surface, tab=tab, step=1).tab.draw().texts
        assert "×10⁻" not in str(texts)


@pytest.mark.parametrize("surface", ["rosenbrock", "beale", "freudenstein_roth"])
def test_a_rule_has_at_most_five_digits(surface):
    for method in "newton", "cg", "momentum":
        for step in range(4):
            page = solved(method, surface=surface, tab="step", step=step, max_steps=4)
            decimals = re.findall(r"\d+\.\d+", " ".join(worked_rule(page.tab.selected)))
            assert max((len(n.replace(".", "").lstrip("0")) for n in decimals), default=0) <= 5


def test_convergence_counts_what_each_racer_spent():
    texts = solved("newton", surface="shewchuk", tab="convergence").picture().texts
    counts = [texts[f"{name}-0"] for name in ("steps", "errors", "gradients", "hessians")]
    assert counts == ["1", "0", "1", "1"]


@pytest.mark.parametrize(("steps", "drops"), [(30, [5, 20]), (10, [5]), (5, [])])
def test_a_schedule_is_drawn_with_its_drops_on_the_error(steps, drops):
    settings = {"eta": 0.1, "schedule": "steps", "drop": 0.5, "first_drop": 5, "second_drop": 20}
    page = solved("gd", settings, tab="convergence", max_steps=steps)
    (stairs,) = marks(page, "schedule", Line, dash="solid")
    assert list(stairs.xy[::2, 1]) == ([0.1] * 5 + [0.05] * 15 + [0.025] * 10)[:steps]
    errors = page.result.race.chosen.run.errors
    places = [label.at for label in marks(page, "convergence", Label)]
    assert np.ravel(places) == pytest.approx(np.ravel([(n, np.log10(errors[n])) for n in drops]))


@pytest.mark.parametrize(
    ("method", "drawn"), [("gd", False), ("cg", False), ("rprop", False), ("variable_rate", True)]
)
def test_only_a_rate_that_changes_is_drawn(method, drawn):
    assert ("schedule" in solved(method, tab="convergence").picture().drawings) == drawn


def test_noise_is_said_and_has_no_predicted_rate():
    texts = solved("gd", {"noise": 0.1}, tab="theory").picture().texts
    assert texts["predicted"] == "none"
    assert "noisy" in texts["scope"]
    assert "noisy" in solved("gd", {"noise": 0.1}, tab="step").picture().texts["events"]


def momentum(f, w, eta=0.05, mu=0.5, noise=1.0):
    change = 0 * w
    while True:
        change = mu * change - eta * f.gradient(w)
        w += change
        yield w


def half_newton(f, w):
    while True:
        g = f.gradient(w)
        d = -np.linalg.solve(f.hessian(w), g) / 2
        w = w + d
        yield core.Step(w, g, d, 1.0)


def valley(w):
    return (w[0] - 1) ** 2 + 3 * (w[1] + w[0] / 2) ** 2


def fragile(w):
    if w[0] > 3.2:
        raise ValueError("too far")
    return valley(w)


OWN = Registry(
    methods={"momentum": as_method(momentum), "cg": as_method(half_newton)},
    surfaces={
        "valley": core.Surface.of(valley),
        "fragile": replace(
            core.Surface.of(valley), objective=core.Function(fragile), start=(-2, 0)
        ),
    },
)


@pytest.mark.parametrize("surface", ["tilted", "valley"])
@pytest.mark.parametrize("method", ["momentum", "cg"])
def test_a_users_method_gets_no_claims_of_the_built_in_one_of_its_name(method, surface):
    with OWN.in_use():
        pages = {tab: solved(method, surface=surface, tab=tab, step=1) for tab in TABS}
        texts = {tab: page.picture().texts for tab, page in pages.items()}
        assert all(page.layout() and not page.tab_refusal for page in pages.values())
        assert not any(r"\eta" in line for line in worked_rule(pages["step"].tab.selected))
        assert "SciPy does not have" in scipy_script(pages["step"].result)
    assert texts["step"]["events"] == ""
    assert texts["theory"]["predicted"] == "none"
    assert 0 < float(texts["theory"]["measured"]) < 1
    assert "your own" in texts["theory"]["scope"]
    assert "noisy" not in texts["theory"]["scope"]


def test_a_python_surface_has_the_theory_of_its_formula():
    given = {"settings": {"eta": 0.1}, "start": [-1, 1], "tab": "theory"}
    typed = solved("gd", surface="formula", formula="(x - 1)^2 + 3(y + x/2)^2", **given)
    with OWN.in_use():
        own = solved("gd", surface="valley", **given)
        assert own.tab.draw().texts == typed.tab.draw().texts


def test_a_fault_that_only_a_tab_meets_stays_in_that_tab():
    with OWN.in_use():
        page = solved("newton", surface="fragile", tab="step", step=0)
        assert re.search(r"fragile \(line \d+", str(page.tab_refusal))
        assert page.picture().texts["verdict-0"].tone == "good"


@pytest.mark.parametrize("method", ["bfgs", "newton"])
def test_scipy_calls_a_python_surface_by_name(method):
    names = {"valley": valley}
    with OWN.in_use():
        exec(scipy_script(solved(method, surface="valley").result), names)
    (result,) = names["results"].values()
    assert result.x == pytest.approx([1, -0.5], abs=1e-4)


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize("method", ["gd", "line_search", "newton", "bfgs"])
def test_the_tabs_take_one_weight(tab, method):
    page = solved(method, surface="formula", formula="x^2 + x^4", tab=tab, step=0, downhill=True)
    assert page.tab.draw().drawings
    assert "−g along" not in str(page.layout())


@pytest.mark.parametrize("numbers", [True, False])
def test_the_enlarged_convergence_chart_has_a_legend(client, numbers):
    client.open(tab="convergence", enlarged="convergence", numbers=numbers)
    assert '"legend"' in client.layout
