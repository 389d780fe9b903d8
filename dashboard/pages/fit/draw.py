"""The Fit page's picture."""

from typing import Any

import core
from core import Window
from core.formatting import number
from dashboard.drawing.drawing import Drawing, Layer
from dashboard.drawing.marks import Label, Mark
from dashboard.drawing.picture import Picture, StatusText
from dashboard.pages.fit.curves import best_marks
from dashboard.pages.fit.patterns import batches, fan, lit
from dashboard.pages.fit.problem import FitProblem
from dashboard.pages.fit.solve import FitResult
from dashboard.pages.fit.tabs.solution import finding
from dashboard.pages.fit.training import draw_fits, draw_slice, fit_mark
from dashboard.pages.shared.race.draw import Plane, draw_maps, draw_outcomes, stage_names
from dashboard.pages.shared.race.solve import Entry
from dashboard.pages.shared.race.tabs.convergence import draw_convergence
from dashboard.pages.shared.race.tabs.tab import RaceTab

BLANK = Drawing(Window(-1, 1, -1, 1), [Label((0, 0), "Nothing to fit", "faint")], axes=None)


def draw(fit: FitResult, tab: RaceTab[Any]) -> Picture:
    picture, problem = draw_outcomes(fit.race) | _facts(fit), fit.problem
    if not problem:
        stages = dict.fromkeys([*stage_names(fit.race), "epochs"], BLANK)
        texts = {"finding": StatusText(fit.refusal, "bad"), "slice": StatusText("", "plain")}
        return picture | Picture(stages | {"data": fit.among_points()}, texts)
    picture |= _data(fit, problem)
    if isinstance(problem.objective, core.Network):
        return picture | _training(fit, problem, problem.objective)
    return picture | _maps(fit, problem, fit.plane, tab) if fit.plane else picture


def _facts(fit: FitResult) -> Picture:
    race_problem = fit.race.problem
    floor, bowl = (race_problem.floor, race_problem.bowl) if fit.problem else (None, None)
    texts = {
        "count": f"{len(fit.scene.data.xy):,}",
        "least": "none" if floor is None else number(floor, 4),
        "κ": number(bowl.condition) if bowl else "none",
    }
    return Picture(texts=texts)


def _data(fit: FitResult, problem: FitProblem) -> Picture:
    """The points, with the best fit, the batches and every racer's fit."""
    race, window = fit.race, fit.visible("data")
    marks = [Layer(fit_mark(fit, problem, entry, run, window)) for entry, run in race.runs]
    lights = [lit(fit, batch) for batch in batches(fit)]
    said = _cut_short(fit) or finding(fit, problem)
    follows = bool(lights) or fit.scene.model == "classifier"
    drawing = fit.among_points(marks, [*best_marks(fit, problem, window), *lights])
    return Picture({"data": drawing}, {"finding": said}, follows_step=follows)


def _cut_short(fit: FitResult) -> str:
    """Says so if a racer has been given fewer steps than the scene asks for, and needed more."""
    steps = fit.race.last_step
    if not steps == fit.race.scene.max_steps < fit.scene.max_steps:
        return ""
    if fit.hurried:
        return f"Only the first {steps:,} steps while you drag. The rest come as you pause."
    return f"Only {steps:,} steps of so many weights fit in memory. Use fewer units or methods."


def _maps(fit: FitResult, problem: FitProblem, plane: Plane, tab: RaceTab[Any]) -> Picture:
    race, present = fit.race, {batch.entry: batch for batch in batches(fit)}

    def over(entry: Entry) -> list[Mark]:
        rays = fan(problem.objective, present[entry], plane) if entry in present else []
        return [*rays, *tab.marks(entry)]

    return draw_maps(race, plane, over)


def _training(fit: FitResult, problem: FitProblem, network: core.Network) -> Picture:
    race = draw_fits if fit.scene.arrangement == "panels" else draw_slice
    return race(fit, problem) | draw_convergence(fit.race, "epochs", network.patterns)
