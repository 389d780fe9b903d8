"""The RBF kernel exp(−γ‖x − x′‖²), and quick ways to add up many such Gaussians.

A Gaussian is one factor along x₁ times one along x₂, so a sum on a grid is a matrix product.
Scattered points can use a grid too, because a Gaussian is the convolution of two narrower ones:

    exp(−γ(x − c)²) = √(4γ/π) ∫ exp(−2γ(x − s)²) exp(−2γ(s − c)²) ds

On nodes s spaced h apart, the trapezoid rule misses this by a share of 2·exp(−π²/4γh²), which at
h = 1/4√γ is below float64's rounding error.
"""

import math
from collections.abc import Callable

import numpy as np

from core.arrays import BLOCK, Array, in_blocks
from core.svm.inputs import squared_distances
from core.svm.kernels.base import DIFFERENCE, Kernel, tex_factor

# Lengths in units of 1/√γ. Past its reach a Gaussian is below rounding error.
SPACING = 0.25
NODE_REACH = 4.3
GAUSSIAN_REACH = 6.2
MAX_NODES = 300
PRODUCTS_PER_EXP = 120  # how many terms of a matrix product cost as much as one exponential


class Rbf(Kernel):
    title = "RBF"
    settings = ("gamma",)
    description = "Each unit is a Gaussian at its support vector: a radial-basis-function network."
    mercer = True
    strictly_definite = True

    def gram(self, a: Array, b: Array) -> Array:
        return _gaussian(self.gamma, squared_distances(a, b))

    @property
    def formula(self) -> str:
        return rf"\exp(-{tex_factor(self.gamma)}\|{DIFFERENCE}\|^2)"

    def length_scale(self, xy: Array) -> float:
        return 1 / math.sqrt(self.gamma)

    def diagonal(self, xy: Array) -> Array:
        return np.ones(len(xy))

    def sum(self, centres: Array, weights: Array, points: Array) -> Array:
        """Also takes several rows of weights, and then gives a row of sums for each."""
        if len(centres) * len(points) <= BLOCK:
            return weights @ self.gram(centres, points)
        if by_grid := _quadrature(self.gamma, centres, weights, len(points)):
            return in_blocks(by_grid, points, MAX_NODES, axis=-1)
        reach = GAUSSIAN_REACH / math.sqrt(self.gamma)
        x = centres[:, 0]

        def by_neighbours(strip: Array) -> Array:
            near = np.flatnonzero((strip[0, 0] - reach <= x) & (x <= strip[-1, 0] + reach))
            return weights[..., near] @ self.gram(centres[near], strip)

        order = np.argsort(points[:, 0])
        sums = np.empty((*weights.shape[:-1], len(points)))
        sums[..., order] = in_blocks(by_neighbours, points[order], len(x), axis=-1, at_least=48)
        return sums

    def sum_on_grid(self, centres: Array, weights: Array, xs: Array, ys: Array) -> Array:
        """Like `sum`, it also takes several rows of weights."""
        up = _along(self.gamma, ys, centres[:, 1])
        return (up * weights[..., None, :]) @ _along(self.gamma, centres[:, 0], xs)

    def sum_and_gradient(
        self, centres: Array, weights: Array, points: Array
    ) -> tuple[Array, Array]:
        """∇ΣβK = 2γ ΣβK·(centre − x), so one pass sums βK and βK·centre together."""
        origin = centres[:1].sum(axis=0)
        sums = self.sum(centres, np.vstack([weights, weights * (centres - origin).T]), points)
        return sums[0], 2 * self.gamma * (sums[1:] - sums[0] * (points - origin).T).T


def _gaussian(gamma: float, squares: Array) -> Array:
    """exp(−γ·squares), in place. The floor e⁻¹⁰⁰ keeps clear of slow subnormal numbers."""
    np.minimum(squares, 100 / gamma, out=squares)
    squares *= -gamma
    return np.exp(squares, out=squares)


def _quadrature(
    gamma: float, centres: Array, weights: Array, count: int
) -> Callable[[Array], Array] | None:
    """The weighted sum as a function of points, if a grid is the quicker way to `count` of them."""
    mantissa, exponent = math.frexp(SPACING / math.sqrt(gamma))
    h = math.ldexp(math.floor(32 * mantissa) / 32, exponent)  # few bits, so every node is exact
    reach = NODE_REACH / math.sqrt(gamma)
    first = (centres.min(axis=0) - reach) // h
    last = (centres.max(axis=0) + reach) // h + 1
    sizes = last - first + 1
    if sizes.max() > MAX_NODES or np.abs(first).max() > 1e12:
        return None
    work = sizes.sum() + sizes.prod() / PRODUCTS_PER_EXP
    if work * (count + len(centres)) > count * len(centres):
        return None
    xs, ys = (h * np.arange(start, end + 1) for start, end in zip(first, last, strict=True))
    grid = Rbf(gamma=2 * gamma).sum_on_grid(centres, weights, xs, ys) * (
        4 * gamma * h * h / math.pi
    )

    def total(points: Array) -> Array:
        up = _along(2 * gamma, points[:, 1], ys)
        across = _along(2 * gamma, points[:, 0], xs)
        return np.asarray(np.vecdot(up @ grid, across))

    return total


def _along(gamma: float, a: Array, b: Array) -> Array:
    """exp(−γ(aᵢ − bⱼ)²) along one axis."""
    return _gaussian(gamma, squared_distances(a[:, None], b[:, None]))
