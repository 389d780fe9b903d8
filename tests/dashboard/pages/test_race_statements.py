"""What the Race page states is true of the runs on screen."""

import itertools
import re

import numpy as np
import pytest

import core
from core.theory.geometry import turn_angle
from dashboard.drawing.viewport import Viewport
from dashboard.jobs import budget
from dashboard.pages import PAGES, read_scene
from dashboard.pages.race.extras import relief
from dashboard.pages.shared.race.tabs.worked_rule import worked_rule

RIPPLES = {"surface": "formula", "formula": "sin(3x)+sin(3y)+0.1(x^2+y^2)"}
WELLS = {"surface": "formula", "formula": "(x^2-1)^2+y^2"}


def racers(*methods, **given):
    return [{"method": method, "settings": given} for method in methods]


def solved(page="race", seconds=300, **fields):
    scene = PAGES[page].completed(read_scene({"page": page, **fields}))
    return PAGES[page].solved(scene, Viewport(), budget.Budget(seconds))


def places(client, kind, **style):
    marks = [m for m in client.marks("panel-0", kind) if style.items() <= m.items()]
    return np.array(marks[0]["xy"], dtype=float)


@pytest.mark.parametrize("start", [[-0.5, -1.8], [5.5, 3.3], [-7, 0]])
def test_the_minimum_reached_has_a_cross_and_its_own_theory(client, start):
    client.open(**RIPPLES, start=start, racers=racers("gd"), tab="theory")
    end = places(client, "trail")[-1]
    assert abs(places(client, "dots", shape="cross") - end).max(axis=1).min() < 1e-4
    assert places(client, "dots", hollow=True)[0] == pytest.approx(end, abs=1e-4)
    assert "which this run reaches" in client.text("scope")
    values = 0.2 - 9 * np.sin(3 * end)
    eta = client.solved().result.race.chosen.settings["eta"]
    assert float(client.text("predicted")) == pytest.approx(abs(1 - eta * values).max(), abs=1e-3)


def test_the_minimum_reached_has_a_basin(client):
    end = solved(**RIPPLES, start=[5.7, 3.6], racers=racers("gd")).result.race.chosen.run.path[-1]
    view = np.add.outer(end, [-0.1, 0.1]).ravel().tolist()
    client.open(**RIPPLES, start=[5.7, 3.6], racers=racers("gd"), basins=True, view=view)
    while len(client.carry["basins"][1]) < 5:
        client.ask()
    (basin,) = set(client.carry["basins"][1])
    assert places(client, "dots", shape="cross")[basin] == pytest.approx(end, abs=1e-4)


def test_theory_says_when_its_minimum_was_not_reached(client):
    client.open(surface="rosenbrock", racers=racers("gd"), tab="theory")
    assert "(1, 1), which this run has not reached" in client.text("scope")


@pytest.mark.parametrize("given", [{"search": "armijo"}, {"miss": 0.5}])
def test_only_an_exact_line_search_has_a_predicted_rate(client, given):
    client.open(surface="tilted", racers=racers("line_search"), tab="theory")
    assert client.text("predicted") == "≤ 0.4472"
    assert client.edit(racers=racers("line_search", **given)).text("predicted") == "none"


def test_the_least_error_is_never_above_a_run():
    formula = {"surface": "formula", "formula": "sin(3x) + 0.01(x - 20)^2 + y^2"}
    page = solved(**formula, start=[20.3, 0.1], racers=racers("bfgs"))
    assert page.measures()["least_error"] <= page.measures()["error_1"] + 1e-12
    falling = solved(surface="formula", formula="x^3 - 3x + y^2", start=[-2, 1], tab="convergence")
    assert "least_error" not in falling.measures()
    assert "No least error is known" in falling.picture().texts["meaning"]


