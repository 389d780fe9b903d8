"""The signs of a Hessian's curvatures, and Newton's step, whatever the units of E and of each w.

H is first scaled by its diagonal, S H S with S = diag(H)^−½. That keeps the signs of its
eigenvalues, and tells diag(1, 10⁻²⁰), a bowl in awkward units, from a matrix that is singular.
"""

import math
from enum import StrEnum

import numpy as np

from core.arrays import Array

EPSILON = float(np.finfo(float).eps)
NEGLIGIBLE = 1e-13
"""A scaled eigenvalue below this share of the largest may be nothing but rounding."""


class Shape(StrEnum):
    BOWL = "bowl"
    TROUGH = "trough"
    SADDLE = "saddle"
    DOME = "dome"
    RIDGE = "ridge"
    FLAT = "flat"


class Curvature:
    """A finite, symmetric H, as `values` along `axes`: axesᵀ H axes = diag(values).

    `error` is the share by which H may be off, beyond rounding.
    """

    def __init__(self, hessian: Array, error: float = 0.0) -> None:
        scale = _diagonal_scale(hessian)
        values, vectors = np.linalg.eigh(hessian * scale * scale[:, None])
        self.axes: Array = vectors * scale[:, None]
        self.curved = abs(values) > max(NEGLIGIBLE, error) * max(-values[0], values[-1])
        self.rank = int(np.count_nonzero(self.curved))
        self.values: Array = values * self.curved

    @property
    def shape(self) -> Shape:
        up = self.values[-1] > 0
        down = self.values[0] < 0
        if up and down:
            return Shape.SADDLE
        if self.rank == len(self.values):
            return Shape.BOWL if up else Shape.DOME
        return Shape.TROUGH if up else Shape.RIDGE if down else Shape.FLAT

    def solve(self, g: Array, level: float = np.inf) -> Array:
        """Return H⁻¹`g`, with `level` as the curvature where there is none: by default, no move."""
        return self._divide(g, np.where(self.curved, self.values, level))

    def solve_convex(self, g: Array) -> Array:
        """Return H⁻¹`g` with every curvature made positive, so that minus it is downhill."""
        return self._divide(g, np.where(self.curved, abs(self.values), 1.0))

    def change(self, difference: Array) -> float:
        """Return the size of a `difference` in H, as a share of the curvatures that it touches."""
        unit = self.axes / np.sqrt(np.where(self.curved, abs(self.values), np.inf))
        return float(abs(unit.T.dot(difference).dot(unit)).max())

    def _divide(self, g: Array, values: Array) -> Array:
        solution: Array = self.axes.dot(g.dot(self.axes) / values)
        return solution


def _diagonal_scale(hessian: Array) -> Array:
    rows = abs(hessian).max(axis=1).tolist()
    largest = max(rows) or 1.0
    # The second term matters only in an indefinite H, whose diagonal can vanish, as in xy.
    pairs = zip(hessian.diagonal().tolist(), rows, strict=True)
    sizes = [max(abs(entry), row * (row / largest)) or largest for entry, row in pairs]
    return np.array([1 / math.sqrt(size) for size in sizes])
