"""The Gram matrix of a narrow kernel. With the points in order along a line, it is banded."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.linalg import blas, lapack

from core.arrays import Array, Indices
from core.svm.inputs import squared_distances
from core.svm.kernels import Kernel

MAX_ENTRIES = 10_000_000  # of one band
STRIP = 48  # the rows that are computed together
ANGLES = np.arange(6) * np.pi / 6  # of the lines that the points may be ordered along


class Decay:
    """How a kernel falls off with distance, as a few rows of its Gram matrix show it."""

    def __init__(self, kernel: Kernel, xy: Array) -> None:
        sample = xy[:: 1 + len(xy) // 8]
        self.values = np.abs(kernel.checked_gram(sample, xy))
        self.peaks = self.values.max(axis=1, keepdims=True)
        self.distances = np.sqrt(squared_distances(sample, xy))

    def reach(self, share: float) -> float:
        """The distance beyond which K is below this share of its peak. It may be infinite."""
        is_low = self.values < share * self.peaks
        return float(max(self.distances[~is_low].max(), self.distances[is_low].min(initial=np.inf)))


def places_on_line(xy: Array, reach: float) -> Array:
    """Where each point lies along the line that gives the thinnest band."""
    candidates = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)]) @ (xy - xy[0]).T
    depths = [_depth(places, reach) for places in np.sort(candidates)]
    return np.asarray(candidates[np.argmin(depths)])


@dataclass(frozen=True, eq=False)
class Band:
    """K in LAPACK's storage: `diagonals[k, j]` is K(xⱼ₊ₖ, xⱼ)."""

    diagonals: Array

    @staticmethod
    def of(kernel: Kernel, xy: Array, places: Array, reach: float) -> "Band | None":
        """The band of the points `xy`, which are at rising `places`; None if it is too large."""
        depth = _depth(places, reach) + 1  # the last diagonal is out of reach
        if depth * len(xy) > MAX_ENTRIES:
            return None
        diagonals = np.empty((len(xy), depth))
        for start in range(0, len(xy), STRIP):
            strip = slice(start, start + STRIP)
            end = np.searchsorted(places, places[strip][-1] + reach, side="right")
            K = kernel.checked_gram(xy[strip], xy[start:end])
            # Reading K's rows back with one more number in each shifts row j left by j.
            width = len(K) + depth
            flat = np.zeros(len(K) * (width + 1))
            flat[: -len(K)].reshape(-1, width)[:, : end - start] = K
            diagonals[strip] = flat.reshape(-1, width + 1)[:, :depth]
        return Band(diagonals.T)

    def part(self, chosen: Indices, places: Array, reach: float) -> "Band":
        """The band of the chosen points, which are at `places`, as far as a shorter `reach`."""
        depth = _depth(places, reach)
        later = sliding_window_view(np.append(chosen, np.repeat(chosen[-1], depth - 1)), depth)
        entries = later - chosen[:, None]
        np.minimum(entries, len(self.diagonals) - 1, out=entries)
        entries += len(self.diagonals) * chosen[:, None]
        return Band(self.diagonals.T.take(entries).T)

    def __matmul__(self, vector: Array) -> Array:
        below = len(self.diagonals) - 1
        return np.asarray(blas.dsbmv(below, 1.0, self.diagonals, vector, lower=True))

    def inverse(self, ridge: Array) -> Callable[[Array], Array] | None:
        """The function v ↦ (K + diag(ridge))⁻¹v, by Cholesky; None if that is not definite."""
        damped = self.diagonals.copy(order="F")
        damped[0] += ridge
        root, failed = lapack.dpbtrf(damped, lower=True, overwrite_ab=True)
        return None if failed else lambda v: lapack.dpbtrs(root, v, lower=True)[0]


def _depth(places: Array, reach: float) -> int:
    """The most points that lie within `reach` from one onwards, counting itself."""
    ends = np.searchsorted(places, places + reach, side="right")
    return int((ends - np.arange(len(places))).max())
