"""The kernels K(x, x′), named as in scikit-learn. Each is one subclass of `Kernel`."""

from collections.abc import Callable
from typing import TypeAlias

from numpy.typing import ArrayLike

from core.svm.inputs import column_count, training_points
from core.svm.kernels.base import KERNELS, Kernel, kernel_class
from core.svm.kernels.laplacian import Laplacian
from core.svm.kernels.polynomial import Linear, Polynomial
from core.svm.kernels.rbf import Rbf
from core.svm.kernels.sigmoid import Sigmoid

__all__ = ["KERNELS", "Kernel", "KernelLike", "choose_kernel"]

KERNELS |= {
    "linear": Linear,
    "poly": Polynomial,
    "rbf": Rbf,
    "sigmoid": Sigmoid,
    "laplacian": Laplacian,
}

KernelLike: TypeAlias = str | Kernel | type[Kernel] | Callable[..., ArrayLike]


def choose_kernel(
    kernel: KernelLike, xy: ArrayLike, gamma: float | None, degree: int, coef0: float
) -> Kernel:
    """The kernel that the arguments of a fit describe.

    Args:
        kernel: A name, a class or a function. An instance keeps its own settings.
        xy: The training points.
        gamma, degree, coef0: The settings. `gamma=None` suits γ to the points.

    Returns:
        The kernel with its settings.
    """
    points = training_points(xy)
    if not isinstance(kernel, Kernel):
        cls = kernel_class(kernel)
        gamma = cls.default_gamma(points) if gamma is None else gamma
        kernel = cls(gamma=gamma, degree=degree, coef0=coef0)
    return kernel.for_columns(column_count(xy))
