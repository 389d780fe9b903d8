"""The classic comparison of training methods: many seeded starts, each run to the same error.

Cost is counted and never timed, so a comparison is the same on any machine. A trial's record is
plain JSON, so a long comparison can be made a piece at a time.
"""

from collections.abc import Iterable
from statistics import median

import numpy as np
from typing_extensions import TypedDict  # before Python 3.12, pydantic can check no other

from core.errors import InputError
from core.objectives.network import Network
from core.optimizers.counting import Counted
from core.optimizers.driver import default_settings, iter_run
from core.optimizers.registry import METHODS
from core.optimizers.settings import Value
from core.points.points import Points
from core.resumable import Resumable

CLASSIC_METHODS: dict[str, dict[str, Value]] = {
    "variable_rate": {},
    "rprop": {},
    "cg": {"restart": "powell_beale", "search": "wolfe"},
    "scg": {},
    "bfgs": {"search": "wolfe"},
    "lm": {},
}
"""The methods of the table, with the settings in which they differ from the defaults."""

SINE_TARGET_MSE = 0.002
"""To which the classic comparison trains a 1-5-1 network on `sine_period()`."""
TRIAL_STEPS = 2_000
TRIAL_WORK = 5e8
"""The multiplications that a trial's steps may take, at one E and one g for each."""
TANH_WORK = 10
"""The multiplications that one tanh counts as."""


class Trial(TypedDict):
    """One method's training from one start."""

    method: str
    reached: bool
    steps: int
    evaluations: float
    """Of E and g together. A Jacobian counts as one."""
    work: float
    """In multiplications."""


class Summary(TypedDict):
    """One method's trials. The costs are medians of those that reached the target, if any did."""

    method: str
    trials: int
    reached: int
    steps: float | None
    evaluations: float | None
    work: float | None
    ratio: float | None
    """`work`, as a multiple of the least of any method."""


def sine_period(size: int = 41, noise: float = 0, seed: int = 0) -> Points:
    """Return `size` points on sin πx from −1 to 1, with Gaussian `noise` / 4 drawn by `seed`."""
    x = np.linspace(-1, 1, size)
    t = np.sin(np.pi * x) + np.random.default_rng(seed).normal(0, noise / 4, size)
    return Points(np.column_stack([x, t]))


def multiplications(
    network: Network, method: str, steps: float, errors: float, gradients: float
) -> float:
    """Count the arithmetic of a run, by the leading terms.

    Args:
        network: The network that was trained, with N patterns, K outputs and W weights.
        method: One of `CLASSIC_METHODS`.
        steps: The steps taken.
        errors: The evaluations of E, or of the residuals.
        gradients: The evaluations of g, or of the Jacobian.

    Returns:
        The multiplications. E and g at the same weights share one forward pass.
    """
    N = network.patterns
    K: int = network.outputs
    W: int = network.size
    forward = max(errors, gradients) * N * (W + TANH_WORK * network.hidden)
    if method == "lm":  # J, Jᵀr and JᵀJ at each new point, and a Cholesky solve for each attempt
        return forward + gradients * N * K * (2 * W + W**2 / 2) + errors * (W**3 / 6 + W**2)
    update = 4 * W**2 if method == "bfgs" else 0  # Gg, Gv and a change of rank two
    return forward + gradients * N * W + steps * (5 * W + update)


def iter_trial(network: Network, method: str, seed: int, target_mse: float) -> Resumable[Trial]:
    """Train from one seeded start down to a target, pausing before each step.

    Args:
        network: The network to train.
        method: One of `CLASSIC_METHODS`.
        seed: Chooses the first weights.
        target_mse: The mean squared error to reach.

    Returns:
        What it cost. It fails after `TRIAL_STEPS` steps, or as many as `TRIAL_WORK` pays for.
    """
    if not (isinstance(target_mse, int | float) and 0 < target_mse < np.inf):
        raise InputError("The target error must be a number above 0.")
    if method not in CLASSIC_METHODS:
        raise InputError(f"The comparison has no method {method!r}.")
    start = network.initial_weights(seed)
    target = target_mse * network.targets.size / 2
    most = min(TRIAL_STEPS, int(TRIAL_WORK / multiplications(network, method, 1, 1, 1)))
    settings = default_settings(network, start, method, **CLASSIC_METHODS[method])
    run = yield from iter_run(Counted(network), start, METHODS[method], settings, most, target)
    errors, gradients, _ = run.evaluations
    return Trial(
        method=method,
        reached=bool(run.errors[-1] <= target),
        steps=len(run.steps),
        evaluations=float(errors + gradients),
        work=multiplications(network, method, len(run.steps), errors, gradients),
    )


def met_at_start(record: Trial) -> bool:
    """Return whether this trial's start already met the target, so that it tested no method."""
    return record["reached"] and not record["steps"]


def summarize(trials: Iterable[Trial]) -> list[Summary]:
    """Summarize trials by method.

    Args:
        trials: Any trials. Those whose start met the target are left out.

    Returns:
        A row for each method, in the order of their first trials.
    """
    tested = [record for record in trials if not met_at_start(record)]
    rows = [_summary(method, tested) for method in dict.fromkeys(t["method"] for t in tested)]
    least = min((row["work"] for row in rows if row["work"]), default=None)
    for row in rows:
        row["ratio"] = row["work"] / least if row["work"] and least else None
    return rows


def _summary(method: str, tested: list[Trial]) -> Summary:
    trials = [record for record in tested if record["method"] == method]
    reached = [record for record in trials if record["reached"]]
    return Summary(
        method=method,
        trials=len(trials),
        reached=len(reached),
        steps=median(record["steps"] for record in reached) if reached else None,
        evaluations=median(record["evaluations"] for record in reached) if reached else None,
        work=median(record["work"] for record in reached) if reached else None,
        ratio=None,
    )
