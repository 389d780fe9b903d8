"""The SVM solver beside scikit-learn's SVC, and the cost of a refit while one point is dragged.

python -m benchmarks.svm_solver [--seed 7 --sets xor spirals blobs]
"""

import argparse
import itertools
import math
import statistics
import time
import warnings
from collections.abc import Callable
from dataclasses import asdict
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import core
from core.arrays import Array, Indices
from core.points.labels import class_indices
from core.points.scaling import Standardiser

SETS = ("overlap", "moons", "circles")
KERNELS = {
    "linear": core.Kernel("linear"),
    "cubic": core.Kernel("poly", gamma=0.5),
    "RBF γ = 0.5": core.Kernel("rbf", gamma=0.5),
    "RBF γ = 5": core.Kernel("rbf", gamma=5),
}
AXIS = np.linspace(-3, 3, 200)
GRID = np.stack(np.meshgrid(AXIS, AXIS), axis=-1).reshape(-1, 2)


class Cell(NamedTuple):
    """One problem: our seconds, how many times faster that is than SVC, and our duality gap."""

    seconds: float
    fit_ratio: float
    total_ratio: float
    gap: float


def noisy_set(name: str, size: int, seed: int) -> tuple[Array, Indices]:
    points = core.CLASS_SETS[name](size, noise=0.8, seed=seed)
    standardised = Standardiser.of(points.xy).forward(points.xy)
    return standardised, class_indices(points.labels or ())


def timed(*jobs: Callable[[], object]) -> list[float]:
    """The best time of each job, in up to five turns. Slow jobs get fewer."""
    best = [math.inf] * len(jobs)
    began = time.process_time()
    for _ in range(5):
        for i, job in enumerate(jobs):
            start = time.process_time()
            job()
            best[i] = min(best[i], time.process_time() - start)
        if time.process_time() - began > 0.25:
            break
    return best


def compare(xy: Array, labels: Indices, kernel: core.Kernel, C: float) -> Cell:
    settings = asdict(kernel)
    peer = SVC(kernel=settings.pop("name"), C=C, max_iter=1_000_000, **settings)
    model = core.fit_svm(xy, labels, kernel, C)
    fit, peer_fit = timed(lambda: core.fit_svm(xy, labels, kernel, C), lambda: peer.fit(xy, labels))
    field, peer_field = timed(lambda: model.field(AXIS, AXIS), lambda: peer.decision_function(GRID))
    return Cell(fit, peer_fit / fit, (peer_fit + peer_field) / (fit + field), model.gap)


def drag(xy: Array, labels: Indices, kernel: str, C: float) -> list[float]:
    """The seconds of each fit and 120×80 field, as one point crosses the others."""
    xy, times = xy.copy(), []
    model = core.fit_svm(xy, labels, kernel, C)
    for x in np.linspace(-1, 1, 20):
        xy[0], start = (x, 0.3), time.process_time()
        model = core.fit_svm(xy, labels, kernel, C, warm=model.warm)
        model.field(AXIS[:120], AXIS[:80])
        times.append(time.process_time() - start)
    return times


def print_row(title: str, cells: list[Cell]) -> None:
    seconds, fits, totals, gaps = zip(*cells, strict=True)
    mean = statistics.geometric_mean
    print(
        f"| {title} | {1000 * mean(seconds):.1f} | {mean(fits):.2f}× | {min(fits):.2f}× "
        f"| {mean(totals):.1f}× | {min(totals):.1f}× | {max(gaps):.0e} |",
        flush=True,
    )


def print_grid(sets: list[str], seed: int) -> None:
    print(f"Geometric means over {', '.join(sets)}, unless a set is named.")
    print("Ratios are SVC's time over ours. The field is g on a 200×200 grid.\n")
    print("| problem | our fit, ms | fit | its worst | fit and field | its worst | worst gap |")
    print("|---" * 7 + "|")
    usual, narrow = [], []
    for size, name, C in itertools.product((50, 300, 2000), KERNELS, (1, 100, 10_000)):
        cells = [compare(*noisy_set(shape, size, seed), KERNELS[name], C) for shape in sets]
        usual += cells
        print_row(f"{size} points, {name}, C = {C}", cells)
    for size, gamma in itertools.product((1000, 2000, 4000), (25, 50, 80)):
        narrow.append(compare(*noisy_set("moons", size, seed), core.Kernel("rbf", gamma), 1))
        print_row(f"{size} moons, RBF γ = {gamma}, C = 1", narrow[-1:])
    print_row("all with γ up to 5", usual)
    print_row("all with γ from 25", narrow)
    print_row("the whole grid", usual + narrow)


def print_drags(sets: list[str], seed: int) -> None:
    print("\n| dragging among | kernel | C | median, ms | 95th percentile, ms |")
    print("|---" * 5 + "|")
    for size, kernel, C in itertools.product((300, 2000), ("linear", "poly", "rbf"), (1, 10_000)):
        times = [drag(*noisy_set(shape, size, seed), kernel, C) for shape in sets]
        median, slow = 1000 * np.percentile(times, [50, 95])
        print(f"| {size} | {kernel} | {C} | {median:.1f} | {slow:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="of the points")
    parser.add_argument("--sets", nargs="+", default=SETS, help="for the cells with γ up to 5")
    args = parser.parse_args()
    warnings.simplefilter("ignore", ConvergenceWarning)
    with threadpool_limits(1):
        print_grid(args.sets, args.seed)
        print_drags(args.sets, args.seed)


if __name__ == "__main__":
    main()
