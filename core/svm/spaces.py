"""Points as a kernel sees them, and the vectors w = Σβᵢφ(xᵢ) that they span, with βᵢ = αᵢyᵢ.

Where a kernel lists its features, w is held as it is. For any other kernel, w is held as its β
and reached through kernel values. Every β here sums to 0.
"""

from functools import cached_property
from typing import TypeAlias

import numpy as np
from scipy.linalg import blas, lapack

from core.arrays import Array, Indices
from core.svm.kernels import Kernel
from core.svm.monomials import Monomials

MAX_RANK, MAX_ENTRIES = 600, 4_000_000  # of a factor


class ExplicitSpace:
    """The points as rows of features."""

    def __init__(self, kernel: Kernel, xy: Array, phi: Monomials) -> None:
        self.kernel = kernel
        self.xy = xy
        self.phi = phi
        # Σβ = 0 lets the origin move. Amid the points, it costs far-off data no digits.
        features = phi(np.concatenate([xy, xy.sum(axis=0, keepdims=True) / len(xy)]))
        self.rows: Array = features[:-1] - features[-1]
        self.dimension: float = self.rows.shape[1]

    @cached_property
    def diagonal(self) -> Array:
        """K(xᵢ, xᵢ)."""
        return np.asarray(np.vecdot(self.rows, self.rows))

    def block(self, chosen: Indices) -> Array:
        """The Gram matrix of the chosen points."""
        rows = self.rows[chosen]
        return rows @ rows.T

    def factor(self, tolerance: float) -> tuple[Array, Array]:
        """Φ with K ≈ ΦΦᵀ, and what that leaves of K's diagonal: here, nothing."""
        return self.rows, np.zeros(len(self.xy))

    def span(self, beta: Array) -> Array:
        """w."""
        return beta @ self.rows

    def shift(self, w: Array, outputs: Array, beta: Array, step: Array) -> tuple[Array, Array]:
        """w and Kβ, once `step` has led to `beta`.

        At large C, w is a small difference of huge terms. Adding up steps keeps the digits of w
        that rounding β would lose.
        """
        w = w + self.span(step)
        return w, self.rows @ w

    def magnitude(self, w: Array) -> Array | float:
        """The size of the terms that add up to each (Kβ)ᵢ, which sets its rounding error."""
        return np.abs(self.rows) @ np.abs(w)

    def values(self, w: Array, points: Array) -> Array:
        """wᵀφ(x) at each point."""
        return self.phi(points) @ w

    def field(self, w: Array, xs: Array, ys: Array) -> Array:
        """wᵀφ(x) on a grid."""
        return self.phi.field(w, xs, ys)

    def tangent(self, w: Array, points: Array) -> tuple[Array, Array]:
        """wᵀφ(x) and its gradient at each point."""
        return self.values(w, points), self.phi.gradient(w, points)

    def squared_norm(self, w: Array, values: Array) -> float:
        """‖w‖², given wᵀφ(x) at the space's own points."""
        return float(w @ w)


class ImplicitSpace:
    """The points as centres of kernel functions. Its methods mean what they mean above."""

    dimension = np.inf

    def __init__(self, kernel: Kernel, xy: Array) -> None:
        self.kernel = kernel
        self.xy = xy

    @cached_property
    def diagonal(self) -> Array:
        return self.kernel.diagonal(self.xy)

    def block(self, chosen: Indices) -> Array:
        points = self.xy[chosen]
        return self.kernel.checked_gram(points, points)

    def factor(self, tolerance: float) -> tuple[Array, Array]:
        """Pivoted Cholesky, a batch of columns at a time, until K's diagonal is explained."""
        phi = np.empty((len(self.xy), 0))
        left = self.diagonal
        candidates = min(100 + len(self.xy) // 10, 300)
        most = min(MAX_RANK, MAX_ENTRIES // len(self.xy))
        while phi.shape[1] < most and len(unexplained := np.flatnonzero(left > tolerance)):
            batch = unexplained[:: 1 + (len(unexplained) - 1) // candidates]
            schur = self.block(batch) - phi[batch] @ phi[batch].T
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
        return beta.copy()

    def shift(self, w: Array, outputs: Array, beta: Array, step: Array) -> tuple[Array, Array]:
        return self.span(beta), outputs + self.values(step, self.xy)

    def magnitude(self, w: Array) -> Array | float:
        return float(np.linalg.norm(w) * self.diagonal.max())

    def values(self, w: Array, points: Array) -> Array:
        return self.kernel.sum(*self._units(w), points)

    def field(self, w: Array, xs: Array, ys: Array) -> Array:
        return self.kernel.field(*self._units(w), xs, ys)

    def tangent(self, w: Array, points: Array) -> tuple[Array, Array]:
        return self.kernel.sum_and_gradient(*self._units(w), points)

    def squared_norm(self, w: Array, values: Array) -> float:
        return float(w @ values)

    def _units(self, w: Array) -> tuple[Array, Array]:
        """The centres that count, and their β."""
        used = np.flatnonzero(w)
        return self.xy[used], w[used]


Space: TypeAlias = ExplicitSpace | ImplicitSpace


def feature_space(kernel: Kernel, xy: Array) -> Space:
    """The points `xy` in the feature space of `kernel`."""
    phi = kernel.monomials
    return ExplicitSpace(kernel, xy, phi) if phi else ImplicitSpace(kernel, xy)
