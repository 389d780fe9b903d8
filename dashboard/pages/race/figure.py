"""Finished runs as one of the Race page's drawings, for use outside the app."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

import core
from core import InputError, Window
from core.arrays import Array
from core.landscape import FINE
from core.objectives.base import Objective
from core.objectives.window import window_around
from core.optimizers.settings import Number
from core.optimizers.verdict import Outcome
from dashboard.drawing.drawing import Drawing
from dashboard.drawing.viewport import Viewport
from dashboard.pages.race.curve import CurveView, curve_window
from dashboard.pages.race.surfaces import weight_names
from dashboard.pages.shared.race.draw import draw_maps
from dashboard.pages.shared.race.maps import MapView
from dashboard.pages.shared.race.methods import AbsentMethod
from dashboard.pages.shared.race.scene import Racer, RaceSettings
from dashboard.pages.shared.race.solve import RaceProblem, RaceResult, RacerResult, style_racers
from dashboard.pages.shared.race.tabs.convergence import draw_convergence

GRID = 2_400
"""Points for the contours. A plain Python function is called once for each."""
FIRST_STEPS = 4
"""How much of a diverging path the window holds."""


def picture_of(runs: Sequence[core.Run]) -> tuple[Drawing, list[str]]:
    """The runs, which share a surface, in one drawing, and a line of caption for each.

    It is a curve for one weight, contours for two, and the convergence chart for more.
    """
    race = _race_of(runs)
    caption = [f"{entry.title}: {run.reason}" for entry, run in race.runs]
    size = race.problem.objective.size
    if size == 1:
        drawing = CurveView(race, race.problem.window).drawing(race.entries)
        return replace(drawing, handles=()), caption
    if size == 2:
        plane = MapView(race, race.problem.window, GRID / FINE, handle=None)
        return draw_maps(race, plane).drawings["panel-0"], [*caption, *filter(None, [plane.fault])]
    return draw_convergence(race, "chart").drawings["chart"], caption


def _race_of(runs: Sequence[core.Run]) -> RaceResult:
    if len({run.path.shape[1] for run in runs}) != 1:
        raise InputError("A figure needs at least one run, and all its runs on the same surface.")
    objective = runs[0].objective
    entries = [
        RacerResult(i, Racer(method=run.method[:200]), _method_of(run), run.settings, run)
        for i, run in enumerate(runs)
    ]
    style_racers(entries)
    ends = [run.path[-1] for run in runs if run.outcome is Outcome.CONVERGED]
    minima = np.reshape(ends, (-1, objective.size))
    floor = min(float(run.errors.min()) for run in runs)
    if isinstance(objective, core.Quadratic) and objective.eigenvalues[0] > 0:
        minima = objective.centre[np.newaxis]
        floor = 0
    window = _window(objective, np.vstack([minima, *map(_shown, runs)]))
    problem = RaceProblem(objective, runs[0].path[0], window, names=weight_names(objective))
    viewport = Viewport({"panel-0": (window.x1 - window.x0) / (window.y1 - window.y0)})
    scene = RaceSettings(page="race", arrangement="overlay")
    return RaceResult(scene, problem, problem.start, entries, viewport, minima, floor=floor)


def _method_of(run: core.Run) -> core.Method:
    """Enough of a run's method to title it: a function of one's own is not kept by its runs."""
    if method := core.METHODS.get(run.method):
        return method
    numbers = [name for name, value in run.settings.items() if not isinstance(value, str)]
    return AbsentMethod(run.title, tuple(Number(name, name, "", 0, 0, 1) for name in numbers))


def _shown(run: core.Run) -> Array:
    """The part of a path that the window must hold."""
    flew_off = run.outcome is Outcome.DIVERGED or run.errors[-1] > 100 * abs(run.errors[0])
    if not flew_off:
        return run.path
    distances = abs(run.path - run.path[0]).max(axis=1)
    near = distances <= 10 * max(1, abs(run.path[0]).max())
    return np.array(run.path[near][:FIRST_STEPS])


def _window(objective: Objective, places: Array) -> Window:
    """A classic surface's own window if it holds the places, or else one with room around them."""
    for surface in core.GALLERY.values():
        own = surface.window if surface.objective is objective else None
        if own and all(own.holds(*w) for w in places):
            return own
    low = places.min(axis=0)
    high = places.max(axis=0)
    middle = (low + high) / 2
    reach = 0.65 * (high - low)
    if reach.max() <= 1e-9 * max(abs(middle).max(), 1e-80):
        reach[:] = max(1, 0.1 * abs(middle).max())
    if objective.size == 1:
        return curve_window(
            objective, middle[0] - 1.5 * reach[0], middle[0] + 1.5 * reach[0], places
        )
    width = max(reach[0], 1.3 * reach[1])
    return window_around(middle[0], middle[1], width, max(reach[1], width / 1.8))
