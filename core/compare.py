"""The classic comparison of training methods: many seeded starts, each run to the same error.

A trial is short and its record is plain JSON, so a long comparison can be made a piece at a time.
"""

from collections.abc import Iterable
from functools import cache
from statistics import median
from time import perf_counter

import numpy as np
from typing_extensions import TypedDict  # before Python 3.12, pydantic can check no other

from core.arrays import Array
from core.errors import InputError
from core.objectives.network import Network
from core.optimizers.driver import MAX_STEPS, default_settings, minimize
from core.optimizers.settings import Value
from core.optimizers.verdict import TOLERANCE
from core.points.points import Points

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


class Trial(TypedDict):
    method: str
    seed: int
    reached: bool
    outcome: str
    mse: float
    steps: int
    evaluations: float
    """Of E, g and H together. A Jacobian counts as one."""
    seconds: float


class Summary(TypedDict):
    """One method's trials. The costs are medians of those that reached the target, if any did."""

    method: str
    trials: int
    reached: int
    out_of_time: int
    steps: float | None
    evaluations: float | None
    seconds: float | None
    ratio: float | None
    """`seconds`, as a multiple of the quickest method's."""


def sine_points(size: int = 41) -> tuple[Array, Array]:
    """One period of a sine."""
    x = np.linspace(-1, 1, size)
    return x, np.sin(np.pi * x)


def sine_period(size: int, noise: float, seed: int) -> Points:
    """The same as a ready-made set, with Gaussian noise of deviation `noise` / 4."""
    x, t = sine_points(size)
    return Points(np.column_stack([x, t + np.random.default_rng(seed).normal(0, noise / 4, size)]))


def sine_network() -> Network:
    """The 1-5-1 network of the classic comparison, which trains it to `SINE_TARGET_MSE`."""
    return Network(*sine_points(), hidden=5)


def trial(
    network: Network,
    method: str,
    seed: int,
    target_mse: float,
    max_steps: int = MAX_STEPS,
    time_limit: float = 1.0,
) -> Trial:
    """Train from one seeded start until the mean squared error is down to the target."""
    if not (isinstance(target_mse, int | float) and 0 < target_mse < np.inf):
        raise InputError("The target error must be a number above 0.")
    _load(method)
    start = network.initial_weights(seed)
    # Choosing η surveys the surface. That is no part of the method, so it is off the clock.
    settings = default_settings(network, start, method, **CLASSIC_METHODS.get(method, {}))
    error_per_mse = network.targets.size / 2
    target = target_mse * error_per_mse
    began = perf_counter()
    run = minimize(network, start, method, max_steps, time_limit, target, TOLERANCE, **settings)
    return Trial(
        seconds=perf_counter() - began,
        method=method,
        seed=int(seed),
        reached=bool(run.errors[-1] <= target),
        outcome=run.outcome.value,
        mse=float(run.errors[-1]) / error_per_mse,
        steps=len(run.steps),
        evaluations=float(sum(run.evaluations)),
    )


def summarize(trials: Iterable[Trial]) -> list[Summary]:
    """A row for each method, in the order of their first trials."""
    by_method: dict[str, list[Trial]] = {}
    for record in trials:
        by_method.setdefault(record["method"], []).append(record)
    rows = [_summary(method, records) for method, records in by_method.items()]
    quickest = min((row["seconds"] for row in rows if row["seconds"]), default=None)
    for row in rows:
        row["ratio"] = row["seconds"] / quickest if row["seconds"] and quickest else None
    return rows


def _summary(method: str, trials: list[Trial]) -> Summary:
    reached = [record for record in trials if record["reached"]]
    return Summary(
        method=method,
        trials=len(trials),
        reached=len(reached),
        out_of_time=sum(record["outcome"] == "out_of_time" for record in trials),
        steps=median(record["steps"] for record in reached) if reached else None,
        evaluations=median(record["evaluations"] for record in reached) if reached else None,
        seconds=median(record["seconds"] for record in reached) if reached else None,
        ratio=None,
    )


@cache
def _load(method: str) -> None:
    """Take one step off the clock, since a method's first step may import a library."""
    network = sine_network()
    minimize(network, network.initial_weights(), method, max_steps=1)
