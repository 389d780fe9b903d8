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
        values, self.axes = _in_plane(hessian) if len(hessian) == 2 else _in_general(hessian)
        negligible = max(NEGLIGIBLE, error) * max(-values[0], values[-1])
        self.values = [value if abs(value) > negligible else 0.0 for value in values]
        """In ascending order."""
        self.rank = len(values) - self.values.count(0.0)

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
        return self._divide(g, [value or level for value in self.values])

    def solve_convex(self, g: Array) -> Array:
        """Return H⁻¹`g` with every curvature made positive, so that minus it is downhill."""
        return self._divide(g, [abs(value) or 1.0 for value in self.values])

    def change(self, difference: Array) -> float:
        """Return the size of a `difference` in H, as a share of the curvatures that it touches."""
        unit = self.axes / [math.sqrt(abs(value)) or math.inf for value in self.values]
        return float(abs(unit.T.dot(difference).dot(unit)).max())

    def _divide(self, g: Array, values: list[float]) -> Array:
        solution: Array = self.axes.dot(g.dot(self.axes) / values)
        return solution


def _in_general(hessian: Array) -> tuple[list[float], Array]:
    """The eigenvalues of S H S, and S times its eigenvectors."""
    rows = abs(hessian).max(axis=1).tolist()
    scale = np.array(_diagonal_scale(hessian.diagonal().tolist(), rows))
    values, vectors = np.linalg.eigh(hessian * scale * scale[:, None])
    return values.tolist(), vectors * scale[:, None]


def _in_plane(hessian: Array) -> tuple[list[float], Array]:
    """The same for two weights, by one Jacobi rotation, which is many times as quick."""
    (xx, _), (xy, yy) = hessian.tolist()
    sx, sy = _diagonal_scale([xx, yy], [max(abs(xx), abs(xy)), max(abs(xy), abs(yy))])
    a = xx * sx * sx
    b = xy * sx * sy
    c = yy * sy * sy
    half_gap = (c - a) / 2
    tan = b and b / (half_gap + math.copysign(math.hypot(half_gap, b), half_gap))
    cos = 1 / math.hypot(1, tan)
    sin = tan * cos
    values = [a - tan * b, c + tan * b]
    axes = np.array([[sx * cos, sx * sin], [-sy * sin, sy * cos]])
    return (values, axes) if values[0] <= values[1] else (values[::-1], axes[:, ::-1])


def _diagonal_scale(diagonal: list[float], rows: list[float]) -> list[float]:
    """The diagonal of S, from that of H and the largest size in each of its rows."""
    largest = max(rows) or 1.0
    # The second term matters only in an indefinite H, whose diagonal can vanish, as in xy.
    pairs = zip(diagonal, rows, strict=True)
    sizes = [max(abs(entry), row * (row / largest)) or largest for entry, row in pairs]
    return [1 / math.sqrt(size) for size in sizes]
