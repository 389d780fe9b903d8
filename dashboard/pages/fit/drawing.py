"""The Fit page's picture."""

import core
from core import Window
from dashboard.drawing.drawing import Drawing, Layer
from dashboard.drawing.marks import Label, Mark
from dashboard.page import Picture, Toned
from dashboard.pages.fit.comparison import draw_comparison
from dashboard.pages.fit.curves import best_marks
from dashboard.pages.fit.fit import Fit
from dashboard.pages.fit.network import draw_network
from dashboard.pages.fit.patterns import batches, fan, lit
from dashboard.pages.fit.problem import Problem
from dashboard.pages.fit.solution import finding
from dashboard.pages.fit.training import draw_fits, draw_slice, fit_mark
from dashboard.racing.convergence import draw_convergence
from dashboard.racing.heat import Entry
from dashboard.racing.maps import Plane, draw_maps, draw_outcomes, stage_names, visible
from dashboard.racing.tabs import draw_tab
from dashboard.racing.this_step import step_marks
from dashboard.wording import number

BLANK = Drawing(Window(-1, 1, -1, 1), [Label((0, 0), "Nothing to fit", "faint")], axes=None)


def draw(fit: Fit) -> Picture:
    picture, problem = draw_outcomes(fit.heat) | _facts(fit), fit.problem
    if not problem:
        stages = dict.fromkeys([*stage_names(fit.heat), "epochs"], BLANK)
        texts = {"finding": Toned(fit.refusal, "bad"), "slice": Toned("", "plain")}
        return picture | Picture(stages | {"data": fit.among_points()}, texts)
    picture |= _data(fit, problem) | draw_tab(fit.heat, fit.plane)
    if isinstance(problem.objective, core.Network):
        return picture | _training(fit, problem, problem.objective)
    return picture | _maps(fit, problem, fit.plane) if fit.plane else picture


def _facts(fit: Fit) -> Picture:
    course = fit.heat.course
    floor, bowl = (course.floor, course.bowl) if fit.problem else (None, None)
    texts = {
        "count": f"{len(fit.scene.data.xy):,}",
        "least": "none" if floor is None else number(floor, 4),
        "κ": number(bowl.condition) if bowl else "none",
    }
    return Picture(texts=texts)


def _data(fit: Fit, problem: Problem) -> Picture:
    """The points, with the best fit, the batches and every racer's fit."""
    heat, window = fit.heat, fit.visible("data")
    marks = [Layer(fit_mark(fit, problem, entry, run, window)) for entry, run in heat.runs]
    lights = [lit(fit, batch) for batch in batches(fit)]
    said = _cut_short(fit) or finding(fit, problem)
    follows = bool(lights) or fit.scene.model == "classifier"
    drawing = fit.among_points(marks, [*best_marks(fit, problem, window), *lights])
    return Picture({"data": drawing}, {"finding": said}, follows_step=follows)


def _cut_short(fit: Fit) -> str:
    """Says so if a racer has been given fewer steps than the scene asks for, and needed more."""
    steps = fit.heat.last_step
    if not steps == fit.heat.scene.max_steps < fit.scene.max_steps:
        return ""
    if fit.hurried:
        return f"Only the first {steps:,} steps while you drag. The rest come as you pause."
    return f"Only {steps:,} steps of so many weights fit in memory. Use fewer units or methods."


def _maps(fit: Fit, problem: Problem, plane: Plane) -> Picture:
    heat, present = fit.heat, {batch.entry: batch for batch in batches(fit)}

    def over(entry: Entry) -> list[Mark]:
        rays = fan(problem.objective, present[entry], plane) if entry in present else []
        return [*rays, *step_marks(heat, entry, plane, visible(heat, plane))]

    return draw_maps(heat, plane, over)


def _training(fit: Fit, problem: Problem, network: core.Network) -> Picture:
    race = draw_fits if fit.scene.arrangement == "panels" else draw_slice
    picture = race(fit, problem) | draw_convergence(fit.heat, "epochs", network.patterns)
    match fit.scene.tab:
        case "network":
            return picture | draw_network(fit, network)
        case "compare":
            return picture | draw_comparison(fit)
    return picture
