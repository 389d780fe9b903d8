"""The Laplacian kernel exp(−γ‖x − x′‖₁): one factor along x₁ times one along x₂."""

import math

import numpy as np

from core.arrays import Array
from core.svm.kernels.base import DIFFERENCE, Kernel, tex_factor


class Laplacian(Kernel):
    title = "Laplace"
    settings = ("gamma",)
    description = "Each unit is a sharp peak at its support vector, so the boundary has corners."
    mercer = True
    strictly_definite = True

    def gram(self, a: Array, b: Array) -> Array:
        return self._along(a[:, 0], b[:, 0]) * self._along(a[:, 1], b[:, 1])

    @property
    def formula(self) -> str:
        return rf"\exp(-{tex_factor(self.gamma)}\|{DIFFERENCE}\|_1)"

    @classmethod
    def default_gamma(cls, xy: Array) -> float:
        return math.sqrt(super().default_gamma(xy))  # γ multiplies a distance, not its square

    def diagonal(self, xy: Array) -> Array:
        return np.ones(len(xy))

    def sum_on_grid(self, centres: Array, weights: Array, xs: Array, ys: Array) -> Array:
        return (self._along(ys, centres[:, 1]) * weights) @ self._along(centres[:, 0], xs)

    def _along(self, a: Array, b: Array) -> Array:
        """exp(−γ|aᵢ − bⱼ|). The floor e⁻¹⁰⁰ keeps clear of slow subnormal numbers."""
        distances = np.minimum(np.abs(np.subtract.outer(a, b)), 100 / self.gamma)
        return np.asarray(np.exp(-self.gamma * distances))
