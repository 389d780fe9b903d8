"""The geometry of a run: changes of coordinates, angles between steps, and local models."""

import math

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, finite_array
from core.curvature import Shape
from core.errors import InputError
from core.objectives.base import Objective
from core.objectives.bowl import Quadratic


class Frame:
    """Coordinates z = A (w − c) for a bowl. `bowl` is the same surface as a function of z."""

    def __init__(self, original: Quadratic, stretch: Array) -> None:
        self.centre, self.axes, self.stretch = original.centre, original.eigenvectors, stretch
        self.bowl = Quadratic(np.diag(original.eigenvalues / stretch**2))

    def to_frame(self, ws: ArrayLike) -> Array:
        """z for each w, which lie along the last axis."""
        zs: Array = (np.asarray(ws) - self.centre) @ self.axes * self.stretch
        return zs

    def to_weights(self, zs: ArrayLike) -> Array:
        ws: Array = np.asarray(zs) / self.stretch @ self.axes.T + self.centre
        return ws


def eigen_frame(bowl: Quadratic) -> Frame:
    """Axes along the eigenvectors, in which each coordinate moves on its own."""
    return Frame(bowl, np.ones(bowl.size))


def whitened_frame(bowl: Quadratic) -> Frame:
    """Eigen-axes stretched by √λ: contours are circles, and conjugate directions perpendicular."""
    if bowl.shape is not Shape.BOWL or bowl.eigenvalues[0] <= 0:
        raise InputError("Only a bowl can be whitened: every eigenvalue must be positive.")
    return Frame(bowl, np.sqrt(bowl.eigenvalues))


def turn_angle(old: Array, new: Array) -> float | None:
    """The degrees from one direction to the next, or None if either is no direction."""
    a, b = math.hypot(*old), math.hypot(*new)
    if not a or not b:
        return None
    return math.degrees(2 * math.atan2(math.dist(old / a, new / b), math.dist(old / a, -new / b)))


def conjugacy(old: Array, new: Array, hessian: Array) -> float:
    """d_newᵀ H d, which is zero for conjugate directions."""
    return float(new.dot(hessian).dot(old))


class LocalModel(Quadratic):
    """The second-order model at w₀: E(w₀) + (w − w₀)ᵀg + ½ (w − w₀)ᵀH(w − w₀).

    It is written about w₀, which is its `centre`, since it may have no level point.
    """

    def __init__(self, objective: Objective, w: ArrayLike) -> None:
        at = finite_array(w, "The point")
        with np.errstate(all="ignore"):
            super().__init__(objective.hessian(at), at)
            self.height, self.slope = objective.error(at), objective.gradient(at)

    def error(self, w: Array) -> float:
        return float(self.errors(w))

    def gradient(self, w: Array) -> Array:
        return self.slope + super().gradient(w)

    def errors(self, ws: Array) -> Array:
        errors: Array = self.height + (ws - self.centre) @ self.slope + super().errors(ws)
        return errors


def ellipse(matrix: ArrayLike, points: int = 97) -> Array | None:
    """The closed curve xᵀM⁻¹x = 1 of a 2×2 M, or None unless M is positive definite.

    For M = H⁻¹ it has the shape of the bowl's contours, and BFGS's G closes on it.
    """
    values, vectors = np.linalg.eigh(np.asarray(matrix, dtype=float))
    if not 0 < values[0] <= values[1] < math.inf:
        return None
    angles = np.linspace(0, 2 * math.pi, points)
    curve: Array = np.column_stack([np.cos(angles), np.sin(angles)]) * np.sqrt(values) @ vectors.T
    return curve
