"""Points as a kernel sees them, and the vectors w = Σβᵢφ(xᵢ) that they span, with βᵢ = αᵢyᵢ.

In general w is held as its β, and reached through kernel values. Where a kernel lists its
features, w is held as it is. Every β here sums to 0.
"""

import math
from functools import cached_property

import numpy as np
from scipy.linalg import blas, lapack

from core.arrays import Array, Indices
from core.svm.band import Band
from core.svm.kernels import Kernel
from core.svm.monomials import Monomials
from core.svm.precision import EPS

MAX_RANK, MAX_ENTRIES = 600, 4_000_000  # of a factor


class Space:
    """The points as centres of kernel functions."""

    dimension = math.inf
    cell_width = math.inf
    """The distance within which two points are much alike to the kernel."""

    def __init__(self, kernel: Kernel, xy: Array) -> None:
        self.kernel = kernel
        self.xy = xy

    @cached_property
    def diagonal(self) -> Array:
        """K(xᵢ, xᵢ)."""
        return self.kernel.diagonal(self.xy)

    @cached_property
    def peak(self) -> float:
        """The largest value of K."""
        return float(self.diagonal.max())

    def block(self, some: Indices, others: Indices) -> Array:
        """The Gram matrix of some of the points with others."""
        return self.kernel.checked_gram(self.xy[some], self.xy[others])

    def band(self, chosen: Indices, neglected: float) -> tuple[Indices, Band]:
        """The chosen points in some order, and their K, less any share of its peak `neglected`."""
        return chosen, Band.of(self.block, chosen, np.full(len(chosen), len(chosen)), 0.0)

    def factor(self, tolerance: float) -> tuple[Array, Array]:
        """Φ with K ≈ ΦΦᵀ, and what that leaves of K's diagonal: by pivoted Cholesky, in batches."""
        phi = np.empty((len(self.xy), 0))
        left = self.diagonal
        candidates = min(100 + len(self.xy) // 10, 300)
        most = min(MAX_RANK, MAX_ENTRIES // len(self.xy))
        while phi.shape[1] < most and len(unexplained := np.flatnonzero(left > tolerance)):
            batch = unexplained[:: 1 + (len(unexplained) - 1) // candidates]
            schur = self.block(batch, batch) - phi[batch] @ phi[batch].T
            root, order, rank, _ = lapack.dpstrf(schur.T, tol=tolerance / 2, lower=True)
            if not (rank := min(rank, most - phi.shape[1])):
                break
            pivots = batch[order[:rank] - 1]
            root = root[:rank, :rank]
            new = self.kernel.checked_gram(self.xy[pivots], self.xy)  # large, so worked on in place
            new -= phi[pivots] @ phi.T
            new = blas.dtrsm(1.0, root, new.T, side=1, lower=True, trans_a=1, overwrite_b=True)
            phi = np.hstack([phi, new])
            left = left - np.einsum("ij,ij->i", new, new)
        return phi, np.maximum(left, 0)

    def span(self, beta: Array) -> Array:
        """w."""
        return beta.copy()

    def outputs(self, w: Array, step: Array, before: Array) -> Array:
        """Kβ, which was `before` until a `step` in β led to `w`."""
        return before + self.values(step, self.xy)

    def noise(self, w: Array) -> Array | float:
        """The rounding error of each (Kβ)ᵢ."""
        return 4 * EPS * math.sqrt(w @ w) * self.peak

    def values(self, w: Array, points: Array) -> Array:
        """wᵀφ(x) at each point."""
        return self.kernel.sum(*self._units(w), points)

    def field(self, w: Array, xs: Array, ys: Array) -> Array:
        """wᵀφ(x) on a grid."""
        return self.kernel.sum_on_grid(*self._units(w), xs, ys)

    def tangent(self, w: Array, points: Array) -> tuple[Array, Array]:
        """wᵀφ(x) and its gradient at each point."""
        return self.kernel.sum_and_gradient(*self._units(w), points)

    def squared_norm(self, w: Array, values: Array) -> float:
        """‖w‖², given wᵀφ(x) at the space's own points."""
        return float(w @ values)

    def _units(self, w: Array) -> tuple[Array, Array]:
        """The centres that count, and their β."""
        (used,) = w.nonzero()
        return self.xy[used], w[used]


class ExplicitSpace(Space):
    """The points as rows of features."""

    def __init__(self, kernel: Kernel, xy: Array, phi: Monomials) -> None:
        super().__init__(kernel, xy)
        self.phi = phi
        # Σβ = 0 lets the origin move. Amid the points, it costs far-off data no digits.
        features = phi(np.concatenate([xy, xy.sum(axis=0, keepdims=True) / len(xy)]))
        self.rows: Array = features[:-1] - features[-1]
        self.dimension = self.rows.shape[1]
        self.diagonal = np.vecdot(self.rows, self.rows)

    def block(self, some: Indices, others: Indices) -> Array:
        return self.rows[some] @ self.rows[others].T

    def factor(self, tolerance: float) -> tuple[Array, Array]:
        return self.rows, np.zeros(len(self.xy))

    def span(self, beta: Array) -> Array:
        return beta @ self.rows

    def outputs(self, w: Array, step: Array, before: Array) -> Array:
        return self.rows @ w

    def noise(self, w: Array) -> Array:
        return np.abs(self.rows) @ np.abs(4 * EPS * w)

    def values(self, w: Array, points: Array) -> Array:
        return self.phi(points) @ w

    def field(self, w: Array, xs: Array, ys: Array) -> Array:
        return self.phi.field(w, xs, ys)

    def tangent(self, w: Array, points: Array) -> tuple[Array, Array]:
        return self.values(w, points), self.phi.gradient(w, points)

    def squared_norm(self, w: Array, values: Array) -> float:
        return float(w @ w)


def feature_space(kernel: Kernel, xy: Array) -> Space:
    """The points `xy` in the feature space of `kernel`."""
    phi = kernel.monomials
    return ExplicitSpace(kernel, xy, phi) if phi else Space(kernel, xy)
