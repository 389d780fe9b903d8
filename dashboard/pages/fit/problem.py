"""Points as a fitting problem: what kind of model and scaling they call for."""

import numpy as np

from core.arrays import Array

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
