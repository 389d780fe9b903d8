"""A race's numbers to take away: as a table, and as Python."""

from collections.abc import Iterator

import numpy as np

import core
from dashboard.page import Sheet
from dashboard.racing.heat import Heat

_WORKINGS = "rate", "beta", "damping", "restarted", "rejected"


def steps_sheet(heat: Heat) -> Sheet:
    """A row for each point of each path, with the workings of the step that leaves it."""
    size = heat.course.objective.size
    w, g, d = ([f"{letter}{i + 1}" for i in range(size)] for letter in "wgd")
    header = ["method", "step", *w, "E", "evaluations", *g, *d, *_WORKINGS, "probes"]
    return Sheet(header, ([entry.title, *row] for entry, run in heat.runs for row in _rows(run)))


def _rows(run: core.Run) -> Iterator[list[float | None]]:
    points = np.column_stack([run.path, run.errors, run.cost]).tolist()
    for tau, step in enumerate(run.steps):
        workings = [getattr(step, name) for name in _WORKINGS]
        numbers = [None if value is None else float(value) for value in workings]
        vectors = [*step.gradient.tolist(), *step.direction.tolist()]
        yield [tau, *points[tau], *vectors, *numbers, len(step.probes)]
    yield [len(run.steps), *points[-1]]


def race_script(heat: Heat) -> str:
    """Python that reruns the race, once `surface` is defined."""
    calls = []
    for entry, run in heat.runs:
        in_use = {
            s.name: run.settings[s.name] for s in entry.method.settings if s.applies(run.settings)
        }
        settings = "".join(f", {name}={value!r}" for name, value in in_use.items())
        calls.append(
            f"    core.minimize(surface, start, {run.method!r}, {heat.scene.max_steps}{settings}),"
        )
    return "\n".join(
        [
            f"start = {heat.start.tolist()}",
            "runs = [",
            *calls,
            "]",
            "for run in runs:",
            '    print(run.method, len(run.steps), "steps to", run.path[-1], run.reason)',
        ]
    )
