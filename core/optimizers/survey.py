"""A quick look at the surface around a start, from which scale-dependent defaults are chosen."""

import math
from functools import cached_property
from itertools import islice

import numpy as np

from core.arrays import Array
from core.curvature import Curvature
from core.optimizers.conjugate import conjugate_gradient
from core.optimizers.counting import Counted
from core.optimizers.searches import Search

SCOUTING_STEPS = 4


class Survey:
    """Nothing is evaluated until it is asked for."""

    def __init__(self, f: Counted, start: Array) -> None:
        self.f, self.start = f, start

    @cached_property
    def route(self) -> list[Array]:
        """The start and a few points on the way down, leaving out any plunge to infinity."""
        scout = conjugate_gradient(self.f, self.start, Search(), "polak_ribiere", "uphill")
        reach = 1e6 * max(1.0, abs(self.start).max())
        points = (step.w for step in islice(scout, SCOUTING_STEPS))
        return [self.start, *(w for w in points if abs(w).max() < reach)]

    @cached_property
    def hessians(self) -> Array:
        hessians = np.array([self.f.hessian(w) for w in self.route])
        return np.nan_to_num(hessians, posinf=0, neginf=0)

    @cached_property
    def eigenvalues(self) -> Array:
        return np.linalg.eigvalsh(self.hessians)

    @cached_property
    def quadratic(self) -> bool:
        """Whether H is the same everywhere, as far as can be seen."""
        elsewhere = self.f.hessian(self.start + 0.37)
        return bool((self.hessians == elsewhere).all())

    @cached_property
    def stiffness(self) -> float:
        """λmax, the largest curvature met. Without any, the slope over a unit length."""
        largest = float(abs(self.eigenvalues).max()) or math.hypot(*self.f.gradient(self.start))
        return largest if 1e-300 < largest < math.inf else 1.0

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
        """About the largest curvature of a batch: its share of λmax, plus the stiffest pattern's."""
        everyone, w, nudge = np.arange(self.f.patterns), self.route[-1], 1e-6 * self.distance
        here, stiffest = self.f.pattern_gradients(w, everyone), 0.0
        for axis in np.linalg.eigh(self.hessians[-1]).eigenvectors.T[-3:]:
            change = self.f.pattern_gradients(w + nudge * axis, everyone) - here
            stiffest = max(stiffest, float(np.linalg.norm(change, axis=1).max()) / nudge)
        return self.stiffness * min(1.0, size / self.f.patterns) + stiffest
