"""How a line drawn by hand fares against the SVM's.

The line fixes the direction of w and where g = 0, but not ‖w‖. With dᵢ the distance of point i on
its proper side, the line is given the ‖w‖ at which P = ½‖w‖² + C Σ max(0, 1 − ‖w‖dᵢ) is least.
"""

import math
from typing import NamedTuple

import numpy as np

from core.arrays import Array, Indices
from core.svm.models import Classifier


class LineScore(NamedTuple):
    """`share` runs from 0 to 1: of the best width under a hard margin, or else best P / own P."""

    normal: Array  # the unit vector towards the side that is taken as +1
    distances: Array  # dᵢ, negative on the wrong side
    errors: Indices  # the points on the wrong side, or on the line
    margin_width: float  # of the widest empty band around the line; 0 if there are errors
    cost: float  # P; infinite if a hard margin has errors
    share: float


def score_line(best: Classifier, start: Array, end: Array) -> LineScore:
    """The line through two points against a linear SVM, with its sides taken the better way.

    Args:
        best: A classifier with the linear kernel.
        start, end: Two different points on the line.

    Returns:
        The line's errors, margin and cost, and how near the best it comes.
    """
    normal = (end - start)[::-1] * (-1, 1) / math.dist(start, end)
    scores = (_score(best, start, side * normal) for side in (1, -1))
    return min(scores, key=lambda score: (len(score.errors), score.cost))


def _score(best: Classifier, start: Array, normal: Array) -> LineScore:
    d = best.y * ((best.xy - start) @ normal)
    width = 2 * max(0.0, float(d.min()))
    if math.isinf(best.C):
        cost = 2 / width / width if width else math.inf
        share = width / best.margin_width
    else:
        cost = _least_cost(d, best.C)
        share = best.primal / cost
    return LineScore(normal, d, np.flatnonzero(d <= 0), width, cost, min(share, 1.0))


def _least_cost(d: Array, C: float) -> float:
    """P falls as long as ‖w‖ < C Σdᵢ, summed over the points with slack: those with ‖w‖dᵢ < 1."""
    d = np.sort(d)
    limits = np.minimum(C * np.cumsum(d), 1 / np.maximum(d, 1e-150))
    norm = max(0.0, float(limits.max()))
    return norm**2 / 2 + C * float(np.maximum(1 - norm * d, 0).sum())
