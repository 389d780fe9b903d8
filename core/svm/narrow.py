"""The space of a narrow kernel, where hundreds of α are free and K is far from a low rank."""

import math

import numpy as np
from scipy.linalg import lapack

from core.arrays import Array, Indices
from core.svm.band import Band, depth_of
from core.svm.inputs import squared_distances
from core.svm.kernels import Kernel
from core.svm.spaces import Space

SAMPLE, HIGH_RANK = 64, 40  # a kernel is narrow if so many of the points span this many features
# Shares of K's peak. A cell ends where K falls to the first, and K counts as 0 below the second.
ALIKE, NEGLIGIBLE = 0.45, 1e-13
TOLERANCE = 1e-11  # on the KKT conditions, as a share of the largest term of g
MAX_ENTRIES = 10_000_000  # of a band that is kept
ANGLES = np.arange(6) * np.pi / 6  # of the lines that the points may be ordered along


def is_narrow(space: Space, count: int) -> bool:
    """Whether a sample of the first `count` points of a `space` has a Gram matrix of high rank."""
    if space.kernel.monomials or count < 1.5 * SAMPLE:  # a few points are quick in any case
        return False
    sample = np.arange(SAMPLE) * count // SAMPLE
    K = space.block(sample, sample)
    _, _, rank, _ = lapack.dpstrf(K.T, tol=0.01 * K.max(), overwrite_a=True)
    return bool(rank >= HIGH_RANK)


class NarrowSpace(Space):
    """The points in order along the line that gives K the thinnest band. It keeps that band."""

    def __init__(self, kernel: Kernel, xy: Array) -> None:
        super().__init__(kernel, xy)
        sample = xy[:: 1 + len(xy) // 6]
        values = np.abs(kernel.checked_gram(sample, xy)) + np.finfo(float).tiny
        shares = (values / values.max(axis=1, keepdims=True)).ravel()
        distances = np.sqrt(squared_distances(sample, xy)).ravel()
        inwards = (-distances).argsort()
        self._distances = np.append(math.inf, distances[inwards])
        self._envelope = np.maximum.accumulate(shares[inwards])
        self.cell_width = self._reach(ALIKE)
        lines = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)]) @ (xy - xy[0]).T
        depths = [depth_of(_ends(line, 3 * self.cell_width)) for line in np.sort(lines)]
        self.places = lines[np.argmin(depths)]
        self.order = self.places.argsort()
        self.ranks = self.order.argsort()
        ends = _ends(self.places[self.order], self._reach(NEGLIGIBLE))
        fits = depth_of(ends) * len(xy) <= MAX_ENTRIES
        self.K = Band.of(self.block, self.order, ends, 0.0) if fits else None

    def _reach(self, share: float) -> float:
        """The distance beyond which a few rows of K are below this share of their peaks."""
        return float(self._distances[self._envelope.searchsorted(share)])

    def band(self, chosen: Indices, neglected: float) -> tuple[Indices, Band]:
        neglected = max(neglected, NEGLIGIBLE)
        chosen = chosen[self.ranks[chosen].argsort()]
        ends = _ends(self.places[chosen], self._reach(neglected))
        if self.K:
            return chosen, self.K.part(self.ranks[chosen], ends, neglected * self.peak)
        return chosen, Band.of(self.block, chosen, ends, neglected * self.peak)

    def outputs(self, w: Array, step: Array, before: Array) -> Array:
        if self.K and step.any():
            return np.asarray((self.K @ w[self.order])[self.ranks])
        return super().outputs(w, step, before)

    def noise(self, w: Array) -> float:
        return TOLERANCE * self.peak * float(np.abs(w).max())


def _ends(places: Array, reach: float) -> Indices:
    """For each of these rising places, the first that is beyond its reach."""
    return places.searchsorted(places + reach, side="right")
