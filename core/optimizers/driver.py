"""`minimize`: check the request, choose the defaults, run the method, and report a `Run`."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from operator import add, sub

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, finite_array
from core.errors import InputError
from core.formatting import number
from core.objectives.base import Objective
from core.objectives.curve import Curve
from core.objectives.formula.formula import Formula
from core.objectives.function import Function
from core.optimizers.causes import History
from core.optimizers.convergence import ConvergenceCheck, KnownMinima
from core.optimizers.counting import Counted, Evaluations
from core.optimizers.method import Method
from core.optimizers.places import VALLEY
from core.optimizers.plane import StepList
from core.optimizers.registry import MethodLike, as_method, method_name
from core.optimizers.scale import ScaleEstimate
from core.optimizers.settings import Number, Value, Values
from core.optimizers.step import describe_weights
from core.optimizers.trace import Trace
from core.optimizers.verdict import TOLERANCE, Outcome
from core.resumable import Resumable, finish

ObjectiveLike = Objective | Callable[[Array], object]

MAX_STEPS = 10_000

_STEPS = Number("max_steps", "The number of steps", "", 200, 0, MAX_STEPS, integer=True)
_TOLERANCE = Number("tolerance", "The tolerance", "", TOLERANCE, 0, 1e-3)
_TARGET = Number("target", "The target", "", 0, -math.inf, math.inf)


@dataclass(frozen=True, eq=False)
class Run:
    """All that a method did. `steps[τ]` leads from `path[τ]` to `path[τ + 1]`."""

    objective: Objective
    method: str
    """The method's name. A function of your own never has that of a built-in method."""
    title: str
    settings: Values
    path: Array
    errors: Array
    cost: Array
    """The evaluations of E, g and H together that it took to reach each row of the path."""
    steps: StepList
    outcome: Outcome
    reason: str
    evaluations: Evaluations
    """What the method asked for."""
    overhead: Evaluations
    """What was evaluated besides, for the defaults, the trace and the verdict."""
    in_valley: bool = False
    """Whether it converged to one of many equally low minima, which lie along a valley."""

    def __repr__(self) -> str:
        end = f"w = {describe_weights(self.path[-1])}, E = {number(self.errors[-1], 4)}"
        return f"<Run of {self.title}. {self.reason} At step {len(self.steps)}, {end}>"


def minimize(
    objective: ObjectiveLike,
    start: ArrayLike,
    method: MethodLike,
    max_steps: int = 200,
    time_limit: float | None = None,
    target: float | None = None,
    tolerance: float = TOLERANCE,
    **settings: Value,
) -> Run:
    """Run a method until it arrives, fails, gets E down to `target`, or spends its budget.

    Args:
        objective: The error surface, or a function that returns E at w.
        start: The first weights.
        method: A name in `METHODS`, a `Method`, or a generator function that yields each w.
        max_steps: The most steps to take.
        time_limit: The most seconds to take, or None for no limit.
        target: An E that is low enough to stop at, or None.
        tolerance: The tolerance of the stopping rule.
        settings: The method's settings, such as `eta`. The rest get their defaults.

    Returns:
        The path, the workings of each step, and the verdict.
    """
    goal = -math.inf if target is None else _TARGET.check(target)
    limits = _STEPS.check(max_steps), goal, _TOLERANCE.check(tolerance)
    chosen = as_method(method)
    scale = _look_at(objective, start)
    running = iter_run(scale.f, scale.start, chosen, chosen.resolve(scale, settings), *limits)
    return finish(running, time_limit)


def iter_run(
    f: Counted,
    start: Array,
    method: Method,
    settings: Values,
    max_steps: float,
    target: float = -math.inf,
    tolerance: float = TOLERANCE,
    known: KnownMinima | None = None,
) -> Resumable[Run]:
    """`minimize` for arguments that are known to be valid, pausing before each step.

    Args:
        f: The error surface. It counts the evaluations that are not the method's.
        start: The first weights. If E is undefined there, `InputError` is raised.
        method: The method.
        settings: A value for each of its settings.
        max_steps: The most steps to take.
        target: An E that is low enough to stop at.
        tolerance: The tolerance of the stopping rule.
        known: Minima of the surface. They only save time.

    Returns:
        A resumable computation whose result is the `Run`.
    """
    view = method.view_of(f.objective, settings)
    point = start.tolist()
    with np.errstate(all="ignore"):
        history = History(f, method, settings, view.vector(point), [_first_error(view, point)])
        trace = Trace(history, ConvergenceCheck(f, point, tolerance, known), point)
        verdict = yield from trace.follow(view, max_steps, target)
    uncharged = map(sub, view.made(), view.charged())
    return Run(
        objective=f.objective,
        method=method_name(method),
        title=method.title,
        settings=settings,
        path=history.path(),
        errors=np.array(history.errors),
        cost=np.array(history.cost, dtype=float),
        steps=StepList(history.steps),
        outcome=verdict.outcome,
        reason=verdict.sentence(len(history.steps)),
        evaluations=view.charged(),
        overhead=Evaluations(*map(add, f.made(), uncharged)),
        in_valley=verdict == VALLEY,
    )


def default_settings(
    objective: ObjectiveLike, start: ArrayLike, method: MethodLike, **given: Value
) -> dict[str, Value]:
    """Every setting of the method: those given, and the rest suited to this surface and start.

    Args:
        objective: The error surface, or a function that returns E at w.
        start: The first weights.
        method: A name in `METHODS`, a `Method`, or a generator function that yields each w.
        given: The settings that are already chosen.

    Returns:
        A value for each setting, by name.
    """
    return as_method(method).resolve(_look_at(objective, start), given)


@np.errstate(all="ignore")
def _look_at(objective: ObjectiveLike, start: ArrayLike) -> ScaleEstimate:
    w = np.atleast_1d(finite_array(start, "The start"))
    if w.ndim != 1 or not w.size:
        raise InputError("The start must be a list of numbers, one for each weight.")
    surface = _as_objective(objective, len(w))
    if len(w) != surface.size:
        raise InputError(f"The start must be {surface.size} numbers, one for each weight.")
    f = Counted(surface)
    _first_error(f, w.tolist())
    return ScaleEstimate(f, w)


def _first_error(f: Counted, start: list[float]) -> float:
    if math.hypot(*start) > 1e120:
        raise InputError("The start must be within 10¹²⁰ of the origin.")
    if isinstance(f.objective, Function):
        f.objective.check_start(np.array(start))
    if not math.isfinite(error := f.error.peek(f.vector(start))):
        raise InputError("E is undefined or too large at the start.")
    return error


def _as_objective(objective: ObjectiveLike, size: int) -> Objective:
    """A function takes its `size` from the start, and so does a formula in one variable."""
    if isinstance(objective, Objective) and _has_stale_shortcuts(type(objective)):
        return Function(objective.error, objective.gradient).with_size(size)
    if isinstance(objective, Function):
        return objective.with_size(size)
    if isinstance(objective, Formula) and size == len(objective.used_variables) == 1:
        return Curve(objective)
    return objective if isinstance(objective, Objective) else Function(objective).with_size(size)


def _has_stale_shortcuts(kind: type[Objective]) -> bool:
    """Whether a subclass has a new `error`, and inherits quicker forms of its parent's."""
    names = "error", "errors", "error_at", "error_and_gradient", "error_and_gradient_at"
    own, *others = (next(c for c in kind.__mro__ if name in vars(c)) for name in names)
    return any(other not in (own, Objective) and issubclass(own, other) for other in others)
