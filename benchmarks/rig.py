"""What the benchmarks of the app share: scenes, the baseline's server, options and tables."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from tests.hosting.servers import CHECKOUT, free_port, running

ONE_BLAS_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
SLOW_METHODS = "gd", "momentum", "nesterov", "adagrad"
"""At κ = 1000 each of these takes its full 200 steps. Those that search a line arrive sooner."""


def racers(*methods):
    return [{"method": method} for method in methods]


def sample(preset, size, seed=11):
    return {"preset": preset, "size": size, "seed": seed}


def plain(scene):
    """A scene of the app, as the baseline takes it."""
    methods = [racer["method"] for racer in scene.get("racers", [])]
    race = {"condition": scene.get("condition"), "start": scene.get("start") or [-3, -0.6]}
    return {"page": scene["page"], "methods": methods, **race, **(scene.get("points") or {})}


def baseline():
    port = free_port()
    return running([sys.executable, "-m", "benchmarks.baseline.app", port], port, **ONE_BLAS_THREAD)


def megabytes(processes):
    """The resident memory of each process that is still there."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            yield process.memory_info().rss / 2**20


def processor_time(server):
    return sum(sum(worker.cpu_times()[:2]) for worker in server.workers)


def options(about, seconds=None, released=False):
    """A parser of the options. `--seconds` is there if it has a default."""
    parser = argparse.ArgumentParser(
        description=about, formatter_class=argparse.RawTextHelpFormatter
    )
    if seconds:
        parser.add_argument("--seconds", type=float, default=seconds, help="default: %(default)s")
    if released:
        about = "a checkout of version 0.1.0, to compare with in the same run"
        parser.add_argument("--released", type=Path, metavar="DIR", help=about)
    return parser


def checkouts(options):
    return {"this": CHECKOUT} | ({"0.1.0": options.released.resolve()} if options.released else {})


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*titles):
    print()
    row(*titles)
    print("|---" * len(titles) + "|")
