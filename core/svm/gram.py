"""The Gram matrix Kᵢⱼ = K(xᵢ, xⱼ), a row at a time, and whether it has a negative eigenvalue."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, in_blocks
from core.errors import InputError
from core.svm.inputs import as_points
from core.svm.kernels import Kernel
from core.svm.precision import EPS

CACHED_VALUES = 1 << 22
QUICK_SAMPLE, EXACT_UP_TO = 24, 300


class Gram:
    """The diagonal of K, and `row(i)`, which is computed when first asked for."""

    def __init__(self, kernel: Kernel, xy: Array) -> None:
        self.diagonal = gram_diagonal(kernel, xy)

        @lru_cache(maxsize=CACHED_VALUES // len(xy))
        def row(i: int) -> Array:
            return kernel.checked_gram(xy[i : i + 1], xy).ravel()

        self.row = row


class LeastEigenvalue(NamedTuple):
    """If not `exact`, the true value is `value` or lower, and `indefinite` can miss a case."""

    value: float
    indefinite: bool
    exact: bool


def gram_diagonal(kernel: Kernel, xy: Array) -> Array:
    """K(x, x) for each row x of `xy`."""
    return in_blocks(lambda rows: kernel.checked_gram(rows, rows).diagonal().copy(), xy, cost=512)


def is_indefinite(kernel: Kernel, xy: Array) -> bool:
    """Whether the kernel's Gram matrix on the points `xy` shows a negative eigenvalue."""
    sizes = () if kernel.mercer else (QUICK_SAMPLE, EXACT_UP_TO)
    return any(least_eigenvalue(kernel, xy, size).indefinite for size in sizes)


def least_eigenvalue(kernel: Kernel, xy: ArrayLike, size: int = EXACT_UP_TO) -> LeastEigenvalue:
    """The least eigenvalue of K, or for many points that of a principal submatrix.

    Args:
        kernel: The kernel.
        xy: The points.
        size: The most points to use. By Cauchy's interlacing theorem, the whole matrix has an
            eigenvalue at least as low as that of a part.

    Returns:
        The value, whether it is negative beyond rounding error, and whether all points were used.
    """
    points = as_points(xy)
    if not len(points):
        return LeastEigenvalue(0.0, indefinite=False, exact=True)
    exact = len(points) <= size
    if not exact:
        outwards = np.argsort(np.hypot(*points.T))
        points = points[outwards[np.linspace(0, len(points) - 1, size).astype(int)]]
    K = kernel.checked_gram(points, points)
    if np.abs(K - K.T).max() > 1e-6 * np.abs(K).max():
        raise InputError("A kernel must be symmetric, and here K(x, x′) is not K(x′, x).")
    eigenvalues = np.linalg.eigvalsh(K)
    rounding = 4 * len(points) * EPS * np.abs(eigenvalues).max()
    return LeastEigenvalue(float(eigenvalues[0]), bool(eigenvalues[0] < -rounding), exact)
