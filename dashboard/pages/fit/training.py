"""A network in training: each racer's fit, and the paths on a slice of the error surface."""

from dataclasses import replace
from threading import Lock

import numpy as np
from cachetools import TTLCache, cached

import core
from core import Window
from core.arrays import Array
from core.landscape import cell_centres
from core.objectives.slice import PrincipalSlice
from core.optimizers.verdict import Outcome
from core.svm.outlines import level_lines
from dashboard.drawing.drawing import Drawing, Layer
from dashboard.drawing.marks import Line, Mark, rounded, shaded
from dashboard.drawing.numbers import percent
from dashboard.drawing.picture import Picture
from dashboard.drawing.theme import class_colour
from dashboard.pages.fit.curves import film
from dashboard.pages.fit.problem import FitProblem
from dashboard.pages.fit.solve import FitResult, detail_for
from dashboard.pages.shared.race.draw import Plane, draw_maps
from dashboard.pages.shared.race.solve import Entry

CELLS = 56
"""Along each side of the grid on which a boundary is traced."""


def fit_mark(
    fit: FitResult, problem: FitProblem, entry: Entry, run: core.Run, window: Window
) -> Mark:
    """A racer's curve or boundary among the points."""
    if fit.scene.model != "classifier":
        return film(fit, problem, entry, run, window)
    cells, outputs = _outputs(fit, problem, run, window)
    (boundary,) = level_lines(cells[0, :, 0], cells[:, 0, 1], outputs, [0])
    return Line(rounded(boundary, window), entry.colour, 2, entry.dash)


def _outputs(
    fit: FitResult, problem: FitProblem, run: core.Run, window: Window
) -> tuple[Array, Array]:
    """Cells that tile the window, and the network's output in each at the player's step."""
    cells, w = cell_centres(window, CELLS, CELLS), run.path[fit.race.row_of(run)]
    outputs = problem.objective.predict(w, problem.scaler.forward(cells.reshape(-1, 2)))
    return cells, outputs.reshape(CELLS, CELLS)


def draw_fits(fit: FitResult, problem: FitProblem) -> Picture:
    """Each racer's own fit, in a panel on which the points can be edited too."""

    def drawing(entry: Entry) -> Drawing:
        if not entry.run:
            return fit.among_points()
        window = fit.visible("panel-0")
        own = Layer(fit_mark(fit, problem, entry, entry.run, window))
        full = fit.among_points([own], _regions(fit, problem, entry.run, window))
        return replace(full, markers=[replace(m, radius=0.7 * m.radius) for m in full.markers])

    return Picture({f"panel-{entry.index}": drawing(entry) for entry in fit.race.entries})


def _regions(fit: FitResult, problem: FitProblem, run: core.Run, window: Window) -> list[Mark]:
    if not fit.scene.kind.labelled:
        return []
    low, high = map(class_colour, np.unique(fit.scene.data.kinds))
    shares = (_outputs(fit, problem, run, window)[1] + 1) / 2
    return [shaded(shares, window, [low, "paper", high], opacity=0.25)]


def draw_slice(fit: FitResult, problem: FitProblem) -> Picture:
    """A diverging path is drawn, but has no say in the plane: it would dwarf the others."""
    steady = tuple(run for _, run in fit.race.runs if run.outcome is not Outcome.DIVERGED)
    cut = _slice(problem, steady)
    names, detail = ("first direction", "second direction"), detail_for(8 * problem.work)
    plane = Plane(cut, cut.window, names, cut.project, cut.lift, handle=None, detail=detail)
    held = f"{percent(cut.share, 1)} of the paths' variance in {problem.objective.size} dimensions"
    caption = f"A slice of E through the lowest end. It holds {held}."
    if not any(run.steps for run in steady):
        caption = "A slice of E through the start. No path stays near to choose its plane."
    return draw_maps(fit.race, plane) | Picture(texts={"slice": caption})


@cached(TTLCache(2, 60), lock=Lock())
def _slice(problem: FitProblem, runs: tuple[core.Run, ...]) -> PrincipalSlice:
    paths = [run.path for run in runs] or [problem.race_problem.start[np.newaxis]]
    return PrincipalSlice(problem.objective, paths)
