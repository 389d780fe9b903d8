"""The one loop that runs every method: it records each step, and decides when to stop."""

import math

import numpy as np

from core.arrays import Array
from core.optimizers.causes import BOTTOMLESS, runaway, too_fast, unfinished
from core.optimizers.counting import Counted
from core.optimizers.scale import is_quadratic
from core.optimizers.settings import Values
from core.optimizers.stationary import Neighbourhood
from core.optimizers.step import NO_WAY_DOWN, Step, Steps
from core.optimizers.verdict import ConvergenceCheck, Outcome, Verdict
from core.resumable import Resumable

HORIZON = 1e15
"""A path has left for infinity when it is this many times further out than its start."""


class Trace:
    """A run in progress. It stands at `w`, where the gradient is `g`."""

    def __init__(
        self, f: Counted, start: Array, method: str, settings: Values, tolerance: float
    ) -> None:
        self.f, self.start, self.method, self.settings = f, start, method, settings
        self.check = ConvergenceCheck(f, start, tolerance)
        self.horizon = HORIZON * max(1.0, math.hypot(*start))
        self.w, self.g = start, f.gradient.peek(start)
        self.steps: list[Step] = []
        self.errors, self.cost = [f.error.peek(start)], [0.0]

    def follow(self, steps: Steps, budget: float, target: float) -> Resumable[Verdict]:
        verdict = self._inspect()
        while verdict is None:
            if self.errors[-1] <= target:
                return Verdict(Outcome.REACHED_TARGET, f"E is down to {self.errors[-1]:.3g}")
            if len(self.steps) >= budget:
                return self._out_of_steps()
            try:
                yield
            except TimeoutError:
                return Verdict(Outcome.OUT_OF_TIME, f"stopped after {len(self.steps)} steps")
            try:
                verdict = self._take(next(steps))
            except StopIteration as stop:
                return self._stopped(stop.value, stuck=True)
        return verdict

    def _take(self, step: Step) -> Verdict | None:
        w, before = step.w, self.errors[-1]
        error = before if step.rejected else self.f.error.peek(w)
        size = math.hypot(*w.tolist())
        if not math.isfinite(error + size):
            return self._fell_off(error, size)
        if error == before and not step.rejected and step.batch is None and (w == self.w).all():
            cause = "g and η are too small to move w" if "eta" in self.settings else NO_WAY_DOWN
            return self._stopped(cause, stuck=cause is NO_WAY_DOWN)
        self.steps.append(step)
        self.errors.append(error)
        self.cost.append(self.f.cost())
        if step.rejected:
            return None
        self.w, self.g = w, self.f.gradient.peek(w)
        verdict = self._inspect()
        if size > self.horizon and not (verdict and verdict.outcome is Outcome.CONVERGED):
            return self._runaway()
        return verdict

    def _inspect(self) -> Verdict | None:
        slope = math.sqrt(self.g.dot(self.g))
        if not math.isfinite(slope):
            return self._too_steep()
        verdict = self.check.watch(self.w, self.g, slope)
        if verdict or slope:
            return verdict
        return self._stopped("g vanishes, but H cannot tell why", stuck=True)

    def _stopped(self, cause: str, stuck: bool) -> Verdict:
        here = Neighbourhood(self.f, self.w, self.g)
        verdict = self.check.last_look(here, self.errors[-1], stuck)
        return verdict or Verdict(Outcome.STALLED, cause)

    def _out_of_steps(self) -> Verdict:
        here = Neighbourhood(self.f, self.w, self.g)
        if verdict := self.check.last_look(here, self.errors[-1], stuck=False):
            return verdict
        exact = here.defined and is_quadratic(self.f, self.w)
        constant = self.settings.get("schedule") == "constant"
        blame = too_fast(self.method, self.settings, here.hessian) if constant else None
        return unfinished(self.errors, here.hessian, exact, blame)

    def _fell_off(self, error: float, size: float) -> Verdict:
        """The verdict on a step to where numbers fail, which the path leaves out."""
        if math.isnan(error) and size < self.horizon:
            return Verdict(Outcome.DIVERGED, "the next step lands where E is undefined")
        if error == -math.inf:
            return BOTTOMLESS
        return runaway([self.errors[0], math.inf], self._blame())

    def _too_steep(self) -> Verdict:
        """The verdict where ‖g‖ is no number."""
        if self.errors[-1] > self.errors[0]:
            return self._runaway()
        if self.steps and np.isfinite(self.g).all():
            return BOTTOMLESS
        return Verdict(Outcome.STALLED, "g is undefined or too large here")

    def _runaway(self) -> Verdict:
        return runaway(self.errors, self._blame())

    def _blame(self) -> str | None:
        """Compare η with the limit at the lowest point reached, from where the trouble grew."""
        lowest = int(np.argmin(self.errors))
        w = self.steps[lowest - 1].w if lowest else self.start
        return too_fast(self.method, self.settings, self.f.hessian.peek(w))
