"""Why a run that reached no level point ended as it did, read from its history."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from core.arrays import Array
from core.formatting import number
from core.optimizers.counting import Counted
from core.optimizers.method import Method
from core.optimizers.plane import StepList
from core.optimizers.quadratic_model import QuadraticModel
from core.optimizers.scale import is_quadratic
from core.optimizers.settings import Values
from core.optimizers.step import Step
from core.optimizers.verdict import Outcome, Verdict

UNBOUNDED = Verdict(Outcome.DIVERGED, "E keeps falling as w runs off to infinity")
BOTTOMLESS = Verdict(Outcome.DIVERGED, "E falls without limit")
STILL_FALLING = Verdict(Outcome.OUT_OF_STEPS, "E is still falling")
RECENT = 20
"""The number of last steps that show what a run is doing now."""


@dataclass
class History:
    """A run so far. `errors` and `cost` have an entry for the start, and one for each step."""

    f: Counted
    """The objective, for evaluations that are not the method's."""
    method: Method
    settings: Values
    start: Array
    errors: list[float]
    cost: list[float] = field(default_factory=lambda: [0.0])
    steps: list[Step] = field(default_factory=list)

    def path(self) -> Array:
        """Return a row of weights for the start, and one for each step."""
        points = np.array([self.start, *[step.w for step in self.steps]])
        return points.view(float).reshape(len(points), -1)


def runaway(history: History) -> Verdict:
    """Return the verdict on a run, given its `history`, whose w or E has grown out of range."""
    errors = history.errors
    if errors[-1] < errors[0] and errors[-1] == min(errors) and _never_rises(errors[-4:]):
        return UNBOUNDED
    moves = np.diff(history.path()[-4:], axis=0)
    lengths = [math.hypot(*move) for move in moves]
    growing = len(lengths) == 3 and lengths[0] < lengths[1] < lengths[2]
    cause = "the steps grow longer and longer" if growing else "a step throws w far away"
    return Verdict(Outcome.DIVERGED, _blame_eta(history) or cause)


def out_of_range(history: History, w: Sequence[float], error: float, far: bool) -> Verdict:
    """Explain a step that the path leaves out, because it ends where numbers fail.

    Args:
        history: The run before that step.
        w: Where the step ends.
        error: E there.
        far: Whether that is so far out as to count as infinity.

    Returns:
        The verdict, which is `diverged`.
    """
    if np.isnan(w).any():
        return Verdict(Outcome.DIVERGED, "the next step is undefined")
    if error == -math.inf:
        return BOTTOMLESS
    if math.isnan(error) and not far:
        return Verdict(Outcome.DIVERGED, "the next step lands where E is undefined")
    cause = "the next step lands where E is too large to compute"
    if far:
        cause = "the next step throws w far away"
    return Verdict(Outcome.DIVERGED, _blame_eta(history) or cause)


def unfinished(history: History, model: QuadraticModel) -> Verdict:
    """Return the verdict when the steps run out, from the `history` and the last `model`."""
    errors = history.errors
    if len(errors) < 3:
        return Verdict(Outcome.OUT_OF_STEPS, "too few to arrive")
    recent = errors[-max(3, min(RECENT, len(errors) // 2)) :]
    falling = recent[-1] < recent[0] and _never_rises(recent)
    if falling and not is_quadratic(history.f, model.w):
        return STILL_FALLING
    blame = _blame_eta(history) if history.settings.get("schedule") == "constant" else None
    # On an exact quadratic, what has begun goes on for ever.
    rising = max(errors[-2:]) > errors[-3] + 1e-12 * abs(errors[-3])
    if blame and rising and model.exact:
        return Verdict(Outcome.DIVERGED, blame)
    faster = errors[-2] - errors[-1] > errors[-3] - errors[-2] > 0
    if faster and model.curvature.values[0] < 0 and model.exact:
        return UNBOUNDED
    if falling:
        return Verdict(Outcome.OUT_OF_STEPS, blame) if blame and model.exact else STILL_FALLING
    if all(step.rejected for step in history.steps[1 - len(recent) :]):
        motion = "the last steps were all rejected, as they would raise E"
    elif history.method.is_noisy(history.settings):
        motion = "w is still being shaken by the noise"
    elif period := _period(history):
        motion = f"w goes round the same {period} points"
    elif blame and _is_chaotic(history):
        motion = "w jumps about chaotically"
    else:
        motion = "w has not settled"
    return Verdict(Outcome.OUT_OF_STEPS, f"{motion}; {blame}" if blame else motion)


def _never_rises(errors: list[float]) -> bool:
    return errors == sorted(errors, reverse=True)


def _blame_eta(history: History) -> str | None:
    """A clause, if η is above its stability limit at the lowest point, where the trouble began.

    Off a quadratic that limit differs from place to place, so the clause says where it applies.
    """
    theory = history.method.theory
    if theory is None:
        return None
    tau = history.errors.index(min(history.errors))
    model = QuadraticModel(history.f, history.path()[tau])
    if not model.defined:
        return None
    eta = history.steps[tau].rate if tau < len(history.steps) else float(history.settings["eta"])
    mu = float(history.settings.get("mu", 0))
    limit = theory.limit(float(np.linalg.eigvalsh(model.hessian)[-1]), mu)
    if eta < limit * (1 - 1e-12):
        return None
    formula = theory.limit_formula
    if eta <= limit * (1 + 1e-12):
        clause = f"η = {number(eta)} is right at {formula}"
    else:
        digits = next(n for n in range(3, 17) if number(eta, n) != number(limit, n))
        clause = f"η = {number(eta, digits)} is above {formula} = {number(limit, digits)}"
    if model.exact:
        return clause
    return f"{clause} for the curvature at {f'step {tau}' if tau else 'the start'}"


def _period(history: History) -> int | None:
    """The number of points, up to 8, that the recent path visits over and over."""
    if len(history.steps) < RECENT:
        return None
    path = history.path()[-RECENT - 1 :]
    allowed = 1e-4 * np.ptp(path, axis=0).max()
    periods = (n for n in range(2, 9) if abs(path[n:] - path[:-n]).max() < allowed)
    return next(periods, None)


def _is_chaotic(history: History) -> bool:
    """Whether descent stays in one region, yet keeps stretching any small change to its path."""
    if len(history.steps) < 4 * RECENT:
        return False
    first = len(history.steps) - 3 * RECENT
    path = history.path()[first:]
    if np.ptp(path[-RECENT:], axis=0).max() > 2 * np.ptp(path[:RECENT], axis=0).max():
        return False
    mu = float(history.settings.get("mu", 0))
    size = 1e-7 * np.ptp(path, axis=0).max()
    change = np.sqrt(np.arange(1.0, path.shape[1] + 1))
    velocity = np.zeros_like(change)
    for w, step in zip(path, StepList(history.steps)[first:], strict=False):
        velocity = mu * velocity
        place, shift = (
            (w, change) if step.lookahead is None else (step.lookahead, change + velocity)
        )
        share = size / np.linalg.norm(shift)
        bend = (history.f.gradient(place + share * shift) - step.gradient) / share
        velocity = velocity - step.rate * bend
        change = change + velocity
    return bool(np.linalg.norm(change) > 1e4)
