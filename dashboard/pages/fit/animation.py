"""A racer's curve or boundary at each step, so that the player needs no server."""

from collections.abc import Callable

import numpy as np

import core
from core import Window
from core.arrays import Array
from dashboard.drawing.charts import thinned
from dashboard.drawing.marks import AnimatedLine, Line, rounded
from dashboard.pages.fit.view import FitView
from dashboard.pages.shared.race.solve import RacerResult

MOST_VERTICES = 20_100
"""In one racer's animation. A longer one skips frames, more of them towards the end."""
UNSEEN = 1 / 1000
"""A frame that moves by less than this share of the window is left out."""

Outlines = Callable[[Array, Window], Array]
"""Gives a line in a window for each row of weights."""


def animated(
    fit: FitView, entry: RacerResult, run: core.Run, outlines: Outlines, faint: bool = False
) -> AnimatedLine:
    """A `faint` line is thin and has no name. A drag gets the player's step alone."""
    window = fit.window
    row = fit.race.row_of(run)
    present = outlines(run.path[row : row + 1], window)
    width, name = (0.7, "") if faint else (2, entry.title)
    line = Line(rounded(present, window), entry.colour, width, entry.dash, name=name)
    if fit.dragging:
        return AnimatedLine([row], line)
    steps = np.union1d([row], thinned(len(run.path), MOST_VERTICES // present.shape[1]))
    frames = outlines(run.path[steps], window)
    moves = abs(np.diff(frames, axis=0) / (window.x1 - window.x0, window.y1 - window.y0))
    travelled = np.cumsum(np.fmin(moves.max(axis=(1, 2)), 1)) // UNSEEN
    seen = np.append(True, np.diff(travelled, prepend=0) > 0)
    seen[-1] = True
    xy = rounded(frames[seen], window)
    xs = xy[0, :, 0] if (xy[..., 0] == xy[0, :, 0]).all() else None
    line.xy = xy if xs is None else xy[..., 1]
    return AnimatedLine(steps[seen].tolist(), line, xs)
