"""The tab "Convergence": how far each racer has still to go, on a log scale."""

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
from dashboard.jobs.budget import Budget
from dashboard.pages.shared.race.draw import trail
from dashboard.pages.shared.race.layout import racer_legend
from dashboard.pages.shared.race.solve import RaceResult
from dashboard.pages.shared.race.tabs.tab import HasRace, RaceTab

HEADROOM = 3
"""Decades above the start that the chart follows a diverging run for."""


class ConvergenceTab(RaceTab[HasRace]):
    name = "convergence"
    title = "Convergence"

    def solve(self, budget: Budget) -> None:
        self.norms = None
        if self.race.floor is None:
            objective = self.race.problem.objective
            self.norms = [gradient_norms(objective, run) for _, run in self.race.runs]

    def draw(self) -> Picture:
        meaning = "A straight line gains the same number of digits with each step."
        if self.race.floor is None:
            meaning = f"No least error is known, so this is the size of the gradient. {meaning}"
        elif self.race.floor:
            floor = "least error" if self.race.problem.exact else "lowest minimum found"
            meaning = f"E* is the {floor}. {meaning}"
        if self.race.in_progress:
            meaning = f"Some runs are still in progress, and are not drawn yet. {meaning}"
        return draw_convergence(self.race, norms=self.norms) | Picture(texts={"meaning": meaning})

    def layout(self) -> list[Part]:
        return [
            control(self.race.scene, "cost"),
            parts.chart("convergence", "Convergence on a log scale"),
            racer_legend(self.race),
            parts.live("meaning", "note"),
        ]


def draw_convergence(
    race: RaceResult, name: str = "convergence", patterns: int = 0, norms: list[Array] | None = None
) -> Picture:
    """E − E* for each run, or else its gradient `norms`. Given `patterns`, it counts epochs."""
    values = norms or [excess_errors(run, race.floor or 0) for _, run in race.runs]
    title = "‖g‖" if norms is not None else "E − E*" if race.floor else "E"
    cost = "epochs" if patterns else race.scene.cost
    curves = [
        curve(_spent(run, cost, patterns), np.log10(remaining))
        for (_, run), remaining in zip(race.runs, values, strict=True)
    ]
    x, y = np.nan_to_num(np.concatenate(curves or [np.zeros((1, 2))]), posinf=308).T
    right = max(x.max(), 4)
    low = y.min()
    high = min(y.max(), y[0] + HEADROOM)
    room = (0.28 if patterns else 0.09) * max(high - low, 1)  # for the titles of a low chart
    marks = [
        Layer(replace(trail(entry, places), radius=2.4 if right <= 40 else 0))
        for (entry, _), places in zip(race.runs, curves, strict=True)
    ]
    axes = Axis("step" if cost == "steps" else cost, "count"), Axis(title, "log", grid=True)
    window = Window(-0.025 * right, 1.04 * right, low - room, high + room)
    return Picture({name: Drawing(window, marks, axes=axes)})


def _spent(run: core.Run, cost: str, patterns: int) -> Array:
    if cost == "epochs":
        return epochs(run, patterns)
    return np.arange(float(len(run.path))) if cost == "steps" else run.cost
