"""The quadratic model of E at a point: how far its level point is, and whether to trust it.

A small g proves nothing, since E can have any scale. Newton's step s = −H⁻¹g does not depend on
that scale or on an offset. The signs of H name the point w + s only if the model holds there. It
does not on x³, on x⁴ or on a plateau, where H changes by half or more across s however small s
is, nor at a kink, which H does not show.
"""

import math
from functools import cache, cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.curvature import EPSILON, Curvature
from core.optimizers.counting import Counted
from core.optimizers.line import rounding

Weights = TypeVar("Weights", float, Array)

STEADY = 0.05
"""The most that H may change across Newton's step, as a share of itself."""


def weight_rounding(w: Weights) -> Weights:
    """Return, for each weight of `w`, a change that may be nothing but rounding."""
    return 16 * EPSILON * abs(w)


@cache
def _directions(size: int) -> Array:
    """Sixteen directions of about unit length. In the plane they go round a circle."""
    angles = 0.1 + np.arange(16) * np.pi / 8
    weights = np.arange(size)
    directions: Array = np.cos(np.outer(angles, 1 + weights // 2) - weights % 2 * np.pi / 2)
    return directions


class QuadraticModel:
    """The model of `f` at `w`. It is not `defined` unless g and H are."""

    def __init__(self, f: Counted, w: ArrayLike) -> None:
        self.f = f
        self.w: Array = np.asarray(w)
        self.g = f.gradient(self.w)
        hessian = f.hessian(self.w)
        self.defined = math.isfinite(hessian.sum() + sum(self.g.tolist()))
        self.hessian = hessian if self.defined else np.zeros_like(hessian)

    @cached_property
    def curvature(self) -> Curvature:
        objective = self.f.objective
        known = objective.constant_curvature if self.defined else None
        return known or Curvature(self.hessian, objective.derivative_error)

    @property
    def singular(self) -> bool:
        return self.curvature.rank < len(self.w)

    @cached_property
    def step(self) -> Array:
        """Newton's step."""
        return -self.curvature.solve(self.g, level=1.0)

    @cached_property
    def distance(self) -> float:
        """How far the worst weight is from the level point, beyond its own rounding."""
        if not self.curvature.rank:
            return math.inf if self.g.any() else 0.0
        # Along a level direction the step is only a guess, which earns no allowance.
        allowance = 0.0 if self.singular else weight_rounding(self.w)
        return float((abs(self.step) - allowance).max())

    @property
    def gain(self) -> float:
        """How much E would change on the way to the level point."""
        return float(self.g.dot(self.curvature.solve_convex(self.g))) / 2

    @cached_property
    def steady(self) -> bool:
        """Whether H is about the same on the far side of Newton's step."""
        if self.f.objective.constant_curvature:
            return self.defined
        beyond = self.w + self.step + np.copysign(weight_rounding(self.w), self.step)
        change = self.f.hessian(beyond) - self.hessian
        return self.defined and self.curvature.change(change) <= STEADY

    def holds(self, radius: float) -> bool:
        """Return whether H curves every way, and E agrees within `radius` of the level point."""
        if self.singular or not self.steady:
            return False
        if self.f.objective.constant_curvature:
            return True
        # Along each of these axes the model changes by the same amount.
        axes = self.curvature.axes / [math.sqrt(abs(value)) for value in self.curvature.values]
        visible = math.sqrt(1e3 * rounding(self.f.error(self.w)))
        length = max(radius / abs(axes).max(), visible)
        offsets = self.step + length * _directions(len(self.w)).dot(axes.T)
        return bool(self._misfits(offsets).max() <= 0.05 * len(self.w) * length * length)

    @cached_property
    def exact(self) -> bool:
        """Whether E is this quadratic far and wide, so that the rest of a run is known."""
        directions = _directions(len(self.w))
        far = 10 * max(1.0, math.hypot(*self.w)) * directions
        offsets = np.vstack([far, far / 30, directions - self.w])
        sizes = ((abs(self.g) + abs(offsets).dot(abs(self.hessian))) * abs(offsets)).sum(axis=1)
        share = max(1e-9, self.f.objective.derivative_error)
        allowed = share * sizes + rounding(self.f.error(self.w))
        return self.defined and bool((self._misfits(offsets) - allowed <= 0).all())

    def errors(self, ws: Array) -> Array:
        """Return the model's E at the points `ws`, of shape (..., W), less that at its own."""
        offsets = ws - self.w
        rises: Array = ((self.g + offsets.dot(self.hessian) / 2) * offsets).sum(axis=-1)
        return rises

    def _misfits(self, offsets: Array) -> Array:
        """How much E differs from the model at w + each offset. NaN if E is undefined."""
        points = self.w + offsets
        return np.abs(self.f.errors(points) - self.f.error(self.w) - self.errors(points))
