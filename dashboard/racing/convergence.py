"""The convergence chart: how far each racer has still to go, on a log scale."""

from dataclasses import replace

import numpy as np
from dash.development.base_component import Component

import core
from core import Window
from core.arrays import Array
from dashboard.drawing.charts import curve
from dashboard.drawing.drawing import Axis, Drawing, Layer
from dashboard.page import Picture
from dashboard.racing.heat import Heat
from dashboard.racing.maps import trail
from dashboard.racing.panels import racer_legend
from dashboard.ui import parts
from dashboard.ui.controls import control

HEADROOM = 3
"""Decades above the start that the chart follows a diverging run for."""


def _has_floor(heat: Heat) -> bool:
    """Whether E − E* means anything: a least E is known, and no run has gone well below it."""
    floor = heat.course.floor
    return floor is not None and all(
        run.errors.min() >= floor - 1e-9 * (abs(floor) + run.errors[0] - floor)
        for _, run in heat.runs
    )


def _remaining(heat: Heat) -> tuple[str, list[Array]]:
    """The name of what is plotted, and its value at each step of each run."""
    course, runs = heat.course, [run for _, run in heat.runs]
    if course.floor is None or not _has_floor(heat):
        return "‖g‖", [core.gradient_norms(course.objective, run) for run in runs]
    return "E − E*" if course.floor else "E", [
        core.excess_errors(run, course.floor) for run in runs
    ]


def _spent(run: core.Run, cost: str, patterns: int) -> Array:
    if cost == "epochs":
        return core.epochs(run, patterns)
    return np.arange(float(len(run.path))) if cost == "steps" else run.cost


def draw_convergence(heat: Heat, name: str = "convergence", patterns: int = 0) -> Picture:
    """Given the number of `patterns`, it counts epochs, whatever cost the scene names."""
    title, values = _remaining(heat)
    cost = "epochs" if patterns else heat.scene.cost
    curves = [
        curve(_spent(run, cost, patterns), np.log10(remaining))
        for (_, run), remaining in zip(heat.runs, values, strict=True)
    ]
    x, y = np.nan_to_num(np.concatenate(curves or [np.zeros((1, 2))]), posinf=308).T
    right, low, high = max(x.max(), 4), y.min(), min(y.max(), y[0] + HEADROOM)
    room = (0.28 if patterns else 0.09) * max(high - low, 1)  # for the titles of a low chart
    marks = [
        Layer(replace(trail(entry, places), radius=2.4 if right <= 40 else 0))
        for (entry, _), places in zip(heat.runs, curves, strict=True)
    ]
    axes = Axis("step" if cost == "steps" else cost, "count"), Axis(title, "log", grid=True)
    window = Window(-0.025 * right, 1.04 * right, low - room, high + room)
    return Picture({name: Drawing(window, marks, axes=axes)})


def convergence_tab(heat: Heat) -> Component:
    if _has_floor(heat):
        meaning = "E* is the least error. " if heat.course.floor else ""
    else:
        meaning = "No least error is known here, so this is the size of the gradient. "
    return parts.inspector(
        "Convergence",
        control(heat.scene, "cost"),
        parts.chart("convergence", "Convergence on a log scale"),
        racer_legend(heat),
        parts.note(f"{meaning}A straight line gains the same number of digits with each step."),
    )
