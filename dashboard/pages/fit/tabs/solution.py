"""What is known of the best fit: in a sentence, and in the tab "Solution"."""

import numpy as np
from dash import html
from dash.development.base_component import Component

import core
from core.formatting import number
from dashboard.components import parts
from dashboard.components.parts import Part
from dashboard.drawing.numbers import tex_matrix, vector
from dashboard.pages.fit.problem import FitProblem
from dashboard.pages.fit.scene import FitScene
from dashboard.pages.fit.solve import FitResult
from dashboard.pages.fit.tabs.tab import FitTab
from dashboard.pages.shared.race.solve import RaceProblem

DIGITS = 8
NO_MINIMUM = "No single best fit was found: E keeps falling, or is level, along a valley."


def finding(fit: FitResult, problem: FitProblem) -> str:
    """The best fit, or why there is none."""
    model, minima = problem.objective, problem.race_problem.minima
    if isinstance(model, core.LineFit):
        return _line_finding(fit, problem, model)
    if isinstance(model, core.LogisticFit):
        return _logistic_finding(model)
    if isinstance(model, core.Network):
        return _network_finding(fit, model)
    if not len(minima):
        return NO_MINIMUM
    return f"Best fit: (a, b) = {vector(minima[0])}, or its mirror {vector(minima[1])}."


def _line_finding(fit: FitResult, problem: FitProblem, line: core.LineFit) -> str:
    if line.rank_deficient:
        cause = "There is one point" if line.patterns == 1 else "Every x is the same"
        return f"{cause}, so many lines fit equally well: E is a trough, with no single minimum."
    x, t, _ = fit.scene.data.names
    slope = line.solution[1] / problem.scaler.spread[0]  # in the points' own units
    intercept = line.solution[0] - slope * problem.scaler.mean[0]
    rise = f"{'−' if slope < 0 else '+'} {number(abs(slope), DIGITS)} · {x}"
    return f"Least squares: {t} = {number(intercept, DIGITS)} {rise}"


def _network_finding(fit: FitResult, network: core.Network) -> str:
    if not fit.race.runs:
        return ""
    entry, run = min(fit.race.runs, key=lambda pair: pair[1].errors[-1])
    error = f"a mean squared error of {number(2 * run.errors[-1] / network.patterns)}"
    ends = "ends lowest," if len(fit.race.runs) > 1 else "ends"
    return f"{entry.title} {ends} at {error}, with {network.size} weights."


def _logistic_finding(unit: core.LogisticFit) -> str:
    if unit.solution is None:
        return "The classes are separable, so E has no minimum: it falls for ever as w grows."
    return (
        f"Best fit: w = {vector(unit.solution)}. No line through the origin separates the classes, "
        "so there is no maximum margin."
    )


def solution_tab(fit: FitResult) -> list[Part]:
    model = fit.race.problem.objective
    scaled = parts.note("These weights are for the centred and scaled points.")
    if isinstance(model, core.LineFit):
        body = _normal_equations(model)
    elif isinstance(model, core.LogisticFit):
        body = _against_margin(fit, model)
    else:
        body = _minima(fit.race.problem)
    return [*body, scaled if fit.scene.standardise else None]


def _normal_equations(line: core.LineFit) -> list[Component]:
    gram, moments = line.normal_equations
    shortest = "XᵀX is singular, so this is the shortest of the weights that solve them."
    newton = "XᵀX is also the Hessian, so Newton's method takes this same step from any start."
    derivation = parts.maths(
        r"E = \tfrac12 \sum_n (w_0 + w_1 x_n - t_n)^2",
        r"X^\top X\, w = X^\top t",
        r"\begin{bmatrix} N & \sum x \\ \sum x & \sum x^2 \end{bmatrix} w"
        r" = \begin{bmatrix} \sum t \\ \sum x t \end{bmatrix}",
        rf"{tex_matrix(gram, 5)}\, w = {tex_matrix(moments[:, np.newaxis], 5)}",
        f"w = {tex_matrix(line.solution[:, np.newaxis], 5)}",
    )
    return [
        parts.note("E is a bowl, and its gradient is zero where the normal equations hold."),
        html.Div(derivation, className="derivation"),
        parts.note(shortest if line.rank_deficient else newton),
    ]


def _against_margin(fit: FitResult, unit: core.LogisticFit) -> list[Component]:
    named = [(entry.title, run.path[-1]) for entry, run in fit.race.runs]
    known = {"Least error": unit.solution, "Maximum margin": unit.max_margin}
    named += [(title, w) for title, w in known.items() if w is not None]
    rows = [[title, number(float(np.hypot(*w))), number(unit.margin(w))] for title, w in named]
    return [
        parts.maths(r"E = \sum_n \ln\left(1 + e^{-y_n w^\top x_n}\right)"),
        parts.table(["At the end", "‖w‖", "Margin"], rows),
        parts.note(
            "The margin is the distance from the boundary to the nearest point, and is negative if "
            "a point is on the wrong side. On separable classes, gradient descent turns slowly "
            "towards the maximum margin while ‖w‖ grows without end."
        ),
    ]


def _minima(race_problem: RaceProblem) -> list[Component]:
    rows = [
        [number(value, 4) for value in (*w, race_problem.objective.error(w))]
        for w in race_problem.minima[::2]
    ]
    if not rows:
        return [parts.note(NO_MINIMUM)]
    return [
        parts.note("No formula gives these minima. Newton's method found them, valley by valley."),
        parts.table([*race_problem.names, "E"], rows),
        parts.note("Each has a mirror at (−a, −b), which draws the same curve."),
    ]


class SolutionTab(FitTab):
    name, title = "solution", "Solution"

    @classmethod
    def applies(cls, scene: FitScene) -> bool:
        return bool(scene.kind.two_weights)

    def layout(self) -> list[Part]:
        return solution_tab(self.result)
