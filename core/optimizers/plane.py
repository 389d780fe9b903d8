"""Two weights as one complex number, x + iy.

Sums and multiples of complex numbers are those of vectors in the plane, and Python works them out
ten times as quickly as NumPy does for so short an array. A method that needs only these and the
functions below runs on either, unchanged. Whoever reads its steps gets arrays.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import pos
from typing import Any

import numpy as np

from core.arrays import Array
from core.objectives.base import Objective
from core.optimizers.counting import Counted, Meter, Visit
from core.optimizers.step import VECTORS, Parabola, Probe, Step


def dot(a: Array | complex, b: Any) -> float:
    """Return the dot product of the vectors `a` and `b`."""
    return float(a.real * b.real + a.imag * b.imag if isinstance(a, complex) else a.dot(b))


def length(a: Array | complex) -> float:
    """Return the length of the vector `a`."""
    return math.hypot(*_floats(a))


def squared(a: Array | complex) -> Any:
    """Return the vector `a` with each entry squared."""
    return complex(a.real * a.real, a.imag * a.imag) if isinstance(a, complex) else a * a


def over_root(a: Array | complex, b: Any, epsilon: float) -> Any:
    """Return `a` / (√`b` + `epsilon`), entry by entry."""
    if isinstance(a, complex):
        return complex(a.real / (b.real**0.5 + epsilon), a.imag / (b.imag**0.5 + epsilon))
    return a / (np.sqrt(b) + epsilon)


def error_along(objective: Objective, w: Array, d: Array) -> Callable[[float], float]:
    """Return E(`w` + t·`d`) on this `objective`, as a function of t."""
    if objective.size != 2:
        return lambda t: float(objective.error(w + t * d))
    error_at = objective.error_at
    x, y = _floats(w)
    dx, dy = _floats(d)
    return lambda t: error_at(x + t * dx, y + t * dy)


def _floats(a: Array | complex) -> Sequence[float]:
    return (a.real, a.imag) if isinstance(a, complex) else a.tolist()


class CountedInPlane(Counted):
    """An objective of two weights, as a method sees it when each vector is a complex number."""

    def __init__(self, objective: Objective) -> None:
        super().__init__(objective)
        self.both_at = objective.error_and_gradient_at
        self.error = Meter(lambda w: objective.error_at(w.real, w.imag), key=pos)
        self.gradient = Meter(self._gradient, key=pos)

    def _gradient(self, w: complex) -> Any:
        _, by_x, by_y = self.both_at(w.real, w.imag)
        self.error.calls += 1
        return complex(by_x, by_y)

    def vector(self, point: Sequence[float]) -> Any:
        return complex(*point)

    def visit(self, step: Step) -> Visit:
        w: Any = step.w
        point = x, y = w.real, w.imag
        error, by_x, by_y = self.both_at(x, y)
        self.error.calls += 1
        self.gradient.remember(w, complex(by_x, by_y))
        return point, error, math.hypot(by_x, by_y)


@dataclass(frozen=True)
class StepList(Sequence[Step]):
    """The steps of a run, with arrays for vectors and a `Probe` for each probe."""

    taken: list[Step]
    """As the method gave them, which is quicker to go through."""

    def __len__(self) -> int:
        return len(self.taken)

    def __getitem__(self, index: Any) -> Any:
        found = self.taken[index]
        return [*map(_for_reading, found)] if isinstance(index, slice) else _for_reading(found)

    def __repr__(self) -> str:
        return repr(self[:])


def _for_reading(step: Step) -> Step:
    vectors: dict[str, Any] = {
        name: np.array((z.real, z.imag))
        for name in VECTORS
        if isinstance(z := getattr(step, name), complex)
    }
    probes = [Probe._make((*look, fit and Parabola(*fit))) for *look, fit in step.probes]
    return replace(step, probes=probes or (), **vectors)
