"""The kernels K(x, x′), named as in scikit-learn. Each is one subclass of `Kernel`."""

from typing import TypeAlias

from core.arrays import Array
from core.errors import InputError
from core.svm.kernels.base import Kernel
from core.svm.kernels.laplacian import Laplacian
from core.svm.kernels.polynomial import Linear, Polynomial
from core.svm.kernels.rbf import Rbf
from core.svm.kernels.sigmoid import Sigmoid

__all__ = ["KERNELS", "Kernel", "KernelLike", "choose_kernel", "kernel_class"]

KERNELS: dict[str, type[Kernel]] = {
    "linear": Linear,
    "poly": Polynomial,
    "rbf": Rbf,
    "sigmoid": Sigmoid,
    "laplacian": Laplacian,
}

KernelLike: TypeAlias = str | Kernel | type[Kernel]


def kernel_class(kernel: object) -> type[Kernel]:
    """The class of a kernel that is given by its name in `KERNELS`, or as a class."""
    if isinstance(kernel, type) and issubclass(kernel, Kernel):
        return kernel
    if not (isinstance(kernel, str) and kernel in KERNELS):
        raise InputError(f"The kernel must be one of {', '.join(KERNELS)}, not {kernel!r}.")
    return KERNELS[kernel]


def choose_kernel(
    kernel: KernelLike, xy: Array, gamma: float | None, degree: int, coef0: float
) -> Kernel:
    """The kernel that the arguments of a fit describe.

    Args:
        kernel: A name or a class. An instance is returned as it is.
        xy: The training points.
        gamma, degree, coef0: The settings. `gamma=None` suits γ to the points.

    Returns:
        The kernel with its settings.
    """
    if isinstance(kernel, Kernel):
        return kernel
    cls = kernel_class(kernel)
    return cls(gamma=cls.default_gamma(xy) if gamma is None else gamma, degree=degree, coef0=coef0)