@pytest.mark.parametrize("surface", [WELLS, RIPPLES, {"surface": "himmelblau"}])
@pytest.mark.parametrize("method", ["gd", "momentum"])
def test_the_marks_on_eta_agree_with_the_verdict(surface, method):
    def entry(start, **given):
        return solved(**surface, start=start, racers=racers(method, **given)).result.race.chosen

    for start in [None, *np.random.default_rng(1).uniform(-2, 2, (4, 2)).tolist()]:
        if best := entry(start).rate_scale.best:
            assert entry(start, eta=best).run.outcome in ("converged", "out_of_steps")
        for eta in 0.2, 0.3, 0.7:
            tried = entry(start, eta=eta)
            if quoted := re.search(r"λmax = ([\d.]*\d)", tried.verdict):
                assert tried.rate_scale.limit == pytest.approx(float(quoted[1]), rel=0.01)


def test_the_best_eta_is_marked_where_it_works():
    scale = solved(**WELLS, start=[1.2, 0.5], racers=racers("gd")).result.race.chosen.rate_scale
    assert (scale.best, scale.limit) == pytest.approx((0.2, 0.25))


def evaluate(latex):
    """The value of a printed right-hand side, as a reader would work it out."""
    text = latex.replace(r"{\times}10^{", "e").replace(r"\qquad\quad {}", "")
    text = re.sub(r"(e-?\d+)\}", r"\1", text).replace(r",\,", ",").replace(r"\,", "*")
    text = text.replace("(", "array([").replace(")", "])").replace("&", ",").replace(r"\\", "],[")
    text = text.replace(r"\begin{bmatrix}", "array([[").replace(r"\end{bmatrix}", "]])")
    text = re.sub(r"(array\(.*?\))\^\{-1\}", r"inv(\1) @", text)
    return eval(text, {"array": np.array, "inv": np.linalg.inv}).ravel()


def printed_steps(lines):
    """Each printed expression, with the vector that the next line says it comes to."""
    text = "\n".join(lines).replace("\n" + r"\qquad", r" \qquad")
    sides = [line.partition("=") for line in text.split("\n")]
    sums = [
        (left.strip(), right) for left, _, right in sides if re.search(r"\(-?\d|bmatrix", right)
    ]
    sums = [(left, right) for left, right in sums if left != "g" and r"\rho" not in right]
    for (left, right), (_, following) in itertools.pairwise(sums[-3:]):
        if "tau" not in right and "beta" not in right:
            yield right, following.partition(r"\,")[2] if left == "d" else following


@pytest.mark.parametrize("surface", ["rosenbrock", "himmelblau", "beale", "bowl"])
def test_every_worked_rule_can_be_redone(surface):
    random = np.random.default_rng(2)
    everyone = [*racers(*(m for m in core.METHODS if not core.METHODS[m].needs))]
    checked = 0
    for racer in [*everyone, *racers("newton", damped=True)]:
        for start in [None, random.uniform(-2, 2, 2).tolist()]:
            for step in range(4):
                scene = {"surface": surface, "start": start, "racers": [racer], "max_steps": 4}
                selected = solved(**scene, tab="step", step=step).tab.selected
                lines = worked_rule(selected)
                move = selected.terms.move
                assert evaluate(lines[-1].partition("=")[2]) == pytest.approx(
                    move, rel=0.006, abs=1e-11 * abs(move).max()
                )
                for expression, result in printed_steps(lines):
                    expected = evaluate(result)
                    allowed = np.maximum(0.0101 * abs(expected), 1e-5 * abs(expected).max())
                    assert (abs(evaluate(expression) - expected) <= allowed).all(), lines
                    checked += 1
    assert checked > 8 * len(everyone)


def test_damped_newton_shows_the_rule_that_it_follows():
    page = solved(surface="himmelblau", racers=racers("newton", damped=True), tab="step", step=0)
    assert worked_rule(page.tab.selected)[0].startswith(r"d = -\tilde H^{-1} g")
    assert "turned upward" in page.picture().texts["events"]


@pytest.mark.parametrize("surface", ["shewchuk", "rosenbrock"])
def test_the_whitened_gradient_field_is_what_descent_follows(client, surface):
    client.open(surface=surface, frame="whitened", gradients=True, racers=racers("gd"))
    result = client.solved().result
    for arrow in client.marks("panel-0", "arrow")[::17]:
        tail, tip = np.array([arrow["tail"], arrow["tip"]])
        w = result.plane.lift((tail + tip) / 2)
        moved = result.plane.project(w - result.race.problem.objective.gradient(w))
        assert turn_angle(tip - tail, moved - (tail + tip) / 2) < 1e-4


