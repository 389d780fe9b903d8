"""A quick look at the surface around a start, from which scale-dependent defaults are chosen."""

import math
from functools import cached_property
from itertools import islice

import numpy as np

from core.arrays import Array
from core.curvature import Curvature
from core.optimizers.conjugate import conjugate_gradient
from core.optimizers.counting import Counted
from core.optimizers.line import rounding
from core.optimizers.searches import Search

SCOUTING_STEPS = 4


def is_quadratic(f: Counted, w: Array) -> bool:
    """Whether H is the same at w and at an unrelated point, across the origin from it."""
    elsewhere = np.sqrt(np.arange(len(w)) + 0.2) - 0.7 * w
    return np.array_equal(f.hessian.peek(elsewhere), f.hessian.peek(w))


class Survey:
    """Nothing is evaluated until it is asked for."""

    def __init__(self, f: Counted, start: Array) -> None:
        self.f, self.start = f, start

    @cached_property
    def route(self) -> list[Array]:
        """The start, and a few points on the way down."""
        if self.quadratic:
            return [self.start]
        scout = conjugate_gradient(self.f, self.start, Search(), "polak_ribiere", "uphill")
        points = [step.w for step in islice(scout, SCOUTING_STEPS)]
        return [self.start, *filter(self._is_typical, points)]

    @cached_property
    def hessians(self) -> Array:
        hessians = np.array([self.f.hessian.peek(w) for w in self.route])
        return np.nan_to_num(hessians, posinf=0, neginf=0)

    @cached_property
    def eigenvalues(self) -> Array:
        return np.asarray(np.linalg.eigvalsh(self.hessians), dtype=float)

    @cached_property
    def quadratic(self) -> bool:
        return is_quadratic(self.f, self.start)

    @cached_property
    def stiffness(self) -> float:
        """λmax, the largest curvature met. Without any, the slope over a unit length."""
        largest = float(abs(self.eigenvalues).max()) or math.hypot(*self.f.gradient(self.start))
        if not self.quadratic:  # On a plateau, a curvature too small to show in E says nothing.
            largest = max(largest, rounding(self.f.error(self.start)))
        return largest if 1e-300 < largest < math.inf else 1.0

    @property
    def roundness(self) -> float:
        """λmin / λmax, or zero where E does not curve up every way."""
        return max(0.0, float(self.eigenvalues.min())) / self.stiffness

    @cached_property
    def distance(self) -> float:
        """About how far a weight has to go."""
        if self.quadratic:
            way = Curvature(self.hessians[0]).solve(self.f.gradient(self.start))
        else:
            way = np.array(self.route) - self.start
        distance = float(abs(way).max())
        return distance if 0 < distance < math.inf else 1.0

    def batch_stiffness(self, size: int) -> float:
        """About the most that a batch curves: its share of λmax, plus the stiffest pattern's."""
        everyone, nudge, stiffest = np.arange(self.f.patterns), 1e-6 * self.distance, 0.0
        worst = abs(self.eigenvalues).max(axis=1).argmax()
        w, axes = self.route[worst], np.linalg.eigh(self.hessians[worst]).eigenvectors.T
        here = self.f.pattern_gradients(w, everyone)
        for axis in axes[-3:]:
            change = self.f.pattern_gradients(w + nudge * axis, everyone) - here
            stiffest = max(stiffest, float(np.linalg.norm(change, axis=1).max()) / nudge)
        return self.stiffness * min(1.0, size / self.f.patterns) + stiffest

    def _is_typical(self, w: Array) -> bool:
        """False after a plunge to infinity, and at a kink or a pole, where H is out of all scale."""
        length, fall = math.dist(w, self.start), self.f.error(self.start) - self.f.error(w)
        if not 0 < length < 1e6 * max(1.0, math.hypot(*self.start)):
            return False
        return bool(abs(self.f.hessian.peek(w)).max() * length * length <= 1e4 * fall)
