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
        self.centre = original.centre
        self.axes = original.eigenvectors
        self.stretch = stretch
        self.bowl = Quadratic(np.diag(original.eigenvalues / stretch**2))

    def to_frame(self, ws: ArrayLike) -> Array:
        """Change from weights to this frame.

        Args:
            ws: Weights, along the last axis.

        Returns:
            z for each w.
        """
        zs: Array = (np.asarray(ws) - self.centre) @ self.axes * self.stretch
        return zs

    def to_weights(self, zs: ArrayLike) -> Array:
        """Change from this frame to weights.

        Args:
            zs: Coordinates, along the last axis.

        Returns:
            w for each z.
        """
        ws: Array = np.asarray(zs) / self.stretch @ self.axes.T + self.centre
        return ws

    def descent_directions(self, downhill: Array) -> Array:
        """Turn directions of steepest descent in z into those that descent in w follows.

        Args:
            downhill: Rows along −∇E with respect to z.

        Returns:
            Rows of the same lengths, each along A(−g).
        """
        turned = downhill * (self.stretch / self.stretch.max()) ** 2
        scale = np.hypot.reduce(downhill, axis=1) / np.hypot.reduce(turned, axis=1)
        directions: Array = turned * scale[:, np.newaxis]
        return directions


class FramedObjective(Objective):
    """A surface as a function of a frame's coordinates z, with w = c + z B."""

    def __init__(self, objective: Objective, frame: Frame) -> None:
        self.objective = objective
        self.frame = frame
        self.size = objective.size
        self.basis: Array = frame.axes.T / frame.stretch[:, np.newaxis]

    def error(self, w: Array) -> float:
        return self.objective.error(self.frame.to_weights(w))

    def gradient(self, w: Array) -> Array:
        return self.basis @ self.objective.gradient(self.frame.to_weights(w))

    def hessian(self, w: Array) -> Array:
        return self.basis @ self.objective.hessian(self.frame.to_weights(w)) @ self.basis.T

    def errors(self, ws: Array) -> Array:
        return self.objective.errors(self.frame.to_weights(ws))


def eigen_frame(bowl: Quadratic) -> Frame:
    """Take the eigenvectors as axes, so that each coordinate moves on its own.

    Args:
        bowl: Any quadratic.

    Returns:
        A frame about its centre.
    """
    return Frame(bowl, np.ones(bowl.size))


def whitened_frame(bowl: Quadratic) -> Frame:
    """Stretch the eigen-axes by √λ, so that contours are circles.

    Args:
        bowl: A quadratic whose eigenvalues are all positive.

    Returns:
        A frame about its centre, in which conjugate directions are perpendicular.
    """
    if bowl.shape is not Shape.BOWL or bowl.eigenvalues[0] <= 0:
        raise InputError("Only a bowl can be whitened: every eigenvalue must be positive.")
    return Frame(bowl, np.sqrt(bowl.eigenvalues))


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


class LocalModel(Objective):
    """The second-order model at w₀: E(w₀) + (w − w₀)ᵀg + ½ (w − w₀)ᵀH(w − w₀).

    It is written about w₀, since it may have no level point.
    """

    @np.errstate(all="ignore")
    def __init__(self, objective: Objective, w: ArrayLike) -> None:
        at = finite_array(w, "The point")
        self.size = len(at)
        self.bend = Quadratic(objective.hessian(at), at)
        self.height, self.slope = objective.error_and_gradient(at)

    def gradient(self, w: Array) -> Array:
        return self.slope + self.bend.gradient(w)

    def hessian(self, w: Array) -> Array:
        return self.bend.matrix

    def error(self, w: Array) -> float:
        return float(self.errors(w))

    def errors(self, ws: Array) -> Array:
        errors: Array = self.height + (ws - self.bend.centre) @ self.slope + self.bend.errors(ws)
        return errors


def ellipse(matrix: ArrayLike, points: int = 97) -> Array | None:
    """Trace xᵀM⁻¹x = 1. For M = H⁻¹ it has the shape of the bowl's contours.

    Args:
        matrix: M, 2×2.
        points: How many to trace it with.

    Returns:
        The rows of a closed curve, or None unless M is positive definite.
    """
    values, vectors = np.linalg.eigh(np.asarray(matrix, dtype=float))
    if not 0 < values[0] <= values[1] < math.inf:
        return None
    angles = np.linspace(0, 2 * math.pi, points)
    curve: Array = np.column_stack([np.cos(angles), np.sin(angles)]) * np.sqrt(values) @ vectors.T
    return curve


def inverse_ellipse(hessian: Array) -> Array | None:
    """Trace the ellipse of H⁻¹, on which that of BFGS's G closes.

    Args:
        hessian: H, 2×2.

    Returns:
        The rows of a closed curve, or None unless H is positive definite.
    """
    invertible = np.isfinite(hessian).all() and np.linalg.det(hessian) > 0
    return ellipse(np.linalg.inv(hessian)) if invertible else None
