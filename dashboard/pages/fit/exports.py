"""A fit's exports: its steps as a table, its numbers for a lesson, and Python that reruns it."""

import core
from core.points.points import Points
from dashboard.components.page import Sheet
from dashboard.pages.fit.solve import FitResult
from dashboard.pages.shared.race.exports import race_measures, race_script, steps_sheet


def points(fit: FitResult, tab: object) -> Points:
    return fit.scene.data.to_core(fit.scene.kind.labelled)


def steps(fit: FitResult, tab: object) -> Sheet:
    fit.require_model()
    return steps_sheet(fit.race)


def measures(fit: FitResult, tab: object) -> dict[str, float]:
    """In the fitted units. Runs that are in progress or were cut short for a drag give none."""
    found: dict[str, float] = {"points": len(fit.scene.data.xy)}
    if fit.problem and not fit.provisional:
        found |= race_measures(fit.race)
        if (w := fit.best) is not None:
            least = fit.problem.objective.error(w)
            found |= {"least_error": least, "best_w1": w[0], "best_w2": w[1]}
    return found


def script(fit: FitResult) -> str:
    model = fit.require_model()
    name, module = type(model.objective).__name__, type(model.objective).__module__
    lines = ["import sys", "", "import numpy as np", "", "import core"]
    if hasattr(core, name):
        name = f"core.{name}"
    else:
        lines.append(f"from {module} import {name}")
    lines += ["", f"points = np.array({list(model.data.xy)})"]
    if model.standardise:
        mean, spread = model.scaler.mean.tolist(), model.scaler.spread.tolist()
        lines.append(f"points = (points - {mean}) / {spread}  # so w and E are in scaled units")
    given = f"points, {model.targets.tolist()}" if model.labelled else "points.T"
    arguments = "".join(f", {key}={value!r}" for key, value in model.arguments.items())
    lines += [f"inputs, targets = {given}", f"surface = {name}(inputs, targets{arguments})"]
    return "\n".join([*lines, race_script(fit.race), ""])
