"""One round of the active-set method: the change d in some of the β that raises Q most.

    maximise  slopeᵀd − ½dᵀKd   with   Σd = 0,  down ≤ d ≤ up

It heads for the top, and pins each β that meets a bound. None is let go within the round.
"""

import math
from collections.abc import Callable

import numpy as np

from core.arrays import Array, Indices, Mask
from core.resumable import Resumable
from core.svm.band import Band

MAX_LEAPS, MAX_PINS = 12, 300
# To pin no more β than this, a leap is not worth its cost. A whole K is nearer to singular than a
# band that leaves something out, and there leaps often lose.
FEW_IN_BAND, FEW_IN_WHOLE = 8, 40
GREEDS = 0.9, 0.4, 0  # the share of the β that would leave the box which one leap pins


def climb(
    K: Band, ridge: Array, size: Array, slope: Array, down: Array, up: Array, attempt: int = 0
) -> Resumable[Array]:
    """A change that is within the box, sums to 0, and does not lower Q.

    Args:
        K: The Gram matrix of the β that may move.
        ridge, size: As for `Band.inverse_root`.
        slope: The slope of Q in each β.
        down, up: The least and the greatest change of each.
        attempt: Which of the `GREEDS` to try. A leap is quick but may lose, and is then undone.

    Returns:
        A generator that returns the change.
    """
    d = np.zeros(len(slope))
    moving = np.arange(len(slope))
    for leap in range(MAX_LEAPS + 1):
        yield
        top = _Top(K.inverse_root(moving, ridge, size), (slope - K @ d)[moving] if leap else slope)
        goal = top.given(np.ones(len(moving)), -d.sum())
        low, high = down[moving], up[moving]
        leaving = _leaving(goal, low, high, -d.sum(), FEW_IN_BAND if K.error else FEW_IN_WHOLE)
        pinned = leaving[: int(GREEDS[attempt] * len(leaving))]
        if leap == MAX_LEAPS or not len(pinned):
            break
        d[moving[pinned]] = goal.clip(low, high)[pinned]
        moving = np.delete(moving, pinned)
    d[moving] = _pin_one_by_one(top, goal, low, high, -d.sum())
    if leap and (abs(d.sum()) > 1e-13 * np.abs(d).sum() or d @ (slope - K @ d / 2) <= 0):
        return (yield from climb(K, ridge, size, slope, down, up, attempt + 1))
    return d


def _leaving(goal: Array, low: Array, high: Array, total: float, few: int) -> Indices:
    """The β that leave the box, in order, for as long as the rest can make up the `total`."""
    wall = np.minimum(np.maximum(goal, low), high)
    is_past = wall != goal
    if np.count_nonzero(is_past) <= few:
        return np.arange(0)
    order = np.divide(wall, goal, out=np.ones(len(goal)), where=is_past).argsort()
    left = total - wall[order[:-1]].cumsum()
    least, most = (bound[order[:0:-1]].cumsum()[::-1] for bound in (low, high))
    return order[: np.count_nonzero(is_past[order[:-1]] & (least <= left) & (left <= most))]


class _Top:
    """The top of Q under a growing list of constraints, from one factor K = LLᵀ.

    In u = Lᵀd, Q is a round hill with its top at L⁻¹·slope, and a constraint is a plane to
    project on. Where K is singular, a projection cancels most digits, so each is made twice.
    """

    def __init__(self, solve: Callable[..., Array], slope: Array) -> None:
        self.solve = solve
        self.u = solve(slope)
        self.normals = np.empty((0, len(slope)))

    def given(self, a: Array | Mask, value: float) -> Array:
        """Its d, once aᵀd = `value` is demanded too."""
        normal = a = self.solve(a)
        for _ in range(2 if len(self.normals) else 0):
            normal = normal - self.normals.dot(normal).dot(self.normals)
        length = math.sqrt(normal.dot(normal))
        normal = normal / length
        self.normals = np.concatenate([self.normals, normal[None]])
        for _ in range(2):
            self.u += (value - a.dot(self.u)) / length * normal
        return self.solve(self.u, trans=True)


def _pin_one_by_one(top: _Top, goal: Array, low: Array, high: Array, total: float) -> Array:
    """Where d ends on going from 0 towards the top, which moves at each pin."""
    d = np.zeros(len(goal))
    places = np.arange(len(goal))
    is_loose = np.ones(len(goal), dtype=bool)
    for loose in range(len(goal), 0, -1)[:MAX_PINS]:
        goal -= (goal.sum() - total) / loose * is_loose
        wall = np.minimum(np.maximum(goal, low), high)
        (past,) = (wall != goal).nonzero()
        if loose == 1 or not len(past):
            return wall
        reach = (wall - d)[past] / (goal - d)[past]
        first = past[reach.argmin()]
        d += reach.min() * (goal - d)
        d[first] = wall[first]
        is_loose[first] = False
        goal = np.where(is_loose, top.given(places == first, d[first]), d)
    return d
