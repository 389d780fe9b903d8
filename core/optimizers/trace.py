"""The one loop that runs every method: it records each step, and decides when to stop."""

import math

from core.arrays import Array
from core.formatting import number
from core.optimizers.causes import BOTTOMLESS, History, out_of_range, runaway, unfinished
from core.optimizers.convergence import GENTLEST, ConvergenceCheck
from core.optimizers.counting import Counted
from core.optimizers.method import Method
from core.optimizers.places import NARROW
from core.optimizers.quadratic_model import QuadraticModel
from core.optimizers.settings import Values
from core.optimizers.step import NO_WAY_DOWN, Step, Steps
from core.optimizers.verdict import Outcome, Verdict
from core.resumable import Resumable

HORIZON = 1e15
"""A path has left for infinity when it is this many times further out than its start."""


class Trace:
    """A run in progress. It stands at `w`, where the gradient is `g`."""

    def __init__(
        self, f: Counted, start: Array, method: Method, settings: Values, tolerance: float
    ) -> None:
        self.f = f
        self.check = ConvergenceCheck(f, start, tolerance)
        self.horizon = HORIZON * max(1.0, math.hypot(*start.tolist()))
        self.w = start
        self.point = start.tolist()
        """`w` as floats, on which `math` is quick."""
        self.g = f.gradient.peek(start)
        self.history = History(f, method, settings, start, errors=[f.error.peek(start)])
        self.cost = [0.0]
        self.noisy = method.is_noisy(settings)

    def follow(self, steps: Steps, max_steps: float, target: float) -> Resumable[Verdict]:
        """Take a method's steps until there is a verdict, pausing before each.

        Args:
            steps: The method at work.
            max_steps: The most steps to take.
            target: An E that is low enough to stop at.

        Returns:
            The verdict.
        """
        f = self.f
        check = self.check
        taken = self.history.steps
        errors = self.history.errors
        verdict = self._inspect(math.inf)
        while verdict is None:
            before = errors[-1]
            if before <= target:
                return Verdict(Outcome.REACHED_TARGET, f"E is down to {number(before)}")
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
            w = step.w = step.w.copy()  # The method may go on to change its own w in place.
            error, g = (before, self.g) if step.rejected else f.peek_both(w)
            point = w.tolist()
            near = math.hypot(*point) <= self.horizon
            usual = near and error != before and math.isfinite(error)
            if not usual and (verdict := self._refuse(step, error, near)):
                return verdict
            taken.append(step)
            errors.append(error)
            self.cost.append(f.cost())
            if step.rejected:
                continue
            move = math.dist(point, self.point)
            self.point = point
            self.w = w
            self.g = g
            slope = math.hypot(*g.tolist())
            if not (near and move > check.tiny and check.gentle < slope <= check.steepest):
                verdict = self._inspect(move)
                if not (near or (verdict and verdict.outcome is Outcome.CONVERGED)):
                    return runaway(self.history)
        return verdict

    def _refuse(self, step: Step, error: float, near: bool) -> Verdict | None:
        """The verdict if the path cannot take this step: it is out of range, or no move at all."""
        if not math.isfinite(error + math.hypot(*step.w)):
            return out_of_range(self.history, step.w, error, far=not near)
        if step.rejected or step.batch is not None or (step.w != self.w).any():
            return None
        if step.bare:
            return self._stopped("w has stopped moving", stuck=False)
        if "eta" in self.history.settings:
            return self._stopped("the steps are too small to move w", stuck=False)
        return self._stopped(NO_WAY_DOWN, stuck=True)

    def _inspect(self, move: float) -> Verdict | None:
        slope = math.hypot(*self.g.tolist())
        if not slope < 1e154:
            return self._too_steep()
        if self.noisy:  # Noise moves w on from any level point, so only the last is judged.
            self.check.steepest = max(self.check.steepest, slope)
            return None
        verdict = self.check.at_step(self.w, self.g, slope)
        verdict = verdict or self.check.at_rest(self.w, self.g, move)
        if verdict or slope > GENTLEST:
            return verdict
        too_gentle = Verdict(Outcome.FLAT, "the slope is too small to follow")
        return self.check.at_end(self._model(), stuck=True) or too_gentle

    def _model(self) -> QuadraticModel:
        return QuadraticModel(self.f, self.w, self.g)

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
