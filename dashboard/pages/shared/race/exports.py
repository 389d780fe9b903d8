"""A race's numbers for export: as a table, as Python, and by name for lessons."""

import re
from collections.abc import Iterator
from keyword import iskeyword
from unicodedata import normalize

import numpy as np

import core
from core import InputError
from core.arrays import Array
from core.optimizers.verdict import Outcome
from core.theory.rates import best_eta, predicted_rate
from dashboard.components.page import Sheet
from dashboard.pages.shared.console import ANY_CONSOLE
from dashboard.pages.shared.race.methods import AbsentMethod, is_built_in
from dashboard.pages.shared.race.solve import RaceResult, RacerResult

SCRIPT_NAMES = "core", "np", "surface", "start", "runs"
_WORKINGS = "rate", "beta", "damping", "restarted", "rejected"


def steps_sheet(race: RaceResult) -> Sheet:
    """A row for each point of each path, with the workings of the step that leaves it."""
    w = _weight_names(race)
    g = [f"g{name.removeprefix('w')}" if name[1:].isdigit() else f"g_{name}" for name in w]
    d = [f"d{name[1:]}" for name in g]
    header = ["method", "step", *w, "E", "evaluations", *g, *d, *_WORKINGS, "probes"]
    return Sheet(header, ([entry.title, *row] for entry, run in race.runs for row in _rows(run)))


def _weight_names(race: RaceResult) -> list[str]:
    """The symbols on the screen's axes, in ASCII: "intercept w₀" is w0. Many are w1, w2, …"""
    size = race.problem.objective.size
    if size > 2:
        return [f"w{i + 1}" for i in range(size)]
    return [normalize("NFKC", name.split()[-1]) for name in race.problem.names[:size]]


def _rows(run: core.Run) -> Iterator[list[float | None]]:
    points = np.column_stack([run.path, run.errors, run.cost]).tolist()
    for tau, step in enumerate(run.steps):
        workings = [getattr(step, name) for name in _WORKINGS]
        numbers = [None if value is None else float(value) for value in workings]
        vectors = [*step.gradient.tolist(), *step.direction.tolist()]
        yield [tau, *points[tau], *vectors, *numbers, len(step.probes)]
    yield [len(run.steps), *points[-1]]


def own_code(kind: str, name: str) -> tuple[str, str]:
    """A variable for a definition that was added to the app, and a comment that asks for it."""
    usable = name.isidentifier() and not iskeyword(name) and name not in SCRIPT_NAMES
    variable = name if usable else "my_" + re.sub(r"\W", "_", name, flags=re.ASCII)
    return variable, f"# Define or import `{variable}` first: the {kind} {name!r} of your own."


def race_script(race: RaceResult) -> str:
    """Python that reruns the race, once `sys` is imported and `surface` is defined."""
    comments = []
    calls = []
    for entry, run in race.runs:
        method = repr(entry.racer.method)
        if not is_built_in(entry.method):
            method, comment = own_code("method", entry.racer.method)
            comments.append(comment)
        in_use = [s.name for s in entry.method.settings if s.applies(run.settings)]
        settings = "".join(f", {name}={run.settings[name]!r}" for name in in_use)
        calls.append(
            f"    core.minimize(surface, start, {method}, {race.scene.max_steps}{settings}),"
        )
    return "\n".join(
        [
            *dict.fromkeys(comments),
            f"start = {race.start.tolist()}",
            "runs = [",
            *calls,
            "]",
            ANY_CONSOLE,
            "for run in runs:",
            '    print(run.method, len(run.steps), "steps to", run.path[-1], run.reason)',
        ]
    )


def race_measures(race: RaceResult) -> dict[str, float]:
    """The surface's numbers, and each racer's with its place as a suffix: `steps_1`, `eta_2`."""
    problem = race.problem
    absent = [entry for entry in race.entries if isinstance(entry.method, AbsentMethod)]
    if absent and not race.scene.lesson:  # a lesson's file is at fault, and not a student's link
        raise InputError(absent[0].verdict)
    measures = {
        "weights": problem.objective.size,
        "start_error": problem.objective.error(race.start),
    }
    if (w := race.lowest) is not None:
        measures |= {"least_error": problem.objective.error(w), **_first_weights("best_w", w)}
    if bowl := race.bowl:
        least, greatest = bowl.eigenvalues[[0, -1]]
        measures |= {"lambda_min": least, "lambda_max": greatest, "kappa": bowl.condition}
    for entry, run in race.runs:
        own = _run_measures(run) | _theory_measures(entry, run)
        measures |= {f"{name}_{entry.index + 1}": value for name, value in own.items()}
    return measures


def _first_weights(name: str, w: Array) -> dict[str, float]:
    return {f"{name}{i + 1}": value for i, value in enumerate(w[:2])}


def _run_measures(run: core.Run) -> dict[str, float]:
    numbers = {name: value for name, value in run.settings.items() if not isinstance(value, str)}
    return numbers | {
        "steps": len(run.steps),
        "evaluations": run.cost[-1],
        "error": run.errors[-1],
        **_first_weights("w", run.path[-1]),
        **{outcome.value: run.outcome is outcome for outcome in Outcome},
    }


def _theory_measures(entry: RacerResult, run: core.Run) -> dict[str, float]:
    theory = entry.method.theory
    if not (theory and entry.bowl and entry.bowl.eigenvalues[0] > 0):
        return {}
    values = entry.bowl.eigenvalues
    return {
        "limit": core.stability_limit(theory, values, entry.mu),
        "best_eta": best_eta(theory, values, entry.mu) or 0,
        "rate": float(predicted_rate(theory, values, run.settings["eta"], entry.mu)),
    }
