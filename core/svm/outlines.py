"""The lines that picture a model: where g takes a given value, and where a class wins outright.

Several strokes come as one array, with a row of NaN between them.
"""

from collections.abc import Sequence

import numpy as np
from contourpy import LineType, contour_generator

from core.arrays import Array, Indices
from core.objectives.window import Window
from core.svm.multiclass import OneAgainstOne


@np.errstate(invalid="ignore")
def straight_line(w: Array, b: Array | float, window: Window) -> Array:
    """Two points of wᵀx + b = 0 that span the window. No slope is taken, so it may be vertical.

    Args:
        w, b: The normal and the offset, or many of them, with shapes (..., 2) and (...).
        window: The region to span.

    Returns:
        The two points, with shape (..., 2, 2). They are NaN if w = 0.
    """
    low = np.array(window[::2])
    high = np.array(window[1::2])
    centre = (low + high) / 2
    norm = np.hypot(w[..., :1], w[..., 1:])
    normal = w / norm
    foot = centre - normal * np.expand_dims(w @ centre + b, -1) / norm
    along = normal[..., ::-1] * (-1, 1) * np.hypot(*(high - centre))
    return np.stack([foot - along, foot + along], axis=-2)


def level_lines(xs: Array, ys: Array, g: Array, levels: Sequence[float]) -> list[Array]:
    """For each level, where the values g on a grid cross it.

    Args:
        xs, ys: The grid's coordinates along each axis.
        g: The values, with shape (len(ys), len(xs)).
        levels: The values to trace.

    Returns:
        An array of points for each level.
    """
    contours = contour_generator(xs, ys, g, line_type=LineType.ChunkCombinedNan)
    found = (contours.lines(level)[0][0] for level in levels)
    return [np.empty((0, 2)) if line is None else np.asarray(line, dtype=float) for line in found]


def regions(model: OneAgainstOne, xs: Array, ys: Array) -> tuple[Indices, list[Array]]:
    """Where each class wins.

    Args:
        model: The SVMs of several classes.
        xs, ys: The grid's coordinates along each axis.

    Returns:
        The winner of the vote on the grid, and for each class the outline of where it wins against
        every other.
    """
    fields = [pair.model.field(xs, ys) for pair in model.pairs]
    worst = dict[int, Array]()
    for pair, g in zip(model.pairs, fields, strict=True):
        worst[pair.low] = np.minimum(worst.get(pair.low, -g), -g)
        worst[pair.high] = np.minimum(worst.get(pair.high, g), g)
    outlines = [level_lines(xs, ys, g, [0])[0] for g in worst.values()]
    return model.tally(fields).argmax(axis=-1), outlines
