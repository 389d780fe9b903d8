"""A fit to take away: its steps as a table, its numbers for a lesson, and Python that reruns it."""

import core
from core import InputError
from dashboard.page import Sheet
from dashboard.pages.fit.fit import Fit
from dashboard.pages.fit.problem import Problem
from dashboard.racing.exports import race_measures, race_script, steps_sheet


def _posed(fit: Fit) -> Problem:
    if not fit.problem:
        raise InputError(fit.refusal)
    return fit.problem


def steps(fit: Fit) -> Sheet:
    _posed(fit)
    return steps_sheet(fit.heat)


def measures(fit: Fit) -> dict[str, float]:
    return {"points": len(fit.scene.data.xy)} | (race_measures(fit.heat) if fit.problem else {})


def script(fit: Fit) -> str:
    scene, problem = fit.scene, _posed(fit)
    lines = [
        "import numpy as np",
        "",
        "import core",
        "",
        f"points = np.array({list(scene.data.xy)})",
    ]
    if scene.standardise:
        mean, spread = problem.scaler.mean.tolist(), problem.scaler.spread.tolist()
        lines.append(f"points = (points - {mean}) / {spread}")
    given = f"points, {problem.targets.tolist()}" if scene.kind.labelled else "points.T"
    lines.append(f"inputs, targets = {given}")
    hidden = f", hidden={scene.hidden}" if isinstance(problem.objective, core.Network) else ""
    lines.append(f"surface = core.{type(problem.objective).__name__}(inputs, targets{hidden})")
    return "\n".join([*lines, race_script(fit.heat), ""])
