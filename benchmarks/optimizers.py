"""The optimizers against SciPy's, and the cost of one frame of a race."""

import statistics
import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy import optimize
from threadpoolctl import threadpool_limits

import core
from core.objectives.base import Objective
from core.objectives.gallery import GALLERY, Surface

RACE = "gd", "momentum", "line_search", "cg"
GRADIENT_NORM = 1e-5


def milliseconds(*jobs: Callable[[], object], repeats: int = 15) -> list[float]:
    """The best CPU time of each job. They take turns, so that a busy moment slows all alike."""
    timers = [timeit.Timer(job, timer=time.process_time) for job in jobs]
    rounds = [[timer.timeit(1) for timer in timers] for _ in range(repeats)]
    return [1e3 * min(times) for times in zip(*rounds, strict=True)]


def race(objective: Objective, start: tuple[float, float]) -> list[core.Run]:
    return [core.minimize(objective, start, method) for method in RACE]


def race_table() -> Iterator[str]:
    yield "| four methods, up to 200 steps, defaults included | steps | ms |\n|---|---|---|"
    cases: dict[str, tuple[Objective, tuple[float, float]]] = {
        f"Bowl, κ = {k}": (core.Quadratic.rotated(k, 30), (-2.5, -1.1)) for k in (12, 1000)
    }
    cases |= {s.title: (s.objective, s.start) for s in GALLERY.values() if s.start}
    for title, case in cases.items():
        steps = sum(len(run.steps) for run in race(*case))
        yield f"| {title} | {steps} | {milliseconds(partial(race, *case))[0]:.1f} |"


def wolfe_speedup(surface: Surface, method: str) -> float:
    """SciPy's time over ours, both to the same ‖g‖. Ours goes on until it is also a minimum."""
    f, start = surface.objective, np.array(surface.start)
    ours = partial(core.minimize, f, start, method, search="wolfe")
    reached = float(np.linalg.norm(f.gradient(ours().path[-1])))
    options = {"gtol": max(GRADIENT_NORM, reached), "norm": 2}
    theirs = partial(
        optimize.minimize, f.error, start, jac=f.gradient, method=method, options=options
    )
    our_time, their_time = milliseconds(ours, theirs)
    return their_time / our_time


def wolfe_table() -> Iterator[str]:
    yield "| times as fast as `scipy.optimize.minimize` | CG | BFGS |\n|---|---|---|"
    rows = {s.title: [wolfe_speedup(s, m) for m in ("cg", "bfgs")] for s in GALLERY.values()}
    rows["**Geometric mean**"] = list(
        map(statistics.geometric_mean, zip(*rows.values(), strict=True))
    )
    yield from (f"| {title} | {cg:.2f} | {bfgs:.2f} |" for title, (cg, bfgs) in rows.items())


def function_table() -> Iterator[str]:
    yield "| W, for BFGS on Rosenbrock as a function | ms | ‖w − w*‖ | SciPy's ms | ‖w − w*‖ |"
    yield "|---|---|---|---|---|"
    for size in 2, 10:
        start = np.resize([-1.2, 1.0], size) / 2
        ours = partial(core.minimize, optimize.rosen, start, "bfgs", search="wolfe")
        theirs = partial(optimize.minimize, optimize.rosen, start, method="bfgs")
        our_time, their_time = milliseconds(ours, theirs, repeats=3)
        our_miss, their_miss = (np.linalg.norm(w - 1) for w in (ours().path[-1], theirs().x))
        yield f"| {size} | {our_time:.1f} | {our_miss:.0e} | {their_time:.1f} | {their_miss:.0e} |"


def main() -> None:
    with threadpool_limits(1):
        for table in race_table, wolfe_table, function_table:
            print(*table(), "", sep="\n")


if __name__ == "__main__":
    main()
