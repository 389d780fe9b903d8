"""When a run has arrived, and what to say about how it ended."""

import math
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.curvature import Shape
from core.optimizers.counting import Counted
from core.optimizers.line import rounding
from core.optimizers.stationary import Neighbourhood, grain

TOLERANCE = 1e-6
UNDERFLOW = 1e-150
"""A gradient below this has a square that float64 cannot hold."""


class Outcome(StrEnum):
    CONVERGED = "converged"
    SADDLE = "saddle"
    MAXIMUM = "maximum"
    FLAT = "flat"
    STALLED = "stalled"
    DIVERGED = "diverged"
    REACHED_TARGET = "reached_target"
    OUT_OF_STEPS = "out_of_steps"
    OUT_OF_TIME = "out_of_time"


class Verdict(NamedTuple):
    outcome: Outcome
    cause: str

    @property
    def sentence(self) -> str:
        return f"{self.outcome.replace('_', ' ').capitalize()}: {self.cause}."


BY_SHAPE = {
    Shape.BOWL: Verdict(Outcome.CONVERGED, "g vanishes, at a local minimum"),
    Shape.SADDLE: Verdict(Outcome.SADDLE, "g vanishes, but E curves both up and down"),
    Shape.DOME: Verdict(Outcome.MAXIMUM, "g vanishes, but E curves down every way"),
    Shape.TROUGH: Verdict(Outcome.FLAT, "g vanishes in a trough, with no curvature along it"),
    Shape.RIDGE: Verdict(Outcome.FLAT, "g vanishes on a ridge, with no curvature along it"),
    Shape.FLAT: Verdict(Outcome.FLAT, "g and H both vanish, so E is level here"),
    None: Verdict(Outcome.FLAT, "the curvature fades with g, so it may be no minimum"),
}


class ConvergenceCheck:
    """Watches ‖g‖, which is cheap, and looks at H only when ‖g‖ has become small."""

    def __init__(self, f: Counted, start: Array, tolerance: float) -> None:
        self.f, self.tolerance = f, tolerance
        self.start_size = math.hypot(*start)
        self.steepest = 0.0
        self.share = tolerance
        # A start that is already level has a g too small to fall much further. It is told by
        # comparison with the change in g that a move within the tolerance makes.
        nudge = grain(start) + tolerance * np.minimum(abs(start), 1)
        self.floor = max(0.0, math.hypot(*f.gradient.peek(start + nudge) - f.gradient.peek(start)))
        self.first_look = True

    def watch(self, w: Array, g: Array, slope: float) -> Verdict | None:
        """The verdict, if the run has arrived at w, where ‖g‖ is `slope`."""
        if slope > self.steepest:
            self.steepest = slope
        level_start, self.first_look = self.first_look and slope <= self.floor, False
        if slope > self.share * self.steepest and not level_start:
            return None
        here = Neighbourhood(self.f, w, g)
        allowed, distance = self.tolerance * self._length(w), here.distance
        if here.defined and distance <= allowed:
            shape = here.shape()
            # An unsteady H may yet settle, nearer to a sharp minimum.
            if shape or distance <= 1e-3 * allowed:
                return BY_SHAPE[shape]
        # Look again when g has fallen by about as much as the distance has to.
        needed = allowed / distance if distance > allowed else 0.1
        self.share = max(0.01, 0.9 * needed) * slope / (self.steepest or 1)
        return None

    def last_look(self, here: Neighbourhood, error: float, stuck: bool) -> Verdict | None:
        """The verdict on a run that ends here, if this is a level point after all.

        A method is `stuck` if it has looked for a lower E and found none.
        """
        allowed = max(self.tolerance, TOLERANCE) * (1.0 if stuck else self._length(here.w))
        if stuck and here.gain <= 100 * rounding(error):
            allowed = max(allowed, 1e-3)  # E is too coarse to lead a method any nearer.
        slope = math.hypot(*here.g)
        if here.defined and here.distance <= allowed:
            shape = here.shape()
            # At a kink or a pole Newton's step is tiny too, but g has not faded.
            faded = slope <= max(1e-3 * self.steepest, self.floor)
            if faded or (stuck and shape in (Shape.BOWL, Shape.SADDLE, Shape.DOME)):
                return BY_SHAPE[shape]
        if here.is_plateau(error):
            return Verdict(Outcome.FLAT, "a plateau, where a step makes no difference to E")
        if here.defined and slope < UNDERFLOW:
            return Verdict(Outcome.FLAT, "g is too small for float64 to follow")
        return None

    def _length(self, w: Array) -> float:
        """What the tolerance is a share of: the size of the weights, but never more than 1."""
        return min(1.0, max(self.start_size, math.hypot(*w)))
