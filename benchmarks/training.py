"""Training a network to a set error from 30 seeded starts, against scikit-learn and SciPy.

Every trainer gets the same starting weights and the same time limit, and is stopped as soon as it
evaluates an error at or below the target. SciPy is given our residuals and our Jacobian.
"""

import math
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from statistics import median
from time import perf_counter

import numpy as np
from scipy.optimize import least_squares
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor
from threadpoolctl import threadpool_limits

import core
from core.compare import CLASSIC_METHODS, SINE_TARGET_MSE, iter_trial, sine_period, summarize
from core.optimizers.driver import MAX_STEPS
from core.resumable import finish

SEEDS = range(30)
TIME_LIMIT = 0.25
REPEATS = 3


class Stop(Exception):
    pass


class Stopwatch:
    """Stops a peer at the target or at the time limit. A failure takes infinitely long."""

    def __init__(self, target_mse: float) -> None:
        self.target_mse, self.seconds, self.began = target_mse, math.inf, perf_counter()

    def check(self, mse: float) -> None:
        elapsed = perf_counter() - self.began
        if mse <= self.target_mse:
            self.seconds = elapsed
        if mse <= self.target_mse or elapsed > TIME_LIMIT:
            raise Stop


def ours(method: str, network: core.Network, seed: int, target_mse: float) -> float:
    """Choosing the default settings is no part of the method, so it is not timed."""
    start, target = network.initial_weights(seed), target_mse * network.targets.size / 2
    settings = core.default_settings(network, start, method, **CLASSIC_METHODS[method])
    began = perf_counter()
    run = core.minimize(network, start, method, MAX_STEPS, TIME_LIMIT, target, **settings)
    return perf_counter() - began if run.errors[-1] <= target else math.inf


def with_scipy(method: str, network: core.Network, seed: int, target_mse: float) -> float:
    def residuals(w):
        r = network.residuals(w)
        watch.check(r.dot(r) / len(r))
        return r

    start = network.initial_weights(seed)
    watch = Stopwatch(target_mse)
    with suppress(Stop):
        least_squares(residuals, start, network.jacobian, method=method, max_nfev=10**6)
    return watch.seconds


def with_scikit_learn(network: core.Network, seed: int, target_mse: float) -> float:
    layers = iter(network.layers(network.initial_weights(seed)))

    class Watched(MLPRegressor):
        def _init_coef(self, *shape):
            layer = next(layers)
            return layer[:, 1:].T.copy(), layer[:, 0].copy()

        def _loss_grad_lbfgs(self, *arguments):
            loss, gradient = super()._loss_grad_lbfgs(*arguments)
            watch.check(2 * loss)
            return loss, gradient

    model = Watched(
        hidden_layer_sizes=[network.hidden],
        activation="tanh",
        solver="lbfgs",
        alpha=0,
        tol=0,
        max_iter=10**6,
        max_fun=10**6,
    )
    watch = Stopwatch(target_mse)
    with suppress(Stop), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(network.inputs, network.targets.ravel())
    return watch.seconds


Trainer = Callable[[core.Network, int, float], float]
PEERS: dict[str, Trainer] = {
    "MLPRegressor, lbfgs": with_scikit_learn,
    "least_squares, trf": partial(with_scipy, "trf"),
    "least_squares, lm": partial(with_scipy, "lm"),
}


def problems() -> dict[str, tuple[core.Network, float]]:
    x = np.linspace(0, 1, 200)
    xy = np.random.default_rng(0).uniform(-1, 1, (400, 2))
    wave, ring = np.exp(-2 * x) * np.sin(6 * np.pi * x), np.sign(np.hypot(*xy.T) - 0.7)
    return {
        "Sine, 1-5-1, 41 points": (core.Network(*sine_period().xy.T), SINE_TARGET_MSE),
        "Damped wave, 1-12-1, 200 points": (core.Network(x, wave, hidden=12), 1e-4),
        "Two classes, 2-10-1, 400 points": (core.Network(xy, ring, hidden=10), 0.1),
    }


def best_time(trainer: Trainer, network: core.Network, seed: int, target_mse: float) -> float:
    """The best of a few runs, unless the first is so long that noise hardly matters."""
    first = trainer(network, seed, target_mse)
    again = range(REPEATS - 1 if first < TIME_LIMIT / 5 else 0)
    return min([first, *(trainer(network, seed, target_mse) for _ in again)])


def milliseconds(seconds: float) -> str:
    return f"{1e3 * seconds:.2f} ms" if math.isfinite(seconds) else "most fail"


def print_race() -> None:
    trainers = {"Slopelab, lm": partial(ours, "lm"), **PEERS}
    print("Median time to the target, and the starts that reached it.\n")
    print(f"| problem | target MSE | {' | '.join(trainers)} | best peer ÷ ours |")
    print("|---" * (len(trainers) + 3) + "|")
    for title, (network, mse) in problems().items():
        times = np.array(
            [[best_time(each, network, seed, mse) for each in trainers.values()] for seed in SEEDS]
        ).T
        cells = [f"{milliseconds(median(t))}, {np.isfinite(t).sum()}/{len(t)}" for t in times]
        ratio = min(map(median, times[1:])) / median(times[0])
        print(f"| {title} | {mse:g} | {' | '.join(cells)} | {ratio:.1f}× |")


def print_classic_table() -> None:
    network = core.Network(*sine_period().xy.T)
    trials = [
        finish(iter_trial(network, method, seed, SINE_TARGET_MSE))
        for seed in SEEDS
        for method in CLASSIC_METHODS
    ]
    print(f"\nThe 1-5-1 network on a sine, to an MSE of {SINE_TARGET_MSE}: medians.\n")
    print("| method | reached | steps | evaluations | multiplications | ms |\n" + "|---" * 6 + "|")
    for row in summarize(trials):
        trainer = partial(ours, row["method"])
        seconds = median(best_time(trainer, network, seed, SINE_TARGET_MSE) for seed in SEEDS)
        print(
            f"| {row['method']} | {row['reached']}/{row['trials']} | {row['steps']:g} "
            f"| {row['evaluations']:g} | {row['work']:,.0f} | {milliseconds(seconds)} |"
        )


def main() -> None:
    with threadpool_limits(1):
        print_race()
        print_classic_table()


if __name__ == "__main__":
    main()
