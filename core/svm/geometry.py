"""Distances to a straight boundary g(x) = wᵀx + b = 0."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.errors import InputError


class Projection(NamedTuple):
    """A point x as `foot` + r·w/‖w‖, where the foot lies on the boundary."""

    g: float
    r: float
    foot: Array


def project(w: Array, b: float, x: ArrayLike) -> Projection:
    """Drop the perpendicular from a point to the boundary.

    Args:
        w, b: The boundary's normal and offset.
        x: The point.

    Returns:
        g(x), the signed distance r = g(x)/‖w‖, and the nearest point of the boundary.
    """
    if not (norm := float(np.hypot(*w))):
        raise InputError("With w = 0 there is no boundary to measure from.")
    point = np.asarray(x, dtype=float)
    g = float(w @ point + b)
    r = g / norm
    return Projection(g, r, point - r * w / norm)
