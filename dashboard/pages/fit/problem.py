"""Points as a fitting problem: what kind of model they call for, and how large they may be."""

import numpy as np

from core import InputError
from core.arrays import Array, Indices
from dashboard.drawing.numbers import counted

MOST_WORK = 250_000
"""Points × weights: the largest network whose Hessians leave a request time to train it."""
FAR = 5
"""A mean more than this many standard deviations from 0 makes a fit ill-conditioned."""
FIRST_YEAR = 1500
LAST_YEAR = 2200


def is_ill_scaled(xy: Array) -> bool:
    """Whether a column is far from the origin for its spread, or its spread is far from 1."""
    spread = xy.std(axis=0)
    awkward = (abs(xy.mean(axis=0)) > FAR * spread) | (spread > 10) | (spread < 0.1)
    return bool(awkward[np.ptp(xy, axis=0) > 0].any())


def is_series(x: Array) -> bool:
    """Whether x holds years or advances in even steps, so that the other column is a curve.

    Steps may differ a little, as months and rounded numbers do, and a few rows may be missing.
    """
    if x.min() >= FIRST_YEAR and x.max() <= LAST_YEAR:
        return True
    steps = np.diff(x) * np.sign(x[-1] - x[0])
    if len(steps) < 5 or steps.min() <= 0:
        return False
    return bool(np.isclose(steps, np.median(steps), rtol=0.12, atol=0).mean() >= 0.8)


def signs(classes: Indices) -> Array:
    """−1 for each point of the earlier class, and +1 for the later."""
    present = np.unique(classes)
    if len(present) != 2:
        cure = "Add a point of another" if len(present) == 1 else "Erase or flip the others"
        there = counted(len(present), "class", "classes")
        raise InputError(
            f"This model tells two classes apart, and the points have {there}. {cure}."
        )
    return np.where(classes == present[1], 1.0, -1.0)
