"""A fit to take away: its steps as a table, its numbers for a lesson, and Python that reruns it."""

import core
from core import InputError
from core.points.points import Points
from dashboard.components.page import Sheet
from dashboard.pages.fit.problem import FitProblem
from dashboard.pages.fit.solve import FitResult
from dashboard.pages.shared.race.exports import race_measures, race_script, steps_sheet


def _posed(fit: FitResult) -> FitProblem:
    if not fit.problem:
        raise InputError(fit.refusal)
    return fit.problem


def points(fit: FitResult, tab: object) -> Points:
    return fit.scene.data.to_core(fit.scene.kind.labelled)


def steps(fit: FitResult, tab: object) -> Sheet:
    _posed(fit)
    return steps_sheet(fit.race)


def measures(fit: FitResult, tab: object) -> dict[str, float]:
    return {"points": len(fit.scene.data.xy)} | (race_measures(fit.race) if fit.problem else {})


def script(fit: FitResult) -> str:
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
    return "\n".join([*lines, race_script(fit.race), ""])
