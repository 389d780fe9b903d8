"""Fitted models: g(x) = Σαᵢyᵢ K(xᵢ, x) + b, and everything that follows from α and b.

Nothing here trusts the solver. The margins, P, Q and the gap are worked out on the true kernel.
"""

import math
from collections.abc import Hashable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Array, Indices
from core.errors import InputError
from core.svm.dual import GAP, Dual, best_bias, duality_gap
from core.svm.inputs import as_axis, as_points, column_count
from core.svm.kernels import Kernel
from core.svm.precision import EPS, refusing_overflow
from core.svm.spaces import feature_space

FOOT_STEPS = 8
ARRIVED = 1e-2  # Newton's step squares a miss in g this small


class SvmModel:
    """A feasible α of a dual problem, with its bias. `bias=None` asks for the best one.

    `w` is Σαᵢyᵢφ(xᵢ) where the solver knows it to more digits than α holds.
    """

    indefinite = False
    """Whether the Gram matrix has a negative eigenvalue. Then there is no feature space, and
    `optimal` says only that α is a KKT point."""

    def __init__(self, problem: Dual, alpha: Array, bias: float | None, w: Array | None) -> None:
        self.problem = problem
        self.alpha = alpha
        self.y = problem.y
        self.C = problem.C
        self.kernel = problem.space.kernel
        self._space = problem.space
        self._spanned = self._space.span(alpha * self.y)
        self._w = w if w is not None and self.kernel.monomials else self._spanned
        self._values = self._space.values(self._w, self._space.xy)
        wanted = self.y * problem.p - self._values
        self.bias = best_bias(self.y, alpha, self.C, wanted) if bias is None else float(bias)
        self.squared_norm = self._space.squared_norm(self._w, self._values)
        self.margins = self.y * (self._values + self.bias - problem.targets)

    @property
    def slack(self) -> Array:
        """ξ: by how much each point misses its margin. It is 0 where 0 ≤ α < C at the optimum."""
        if self.optimal:
            return np.where(self.alpha == self.C, self._shortfall, 0.0)
        return self._shortfall

    @property
    def _shortfall(self) -> Array:
        return np.maximum(self.problem.margin - self.margins, 0.0)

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
        return duality_gap(self.primal, self.dual)

    @property
    def optimal(self) -> bool:
        return self.gap <= GAP

    @property
    def status(self) -> str:
        """In a few words, how far the solution is proved."""
        if not self.optimal:
            return f"unfinished, with a gap of {self.gap:.2g}"
        return "a KKT point of an indefinite kernel" if self.indefinite else "optimal"

    @property
    def weights(self) -> Array | None:
        """w, for the linear kernel."""
        if not self.kernel.is_linear:
            return None
        return np.asarray(self._space.tangent(self._w, self._space.xy[:1])[1][0])

    @refusing_overflow()
    def decision(self, xy: ArrayLike) -> Array:
        """g at each point."""
        points = as_points(xy)
        if len(points) and column_count(xy) == 1 and self._space.xy[:, 1].any():
            raise InputError("This model takes rows of two coordinates. For one point: [(x1, x2)].")
        return self._space.values(self._w, points) + self.bias

    @refusing_overflow()
    def field(self, xs: ArrayLike, ys: ArrayLike) -> Array:
        """g on a grid, with shape (len(ys), len(xs))."""
        g = self._space.field(self._w, as_axis(xs), as_axis(ys))
        g += self.bias
        return g


class Classifier(SvmModel):
    """A two-class SVM. `y` is ±1, and `classes` holds the labels of −1 and +1."""

    def __init__(
        self,
        xy: Array,
        y: Array,
        alpha: Array,
        bias: float | None,
        kernel: Kernel,
        C: float,
        classes: Sequence[Hashable] = (-1, 1),
        w: Array | None = None,
        indefinite: bool = False,
    ) -> None:
        super().__init__(classification(xy, y, kernel, C), alpha, bias, w)
        self.xy = xy
        self.classes = tuple(classes)
        self.indefinite = indefinite

    def __repr__(self) -> str:
        width = "" if self.indefinite else f"margin width {self.margin_width:.4g}, "
        return (
            f"<Classifier: {len(self.xy)} points, {self.kernel!r}, C={self.C:g}: "
            f"{len(self.support)} support vectors, {width}{self.status}>"
        )

    @property
    def labels(self) -> NDArray[np.generic]:
        """The label of each training point."""
        return np.array(self.classes)[(self.y > 0).astype(np.intp)]

    @property
    def support(self) -> Indices:
        """The points with α > 0."""
        return np.flatnonzero(self.alpha)

    @property
    def bound(self) -> Indices:
        """The points with α = C."""
        return np.flatnonzero(self.alpha == self.C)

    @property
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
        stride = math.inf if self.kernel.is_linear else self.kernel.length_scale(self.xy) / 2
        if self.is_constant:
            return np.full_like(feet, np.nan)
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

    def __init__(self, problem: Dual, alpha: Array, w: Array | None) -> None:
        super().__init__(problem, alpha, None, w)
        self.epsilon = -problem.margin
        self.coefficients = (alpha * self.y).reshape(2, -1).sum(axis=0)  # α − α* for each point
        self.targets = problem.targets[: len(self.coefficients)]
        points = problem.space.xy[: len(self.coefficients)]
        self.x = points if points[:, 1].any() else points[:, 0]

    def __repr__(self) -> str:
        return (
            f"<Regressor: {len(self.x)} points, {self.kernel!r}, C={self.C:g}, "
            f"epsilon={self.epsilon:g}: {len(self.support)} support vectors, {self.status}>"
        )

    @property
    def support(self) -> Indices:
        """The points on or outside the tube that shape the curve."""
        return np.flatnonzero(self.coefficients)

    @property
    def bound(self) -> Indices:
        """The points with α = C or α* = C."""
        return np.flatnonzero(np.abs(self.coefficients) == self.C)

    def predict(self, x: ArrayLike) -> Array:
        return self.decision(x)


def classification(xy: Array, y: Array, kernel: Kernel, C: float) -> Dual:
    """The dual problem of separating the points `xy` with signs `y`."""
    return Dual(feature_space(kernel, xy), y, float(C), 1.0, np.zeros(len(y)))


def regression(xy: Array, targets: Array, kernel: Kernel, C: float, epsilon: float) -> Dual:
    """The dual problem of fitting `targets` at the points `xy` to within ±ε."""
    space = feature_space(kernel, np.vstack([xy, xy]))
    y = np.repeat([1.0, -1.0], len(xy))
    return Dual(space, y, float(C), -epsilon, np.tile(targets, 2))
