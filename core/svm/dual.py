"""The one quadratic program behind classification and ε-regression.

    maximise  Q(α) = Σpᵢαᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ)   with   Σαᵢyᵢ = 0,  0 ≤ αᵢ ≤ C

Each α prices one demand on g(x) = Σαᵢyᵢ K(xᵢ, x) + b, that yᵢ(g(xᵢ) − targetᵢ) ≥ margin, so
p = margin + y·target. A classifier has margin 1 and targets 0. A regression lists every point
twice, with y = +1 and y = −1, and has margin −ε.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Array, Indices
from core.svm.spaces import Space, feature_space

GAP = 1e-6  # the relative duality gap up to which a solution counts as the optimum


@dataclass(frozen=True, eq=False)
class Dual:
    space: Space
    y: Array
    C: Array  # the upper bound of each α
    margin: float
    targets: Array

    @property
    def p(self) -> Array:
        return self.margin + self.y * self.targets

    @property
    def is_hard(self) -> bool:
        return math.isinf(self.C[0])

    def tightened(self, share: float) -> "Dual":
        """The same problem, with a little more demanded of every point."""
        return replace(self, margin=self.margin + share * abs(self.margin))

    def merged(self) -> tuple["Dual", Indices]:
        """The same problem with one α for each distinct demand, and where each old α went."""
        xy = self.space.xy
        demands = np.vstack([self.y, self.targets, xy.T])
        order = np.lexsort(demands)
        is_first = np.append(True, np.diff(demands[:, order]).any(axis=0))
        if is_first.all():
            return self, np.arange(len(xy))
        group, kept = np.empty_like(order), order[is_first]
        group[order] = np.cumsum(is_first) - 1
        space, C = feature_space(self.space.kernel, xy[kept]), self.C[kept] * np.bincount(group)
        return Dual(space, self.y[kept], C, self.margin, self.targets[kept]), group


def best_bias(y: Array, alpha: Array, C: float | Array, wanted: Array) -> float:
    """The bias b, given the b that would put each point on its margin: yᵢ − wᵀφ(xᵢ).

    Points with 0 < α < C fix b. Where there are none, b is the midpoint of the interval that the
    KKT conditions leave.
    """
    free = np.sort(wanted[(alpha > 0) & (alpha < C)])
    if len(free):
        return float(free[len(free) // 2])
    is_floor = (alpha == 0) == (y > 0)
    ends = [wanted[is_floor].max(initial=-np.inf), wanted[~is_floor].min(initial=np.inf)]
    return float(np.mean([end for end in ends if math.isfinite(end)]))


def duality_gap(primal: float, dual: float) -> float:
    """|P − Q| / P, or 1 where no P is known."""
    if primal == dual:
        return 0.0
    return abs(1 - dual / primal) if primal else 1.0
