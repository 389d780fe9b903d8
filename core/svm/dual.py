"""The one quadratic program behind classification and ε-regression.

    maximise  Q(α) = Σpᵢαᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ)   with   Σαᵢyᵢ = 0,  0 ≤ αᵢ ≤ C

Each α prices one demand on g(x) = Σαᵢyᵢ K(xᵢ, x) + b, that yᵢ(g(xᵢ) − targetᵢ) ≥ margin, so
p = margin + y·target. A classifier has margin 1 and targets 0. A regression lists every point
twice, with y = +1 and y = −1, and has margin −ε.
"""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Array
from core.svm.precision import EPS
from core.svm.spaces import Space

GAP = 1e-6  # the relative duality gap up to which a solution counts as the optimum
SNAP = 1e-11  # an α this near its bound is on it, in both α's and g's own units
SLANT = np.sqrt([[2], [3], [5], [7]])  # seen along this direction, only duplicates coincide


@dataclass(frozen=True, eq=False)
class Dual:
    space: Space
    y: Array
    C: float
    margin: float
    targets: Array
    classes: tuple[Hashable, ...] = (-1, 1)
    """The labels that y = −1 and y = +1 stand for."""
    indefinite: bool = False
    """Whether the Gram matrix has a negative eigenvalue. Then there is no feature space, and an
    optimal α is only a KKT point."""

    @cached_property
    def p(self) -> Array:
        return self.margin + self.y * self.targets

    @cached_property
    def unit(self) -> float:
        """The size of the values that g must tell apart."""
        return abs(self.margin) + float(np.ptp(self.targets)) or 1.0

    @cached_property
    def box(self) -> tuple[Array, Array]:
        """The least and the greatest value of each β = y·α."""
        return np.minimum(self.y * self.C, 0), np.maximum(self.y * self.C, 0)

    @property
    def is_hard(self) -> bool:
        return math.isinf(self.C)

    @property
    def is_regression(self) -> bool:
        return self.margin <= 0

    @property
    def count(self) -> int:
        """The number of points."""
        return len(self.y) // 2 if self.is_regression else len(self.y)

    @property
    def is_trivial(self) -> bool:
        """Whether a constant g meets every demand to rounding error, so that α = 0 and P = 0."""
        if not self.is_regression:
            return False
        rounding = 4 * EPS * np.abs(self.targets).max()
        return bool(np.ptp(self.targets) <= rounding - 2 * self.margin)

    def balanced(self, beta: Array) -> Array:
        """`beta` moved within its box until it sums to 0, by the free ones first."""
        low, high = self.box
        excess = math.fsum(beta[beta != 0].tolist())
        is_free = (low < beta) & (beta < high)
        wall = low if excess > 0 else high
        priority = np.where(beta == wall, -1.0, is_free * np.abs(beta))
        while excess and priority[i := priority.argmax()] >= 0:
            if abs(excess) < abs(beta[i] - wall[i]):
                beta[i] -= excess
                break
            excess = excess - (beta[i] - wall[i])
            beta[i] = wall[i]
            priority[i] = -1
        return beta.clip(low, high)

    def snapped(self, beta: Array) -> Array:
        """The α of `beta`, exactly on its bound wherever only rounding error kept it off."""
        alpha = np.abs(beta)
        hair = SNAP * alpha.max() / (1 + alpha.max() * self.space.diagonal / self.unit)
        alpha = np.where(alpha <= hair, 0.0, np.where(self.C - alpha <= hair, self.C, alpha))
        return np.abs(self.balanced(self.y * alpha))

    def tidied(self, alpha: Array) -> Array:
        """Of the α that give the same w, the one in which duplicate points have equal shares."""
        if self.is_regression:  # α and α* of one point only cancel
            alpha = alpha - np.tile(np.minimum(*alpha.reshape(2, -1)), 2)
        demands = np.array([self.y, self.targets, *self.space.xy.T])
        order = (SLANT * demands).sum(axis=0).argsort()
        ordered = demands.take(order, axis=1)
        is_first = np.concatenate([[True], (ordered[:, 1:] != ordered[:, :-1]).any(axis=0)])
        if is_first.all():
            return alpha
        group = np.empty_like(order)
        group[order] = np.cumsum(is_first) - 1
        first = alpha[order[is_first]]
        # Averaging differences leaves equal values, such as C, exactly as they are.
        first += np.bincount(group, alpha - first[group]) / np.bincount(group)
        return np.asarray(first[group])


def best_bias(y: Array, alpha: Array, C: float, wanted: Array) -> float:
    """The bias b, given the b that would put each point on its margin: yᵢ − wᵀφ(xᵢ).

    Points with 0 < α < C fix b. Where there are none, b is the midpoint of the interval that the
    KKT conditions leave.

    Args:
        y: ±1 for each point.
        alpha, C: The multipliers and their upper bound.
        wanted: For each point, the b that would put it on its margin.

    Returns:
        The bias.
    """
    free = np.sort(wanted[(alpha > 0) & (alpha < C)])
    if len(free):
        return float(free[len(free) // 2])
    is_floor = (alpha == 0) == (y > 0)
    ends = [wanted[is_floor].max(initial=-np.inf), wanted[~is_floor].min(initial=np.inf)]
    return float(np.mean([end for end in ends if math.isfinite(end)]))
