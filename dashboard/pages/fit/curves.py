"""Fitted curves and straight boundaries, as marks over the points."""

import numpy as np

import core
from core import Window
from core.arrays import Array
from dashboard.drawing.marks import Dots, Film, Line, Mark, rounded, segments
from dashboard.pages.fit.fit import Fit
from dashboard.pages.fit.problem import Problem
from dashboard.racing.heat import Entry

CURVE_PLACES = 120
FILM_PLACES = 8_000
"""The most places in one racer's film. A longer one keeps its early frames, where most happens."""
MOST_RESIDUALS = 500


def outlines(problem: Problem, ws: Array, window: Window) -> Array:
    """What each row of weights looks like among the points: a curve, or a straight boundary."""
    if isinstance(problem.objective, core.LogisticFit):
        return _level_lines(problem, ws, window, 0)
    return problem.curves(ws, np.linspace(window.x0, window.x1, _places(problem)))


def _places(problem: Problem) -> int:
    return 2 if isinstance(problem.objective, core.LineFit | core.LogisticFit) else CURVE_PLACES


def _level_lines(problem: Problem, ws: Array, window: Window, level: float) -> Array:
    """The lines wᵀx = level, long enough to cross the window."""
    corners = problem.scaler.forward([window[::2], window[1::2]])
    return problem.scaler.back(core.level_lines(ws, level, 2 * float(abs(corners).max())))


def film(fit: Fit, problem: Problem, entry: Entry, run: core.Run, window: Window) -> Film:
    """A racer's fit at each step. It is exact where the player stands, however it is thinned."""
    rows, most = {fit.heat.row_of(run)}, FILM_PLACES // _places(problem)
    if not fit.hurried:
        rows |= set(_thinned(len(run.path), most))
    steps = sorted(rows)
    frames = rounded(outlines(problem, run.path[steps], window), window)
    return Film(steps, Line(frames, entry.colour, 2, entry.dash))


def _thinned(count: int, most: int) -> list[int]:
    """At most so many of the rows from 0 to `count` − 1, ever further apart."""
    if count <= most:
        return list(range(count))
    shares = np.linspace(0, 1, most) ** 3
    rows: list[int] = (np.arange(most) + shares * (count - most)).round().astype(int).tolist()
    return rows


def best_marks(fit: Fit, problem: Problem, window: Window) -> list[Mark]:
    """The fit of least error, as a broad band for the racers to arrive in."""
    marks: list[Mark] = []
    if isinstance(problem.objective, core.LogisticFit):
        marks += _margin_marks(fit, problem, problem.objective, window)
    best = problem.course.minima[:1]
    if not len(best):
        return marks
    if fit.scene.residuals and not fit.scene.kind.labelled:
        places = fit.scene.data.places[:MOST_RESIDUALS]
        strokes = segments(places, problem.curves(best[0], places[:, 0]))
        marks.append(Line(rounded(strokes, window), "muted", 1, opacity=0.6))
    return [*marks, Line(outlines(problem, best, window)[0], "ink", 7, opacity=0.16)]


def _margin_marks(fit: Fit, problem: Problem, unit: core.LogisticFit, window: Window) -> list[Mark]:
    marks: list[Mark] = [Dots([problem.scaler.mean], "ink", 4.5, "cross")]
    if fit.scene.max_margin and (w := unit.max_margin) is not None:
        low, middle, high = (_level_lines(problem, w, window, level) for level in (-1, 0, 1))
        edges = segments([low[0], high[0]], [low[1], high[1]])
        marks += [Line(middle, "ink", 1.6, "dashed"), Line(edges, "ink", 1, "dotted", 0.7)]
    return marks
