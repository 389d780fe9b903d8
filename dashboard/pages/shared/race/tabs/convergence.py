"""The tab "Convergence": how far each racer has still to go, what it spent, and its schedule."""

from dataclasses import replace

import numpy as np
from dash.development.base_component import Component

import core
from core import Window
from core.arrays import Array
from core.formatting import number
from core.theory.workings import epochs, excess_errors, gradient_norms, rate_drops, rates_used
from dashboard.components import parts
from dashboard.components.controls import Content, control
from dashboard.components.parts import Part
from dashboard.drawing.charts import curve
from dashboard.drawing.drawing import Axis, Drawing, Layer
from dashboard.drawing.marks import Dots, Label, Line, Mark
from dashboard.drawing.picture import Picture
from dashboard.jobs.budget import Budget
from dashboard.pages.shared.race.draw import trail
from dashboard.pages.shared.race.layout import racer_key, racer_legend
from dashboard.pages.shared.race.solve import RaceResult, RacerResult
from dashboard.pages.shared.race.tabs.tab import HasRace, RaceTab

HEADROOM = 3
"""Decades above the start that the chart follows a diverging run for."""
COUNTS = {"Steps": "steps", "E": "errors", "g": "gradients", "H": "hessians"}
COUNTS_NOTE = "How often each worked out the error E, the gradient g and the Hessian H."


class ConvergenceTab(RaceTab[HasRace]):
    name = "convergence"
    title = "Convergence"

    def solve(self, budget: Budget) -> None:
        race = self.race
        self.norms = None
        if race.floor is None:
            self.norms = [gradient_norms(race.problem.objective, run) for _, run in race.runs]
        rates = [(entry, run, etas) for entry, run in race.runs if len(etas := rates_used(run))]
        scheduled = any(e.settings.get("schedule", "constant") != "constant" for e in race.entries)
        self.rates = rates if scheduled or any(np.ptp(etas) for *_, etas in rates) else []
        """Each run that has an η, with the η of each step. Empty unless one of them changes."""

    def draw(self) -> Picture:
        race = self.race
        picture = draw_convergence(race, norms=self.norms)
        drawings = dict(picture.drawings)
        if self.rates:
            drawings["schedule"] = self._draw_schedule(drawings["convergence"].window)
        texts = {"meaning": self._meaning()}
        for entry in race.entries:
            run = entry.run
            counts = [number(n) for n in (len(run.steps), *run.evaluations)] if run else [""] * 4
            texts |= zip(_count_names(entry), counts, strict=True)
        return Picture(drawings, texts)

    def layout(self) -> list[Part]:
        scene = self.race.scene
        charts = [
            parts.chart("convergence", "Convergence on a log scale"),
            parts.chart("schedule", "The learning rate at each step") if self.rates else None,
        ]
        if not scene.numbers:
            return [*charts, racer_legend(self.race), self.options()]
        notes = [parts.live("meaning", "note"), self._counts(), parts.note(COUNTS_NOTE)]
        if scene.enlarged in ("convergence", "schedule"):  # the table, and its key, are left out
            notes.insert(0, racer_legend(self.race))
        return [control(scene, "cost"), *charts, *notes, self.options()]

    def _meaning(self) -> str:
        race = self.race
        meaning = "A straight line gains digits at a steady pace."
        if race.floor is None:
            meaning = f"No least error is known, so this is the size of the gradient. {meaning}"
        elif race.floor and not race.problem.exact:
            meaning = f"The least error is that of the lowest minimum found. {meaning}"
        waiting = "Some runs are still in progress, and are not drawn yet. " * race.in_progress
        return waiting + meaning

    def _counts(self) -> Component:
        rows: list[list[Content]] = [
            [[racer_key(self.race, entry), entry.title], *map(parts.live, _count_names(entry))]
            for entry in self.race.entries
        ]
        return parts.table(["Method", *COUNTS], rows)

    def _draw_schedule(self, above: Window) -> Drawing:
        """η(τ), level over each step, on the same x axis as the chart `above` it."""
        cost = self.race.scene.cost
        top = 1.6 * max(etas.max() for *_, etas in self.rates) or 1
        window = above._replace(y0=-0.08 * top, y1=top)
        marks: list[Mark] = []
        for entry, run, etas in self.rates:
            spent = _spent(run, cost)
            stairs = curve(spent.repeat(2)[1:-1], etas.repeat(2))
            marks += [_upright(x, window, entry) for x in spent[rate_drops(run)]]
            marks.append(Line(stairs, entry.colour, 2.2, entry.dash, name=entry.title))
        return Drawing(window, marks, axes=(Axis("", "count"), Axis("Learning rate η")))


def _count_names(entry: RacerResult) -> list[str]:
    return [f"{name}-{entry.index}" for name in COUNTS.values()]


def draw_convergence(
    race: RaceResult, name: str = "convergence", patterns: int = 0, norms: list[Array] | None = None
) -> Picture:
    """E − E* for each run, or else its gradient `norms`. Given `patterns`, it counts epochs."""
    values = norms or [excess_errors(run, race.floor or 0) for _, run in race.runs]
    title = "Gradient ‖g‖" if norms else "Error above the least" if race.floor else "Error E"
    cost = "epochs" if patterns else race.scene.cost
    curves = [
        curve(_spent(run, cost, patterns), np.log10(remaining))
        for (_, run), remaining in zip(race.runs, values, strict=True)
    ]
    x, y = np.nan_to_num(np.concatenate(curves or [np.zeros((1, 2))]), posinf=308).T
    right = max(x.max(), 4)
    low = y.min()
    high = min(y.max(), y[0] + HEADROOM)
    is_low = patterns or race.viewport.shapes.get(name, 1) > 2.5
    room = (0.28 if is_low else 0.12) * max(high - low, 1)  # for the titles of the axes
    window = Window(-0.025 * right, 1.04 * right, low - room, high + room)
    marks: list[Mark | Layer] = []
    for (entry, run), places in zip(race.runs, curves, strict=True):
        marks.append(Layer(replace(trail(entry, places), radius=2.4 if right <= 40 else 0)))
        for place in places[rate_drops(run)]:
            marks.append(_upright(place[0], window, entry))
            marks.append(Dots([place], entry.colour, 5, hollow=True))
            marks.append(Label(place, "η drops", entry.colour, "left", (0.5, 1.2), bold=True))
    axes = _cost_axis(cost), Axis(title, "log", grid=True)
    return Picture({name: Drawing(window, marks, axes=axes)})


def _upright(x: float, window: Window, entry: RacerResult) -> Line:
    return Line([(x, window.y0), (x, window.y1)], entry.colour, 1.2, "dotted")


def _cost_axis(cost: str) -> Axis:
    return Axis("step" if cost == "steps" else cost, "count")


def _spent(run: core.Run, cost: str, patterns: int = 0) -> Array:
    if cost == "epochs":
        return epochs(run, patterns)
    return np.arange(float(len(run.path))) if cost == "steps" else run.cost
