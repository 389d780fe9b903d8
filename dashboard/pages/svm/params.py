"""A Recipe is a kernel and a margin with their settings. Each panel of the page has one."""

import math
from typing import Annotated

from pydantic import Field

import core
from core.arrays import Array
from core.formatting import number
from core.svm.kernels import default_gamma
from dashboard.scenes.scene import Model, choice, slider

KERNELS = {"linear": "Linear", "poly": "Poly", "rbf": "RBF", "sigmoid": "tanh"}
MARGINS = {"soft": "Soft margin", "hard": "Hard margin"}
Positive = Annotated[float, Field(gt=0)]


class SvmParams(Model):
    kernel: Annotated[str, choice("Kernel", KERNELS)] = "linear"
    margin: Annotated[str, choice("Margin", MARGINS)] = "soft"
    C: Annotated[float, slider("C", 1e-4, 1e8, log=True, tip="The price of a unit of slack")] = 1
    gamma: Positive | None = None
    """None follows the scale of the points."""
    degree: Annotated[int, slider("Degree", 1, 10, whole=True)] = 3
    coef0: Annotated[float, slider("coef0", -5, 5, tip="The constant beside γ xᵀx′")] = 1

    @property
    def price(self) -> float:
        """C as `core` takes it."""
        return math.inf if self.margin == "hard" else self.C

    def gamma_on(self, inputs: Array) -> float:
        return self.gamma or default_gamma(inputs, self.kernel)

    def kernel_on(self, inputs: Array) -> core.Kernel:
        return core.Kernel(self.kernel, self.gamma_on(inputs), self.degree, self.coef0)

    @property
    def title(self) -> str:
        name = f"Degree {self.degree}" if self.kernel == "poly" else KERNELS[self.kernel]
        gamma = f", γ = {number(self.gamma)}" if self.gamma and self.kernel != "linear" else ""
        margin = "hard margin" if self.margin == "hard" else f"C = {number(self.C)}"
        return f"{name}{gamma}, {margin}"
