"""The stopping rule. A run has arrived at the first step where all of these hold.

1. ‖g‖ is at most `tolerance` times its largest value so far.
2. Newton's step moves no weight by more than `tolerance` (less, if the weights are small).
3. H is steady across that step, or else the step is a thousand times shorter still.

At a kink, on an edge or in a valley Newton's step may never shrink. Such a minimum is looked for
when the method's own steps have become tiny.
"""

import math
from collections.abc import Sequence
from functools import cache, partial
from operator import sub

from core.arrays import Array
from core.curvature import Shape
from core.objectives.base import Objective
from core.optimizers.counting import Counted
from core.optimizers.line import rounding
from core.optimizers.places import EDGE_MINIMUM, MINIMUM, SHARP_MINIMUM, VALLEY, name_place
from core.optimizers.plane import length
from core.optimizers.quadratic_model import QuadraticModel, weight_rounding
from core.optimizers.verdict import TOLERANCE, Verdict

GENTLEST = 1e-162
"""Below this slope, its square is zero."""
REACH = 1e-3
"""How near to a known minimum E must be shown to be its bowl."""


class KnownMinima:
    """The rows of `minima`, on an `objective`. They spare the stopping rule nearly all its work.

    Close to a minimum where E is a smooth bowl, Newton's step is just the way to that minimum. So
    each is examined once, however many runs arrive there, and a run ends at the same step anyway.
    """

    def __init__(self, objective: Objective, minima: Array) -> None:
        self.objective = objective
        self.minima = [tuple(minimum) for minimum in minima.tolist()]
        self._bottom = cache(partial(_bottom_of_bowl, objective))

    def near(self, w: Sequence[float]) -> list[float] | None:
        """Return the minimum to which Newton's step leads from `w`, if `w` is close to one."""
        for minimum in self.minima:
            if math.dist(w, minimum) < REACH:
                return self._bottom(minimum)
        return None


def _bottom_of_bowl(objective: Objective, minimum: Sequence[float]) -> list[float] | None:
    """The minimum to full precision, if E is a bowl around it that rounding does not blur."""
    model = QuadraticModel(Counted(objective), minimum)
    if model.curvature.shape is not Shape.BOWL or objective.derivative_error:
        return None
    condition = model.curvature.values[-1] / model.curvature.values[0]
    exact = condition * max(1.0, *map(abs, minimum)) < 1e5 and model.distance < 1e-6
    smooth = exact and model.holds(REACH) and model.holds(REACH / 100)
    return list(map(float, model.w + model.step)) if smooth else None


class ConvergenceCheck:
    """Applies the stopping rule to each point of a run from `start`, in order."""

    def __init__(
        self, f: Counted, start: Sequence[float], tolerance: float, known: KnownMinima | None
    ) -> None:
        self.f = f
        self.known = known
        self.tolerance = tolerance
        self.start_size = math.hypot(*start)
        self.steepest = 0.0
        self.gentle = GENTLEST
        """A slope between this and `steepest` changes nothing, and needs no call of `at_step`."""
        self.tiny = 1e-2 * tolerance * self._length(start)
        """The length of a step that calls for `at_rest`."""
        self.level_slope = 0.0

    def first_slope(self, view: Counted, start: Sequence[float]) -> float:
        """Return ‖g‖ at the `start`, from the method's `view` of the objective."""
        # A start that is already level has a g too small to fall much further. It is told by
        # comparison with the change in g that a move within the tolerance makes.
        nudged = [x + (weight_rounding(x) + self.tolerance * min(abs(x), 1)) for x in start]
        beside = view.gradient.peek(view.vector(nudged))
        g = view.gradient.peek(view.vector(start))
        self.level_slope = max(0.0, length(beside - g))
        return length(g)

    def at_step(self, w: Sequence[float], slope: float) -> Verdict | None:
        """Return the verdict if the run has arrived at `w`, where ‖g‖ is `slope`, or else None."""
        level_start = not self.steepest and slope <= self.level_slope
        if slope > self.steepest:
            self.steepest = slope
            self.gentle = max(self.tolerance * slope, GENTLEST)
        if slope > self.tolerance * self.steepest and not level_start:
            return None
        size = self._length(w)
        allowed = self.tolerance * size
        if bottom := self.known and self.known.near(w):
            excess = max(map(abs, map(sub, w, bottom))) - allowed
            if abs(excess) > allowed / 1000 + 1e-9:  # or else it is too close to call
                return MINIMUM if excess < 0 else None
        model = QuadraticModel(self.f, w)
        if not (model.defined and model.distance <= allowed):
            return None
        settled = model.distance <= 1e-3 * min(allowed, TOLERANCE * size) or model.steady
        return name_place(model, self._radius(w), level=True) if settled else None

    def at_rest(self, w: Sequence[float], move: float) -> Verdict | None:
        """Return the verdict if a `move` this long has ended on a minimum that `at_step` misses."""
        if move > self.tiny:
            return None
        self.tiny = move / 1000
        verdict = self.at_end(QuadraticModel(self.f, w), stuck=False)
        return verdict if verdict in (SHARP_MINIMUM, EDGE_MINIMUM, VALLEY) else None

    def at_end(self, model: QuadraticModel, stuck: bool) -> Verdict | None:
        """Name the point at which a run ends without having met the rule.

        Args:
            model: The quadratic model at the last point.
            stuck: Whether the method has looked for a lower E and found none.

        Returns:
            The verdict, or None if the point is on an ordinary slope.
        """
        allowed = max(self.tolerance, TOLERANCE) * (1.0 if stuck else self._length(model.w))
        if stuck and model.gain <= 100 * rounding(self.f.error(model.w)):
            allowed = max(allowed, 1e-3)  # E is too coarse to lead a method any nearer.
        # At a kink or a pole Newton's step is tiny too, but g has not faded.
        faded = math.hypot(*model.g) <= max(1e-3 * self.steepest, self.level_slope)
        level = (faded or stuck) and model.distance <= allowed and model.steady
        return name_place(model, self._radius(model.w), level)

    def _length(self, w: Sequence[float] | Array) -> float:
        """What the tolerance is a share of: the size of the weights, but never more than 1."""
        return min(1.0, max(self.start_size, math.hypot(*w)))

    def _radius(self, w: Sequence[float] | Array) -> float:
        """The finest detail that matters to a verdict: well within the tolerance."""
        return 1e-8 * max(self._length(w), 1e-3, 1e-4 * math.hypot(*w))
