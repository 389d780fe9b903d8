"""The feature map φ of a polynomial kernel, and polynomials wᵀφ(x) written in it.

The multinomial theorem gives (γxᵀx′ + c)ᵈ = Σ sᵢⱼ² (x₁x₁′)ⁱ (x₂x₂′)ʲ, so φᵢⱼ(x) = sᵢⱼ x₁ⁱ x₂ʲ.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import comb

import numpy as np

from core.arrays import Array, Indices


@dataclass(frozen=True, eq=False)
class Monomials:
    """The features s·x₁ⁱ·x₂ʲ. Called on points, it gives a row φ(x) for each."""

    degree: int
    i: Indices
    j: Indices
    scale: Array

    @staticmethod
    @lru_cache(maxsize=64)
    def expand(gamma: float, coef0: float, degree: int) -> "Monomials":
        """The features of (γxᵀx′ + coef0)^degree."""
        orders = range(degree + 1) if coef0 else [degree]
        terms = [(k - j, j, comb(degree, k) * comb(k, j)) for k in orders for j in range(k + 1)]
        i, j, count = np.array(terms).T
        scale = np.sqrt(count) * np.sqrt(gamma) ** (i + j) * np.sqrt(coef0) ** (degree - i - j)
        return Monomials(degree, i, j, scale)

    def __call__(self, points: Array) -> Array:
        across = self._powers(points[:, 0])
        up = self._powers(points[:, 1])
        return (across[self.i] * up[self.j]).T * self.scale

    def field(self, w: Array, xs: Array, ys: Array) -> Array:
        """wᵀφ(x) on a grid, with shape (len(ys), len(xs))."""
        return (self._powers(ys)[self.j].T * (self.scale * w)) @ self._powers(xs)[self.i]

    def gradient(self, w: Array, points: Array) -> Array:
        """∇ wᵀφ(x) at each point."""
        i, j = self.i, self.j
        across = self._powers(points[:, 0])
        up = self._powers(points[:, 1])
        by_x = (self.scale * w * i) @ (across[np.maximum(i - 1, 0)] * up[j])
        by_y = (self.scale * w * j) @ (across[i] * up[np.maximum(j - 1, 0)])
        return np.column_stack([by_x, by_y])

    def _powers(self, values: Array) -> Array:
        """The rows 1, v, v², … up to the degree."""
        powers = np.ones((self.degree + 1, len(values)))
        for k in range(self.degree):
            np.multiply(powers[k], values, out=powers[k + 1])
        return powers
