"""The convergence chart: how far each racer has still to go, on a log scale."""

from dataclasses import replace

import numpy as np

import core
from core import Window
from core.arrays import Array
from core.theory.workings import epochs, excess_errors, gradient_norms
from dashboard.components import parts
from dashboard.components.controls import control
from dashboard.components.parts import Part
from dashboard.drawing.charts import curve
from dashboard.drawing.drawing import Axis, Drawing, Layer
from dashboard.drawing.picture import Picture
from dashboard.pages.shared.race.draw import trail
from dashboard.pages.shared.race.layout import racer_legend
from dashboard.pages.shared.race.solve import RaceResult
from dashboard.pages.shared.race.tabs.tab import HasRace, RaceTab

HEADROOM = 3
"""Decades above the start that the chart follows a diverging run for."""


def _has_floor(race: RaceResult) -> bool:
    """Whether E − E* means anything: a least E is known, and no run has gone well below it."""
    floor = race.problem.floor
    return floor is not None and all(
        run.errors.min() >= floor - 1e-9 * (abs(floor) + run.errors[0] - floor)
        for _, run in race.runs
    )


def _remaining(race: RaceResult) -> tuple[str, list[Array]]:
    """The name of what is plotted, and its value at each step of each run."""
    problem, runs = race.problem, [run for _, run in race.runs]
    if problem.floor is None or not _has_floor(race):
        return "‖g‖", [gradient_norms(problem.objective, run) for run in runs]
    return "E − E*" if problem.floor else "E", [excess_errors(run, problem.floor) for run in runs]


def _spent(run: core.Run, cost: str, patterns: int) -> Array:
    if cost == "epochs":
        return epochs(run, patterns)
    return np.arange(float(len(run.path))) if cost == "steps" else run.cost


def draw_convergence(race: RaceResult, name: str = "convergence", patterns: int = 0) -> Picture:
    """Given the number of `patterns`, it counts epochs, whatever cost the scene names."""
    title, values = _remaining(race)
    cost = "epochs" if patterns else race.scene.cost
    curves = [
        curve(_spent(run, cost, patterns), np.log10(remaining))
        for (_, run), remaining in zip(race.runs, values, strict=True)
    ]
    x, y = np.nan_to_num(np.concatenate(curves or [np.zeros((1, 2))]), posinf=308).T
    right, low, high = max(x.max(), 4), y.min(), min(y.max(), y[0] + HEADROOM)
    room = (0.28 if patterns else 0.09) * max(high - low, 1)  # for the titles of a low chart
    marks = [
        Layer(replace(trail(entry, places), radius=2.4 if right <= 40 else 0))
        for (entry, _), places in zip(race.runs, curves, strict=True)
    ]
    axes = Axis("step" if cost == "steps" else cost, "count"), Axis(title, "log", grid=True)
    window = Window(-0.025 * right, 1.04 * right, low - room, high + room)
    return Picture({name: Drawing(window, marks, axes=axes)})


def convergence_tab(race: RaceResult) -> list[Part]:
    if _has_floor(race):
        meaning = "E* is the least error. " if race.problem.floor else ""
    else:
        meaning = "No least error is known here, so this is the size of the gradient. "
    return [
        control(race.scene, "cost"),
        parts.chart("convergence", "Convergence on a log scale"),
        racer_legend(race),
        parts.note(f"{meaning}A straight line gains the same number of digits with each step."),
    ]


class ConvergenceTab(RaceTab[HasRace]):
    name, title = "convergence", "Convergence"

    def draw(self) -> Picture:
        return draw_convergence(self.race)

    def layout(self) -> list[Part]:
        return convergence_tab(self.race)
