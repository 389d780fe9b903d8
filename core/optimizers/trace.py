"""The one loop that runs every method: it records each step, and decides when to stop."""

import math
from collections.abc import Sequence

from core.formatting import number
from core.optimizers.causes import BOTTOMLESS, History, out_of_range, runaway, unfinished
from core.optimizers.convergence import GENTLEST, ConvergenceCheck
from core.optimizers.counting import Counted
from core.optimizers.places import NARROW
from core.optimizers.quadratic_model import QuadraticModel
from core.optimizers.step import NO_WAY_DOWN, Step
from core.optimizers.verdict import Outcome, Verdict
from core.resumable import Resumable

HORIZON = 1e15
"""A path has left for infinity when it is this many times further out than its start."""


class Trace:
    """A run in progress, which adds to `history`. It stands at `point`."""

    def __init__(self, history: History, check: ConvergenceCheck, start: Sequence[float]) -> None:
        self.history = history
        self.check = check
        self.point = start
        self.noisy = history.method.is_noisy(history.settings)

    def follow(self, f: Counted, max_steps: float, target: float) -> Resumable[Verdict]:
        """Take the method's steps until there is a verdict, pausing before each.

        Args:
            f: The objective, as the method sees it.
            max_steps: The most steps to take.
            target: An E that is low enough to stop at.

        Returns:
            The verdict.
        """
        check = self.check
        history = self.history
        taken = history.steps
        steps = history.method.begin(f, f.vector(self.point), history.settings)
        horizon = HORIZON * max(1.0, math.hypot(*self.point))
        error = history.errors[0]
        verdict = self._inspect(check.first_slope(f, self.point), math.inf)
        while verdict is None:
            if error <= target:
                return Verdict(Outcome.REACHED_TARGET, f"E is down to {number(error)}")
            if len(taken) >= max_steps:
                return self._out_of_steps()
            try:
                yield
            except TimeoutError:
                return Verdict(Outcome.OUT_OF_TIME, f"stopped after {len(taken)} steps")
            try:
                step = next(steps)
            except StopIteration as stop:
                return self._stopped(stop.value or "the method takes no more steps", stuck=True)
            point, error, slope = f.visit(step)
            move = math.dist(point, self.point)
            near = math.hypot(*point) <= horizon
            usual = near and move and math.isfinite(error)
            if not usual and (verdict := self._refuse(step, point, error, near)):
                return verdict
            taken.append(step)
            history.errors.append(error)
            history.cost.append(f.cost())
            self.point = point
            unremarkable = near and move > check.tiny and check.gentle < slope <= check.steepest
            if not (unremarkable or step.rejected):
                verdict = self._inspect(slope, move)
                if not (near or (verdict and verdict.outcome is Outcome.CONVERGED)):
                    return runaway(history)
        return verdict

    def _refuse(self, step: Step, end: Sequence[float], error: float, near: bool) -> Verdict | None:
        """The verdict if the path cannot take this step: it is out of range, or no move at all."""
        if not math.isfinite(error + math.hypot(*end)):
            return out_of_range(self.history, end, error, far=not near)
        if step.rejected or step.batch is not None or math.dist(end, self.point):
            return None
        if step.bare:
            return self._stopped("w has stopped moving", stuck=False)
        if "eta" in self.history.settings:
            return self._stopped("the steps are too small to move w", stuck=False)
        return self._stopped(NO_WAY_DOWN, stuck=True)

    def _inspect(self, slope: float, move: float) -> Verdict | None:
        if not slope < 1e154:
            return self._too_steep()
        if self.noisy:  # Noise moves w on from any level point, so only the last is judged.
            self.check.steepest = max(self.check.steepest, slope)
            return None
        verdict = self.check.at_step(self.point, slope) or self.check.at_rest(self.point, move)
        if verdict or slope > GENTLEST:
            return verdict
        too_gentle = Verdict(Outcome.FLAT, "the slope is too small to follow")
        return self.check.at_end(self._model(), stuck=True) or too_gentle

    def _model(self) -> QuadraticModel:
        return QuadraticModel(self.history.f, self.point)

    def _stopped(self, cause: str, stuck: bool) -> Verdict:
        return self.check.at_end(self._model(), stuck) or Verdict(Outcome.STALLED, cause)

    def _out_of_steps(self) -> Verdict:
        model = self._model()
        verdict = self.check.at_end(model, stuck=False)
        # A run that is only passing a kink or an edge has not stalled there.
        if verdict and (verdict.outcome is not Outcome.STALLED or verdict == NARROW):
            return verdict
        return unfinished(self.history, model)

    def _too_steep(self) -> Verdict:
        """The verdict where g is undefined, or its square is out of range."""
        errors = self.history.errors
        if abs(errors[-1]) > 1e50 * max(1.0, abs(errors[0])):
            return BOTTOMLESS if errors[-1] < 0 else runaway(self.history)
        return self._stopped("the slope is undefined here, or too steep to follow", stuck=False)
