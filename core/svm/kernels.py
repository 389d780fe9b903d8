"""The kernels K(x, x′), named as in scikit-learn, and the points that they take.

Points are rows (x₁, x₂). Single numbers count as points on the first axis.
"""

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, finite_array, in_blocks
from core.errors import InputError
from core.svm.polynomials import Monomials
from core.svm.precision import refusing_overflow
from core.svm.rbf import bell, bells_at_points, bells_on_grid, squared_distances

KERNELS = ("linear", "poly", "rbf", "sigmoid")
MAX_DEGREE = 10


@dataclass(frozen=True)
class Kernel:
    """A kernel and its settings. Called on two sets of points, it gives their Gram matrix."""

    name: str = "rbf"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0

    def __post_init__(self) -> None:
        if self.name not in KERNELS:
            raise InputError(f"The kernel must be one of {', '.join(KERNELS)}, not {self.name!r}.")
        if not (is_number(self.gamma) and 0 < self.gamma < math.inf):
            raise InputError("γ must be a finite number above 0.")
        if not (is_number(self.degree) and self.degree in range(1, MAX_DEGREE + 1)):
            raise InputError(f"The degree must be a whole number from 1 to {MAX_DEGREE}.")
        if not (is_number(self.coef0) and math.isfinite(self.coef0)):
            raise InputError("coef0 must be a finite number.")
        if self.name == "poly" and self.coef0 < 0:
            raise InputError("With coef0 below 0 the polynomial is not a Mercer kernel.")

    @refusing_overflow()
    def __call__(self, a: ArrayLike, b: ArrayLike) -> Array:
        return self.gram(as_points(a), as_points(b))

    def gram(self, a: Array, b: Array) -> Array:
        """K(aᵢ, bⱼ) for points that have passed `as_points`."""
        match self.name:
            case "linear":
                return a @ b.T
            case "poly":
                return np.power(self.gamma * (a @ b.T) + self.coef0, self.degree)
            case "rbf":
                return bell(self.gamma, squared_distances(a, b))
            case _:
                return np.tanh(self.gamma * (a @ b.T) + self.coef0)

    def sum(self, centres: Array, weights: Array, points: Array) -> Array:
        """Σ weightᵢ K(centreᵢ, x) at each point; one such row for each row of 2-D weights."""
        if self.name == "rbf":
            return bells_at_points(self.gamma, centres, weights, points)
        return in_blocks(
            lambda block: weights @ self.gram(centres, block), points, len(centres), axis=-1
        )

    @refusing_overflow()
    def field(self, centres: ArrayLike, weights: ArrayLike, xs: ArrayLike, ys: ArrayLike) -> Array:
        """Σ weightᵢ K(centreᵢ, x) on a grid, with shape (len(ys), len(xs))."""
        centres, weights = as_points(centres), finite_array(weights, "The weights")
        xs, ys = as_axis(xs), as_axis(ys)
        if weights.shape != (len(centres),):
            raise InputError("There must be one weight for each centre.")
        if monomials := self.monomials:
            return monomials.field(weights @ monomials(centres), xs, ys)
        if self.name == "rbf":
            return bells_on_grid(self.gamma, centres, weights, xs, ys)
        grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        return self.sum(centres, weights, grid).reshape(len(ys), len(xs))

    @property
    def monomials(self) -> Monomials | None:
        """The map φ with K(x, x′) = φ(x)ᵀφ(x′), for the kernels where it is finite."""
        if self.name == "poly":
            return Monomials.expand(self.gamma, self.coef0, int(self.degree))
        return Monomials.expand(1.0, 0.0, 1) if self.name == "linear" else None

    @property
    def latex(self) -> str:
        """The formula with its numbers."""
        gamma = "" if self.gamma == 1 else rf"{latex_number(self.gamma)}\,"
        dot = r"\mathbf{x}^\top\mathbf{x}'"
        shift = f" {'+' if self.coef0 > 0 else '-'} {latex_number(abs(self.coef0))}"
        affine = f"({gamma}{dot}{shift if self.coef0 else ''})"
        formulas = {
            "linear": dot,
            "poly": f"{affine}^{{{self.degree:g}}}",
            "rbf": rf"\exp(-{gamma}\|\mathbf{{x}} - \mathbf{{x}}'\|^2)",
            "sigmoid": rf"\tanh{affine}",
        }
        return rf"K(\mathbf{{x}}, \mathbf{{x}}') = {formulas[self.name]}"


def default_gamma(xy: ArrayLike, kernel: str = "rbf") -> float:
    """The γ that makes the kernel's argument about 1: the inverse of the mean of ‖x‖².

    The RBF kernel sees only differences, so for it x is measured from the mean of the points.
    """
    points = as_points(xy)
    if kernel == "rbf" and len(points):
        points = points - points[0]  # exactly 0 where all the points coincide
        points -= points.mean(axis=0)
    size = float(np.vdot(points, points))
    return len(points) / size if size > 1e-200 else 1.0


def choose_kernel(
    kernel: str | Kernel, xy: Array, gamma: float | None, degree: int, coef0: float
) -> Kernel:
    """The kernel that a fit's arguments name."""
    if isinstance(kernel, Kernel):
        return kernel
    return Kernel(kernel, default_gamma(xy, kernel) if gamma is None else gamma, degree, coef0)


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


def as_axis(values: ArrayLike) -> Array:
    """`values` as the coordinates along one side of a grid."""
    axis = finite_array(values, "A grid's coordinates")
    if axis.ndim != 1:
        raise InputError("A grid's coordinates must be a flat list for each axis.")
    return axis


def is_number(value: object) -> bool:
    return isinstance(value, Real)


def latex_number(value: float) -> str:
    """Four significant digits, with a power of ten where one is needed."""
    digits, _, exponent = f"{value:.4g}".partition("e")
    return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits
