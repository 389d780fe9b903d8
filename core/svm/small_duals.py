"""Two problems that are small enough for their duals to be drawn."""

from typing import NamedTuple

import numpy as np

from core.arrays import Array, Indices
from core.svm.models import Classifier


class OneConstraint(NamedTuple):
    """Minimise ½w² subject to w·d ≥ 1.

    This is a hard margin once the boundary is known: only the length w of its normal is left to
    choose, and only the nearest point, at a distance d, constrains it.
    """

    d: float

    def lagrangian(self, w: Array, alpha: Array) -> Array:
        """J(w, α) = ½w² − α(w·d − 1)."""
        return w**2 / 2 - alpha * (w * self.d - 1)

    def lowest_w(self, alpha: Array) -> Array:
        """The w at which J is least for each α. There J is the dual Q(α) = α − ½α²d²."""
        return alpha * self.d

    @property
    def saddle(self) -> tuple[float, float]:
        """The optimum (w, α): J is least there in w, and greatest in α."""
        w = 1 / self.d
        return w, w * w


class DualPlane(NamedTuple):
    """The dual of three points, on the plane Σαy = 0.

    Two points share a class, and their multipliers a = (αᵢ, αⱼ) are the coordinates. The lone
    point of the other class has αₖ = αᵢ + αⱼ. So w = ±Σaₙ(φ(xₙ) − φ(xₖ)), and Q = 2Σaₙ − ½aᵀHa.
    """

    pair: Indices
    lone: int
    hessian: Array
    C: float

    def value(self, first: Array, second: Array) -> Array:
        """Q, where the pair has these two multipliers."""
        (a, b), (_, c) = self.hessian
        squared_norm = a * first**2 + 2 * b * first * second + c * second**2
        return np.asarray(2 * (first + second) - squared_norm / 2)

    def feasible(self, reach: float) -> Array:
        """The corners of the triangle in which the box 0 ≤ α ≤ C cuts the plane.

        A C above `reach`, such as a hard margin's, is taken as `reach`.
        """
        side = min(self.C, reach)
        return np.array([(0, 0), (side, 0), (0, side), (0, 0)], dtype=float)


def dual_plane(model: Classifier) -> DualPlane:
    """The dual problem of a classifier, in two variables.

    Args:
        model: A classifier of three points, with any kernel.

    Returns:
        Q on the plane Σαy = 0, and the part of it that the box allows.
    """
    is_paired = model.y == model.y.sum()
    differences = np.eye(3)[is_paired] - ~is_paired
    hessian = differences @ model.kernel(model.xy, model.xy) @ differences.T
    return DualPlane(np.flatnonzero(is_paired), int(is_paired.argmin()), hessian, model.C)
