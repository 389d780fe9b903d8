"""A kernel and a margin, with their settings. Each panel of the page has its own."""

import math
from contextlib import suppress
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from core import InputError
from core.arrays import Array
from core.formatting import number
from core.svm.kernels import Kernel
from core.svm.kernels.base import MAX_DEGREE
from dashboard.scenes.registry import current_registry
from dashboard.scenes.scene import Model, Name, choice, slider

MARGINS = {"soft": "Soft margin", "hard": "Hard margin"}
C_DECADES = -2, 4
"""What the slider spans. Values beyond can be typed."""
C_TIP = "What a point pays for each unit by which it breaks the margin"
Positive = Annotated[float, Field(gt=0)]


class SvmParams(Model):
    kernel: Name = "linear"
    margin: Annotated[str, choice("Margin", MARGINS)] = "soft"
    C: Annotated[float, slider("Cost of slack C", 1e-4, 1e8, log=True, tip=C_TIP)] = 1
    gamma: Positive | None = None
    """None follows the scale of the points."""
    degree: Annotated[int, slider("Degree", 1, MAX_DEGREE, whole=True)] = 3
    coef0: Annotated[
        float, slider("Constant term", -5, 5, tip="Added to γ xᵀx′. scikit-learn calls it coef0")
    ] = 1

    @property
    def kernel_class(self) -> type[Kernel]:
        """The page looks a kernel up by its name nowhere else."""
        return current_registry().kernels.get(self.kernel) or _absent_kernel(self.kernel)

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
        gamma = self.gamma_on(inputs)
        kernel = self.kernel_class(gamma=gamma, degree=self.degree, coef0=self.coef0)
        return kernel.for_columns(inputs.shape[1])

    def fingerprint(self, inputs: Array) -> object:
        """The settings and a few values of K, which tell apart two kernels of one name."""
        with suppress(InputError):
            return self, self.kernel_on(inputs)(inputs[:8], inputs[:8])
        return self

    @property
    def title(self) -> str:
        return title_of(self.kernel_class, self.degree, self.gamma, self.effective_C)


def title_of(kernel: type[Kernel], degree: int, gamma: float | None, C: float) -> str:
    """A kernel and a margin, as in a panel's heading."""
    power = f" of degree {degree}" if "degree" in kernel.settings else ""
    scale = f", γ = {number(gamma)}" if gamma and "gamma" in kernel.settings else ""
    margin = "hard margin" if math.isinf(C) else f"C = {number(C)}"
    return f"{kernel.title}{power}{scale}, {margin}"


@lru_cache(maxsize=16)
def _absent_kernel(name: str) -> type[Kernel]:
    """Stands in for a kernel that this app lacks, and says so to whatever would use it."""

    class AbsentKernel(Kernel):
        title = name

        def __post_init__(self) -> None:
            raise InputError(f"This app has no kernel called “{name}”. Choose another kernel.")

    return AbsentKernel
