"""The quadratic bowl E = ½ (w − c)ᵀH(w − c), with centre c and Hessian H, and some famous ones."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, finite_array
from core.curvature import Curvature, Shape
from core.errors import InputError
from core.formatting import number
from core.objectives.base import Objective

STIFFEST = 10.0
"""λmax of the bowls made from a condition number, so that an η keeps its meaning as κ moves."""


class Quadratic(Objective):
    """A quadratic in any dimension. H may be indefinite or singular."""

    def __init__(self, hessian: ArrayLike, centre: ArrayLike | None = None) -> None:
        matrix = finite_array(hessian, "H")
        if matrix.ndim != 2 or not 0 < len(matrix) == matrix.shape[1]:
            raise InputError("H must be a square matrix.")
        self.matrix: Array = matrix / 2 + matrix.T / 2
        if abs(matrix - self.matrix).max() > 1e-12 * abs(matrix).max():
            raise InputError("H must be symmetric.")
        self.size = len(matrix)
        self.centre = np.zeros(self.size) if centre is None else finite_array(centre, "The centre")
        if self.centre.shape != (self.size,):
            raise InputError(f"The centre must be {self.size} numbers, one for each row of H.")
        self._floats: list[float] = [*self.matrix.ravel().tolist(), *self.centre.tolist()]

    def __repr__(self) -> str:
        if self.size > 3:
            return f"<Quadratic in {self.size} dimensions, κ = {number(self.condition)}>"
        return f"Quadratic({self.matrix.tolist()}, centre={self.centre.tolist()})"

    @staticmethod
    def rotated(condition: float, angle_degrees: float) -> "Quadratic":
        """A bowl in the plane whose long axis is turned anticlockwise from the first weight's.

        Args:
            condition: The condition number κ.
            angle_degrees: The angle of the long axis.

        Returns:
            The bowl, centred on the origin.
        """
        angle = math.radians(float(finite_array(angle_degrees, "The angle")))
        cos = math.cos(angle)
        sin = math.sin(angle)
        return _from_axes(np.array([[cos, -sin], [sin, cos]]), condition)

    @staticmethod
    def random(size: int, condition: float, seed: int = 0) -> "Quadratic":
        """A bowl in `size` dimensions with random axes and evenly spaced eigenvalues.

        Args:
            size: The number of weights.
            condition: The condition number κ.
            seed: Seeds the axes.

        Returns:
            The bowl, centred on the origin.
        """
        if not 1 <= size <= 1000:
            raise InputError("A bowl must have from 1 to 1000 dimensions.")
        return _from_axes(
            np.linalg.qr(np.random.default_rng(seed).normal(size=(size, size))).Q, condition
        )

    def error(self, w: Array) -> float:
        offset = w - self.centre
        return float(self.matrix.dot(offset).dot(offset)) / 2

    def gradient(self, w: Array) -> Array:
        g: Array = self.matrix.dot(w - self.centre)
        return g

    def error_at(self, x: float, y: float) -> float:
        return self.error_and_gradient_at(x, y)[0]

    def error_and_gradient_at(self, x: float, y: float) -> tuple[float, float, float]:
        a, b, _, c, x0, y0 = self._floats
        x = x - x0
        y = y - y0
        by_x = a * x + b * y
        by_y = b * x + c * y
        return (by_x * x + by_y * y) / 2, by_x, by_y

    def hessian(self, w: Array) -> Array:
        return self.matrix

    def errors(self, ws: Array) -> Array:
        offsets = ws - self.centre
        errors: Array = np.einsum("...i,...i", offsets @ self.matrix, offsets) / 2
        return errors

    @cached_property
    def constant_curvature(self) -> Curvature:
        return Curvature(self.matrix)

    @property
    def shape(self) -> Shape:
        return self.constant_curvature.shape

    @property
    def is_positive(self) -> bool:
        """Whether it curves up every way, by more than rounding can hide in its eigenvalues."""
        return self.shape is Shape.BOWL and bool(self.eigenvalues[0] > 0)

    @cached_property
    def eigenvalues(self) -> Array:
        """λ in ascending order. Those that differ from zero only by rounding are zero."""
        values = np.asarray(np.linalg.eigvalsh(self.matrix), dtype=float)
        level = self.size - self.constant_curvature.rank
        values[np.argsort(abs(values))[:level]] = 0
        return values

    @cached_property
    def eigenvectors(self) -> Array:
        """A unit column for each λ, signed so that it does not flip as H changes a little."""
        vectors = np.linalg.eigh(self.matrix).eigenvectors
        vectors *= np.where(vectors[0] < 0, -1, 1)
        vectors[:, -1] *= np.sign(np.linalg.det(vectors))
        return vectors

    @property
    def condition(self) -> float:
        """κ = |λ|max / |λ|min, which is infinite for a singular H."""
        sizes = abs(self.eigenvalues)
        return float(sizes.max()) / float(sizes.min()) if sizes.min() else math.inf


def _from_axes(axes: Array, condition: float) -> Quadratic:
    if not 1 <= condition <= 1e12:
        raise InputError("The condition number must be from 1 to 10¹².")
    eigenvalues = np.linspace(STIFFEST, STIFFEST / condition, len(axes))[::-1]
    return Quadratic(axes * eigenvalues @ axes.T)


class Bowl(NamedTuple):
    title: str
    objective: Quadratic
    start: tuple[float, float]
    window: tuple[float, float, float, float]
    """x0, x1, y0, y1."""


BOWLS = {
    "round": Bowl("Round", Quadratic(np.eye(2)), (-2, 1.5), (-3, 3, -3, 3)),
    "stretched": Bowl("Stretched", Quadratic([[1, 0], [0, 2]]), (-2, 1.5), (-3, 3, -3, 3)),
    "tilted": Bowl("Tilted", Quadratic([[2, 1], [1, 3]]), (-2.5, 0.5), (-3, 3, -3, 3)),
    "shewchuk": Bowl("Shewchuk's", Quadratic([[3, 2], [2, 6]], [2, -2]), (-2, -2), (-4, 6, -6, 4)),
    "boyd": Bowl("Boyd's", Quadratic([[1, 0], [0, 10]]), (10, 1), (-4, 12, -5, 5)),
}
