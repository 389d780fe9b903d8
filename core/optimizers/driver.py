"""The one loop that runs every method. It owns the trace, the budgets and the verdict."""

import math
from dataclasses import dataclass
from operator import add, sub
from time import perf_counter

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, finite_array
from core.errors import InputError
from core.objectives.base import Objective
from core.optimizers.causes import runaway, too_fast, unfinished
from core.optimizers.counting import Counted, Evaluations
from core.optimizers.registry import METHODS, Method
from core.optimizers.settings import Number, Value, Values
from core.optimizers.stationary import Neighbourhood
from core.optimizers.step import NO_WAY_DOWN, Step, Steps
from core.optimizers.survey import Survey, is_quadratic
from core.optimizers.verdict import TOLERANCE, Outcome, Referee, Verdict

MAX_STEPS = 10_000
HORIZON = 1e15
"""A path has left for infinity when it is this many times further out than its start."""

_STEPS = Number("max_steps", "The number of steps", "", 200, 0, MAX_STEPS, integer=True)
_TOLERANCE = Number("tolerance", "The tolerance", "", TOLERANCE, 0, 1e-3)
_TIME = Number("time_limit", "The time limit", "", 0, 0, math.inf)
_TARGET = Number("target", "The target", "", 0, -math.inf, math.inf)


@dataclass(frozen=True, eq=False)
class Run:
    """All that a method did. `steps[τ]` leads from `path[τ]` to `path[τ + 1]`."""

    method: str
    settings: Values
    path: Array
    errors: Array
    cost: Array
    """The evaluations of E, g and H together that it took to reach each row of the path."""
    steps: list[Step]
    outcome: Outcome
    reason: str
    evaluations: Evaluations
    """What the method asked for."""
    overhead: Evaluations
    """What was evaluated besides, for the defaults, the trace and the verdict."""


def minimize(
    objective: Objective,
    start: ArrayLike,
    method: str,
    max_steps: int = 200,
    time_limit: float | None = None,
    target: float | None = None,
    tolerance: float = TOLERANCE,
    **settings: Value,
) -> Run:
    """Run a method until it arrives, fails, gets E down to `target`, or spends its budget."""
    deadline = math.inf if time_limit is None else perf_counter() + _TIME.check(time_limit)
    goal = -math.inf if target is None else _TARGET.check(target)
    budget, tolerance = _STEPS.check(max_steps), _TOLERANCE.check(tolerance)
    with np.errstate(all="ignore"):
        f, w, chosen = _prepare(objective, start, method)
        scout = Counted(objective)
        values = chosen.resolve(Survey(scout, w), settings)
        trace = Trace(f, w, method, values, tolerance)
        verdict = trace.follow(chosen.begin(f, w, values), budget, deadline, goal)
    return Run(
        method=method,
        settings=values,
        path=np.array([w, *(step.w for step in trace.steps)]),
        errors=np.array(trace.errors),
        cost=np.array(trace.cost, dtype=float),
        steps=trace.steps,
        outcome=verdict.outcome,
        reason=verdict.sentence,
        evaluations=f.charged(),
        overhead=Evaluations(*map(sub, map(add, f.made(), scout.made()), f.charged())),
    )


def default_settings(
    objective: Objective, start: ArrayLike, method: str, **given: Value
) -> dict[str, Value]:
    """Every setting of the method: those given, and the rest suited to this surface and start."""
    with np.errstate(all="ignore"):
        f, w, chosen = _prepare(objective, start, method)
        return chosen.resolve(Survey(f, w), given)


def _prepare(objective: Objective, start: ArrayLike, method: str) -> tuple[Counted, Array, Method]:
    if method not in METHODS:
        raise InputError(f"There is no method {method!r}. The methods: {', '.join(METHODS)}.")
    if refusal := METHODS[method].refusal(objective):
        raise InputError(refusal)
    f, w = Counted(objective), finite_array(start, "The start")
    if w.shape != (objective.size,):
        raise InputError(f"The start must be {objective.size} numbers, one for each weight.")
    if not math.isfinite(f.error.peek(w)):
        raise InputError("E is undefined or too large at the start.")
    return f, w, METHODS[method]


class Trace:
    """A run in progress. It stands at `w`, where the gradient is `g`."""

    def __init__(
        self, f: Counted, start: Array, method: str, settings: Values, tolerance: float
    ) -> None:
        self.f, self.start, self.method, self.settings = f, start, method, settings
        self.referee = Referee(f, start, tolerance)
        self.horizon = HORIZON * max(1.0, math.hypot(*start))
        self.w, self.g = start, f.gradient.peek(start)
        self.steps: list[Step] = []
        self.errors, self.cost = [f.error.peek(start)], [0.0]

    def follow(self, steps: Steps, budget: float, deadline: float, target: float) -> Verdict:
        verdict = self._inspect()
        while verdict is None:
            if self.errors[-1] <= target:
                return Verdict(Outcome.REACHED_TARGET, f"E is down to {self.errors[-1]:.3g}")
            if len(self.steps) >= budget:
                return self._out_of_steps()
            if perf_counter() > deadline:
                return Verdict(Outcome.OUT_OF_TIME, f"stopped after {len(self.steps)} steps")
            try:
                verdict = self._take(next(steps))
            except StopIteration as stop:
                return self._stuck(stop.value)
        return verdict

    def _take(self, step: Step) -> Verdict | None:
        w, before = step.w, self.errors[-1]
        error = before if step.rejected else self.f.error.peek(w)
        size = math.sqrt(w.dot(w))
        if not math.isfinite(error + size):
            return self._fell_off(error, size)
        if error == before and not step.rejected and step.batch is None and (w == self.w).all():
            return self._stuck(
                "g and η are too small to move w" if "eta" in self.settings else NO_WAY_DOWN
            )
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
            if self.steps and not math.isnan(slope):
                return self._runaway()
            return Verdict(Outcome.STALLED, "g is undefined or too large here")
        verdict = self.referee.watch(self.w, self.g, slope)
        return verdict if verdict or slope else self._stuck("g vanishes, but H cannot tell why")

    def _stuck(self, cause: str) -> Verdict:
        here = Neighbourhood(self.f, self.w, self.g)
        verdict = self.referee.last_look(here, self.errors[-1], stuck=True)
        return verdict or Verdict(Outcome.STALLED, cause)

    def _out_of_steps(self) -> Verdict:
        here = Neighbourhood(self.f, self.w, self.g)
        if verdict := self.referee.last_look(here, self.errors[-1], stuck=False):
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
            return Verdict(Outcome.DIVERGED, "E falls without limit")
        return runaway([self.errors[0], math.inf], self._blame())

    def _runaway(self) -> Verdict:
        return runaway(self.errors, self._blame())

    def _blame(self) -> str | None:
        """Compare η with the limit at the lowest point reached, from where the trouble grew."""
        lowest = int(np.argmin(self.errors))
        w = self.steps[lowest - 1].w if lowest else self.start
        return too_fast(self.method, self.settings, self.f.hessian.peek(w))
