"""Fitted models: g(x) = Σαᵢyᵢ K(xᵢ, x) + b, and everything that follows from α and b.

Nothing here trusts the solver. The margins, P, Q and the gap are worked out on the true kernel.
"""

import math
from collections.abc import Hashable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Array, Indices
from core.errors import InputError
from core.svm.dual import GAP, Dual, best_bias
from core.svm.inputs import as_axis, as_points, column_count
from core.svm.precision import EPS, refusing_overflow, without_residue

FOOT_STEPS = 8
ARRIVED = 1e-2  # Newton's step squares a miss in g this small


class SvmModel:
    """A feasible α of a dual problem, with the best bias for it.

    `w` is Σαᵢyᵢφ(xᵢ) where the solver knows it to more digits than α holds.
    """

    def __init__(self, problem: Dual, alpha: Array, w: Array | None = None) -> None:
        self.problem = problem
        self.alpha = alpha
        self.y = problem.y
        self.C = problem.C
        self.indefinite = problem.indefinite
        self.kernel = problem.space.kernel
        self._space = problem.space
        self.xy = problem.space.xy[: problem.count]
        self.coefficients = (alpha * self.y).reshape(-1, problem.count).sum(axis=0)
        """What each point's kernel is multiplied by in g: αy, or α − α*."""
        self._spanned = self._space.span(alpha * self.y)
        self._w = w if w is not None and self.kernel.monomials else self._spanned
        self._values = self._space.values(self._w, self._space.xy)
        wanted = self.y * problem.p - self._values
        self.bias = best_bias(self.y, alpha, self.C, wanted)
        self.squared_norm = self._space.squared_norm(self._w, self._values)
        self.margins = self.y * (self._values + self.bias - problem.targets)
        self._shortfall = np.maximum(problem.margin - self.margins, 0.0)
        largest = math.inf if problem.is_regression else float(np.abs(self.margins).max())
        self.scale = min(problem.unit, largest or 1.0)
        """The size of the values of g that decide the fit."""

    @property
    def support(self) -> Indices:
        """The support vectors: the points with α > 0, or α* > 0."""
        return np.flatnonzero(self.coefficients)

    @property
    def bound(self) -> Indices:
        """The points with α = C, or α* = C."""
        return np.flatnonzero(np.abs(self.coefficients) == self.C)

    @property
    def essential(self) -> Indices:
        """The points that give the same fit by themselves: the support vectors, and up to two more.

        While some α lies strictly between 0 and C, it fixes b. Otherwise b is the middle of an
        interval, and each end of that may be set by a point with α = 0.
        """
        idle = self.alpha == 0
        bound = self.alpha == self.C
        needed = ~idle
        room = np.abs(self.margins - self.problem.margin)
        if (idle | bound).all():
            for y in 1, -1:
                limits = np.flatnonzero(np.where(self.y == y, idle, bound))
                needed[limits[room[limits].argsort()[:1]]] = True
        return np.flatnonzero(needed.reshape(-1, self.problem.count).any(axis=0))

    @property
    def slack(self) -> Array:
        """ξ: by how much each point misses its margin. It is 0 where 0 ≤ α < C at the optimum."""
        return self._shortfall * (self.alpha == self.C) if self.optimal else self._shortfall

    @cached_property
    def primal(self) -> float:
        """P = ½‖w‖² + CΣξ. A hard margin first scales w and b so that the least y·g is 1."""
        if self.problem.is_hard:
            least = float(self.margins.min())
            return self.squared_norm / least / least / 2 if least > 0 else math.inf
        if self.problem.is_trivial and not self.alpha.any():
            return 0.0
        return self.squared_norm / 2 + self.C * float(self._shortfall.sum())

    @cached_property
    def dual(self) -> float:
        """Q(α)."""
        squared_norm = self._space.squared_norm(self._spanned, self._values)
        return float(self.problem.p @ self.alpha) - squared_norm / 2

    @property
    def gap(self) -> float:
        """The relative duality gap |P − Q| / P."""
        return abs(1 - self.dual / self.primal) if self.primal else float(self.dual != 0)

    @property
    def optimal(self) -> bool:
        return self.gap <= GAP

    @property
    def status(self) -> str:
        """In a few words, how far the solution is proved."""
        if not self.optimal:
            return f"unfinished, with a gap of {self.gap:.2g}"
        return "a KKT point of an indefinite kernel" if self.indefinite else "optimal"

    def _summary(self, setting: str = "", outcome: str = "") -> str:
        given = f"{len(self.xy)} points, {self.kernel!r}, C={self.C:g}{setting}"
        found = f"{len(self.support)} support vectors, {outcome}{self.status}"
        return f"<{type(self).__name__}: {given}: {found}>"

    @property
    def weights(self) -> Array | None:
        """w, for the linear kernel."""
        return self._w.copy() if self.kernel.is_linear else None

    @refusing_overflow()
    def decision(self, xy: ArrayLike) -> Array:
        """g at each point. It is exactly 0 on the boundary, so that rounding picks no side."""
        points = as_points(xy)
        if len(points) and column_count(xy) == 1 and self._space.xy[:, 1].any():
            raise InputError("This model takes rows of two coordinates. For one point: [(x1, x2)].")
        return without_residue(self._space.values(self._w, points) + self.bias, self.scale)

    @refusing_overflow()
    def field(self, xs: ArrayLike, ys: ArrayLike) -> Array:
        """g on a grid, with shape (len(ys), len(xs))."""
        g = self._space.field(self._w, as_axis(xs), as_axis(ys))
        g += self.bias
        return g


