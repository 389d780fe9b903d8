"""The points that an SVM takes: their checks, and their distances.

Points are rows (x₁, x₂). Single numbers count as points on the first axis.
"""

from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, finite_array
from core.errors import InputError
from core.points.points import MAX_POINTS


def as_points(values: ArrayLike) -> Array:
    """`values` as rows (x₁, x₂)."""
    points = finite_array(values, "The points")
    if points.ndim == 1 or points.shape[1:] == (1,):
        points = np.column_stack([points, np.zeros(len(points))])
    if points.shape[1:] != (2,):
        raise InputError("The points must be rows of two coordinates, or single numbers.")
    if np.abs(points).max(initial=0) > 1e100:
        raise InputError("Coordinates above 1e100 are beyond float64: their squares overflow.")
    return points


def training_points(xy: ArrayLike) -> Array:
    """`xy` as rows (x₁, x₂), or a refusal if there are none or too many."""
    points = as_points(xy)
    if not len(points):
        raise InputError("There are no points to fit.")
    if len(points) > MAX_POINTS:
        raise InputError(f"An SVM takes at most {MAX_POINTS:,} points, not {len(points):,}.")
    return points


def column_count(values: ArrayLike) -> int:
    """How many coordinates were given for each point that `as_points` accepts: 1 or 2."""
    return 2 if np.shape(values)[1:] == (2,) else 1


def squared_distances(a: Array, b: Array) -> Array:
    """‖aᵢ − bⱼ‖² for two sets of points, from differences, which stay exact far from the origin."""
    from scipy.spatial.distance import cdist

    return np.asarray(cdist(a, b, "sqeuclidean"), dtype=np.float64)


def as_axis(values: ArrayLike) -> Array:
    """`values` as the coordinates along one side of a grid."""
    axis = finite_array(values, "A grid's coordinates")
    if axis.ndim != 1:
        raise InputError("A grid's coordinates must be a flat list for each axis.")
    return axis


def is_number(value: object) -> bool:
    """Whether `value` is one real number."""
    return isinstance(value, Real)
