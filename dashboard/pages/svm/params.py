"""A kernel and a margin, with their settings. Each panel of the page has its own."""

import math
from typing import Annotated

from pydantic import Field

from core.arrays import Array
from core.formatting import number
from core.svm.kernels import KERNELS, Kernel
from core.svm.kernels.base import MAX_DEGREE
from dashboard.scenes.scene import Model, choice, slider

KERNEL_TITLES = {name: kernel.title for name, kernel in KERNELS.items()}
MARGINS = {"soft": "Soft margin", "hard": "Hard margin"}
C_DECADES = -2, 4
"""What the slider spans. Values beyond can be typed."""
Positive = Annotated[float, Field(gt=0)]


class SvmParams(Model):
    kernel: Annotated[str, choice("Kernel", KERNEL_TITLES)] = "linear"
    margin: Annotated[str, choice("Margin", MARGINS)] = "soft"
    C: Annotated[float, slider("C", 1e-4, 1e8, log=True, tip="The price of a unit of slack")] = 1
    gamma: Positive | None = None
    """None follows the scale of the points."""
    degree: Annotated[int, slider("Degree", 1, MAX_DEGREE, whole=True)] = 3
    coef0: Annotated[float, slider("coef0", -5, 5, tip="The constant beside γ xᵀx′")] = 1

    @property
    def kernel_class(self) -> type[Kernel]:
        """The page looks a kernel up by its name nowhere else."""
        return KERNELS[self.kernel]

    @property
    def effective_C(self) -> float:
        """C as `core` takes it: infinite for a hard margin."""
        return math.inf if self.margin == "hard" else self.C

    def uses(self, setting: str) -> bool:
        return setting in self.kernel_class.settings

    def gamma_on(self, inputs: Array) -> float:
        """γ for these points. It is 1 for points beyond float64, which the fit refuses."""
        gamma = self.gamma or self.kernel_class.default_gamma(inputs)
        return gamma if 0 < gamma < math.inf else 1.0

    def gamma_decades(self, inputs: Array) -> tuple[int, int]:
        """Two either side of the γ that suits the points."""
        middle = round(math.log10(self.model_copy(update={"gamma": None}).gamma_on(inputs)))
        return middle - 2, middle + 2

    def kernel_on(self, inputs: Array) -> Kernel:
        return self.kernel_class(gamma=self.gamma_on(inputs), degree=self.degree, coef0=self.coef0)

    @property
    def title(self) -> str:
        degree = f" of degree {self.degree}" if self.uses("degree") else ""
        gamma = f", γ = {number(self.gamma)}" if self.gamma and self.uses("gamma") else ""
        margin = "hard margin" if self.margin == "hard" else f"C = {number(self.C)}"
        return f"{self.kernel_class.title}{degree}{gamma}, {margin}"
