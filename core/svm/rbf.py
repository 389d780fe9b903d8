"""Gaussian bells exp(−γ‖x − c‖²), and quick ways to add up many of them.

A bell is one bell across times one bell up, so a sum of bells on a grid is a matrix product.
Scattered points can use a grid too, because a bell is the overlap of two narrower ones:

    exp(−γ(x − c)²) = √(4γ/π) ∫ exp(−2γ(x − s)²) exp(−2γ(s − c)²) ds

On nodes s spaced h apart, the trapezoid rule misses this by a share of 2·exp(−π²/4γh²), which at
h = 1/4√γ is below float64's rounding error.
"""

import math
from collections.abc import Callable

import numpy as np

from core.arrays import BLOCK, Array, in_blocks

# Lengths in units of 1/√γ. Past its reach a bell is below rounding error.
SPACING, NODE_REACH, BELL_REACH = 0.25, 4.3, 6.8
MAX_NODES = 300
PRODUCTS_PER_EXP = 120  # how many terms of a matrix product cost as much as one exponential


def bell(gamma: float, squares: Array) -> Array:
    """exp(−γ·squares), in place. The floor e⁻¹⁰⁰ keeps clear of slow subnormal numbers."""
    np.minimum(squares, 100 / gamma, out=squares)
    squares *= -gamma
    return np.exp(squares, out=squares)


def bells_on_grid(gamma: float, centres: Array, weights: Array, xs: Array, ys: Array) -> Array:
    """The weighted sum with shape (len(ys), len(xs)); one such for each row of 2-D weights."""
    up, across = _along(gamma, ys, centres[:, 1]), _along(gamma, centres[:, 0], xs)
    return (up * weights[..., None, :]) @ across


def bells_at_points(gamma: float, centres: Array, weights: Array, points: Array) -> Array:
    """The weighted sum at each point; one such row for each row of 2-D weights."""
    if len(centres) * len(points) <= BLOCK:
        return weights @ bell(gamma, squared_distances(centres, points))
    if by_grid := _quadrature(gamma, centres, weights, len(points)):
        return in_blocks(by_grid, points, MAX_NODES, axis=-1)
    reach = BELL_REACH / math.sqrt(gamma)

    def by_neighbours(strip: Array) -> Array:
        x, left, right = centres[:, 0], strip[0, 0], strip[-1, 0]
        near = np.flatnonzero((left - reach <= x) & (x <= right + reach))
        return weights[..., near] @ bell(gamma, squared_distances(centres[near], strip))

    order = np.argsort(points[:, 0])
    sums = np.empty((*weights.shape[:-1], len(points)))
    sums[..., order] = in_blocks(by_neighbours, points[order], len(centres), axis=-1, at_least=48)
    return sums


def squared_distances(a: Array, b: Array) -> Array:
    """‖aᵢ − bⱼ‖² from differences, which stay exact far from the origin."""
    from scipy.spatial.distance import cdist

    return np.asarray(cdist(a, b, "sqeuclidean"), dtype=np.float64)


def _quadrature(
    gamma: float, centres: Array, weights: Array, count: int
) -> Callable[[Array], Array] | None:
    """The weighted sum as a function of points, if a grid is the quicker way to `count` of them."""
    mantissa, exponent = math.frexp(SPACING / math.sqrt(gamma))
    h = math.ldexp(math.floor(32 * mantissa) / 32, exponent)  # few bits, so every node is exact
    reach = NODE_REACH / math.sqrt(gamma)
    first, last = (centres.min(axis=0) - reach) // h, (centres.max(axis=0) + reach) // h + 1
    sizes = last - first + 1
    if sizes.max() > MAX_NODES or np.abs(first).max() > 1e12:
        return None
    work = sizes.sum() + sizes.prod() / PRODUCTS_PER_EXP
    if work * (count + len(centres)) > count * len(centres):
        return None
    xs, ys = (h * np.arange(start, end + 1) for start, end in zip(first, last, strict=True))
    grid = bells_on_grid(2 * gamma, centres, weights, xs, ys) * (4 * gamma * h * h / math.pi)

    def total(points: Array) -> Array:
        up, across = _along(2 * gamma, points[:, 1], ys), _along(2 * gamma, points[:, 0], xs)
        return np.asarray(np.vecdot(up @ grid, across))

    return total


def _along(gamma: float, a: Array, b: Array) -> Array:
    """exp(−γ(aᵢ − bⱼ)²) along one axis."""
    return bell(gamma, np.subtract.outer(a, b) ** 2)
