"""The kernel tanh(γxᵀx′ + coef0). Its Gram matrix is usually indefinite."""

import numpy as np

from core.arrays import Array
from core.svm.kernels.base import Kernel, inverse_mean_square, tex_affine


class Sigmoid(Kernel):
    title = "tanh"
    settings = ("gamma", "coef0")
    description = "Each unit is a tanh of a weighted sum: a two-layer perceptron."

    def gram(self, a: Array, b: Array) -> Array:
        return np.tanh(self.gamma * (a @ b.T) + self.coef0)

    @property
    def formula(self) -> str:
        return rf"\tanh{tex_affine(self.gamma, self.coef0)}"

    @classmethod
    def default_gamma(cls, xy: Array) -> float:
        return inverse_mean_square(xy)
