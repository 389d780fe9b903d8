"""The polynomial kernel (γxᵀx′ + coef0)^degree, and the linear kernel xᵀx′."""

import numpy as np

from core.arrays import Array
from core.svm.kernels.base import DOT, Kernel, inverse_mean_square, tex_affine
from core.svm.monomials import Monomials


class Polynomial(Kernel):
    name = "poly"
    title = "Poly"
    settings = ("gamma", "degree", "coef0")
    min_coef0 = 0.0
    description = "Each unit is a power of a weighted sum: a polynomial learning machine."
    mercer = True

    def gram(self, a: Array, b: Array) -> Array:
        return np.power(self.gamma * (a @ b.T) + self.coef0, self.degree)

    @property
    def formula(self) -> str:
        return f"{tex_affine(self.gamma, self.coef0)}^{{{self.degree:g}}}"

    @property
    def monomials(self) -> Monomials:
        return Monomials.expand(self.gamma, self.coef0, int(self.degree))

    @classmethod
    def default_gamma(cls, xy: Array) -> float:
        return inverse_mean_square(xy)


class Linear(Kernel):
    description = "Each unit is linear, so the whole network is one perceptron."
    formula = DOT
    monomials = Monomials.expand(1.0, 0.0, 1)
    mercer = True
    is_linear = True

    def gram(self, a: Array, b: Array) -> Array:
        return a @ b.T
