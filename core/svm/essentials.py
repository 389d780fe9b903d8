"""The points without which a model would change."""

import numpy as np

from core.arrays import Indices
from core.svm.models import Regressor, SvmModel


def essential_points(model: SvmModel) -> Indices:
    """The support vectors, and at most two more.

    While some α lies strictly between 0 and C, it fixes b. Otherwise b is the middle of an
    interval, and each end of that may be set by a point with α = 0.

    Args:
        model: A fitted classifier or regressor.

    Returns:
        The indices of the points that give the same fit by themselves.
    """
    idle = model.alpha == 0
    bound = model.alpha == model.C
    needed = ~idle
    room = np.abs(model.margins - model.problem.margin)
    if (idle | bound).all():
        for y in 1, -1:
            limits = np.flatnonzero(np.where(model.y == y, idle, bound))
            needed[limits[room[limits].argsort()[:1]]] = True
    listings = 2 if isinstance(model, Regressor) else 1
    return np.flatnonzero(needed.reshape(listings, -1).any(axis=0))
