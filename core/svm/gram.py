"""The Gram matrix Kᵢⱼ = K(xᵢ, xⱼ), a row at a time, and whether it has a negative eigenvalue."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.svm.kernels import Kernel, as_points

CACHED_VALUES = 1 << 22
EXACT_UP_TO = 300


class Gram:
    """The diagonal of K, and `row(i)`, which is worked out when first asked for."""

    def __init__(self, kernel: Kernel, xy: Array) -> None:
        blocks = np.array_split(xy, len(xy) // 32 + 1)
        self.diagonal = np.concatenate([kernel.gram(block, block).diagonal() for block in blocks])

        @lru_cache(maxsize=CACHED_VALUES // len(xy))
        def row(i: int) -> Array:
            return kernel.gram(xy[i : i + 1], xy).ravel()

        self.row = row


class LeastEigenvalue(NamedTuple):
    """If not `exact`, the true value is `value` or lower, and `indefinite` can miss a case."""

    value: float
    indefinite: bool
    exact: bool


def least_eigenvalue(kernel: Kernel, xy: ArrayLike) -> LeastEigenvalue:
    """The least eigenvalue of K, or for many points that of a principal submatrix.

    By Cauchy's interlacing theorem the whole matrix has an eigenvalue at least as low.
    """
    points = as_points(xy)
    if not len(points):
        return LeastEigenvalue(0.0, indefinite=False, exact=True)
    outwards = np.argsort(np.hypot(*points.T))
    chosen = points[outwards[np.linspace(0, len(points) - 1, EXACT_UP_TO).astype(int)]]
    chosen = points if len(points) <= EXACT_UP_TO else chosen
    eigenvalues = np.linalg.eigvalsh(kernel.gram(chosen, chosen))
    rounding = 4 * len(chosen) * np.finfo(float).eps * np.abs(eigenvalues).max()
    least = float(eigenvalues[0])
    return LeastEigenvalue(least, bool(least < -rounding), exact=len(chosen) == len(points))
