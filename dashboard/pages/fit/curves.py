"""Fitted curves and straight boundaries, as marks over the points."""

import numpy as np

import core
from core import Window
from core.arrays import Array
from core.svm.outlines import straight_line
from dashboard.drawing.marks import AnimatedLine, Dots, Line, Mark, joined, rounded, segments
from dashboard.pages.fit.problem import FitProblem
from dashboard.pages.fit.solve import FitResult
from dashboard.pages.shared.race.solve import Entry

CURVE_PLACES = 100
FILM_PLACES = 20_100
"""The most places in one racer's film. A longer one keeps its early frames, where most happens."""
UNSEEN = 1 / 1000
"""A frame that moves by less than this share of the window is left out."""
MOST_RESIDUALS = 500


def outlines(problem: FitProblem, ws: Array, window: Window) -> Array:
    """What each row of weights looks like among the points: a curve, or a straight boundary."""
    if isinstance(problem.objective, core.LogisticFit):
        return np.array([_level_line(problem, w, window) for w in ws])
    return problem.curves(ws, np.linspace(window.x0, window.x1, _places(problem)))


def _places(problem: FitProblem) -> int:
    return 2 if isinstance(problem.objective, core.LineFit | core.LogisticFit) else CURVE_PLACES


def _level_line(problem: FitProblem, w: Array, window: Window, level: float = 0) -> Array:
    """The two ends of the line wᵀx = level. They are NaN for w = 0, which has no line."""
    corners = problem.scaler.forward([window[::2], window[1::2]])
    ends = straight_line(w, -level, Window(*corners.T.ravel()))
    return problem.scaler.back(ends) if len(ends) else np.full((2, 2), np.nan)


def film(
    fit: FitResult, problem: FitProblem, entry: Entry, run: core.Run, window: Window
) -> AnimatedLine:
    """A racer's fit at each step, or at the player's step alone while the run is changing."""
    rows = [] if fit.hurried else _thinned(len(run.path), FILM_PLACES // _places(problem))
    steps = np.unique([*rows, fit.race.row_of(run)])
    frames = outlines(problem, run.path[steps], window)
    moves = abs(np.diff(frames, axis=0) / (window.x1 - window.x0, window.y1 - window.y0))
    travelled = np.cumsum(np.fmin(moves.max(axis=(1, 2)), 1)) // UNSEEN
    seen = np.append(True, np.diff(travelled, prepend=0) > 0)
    seen[-1] = True
    return AnimatedLine(
        steps[seen].tolist(), Line(rounded(frames[seen], window), entry.colour, 2, entry.dash)
    )


def _thinned(count: int, most: int) -> list[int]:
    """At most so many of the rows from 0 to `count` − 1, ever further apart."""
    if count <= most:
        return list(range(count))
    shares = np.linspace(0, 1, most) ** 3
    rows: list[int] = (np.arange(most) + shares * (count - most)).round().astype(int).tolist()
    return rows


def best_marks(fit: FitResult, problem: FitProblem, window: Window) -> list[Mark]:
    """The fit of least error, as a broad band for the racers to arrive in."""
    marks: list[Mark] = []
    if isinstance(problem.objective, core.LogisticFit):
        marks += _margin_marks(fit, problem, problem.objective, window)
    best = problem.race_problem.minima[:1]
    if not len(best):
        return marks
    if fit.scene.residuals and not fit.scene.kind.labelled:
        places = fit.scene.data.places[:MOST_RESIDUALS]
        strokes = segments(places, problem.curves(best[0], places[:, 0]))
        marks.append(Line(rounded(strokes, window), "muted", 1, opacity=0.6))
    return [*marks, Line(outlines(problem, best, window)[0], "ink", 7, opacity=0.16)]


def _margin_marks(
    fit: FitResult, problem: FitProblem, unit: core.LogisticFit, window: Window
) -> list[Mark]:
    marks: list[Mark] = [Dots([problem.scaler.mean], "ink", 4.5, "cross")]
    if fit.scene.max_margin and (w := unit.max_margin) is not None:
        low, middle, high = (_level_line(problem, w, window, level) for level in (-1, 0, 1))
        edges = joined([low, high])
        marks += [Line(middle, "ink", 1.6, "dashed"), Line(edges, "ink", 1, "dotted", 0.7)]
    return marks
