"""What a method reports about each step that it takes."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.arrays import Array, Indices
from core.formatting import number

Sample = tuple[float, float]
"""A point (t, E) on the line E(w + t·d)."""

Bracket = tuple[Sample, Sample, Sample]
"""Three samples in order of t, the middle one lowest, so that a minimum lies between the ends."""


class Parabola(NamedTuple):
    """E ≈ lowest + bend · (t − vertex)²."""

    vertex: float
    lowest: float
    bend: float

    def at(self, t: Array) -> Array:
        """Return the parabola's height at each `t`."""
        return self.lowest + self.bend * (t - self.vertex) ** 2


class Probe(NamedTuple):
    """One look at E(w + t·d), and what led to it. `error` is infinite where E is undefined."""

    t: float
    error: float
    kind: str
    """Why here: trial, grow, shrink, parabola, golden, zoom, secant or miss."""
    bracket: Bracket | None = None
    parabola: Parabola | None = None


Fit = tuple[float, float, float]
Look = tuple[float, float, str, Bracket | None, Fit | None]
"""A `Parabola` and a `Probe` as the plain tuples that a search makes, which are much quicker."""


@dataclass(slots=True)
class Step:
    """A move to `w`, with its workings. What a method does not use keeps its default.

    Unless the step was rejected, Δw = rate · direction, plus `momentum` where there is one.
    """

    w: Array
    """Where the step ends."""
    gradient: Array
    """The g that it used: the batch's for SGD, and the one at `lookahead` for Nesterov."""
    direction: Array
    rate: float
    """The learning rate η, or the line search's t."""
    momentum: Array | None = None
    """μ Δw(τ−1)."""
    probes: Sequence[Any] = ()
    """Each `Probe` of the line search."""
    beta: float | None = None
    carried: Array | None = None
    """β d(τ−1), so that direction = −gradient + carried."""
    inverse_hessian: Array | None = None
    """BFGS's G after learning from this step. It is kept for a few weights only."""
    damping: float | None = None
    """The λ that Levenberg–Marquardt and scaled CG add to the curvature."""
    lookahead: Array | None = None
    batch: Indices | None = None
    restarted: bool = False
    """The method dropped what it remembered and went along −g."""
    rejected: bool = False
    """The move would have raised E, so `w` is where the step began."""
    bare: bool = False
    """The method gave only `w`. Then `gradient` is g where the step began, and `direction` Δw."""

    def __repr__(self) -> str:
        if self.rejected:
            return f"<Step rejected at {describe_weights(self.w)}>"
        rate = "" if self.bare else f", rate {number(self.rate)}"
        return f"<Step to {describe_weights(self.w)}{rate}>"


VECTORS = "w", "gradient", "direction", "momentum", "carried", "lookahead"
"""The fields of a `Step` that have an entry for each weight."""


def describe_weights(w: Array) -> str:
    """Return the first few weights of `w` as text, such as "(1.5, −2)"."""
    return f"({', '.join(number(weight, 4) for weight in w[:4])}{', …' * (len(w) > 4)})"


Steps = Generator[Step, None, str]
"""A method at work. If it can go no further it returns why, as a clause."""

NO_WAY_DOWN = "the slope is not zero, but the method finds no step that lowers E"
