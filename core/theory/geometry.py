"""The geometry of a run: changes of coordinates, angles between steps, and ellipses."""

import math

import numpy as np

from core.arrays import Array
from core.curvature import Curvature, Shape
from core.errors import InputError
from core.objectives.base import Objective
from core.objectives.bowl import Quadratic
from core.objectives.slice import Slice

_CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 129))[:, np.newaxis].view(float)


class Frame(Slice):
    """An `objective` in the coordinates z = A (w − c) of a bowl, along its eigenvectors.

    Args:
        bowl: Any quadratic. `self.bowl` is the same as a function of z.
        whitened: Whether to stretch the axes by √λ, so that the bowl's contours are circles and
            conjugate directions are perpendicular. Otherwise each z just moves on its own.
        objective: A surface that is close to the bowl. By default, the bowl.
    """

    def __init__(
        self, bowl: Quadratic, whitened: bool = False, objective: Objective | None = None
    ) -> None:
        if whitened and not bowl.is_positive:
            raise InputError("Only a bowl can be whitened: every eigenvalue must be positive.")
        stretch = np.sqrt(bowl.eigenvalues) if whitened else 1.0
        super().__init__(objective or bowl, bowl.centre, bowl.eigenvectors.T, stretch)
        self.bowl = Quadratic(np.diag(bowl.eigenvalues / stretch**2))

    def descent_directions(self, downhill: Array) -> Array:
        """Turn directions of steepest descent in z into those that descent in w follows.

        Args:
            downhill: Rows along −∇E with respect to z.

        Returns:
            Rows of the same lengths, each along A(−g).
        """
        turned = downhill * (self.stretch / np.max(self.stretch)) ** 2
        scale = np.hypot.reduce(downhill, axis=1) / np.hypot.reduce(turned, axis=1)
        directions: Array = turned * scale[:, np.newaxis]
        return directions


def turn_angle(old: Array, new: Array) -> float | None:
    """Measure the angle between two directions.

    Args:
        old: The earlier direction.
        new: The later one.

    Returns:
        Degrees from 0 to 180, or None if either is zero.
    """
    a, b = math.hypot(*old), math.hypot(*new)
    if not a or not b:
        return None
    return math.degrees(2 * math.atan2(math.dist(old / a, new / b), math.dist(old / a, -new / b)))


def conjugacy(old: Array, new: Array, hessian: Array) -> float:
    """Measure how far two directions are from conjugate.

    Args:
        old: The earlier direction.
        new: The later one.
        hessian: H.

    Returns:
        newᵀ H old, which is zero for directions that are conjugate to six digits.
    """
    product = float(new @ hessian @ old)
    scale = math.sqrt(abs(new @ hessian @ new)) * math.sqrt(abs(old @ hessian @ old))
    return 0.0 if abs(product) < 1e-6 * scale else product


def ellipse(matrix: Array) -> Array | None:
    """Trace xᵀM⁻¹x = 1. For M = H⁻¹ it has the shape of the bowl's contours.

    Args:
        matrix: M, 2×2.

    Returns:
        The rows of a closed curve, or None unless M is positive definite.
    """
    ring = contour(matrix)
    return None if ring is None else ring @ matrix


def contour(hessian: Array) -> Array | None:
    """Trace xᵀHx = 1, the ellipse of H⁻¹, on which that of BFGS's G closes.

    Args:
        hessian: H, 2×2.

    Returns:
        The rows of a closed curve, or None unless H is positive definite.
    """
    curvature = Curvature(hessian) if np.isfinite(hessian).all() else None
    if not (curvature and curvature.shape is Shape.BOWL):
        return None
    ring: Array = _CIRCLE / np.sqrt(curvature.values) @ curvature.axes.T
    return ring
