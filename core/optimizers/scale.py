"""A quick look at the surface around a start, from which scale-dependent defaults are chosen."""

import math
from functools import cached_property
from itertools import islice
from threading import Lock

import numpy as np

from core.arrays import Array
from core.optimizers.conjugate import conjugate_gradient
from core.optimizers.counting import Counted
from core.optimizers.line import rounding
from core.optimizers.quadratic_model import QuadraticModel
from core.optimizers.searches import Search

SCOUTING_STEPS = 4


def is_quadratic(f: Counted, w: Array) -> bool:
    """Return whether the H of `f` is the same at `w` and at a point across the origin."""
    if f.objective.constant_curvature:
        return True
    elsewhere = np.sqrt(np.arange(len(w)) + 0.2) - 0.7 * w
    here = f.hessian(w)
    change = abs(f.hessian(elsewhere) - here).max()
    return bool(change <= f.objective.derivative_error * abs(here).max())


class ScaleEstimate:
    """Nothing is evaluated until it is asked for."""

    def __init__(self, f: Counted, start: Array) -> None:
        self.f = f
        self.start = start
        self.lock = Lock()
        """Threads that share the estimate take turns."""

    @cached_property
    def route(self) -> list[QuadraticModel]:
        """The start, and a few points on the way down."""
        first = QuadraticModel(self.f, self.start)
        if self.quadratic:
            return [first]
        scout = conjugate_gradient(self.f, self.start, Search(), "polak_ribiere", "uphill")
        points = [step.w for step in islice(scout, SCOUTING_STEPS)]
        # With many weights H is costly, and only the last point is worth one.
        kept = points if len(self.start) <= 20 else points[-1:]
        stops = (QuadraticModel(self.f, w) for w in kept)
        return [first, *filter(self._is_typical, stops)]

    @cached_property
    def eigenvalues(self) -> Array:
        """A row for each stop on the route."""
        return np.linalg.eigvalsh([stop.hessian for stop in self.route]).astype(float)

    @cached_property
    def quadratic(self) -> bool:
        return is_quadratic(self.f, self.start)

    @cached_property
    def stiffness(self) -> float:
        """λmax, the largest curvature met. Without any, the slope over a unit length."""
        largest = float(abs(self.eigenvalues).max()) or math.hypot(*self.route[0].g)
        if not self.quadratic:  # On a plateau, a curvature too small to show in E says nothing.
            largest = max(largest, rounding(self.f.error(self.start)))
        return _usable(largest)

    @property
    def roundness(self) -> float:
        """λmin / λmax, or zero where E does not curve up every way."""
        return max(0.0, float(self.eigenvalues.min())) / self.stiffness

    @cached_property
    def displacement(self) -> Array:
        """From the start to the bottom of a bowl, or else to the end of the route."""
        if self.quadratic:
            return -self.route[0].curvature.solve(self.route[0].g)
        # Where E only fades away, as with separable classes, the route ends far beyond interest.
        reach = 3 * max(1.0, abs(self.start).max())
        return np.clip(self.route[-1].w - self.start, -reach, reach)

    @property
    def distance(self) -> float:
        """About how far a weight has to go."""
        return _usable(float(abs(self.displacement).max()))

    @property
    def width(self) -> float:
        """How far the stiffest direction can be pushed before E is as high as at the start."""
        return _usable(math.sqrt(abs(self.displacement.dot(self.route[0].g)) / self.stiffness))

    def batch_stiffness(self, size: int) -> float:
        """Return about the most that a batch of `size` patterns curves."""
        all_patterns = np.arange(self.f.patterns)
        nudge = 1e-6 * self.distance
        stiffest = 0.0
        stop = self.route[abs(self.eigenvalues).max(axis=1).argmax()]
        here = self.f.pattern_gradients(stop.w, all_patterns)
        for axis in np.linalg.eigh(stop.hessian).eigenvectors.T[-3:]:
            change = self.f.pattern_gradients(stop.w + nudge * axis, all_patterns) - here
            stiffest = max(stiffest, float(np.linalg.norm(change, axis=1).max()) / nudge)
        return self.stiffness * min(1.0, size / self.f.patterns) + stiffest

    def _is_typical(self, stop: QuadraticModel) -> bool:
        """False after a plunge to infinity, and at a kink or a pole, where H is out of scale."""
        length = math.dist(stop.w, self.start)
        fall = self.f.error(self.start) - self.f.error(stop.w)
        if not 0 < length < 1e6 * max(1.0, math.hypot(*self.start)):
            return False
        return bool(abs(stop.hessian).max() * length * length <= 1e4 * fall)


def _usable(scale: float) -> float:
    """The scale, or 1 if the surface has shown none."""
    return scale if 1e-300 < scale < 1e300 else 1.0
