"""The counting wrapper through which a method reaches E, g and H.

A value is charged when the method asks for it, once for each point. The driver also needs E and
g at every step, for the trace and the verdict: it visits the point, which is not charged.
"""

import math
from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar, cast

import numpy as np

from core.arrays import Array, Indices
from core.objectives.base import Objective, SumOfSquares, SumOverPatterns
from core.optimizers.step import Step

T = TypeVar("T", float, Array)
Visit = tuple[Sequence[float], float, float]
"""The weights as floats, E there, and ‖g‖."""


class Evaluations(NamedTuple):
    """Counts of E, g and H. Residuals count as E, a Jacobian as g, a batch as its share of g."""

    error: float
    gradient: float
    hessian: float


class Meter(Generic[T]):
    """A function of w that counts its uses and remembers its last value.

    A method may change w or the value in place: the point is remembered by its `key`, and the
    method is given a copy of the value.
    """

    value: T

    def __init__(
        self, function: Callable[[Any], T], key: Callable[[Any], object] = np.ndarray.tobytes
    ) -> None:
        self.function: Callable[[Any], T] = function
        self.key = key
        self.at: object = None
        self.paid_at: object = None
        self.calls: float = 0
        self.charged: float = 0

    def __call__(self, w: Array) -> T:
        """Return the value at `w`, and charge the method unless it has just paid for it."""
        at = self.key(w)
        if at != self.paid_at:
            self.paid_at = at
            self.charged += 1
        return +(self.value if at == self.at else self.peek(w))

    def peek(self, w: Array) -> T:
        """Return the value at `w`, at no charge to the method."""
        at = self.key(w)
        if at != self.at:
            self.remember(at, self.function(w))
        return self.value

    def remember(self, at: object, value: Any) -> None:
        """Count a `value` that has been worked out at the point whose key is `at`."""
        self.at = at
        self.value = value
        self.calls += 1

    def keep(self, w: Array, value: T) -> None:
        """Remember the `value` at `w`, which has been paid for, so as not to compute it again."""
        self.at = self.paid_at = self.key(w)
        self.value = value

    def charge(self, amount: float) -> None:
        """Count work of this kind that was done through another function."""
        self.calls += amount
        self.charged += amount


class Counted:
    """An objective, as a method sees it."""

    def __init__(self, objective: Objective) -> None:
        self.objective = objective
        self.error: Meter[float] = Meter(objective.error)
        self.gradient: Meter[Array] = Meter(objective.gradient)
        self.hessian: Meter[Array] = Meter(objective.hessian)

    def vector(self, point: Sequence[float]) -> Array:
        """Return the weights in `point` as the method takes them."""
        return np.array(point)

    def visit(self, step: Step) -> Visit:
        """Return what the driver needs to know where a `step` ends, at no charge to the method."""
        w = step.w = step.w.copy()  # The method may go on to change its own w in place.
        at = w.tobytes()
        if at == self.error.at or at == self.gradient.at:
            error = self.error.peek(w)
            g = self.gradient.peek(w)
        else:
            error, g = self.objective.error_and_gradient(w)
            self.error.remember(at, error)
            self.gradient.remember(at, g)
        return w.tolist(), error, math.hypot(*g.tolist())

    def errors(self, ws: Array) -> Array:
        """Return E at the points `ws`, of shape (..., W)."""
        self.error.charge(ws.size // self.objective.size)
        return self.objective.errors(ws)

    def residuals(self, w: Array) -> Array:
        """Return the residuals at `w`."""
        self.error.charge(1)
        return cast(SumOfSquares, self.objective).residuals(w)

    def jacobian(self, w: Array) -> Array:
        """Return a row of derivatives at `w` for each residual."""
        self.gradient.charge(1)
        return cast(SumOfSquares, self.objective).jacobian(w)

    @property
    def patterns(self) -> int:
        return cast(SumOverPatterns, self.objective).patterns

    def pattern_gradients(self, w: Array, batch: Indices) -> Array:
        """Return a row ∇Eₙ at `w` for each pattern n in `batch`."""
        self.gradient.charge(len(batch) / self.patterns)
        return cast(SumOverPatterns, self.objective).pattern_gradients(w, batch)

    def cost(self) -> float:
        """Return the method's evaluations of E, g and H together."""
        return self.error.charged + self.gradient.charged + self.hessian.charged

    def charged(self) -> Evaluations:
        """Return the evaluations that the method asked for."""
        return Evaluations(self.error.charged, self.gradient.charged, self.hessian.charged)

    def made(self) -> Evaluations:
        """Return all the evaluations, whoever asked for them."""
        return Evaluations(self.error.calls, self.gradient.calls, self.hessian.calls)


def with_noise(f: Counted, deviation: float, seed: int) -> Counted:
    """Return a view of `f` that adds Gaussian noise of this `deviation`, from `seed`, to each g."""
    noise = partial(np.random.default_rng(seed).normal, 0, deviation, f.objective.size)
    noisy: Any = copy(f)
    noisy.gradient = lambda w: f.gradient(w) + noise()
    # The rows share one draw, so that their sum has the given deviation.
    noisy.pattern_gradients = lambda w, batch: f.pattern_gradients(w, batch) + noise() / len(batch)
    return cast(Counted, noisy)
