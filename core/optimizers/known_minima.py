"""Minima that are known before a run, which spare the stopping rule nearly all its work.

Close to a minimum where E is a smooth bowl, Newton's step is just the way to that minimum. So each
is examined once, however many runs arrive there, and a run ends at the same step either way.
"""

import math
from collections.abc import Sequence
from functools import cache, partial

from core.arrays import Array
from core.curvature import Shape
from core.objectives.base import Objective
from core.optimizers.counting import Counted
from core.optimizers.quadratic_model import QuadraticModel

REACH = 1e-3
"""How near to a minimum E must be shown to be its bowl."""


class KnownMinima:
    """The rows of `minima`, on an `objective`. Any that is not a smooth bowl is ignored."""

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
