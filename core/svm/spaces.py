"""Points as a kernel sees them, and the vector w = Σβᵢφ(xᵢ) that they span, with βᵢ = αᵢyᵢ.

The linear and polynomial kernels have few features, so w is formed. The others have no finite φ,
so w is reached through kernel values alone. Every β here sums to 0.
"""

from functools import cached_property
from typing import TypeAlias

import numpy as np
from scipy.linalg import blas, lapack

from core.arrays import Array, Indices
from core.svm.kernels import Kernel, as_axis
from core.svm.polynomials import Monomials

MAX_RANK = 400
PIVOT_CANDIDATES = 300


class ExplicitSpace:
    """The points as rows of features."""

    def __init__(self, kernel: Kernel, xy: Array, phi: Monomials) -> None:
        self.kernel, self.xy, self.phi = kernel, xy, phi
        # Σβ = 0 lets the origin move. Amid the points, it costs far-off data no digits.
        self.rows = phi(xy) - phi(xy.mean(axis=0, keepdims=True))
        self.dimension: float = self.rows.shape[1]

    @cached_property
    def diagonal(self) -> Array:
        """K(xᵢ, xᵢ)."""
        return np.asarray(np.einsum("ij,ij->i", self.rows, self.rows))

    def block(self, chosen: Indices) -> Array:
        """The Gram matrix of the chosen points."""
        rows = self.rows[chosen]
        return rows @ rows.T

    def times(self, chosen: Indices, beta: Array) -> Array:
        """Kβ, for a β that is 0 off the chosen points."""
        return self.rows @ (beta @ self.rows[chosen])

    def factor(self, tolerance: float) -> tuple[Array, Array]:
        """Φ with K ≈ ΦΦᵀ, and what that leaves of K's diagonal: here, nothing."""
        return self.rows, np.zeros(len(self.xy))

    def values(self, beta: Array, points: Array) -> Array:
        """wᵀφ(x) at each point."""
        return self.phi(points) @ (beta @ self.rows)

    def field(self, beta: Array, xs: Array, ys: Array) -> Array:
        """wᵀφ(x) on a grid."""
        return self.phi.field(beta @ self.rows, as_axis(xs), as_axis(ys))

    def tangent(self, beta: Array, points: Array) -> tuple[Array, Array]:
        """wᵀφ(x) and its gradient at each point."""
        return self.values(beta, points), self.phi.gradient(beta @ self.rows, points)

    def squared_norm(self, beta: Array, values: Array) -> float:
        """‖w‖²."""
        w = beta @ self.rows
        return float(w @ w)


class ImplicitSpace:
    """The points as centres of kernel functions. Its methods mean what they mean above."""

    dimension = np.inf

    def __init__(self, kernel: Kernel, xy: Array) -> None:
        self.kernel, self.xy = kernel, xy
        self.diagonal = np.ones(len(xy))  # of the RBF kernel; tanh never reaches the solver

    def block(self, chosen: Indices) -> Array:
        points = self.xy[chosen]
        return self.kernel.gram(points, points)

    def times(self, chosen: Indices, beta: Array) -> Array:
        return self.kernel.sum(self.xy[chosen], beta, self.xy)

    def factor(self, tolerance: float) -> tuple[Array, Array]:
        """Pivoted Cholesky, a batch of columns at a time, until K's diagonal is explained."""
        phi, left = np.empty((len(self.xy), 0)), self.diagonal.copy()
        while phi.shape[1] < MAX_RANK and len(unexplained := np.flatnonzero(left > tolerance)):
            batch = unexplained[:: -(-len(unexplained) // PIVOT_CANDIDATES)]
            schur = self.block(batch) - phi[batch] @ phi[batch].T
            root, order, rank, _ = lapack.dpstrf(schur.T, tol=tolerance / 2, lower=True)
            pivots = batch[order[:rank] - 1]
            columns = self.kernel.gram(self.xy[pivots], self.xy) - phi[pivots] @ phi.T
            new = blas.dtrsm(1.0, root[:rank, :rank], columns.T, side=1, lower=True, trans_a=1)
            phi, left = np.hstack([phi, new]), left - np.einsum("ij,ij->i", new, new)
        return phi, np.maximum(left, 0)

    def values(self, beta: Array, points: Array) -> Array:
        return self.kernel.sum(self.xy[beta != 0], beta[beta != 0], points)

    def field(self, beta: Array, xs: Array, ys: Array) -> Array:
        return self.kernel.field(self.xy[beta != 0], beta[beta != 0], xs, ys)

    def tangent(self, beta: Array, points: Array) -> tuple[Array, Array]:
        centres, beta, kernel = self.xy[beta != 0], beta[beta != 0], self.kernel
        if kernel.name == "sigmoid":
            units = kernel.gram(points, centres)
            return units @ beta, kernel.gamma * ((1 - units**2) * beta) @ centres
        origin = self.xy[0]
        sums = kernel.sum(
            centres, np.column_stack([beta, beta[:, None] * (centres - origin)]), points
        )
        return sums[:, 0], 2 * kernel.gamma * (sums[:, 1:] - sums[:, :1] * (points - origin))

    def squared_norm(self, beta: Array, values: Array) -> float:
        return float(beta @ values)


Space: TypeAlias = ExplicitSpace | ImplicitSpace


def feature_space(kernel: Kernel, xy: Array) -> Space:
    phi = kernel.monomials
    return ExplicitSpace(kernel, xy, phi) if phi else ImplicitSpace(kernel, xy)
