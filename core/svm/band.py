"""A Gram matrix by its diagonals. A narrow kernel's has few, if its points are in a good order."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import blas, lapack

from core.arrays import Array, Indices
from core.svm.gram import IndefiniteGram
from core.svm.precision import EPS

STRIP = 64  # the rows that are computed together


class Band(NamedTuple):
    """K in LAPACK's storage: `diagonals[k, j]` is K(xⱼ₊ₖ, xⱼ).

    From column `ends[j]` on, row j is below `error`, and may be taken as 0.
    """

    diagonals: Array
    ends: Indices
    error: float

    @staticmethod
    def of(
        block: Callable[[Indices, Indices], Array], chosen: Indices, ends: Indices, error: float
    ) -> "Band":
        """The band of the `chosen` points, where `block` gives the Gram matrix of two sets."""
        diagonals = np.zeros((len(chosen), depth_of(ends) + 1))  # the last is out of reach
        padded = np.concatenate([chosen, chosen])  # LAPACK reads nothing past K's last column
        for start in range(0, len(chosen), STRIP):
            strip = slice(start, start + STRIP)
            rows = chosen[strip]
            depth = depth_of(ends[strip]) - start
            K = np.ascontiguousarray(block(rows, padded[start : start + len(rows) + depth]))
            diagonals[strip, :depth] = _windows(K, len(rows), depth, stride=K.shape[1] + 1)
        return Band(diagonals.T, ends, error)

    def part(self, chosen: Indices, ends: Indices, error: float) -> "Band":
        """The band of some of its points, in the same order."""
        depth = depth_of(ends)
        last = len(self.diagonals) - 1
        later = _windows(np.concatenate([chosen, chosen]), len(chosen), depth, stride=1)
        entries = np.minimum(later, chosen[:, None] + last)
        entries += last * chosen[:, None]
        return Band(self.diagonals.T.take(entries).T, ends, error)

    def __matmul__(self, vector: Array) -> Array:
        below = len(self.diagonals) - 1
        return np.asarray(blas.dsbmv(below, 1.0, self.diagonals, vector, lower=True))

    def inverse_root(self, chosen: Indices, ridge: Array, size: Array) -> Callable[..., Array]:
        """v ↦ L⁻¹v, or L⁻ᵀv with `trans=True`, where LLᵀ = K + diag(ridge) on the chosen points.

        The ridge grows by the least share of `size` that makes this definite in float64. Where K
        is singular, Q is flat, and that turns into a long step towards a bound.
        """
        for attempt, share in enumerate((1e1, 1e3, 1e6, 1e9, 1e11)):
            if len(chosen) < len(ridge):
                K = self.part(chosen, chosen.searchsorted(self.ends[chosen]), self.error).diagonals
            else:
                K = self.diagonals.copy(order="F")
            K[0] += (ridge + share * EPS * size)[chosen] + 2 * 10**attempt * self.error
            L, failed = lapack.dpbtrf(K, lower=True, overwrite_ab=True)
            if not failed:
                return partial(blas.dtbsv, len(L) - 1, L, lower=True)
        raise IndefiniteGram("This needs a Mercer kernel, but the Gram matrix is indefinite.")


def depth_of(ends: Indices) -> int:
    """The number of diagonals in a band whose rows have these `ends`."""
    return int((ends - np.arange(len(ends))).max())


def _windows(values: NDArray[Any], count: int, length: int, stride: int) -> NDArray[Any]:
    """A view of `count` runs of the values, each starting `stride` places after the last."""
    strides = stride * values.itemsize, values.itemsize
    return np.ndarray((count, length), values.dtype, values, strides=strides)
