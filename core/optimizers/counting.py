"""The counting wrapper through which a method reaches E, g and H.

A value is charged when the method asks for it, once for each point. The driver also needs E and
g at every step, for the trace and the verdict: it peeks, which is not charged to the method.
"""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar, cast

import numpy as np

from core.arrays import Array, Indices
from core.objectives.base import Objective, SumOfSquares, SumOverPatterns

T = TypeVar("T")


class Evaluations(NamedTuple):
    """Counts of E, g and H. Residuals count as E, a Jacobian as g, a batch as its share of g."""

    error: float
    gradient: float
    hessian: float


class Meter(Generic[T]):
    """A function of w that counts its uses and remembers its last value.

    A method may change w or the value in place: the point is remembered by its bytes, and the
    method is given `copy` of the value.
    """

    __slots__ = ("at", "calls", "charged", "copy", "function", "paid_at", "value")
    value: T

    def __init__(self, function: Callable[[Array], T], copy: Callable[[T], T]) -> None:
        self.function = function
        self.copy = copy
        self.at = b""
        self.paid_at = b""
        self.calls: float = 0
        self.charged: float = 0

    def __call__(self, w: Array) -> T:
        """Return the value at `w`, and charge the method unless it has just paid for it."""
        at = w.tobytes()
        if at != self.at:  # This is `peek`, written out because it is every method's inner loop.
            self.value = self.function(w)
            self.at = at
            self.calls += 1
        if at != self.paid_at:
            self.paid_at = at
            self.charged += 1
        return self.copy(self.value)

    def peek(self, w: Array) -> T:
        """Return the value at `w`, at no charge to the method."""
        at = w.tobytes()
        if at != self.at:
            self.value = self.function(w)
            self.at = at
            self.calls += 1
        return self.value

    def keep(self, w: Array, value: T) -> None:
        """Remember the `value` at `w`, which has been paid for, so as not to compute it again."""
        self.at = self.paid_at = w.tobytes()
        self.value = value

    def charge(self, amount: float) -> None:
        """Count work of this kind that was done through another function."""
        self.calls += amount
        self.charged += amount


class Counted:
    """An objective, as a method sees it."""

    def __init__(self, objective: Objective) -> None:
        self.objective = objective
        self.error = Meter(objective.error, float)
        self.gradient = Meter(objective.gradient, np.ndarray.copy)
        self.hessian = Meter(objective.hessian, np.ndarray.copy)

    def peek_both(self, w: Array) -> tuple[float, Array]:
        """Return E and g at `w`, at no charge to the method."""
        error = self.error
        gradient = self.gradient
        at = w.tobytes()
        if at == error.at or at == gradient.at:
            return error.peek(w), gradient.peek(w)
        error.value, gradient.value = both = self.objective.error_and_gradient(w)
        error.at = gradient.at = at
        error.calls += 1
        gradient.calls += 1
        return both

    def peek_errors(self, ws: Array) -> Array:
        """Return E at the points `ws`, of shape (..., W), at no charge to the method."""
        self.error.calls += ws.size // self.objective.size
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