class Classifier(SvmModel):
    """A two-class SVM. `y` is ±1, and `classes` holds the labels of −1 and +1."""

    @property
    def classes(self) -> tuple[Hashable, ...]:
        return self.problem.classes

    def __repr__(self) -> str:
        width = "" if self.indefinite else f"margin width {self.margin_width:.4g}, "
        return self._summary(outcome=width)

    @property
    def labels(self) -> NDArray[np.generic]:
        """The label of each training point."""
        return np.array(self.classes)[(self.y > 0).astype(np.intp)]

    @cached_property
    def is_constant(self) -> bool:
        """Whether g has one value at all the points, so that there is no boundary."""
        g = self.y * self.margins
        is_level = bool(np.ptp(g) <= 64 * EPS * np.abs(g).max())
        return is_level or (self.squared_norm <= 0 and not self.indefinite)

    @property
    def margin_width(self) -> float:
        """2/‖w‖ in the kernel's feature space. It is infinite if w = 0, and NaN if `indefinite`."""
        if self.indefinite:
            return math.nan
        return math.inf if self.is_constant else 2 / math.sqrt(self.squared_norm)

    @property
    def distances(self) -> Array:
        """g/‖w‖: each point's signed distance to the boundary, in the kernel's feature space."""
        g = self.y * self.margins
        return np.multiply(g, self.margin_width / 2, out=np.zeros(len(g)), where=g != 0)

    @property
    def warm(self) -> list[float]:
        """A JSON-friendly hint that speeds up the next fit of nearly the same points."""
        share = self.alpha if self.problem.is_hard else self.alpha / self.C
        return list(share.tolist()) if self.kernel.strictly_definite else []

    def predict(self, xy: ArrayLike) -> NDArray[np.generic]:
        """The label on whose side each point lies."""
        return np.array(self.classes)[(self.decision(xy) > 0).astype(np.intp)]

    def feet(self, chosen: Indices) -> Array:
        """Where each chosen point meets its own margin line, going along ∇g; NaN if it does not."""
        feet = self.xy[chosen]
        level = self.y[chosen] - self.bias
        if self.is_constant:
            return np.full_like(feet, np.nan)
        if (w := self.weights) is not None:
            return np.asarray(feet + np.outer(level - feet @ w, w / self.squared_norm))
        stride = self.kernel.length_scale(self.xy) / 2
        walking = np.arange(len(feet))
        with np.errstate(all="ignore"):  # a flat spot gives NaN, which is the answer
            for _ in range(FOOT_STEPS):
                values, slopes = self._space.tangent(self._w, feet[walking])
                miss = level[walking] - values
                steepness = np.hypot(*slopes.T)
                length = np.clip(miss / steepness, -stride, stride)
                feet[walking] += slopes * (length / steepness)[:, None]
                is_lost = ~np.isfinite(feet[walking]).all(axis=1)
                if not len(walking := walking[(np.abs(miss) > ARRIVED) & ~is_lost]):
                    break
        feet[walking] = np.nan
        return feet


class Regressor(SvmModel):
    """An ε-regression of `targets` on `x`, which has a row (x₁, x₂) or a number for each point.

    `alpha`, `y`, `margins` and `slack` list every point twice: α, then α*.
    """

    def __init__(self, problem: Dual, alpha: Array, w: Array | None = None) -> None:
        super().__init__(problem, alpha, w)
        self.epsilon = -problem.margin
        self.targets = problem.targets[: problem.count]
        self.x = self.xy if self.xy[:, 1].any() else self.xy[:, 0]

    def __repr__(self) -> str:
        return self._summary(setting=f", epsilon={self.epsilon:g}")

    def predict(self, x: ArrayLike) -> Array:
        return self.decision(x)