@pytest.mark.parametrize("frame", ["whitened", "eigen"])
def test_a_frame_holds_the_start_and_keeps_still_during_a_drag(client, frame):
    def window():
        return core.Window(*client.reply["picture"]["drawings"]["panel-0"]["window"])

    client.open(start=[-1, 2.7]).edit(frame=frame)
    before = window()
    assert before.holds(*places(client, "trail")[0])
    for grip in [0.1, 0.2], [30, 1]:
        client.scene["grip"] = grip
        client.ask(changed=["grip"], held=True)
        assert window() == before
    client.ask()
    assert window().holds(30, 1)


def test_a_diverging_path_stays_near_the_three_dimensional_view():
    result = solved(surface="rosenbrock", racers=racers("gd", eta=0.01)).result
    path = relief(result.race, result.plane).traces[1]
    assert np.nanmax(np.abs([path["x"], path["y"]])) <= 6
    assert 0 < np.nanmax(path["z"]) < 1e4


def test_copies_have_their_own_titles_colours_and_dashes(client):
    copies = [*racers("gd", eta=0.4528), *racers("gd", "gd", eta=0.4533), *racers("momentum")]
    entries = client.open(racers=copies, tab="convergence").solved().result.race.entries
    assert entries[0].title == "Gradient descent (η = 0.4528)"
    assert len({e.title for e in entries}) == len({e.colour for e in entries}) == 4
    assert "glyph dashed long" in client.layout


def test_editing_a_formula_keeps_the_start_and_eta(client):
    client.open(**WELLS, start=[0.3, 1], racers=racers("gd", eta=0.07))
    client.edit(formula="(x^2-1)^2+2y^2")
    assert client.scene["start"] == [0.3, 1]
    assert client.scene["racers"][0]["settings"] == {"eta": 0.07}


@pytest.mark.parametrize(("removed", "selected"), [(0, 1), (2, 2), (3, 2), (9, 2)])
def test_removing_a_method_keeps_the_selection(client, removed, selected):
    assert client.open(selected=2).act("remove_racer", removed).scene["selected"] == selected


@pytest.mark.parametrize(
    ("scene", "columns"),
    [({"page": "fit"}, "w0,w1,E,evaluations,g0,g1"), (WELLS, "x,y,E,evaluations,g_x,g_y")],
)
def test_the_table_of_steps_uses_the_names_on_screen(client, scene, columns):
    assert columns in client.open(**scene).export("Steps").decode().replace('"', "")


@pytest.mark.parametrize("tab", ["step", "theory", "convergence"])
def test_a_run_in_progress_is_plain_and_a_refusal_is_bad(tab):
    fresh = {"surface": "formula", "formula": f"x^2 + {len(tab)}.125y^4 + y^2", "basins": True}
    page = solved(**fresh, seconds=0, racers=racers("cg", "gd", "lm"), selected=1, tab=tab)
    texts = page.picture().texts
    assert texts["verdict-1"].text.startswith("Working")
    assert [texts[f"verdict-{i}"].tone for i in (1, 2)] == ["plain", "bad"]
    said = str(texts) + str(page.layout())
    assert not re.search("takes no step|leads to none|No minimum", said)
    assert "Waiting" in texts["basins"].text


def test_basins_say_when_they_are_out_of_time(client, monkeypatch):
    client.open(surface="two_wells", racers=racers("newton"), basins=True)
    monkeypatch.setattr(budget, "TOTAL_SECONDS", -1)
    assert client.ask().text("basins").startswith("Out of time")


@pytest.mark.parametrize("formula", ["x^4+y^4", "(x+y)^2", "|x|+|y|"])
def test_a_minimum_without_a_bowl_is_found_but_gets_no_rates(client, formula):
    client.open(surface="formula", formula=formula, tab="theory")
    assert "No minimum" not in client.layout
    assert places(client, "dots", shape="cross") == pytest.approx(np.zeros((1, 2)), abs=0.5)
    assert client.text("predicted") == "none"
