"""The tab "This step": a close-up, the side view along the step, and the rule with its numbers."""

import numpy as np

from core import Window
from core.formatting import number
from core.optimizers.settings import Number
from core.theory.geometry import conjugacy, turn_angle
from core.theory.workings import line_of, step_terms
from dashboard.components import parts
from dashboard.components.controls import slider
from dashboard.components.parts import Part
from dashboard.drawing.charts import curve, span, window_over
from dashboard.drawing.contours import COARSE, contour_map
from dashboard.drawing.drawing import Axis, Drawing
from dashboard.drawing.marks import Area, Dots, Label, Line, Mark
from dashboard.drawing.numbers import counted, digits_to_tell
from dashboard.drawing.picture import Picture
from dashboard.jobs.budget import Budget
from dashboard.pages.shared.race.draw import MapView, visible
from dashboard.pages.shared.race.layout import racer_chips
from dashboard.pages.shared.race.solve import RacerResult
from dashboard.pages.shared.race.tabs.selected_step import (
    SelectedStep,
    arrow_labels,
    arrows,
    corners,
    curvature,
    faint_path,
)
from dashboard.pages.shared.race.tabs.tab import HasRace, RaceTab
from dashboard.pages.shared.race.tabs.worked_rule import events, worked_rule

PROBE_KINDS = {
    "trial": "a first try",
    "grow": "further, to find the far side",
    "shrink": "nearer, as E was too high",
    "parabola": "the parabola's lowest point",
    "golden": "a golden section, as the parabola was no use",
    "miss": "the deliberate miss",
}
FACTS = {"Step": "which-step", "E": "fall", "Turn": "turn"}


class StepTab(RaceTab[HasRace]):
    name = "step"
    title = "This step"

    def solve(self, budget: Budget) -> None:
        run = self.race.chosen.run
        self.selected = (
            SelectedStep(self.race, run, self.result.plane) if run and run.steps else None
        )
        if not (selected := self.selected):
            return
        objective = self.race.problem.objective
        step = selected.step
        before = selected.before
        d, t = line_of(step)
        tried = [probe.t for probe in step.probes if abs(probe.t) <= 6 * abs(t)]
        ts = np.array([0, t, *np.linspace(*span([0, 1.9 * t, *tried], 0.08), 60)])
        samples = curve(ts, objective.errors(selected.w + np.outer(ts, d)))
        self.ends = samples[:2]
        self.profile = samples[2:]
        """Rows (t, E) along the line of the step."""
        self.turn = turn_angle(step_terms(before).move, selected.terms.move) if before else None
        self.conjugacy = None
        if before and step.carried is not None:
            old = step.carried / step.beta if step.beta else before.direction
            hessian = objective.hessian(selected.w)
            self.conjugacy = conjugacy(old, step.direction, hessian)

    def marks(self, entry: RacerResult) -> list[Mark]:
        selected = self.selected
        plane = self.result.plane
        if not (selected and plane and entry is selected.entry):
            return []
        model = curvature(selected, plane, visible(self.race, plane))
        return [faint_path(selected, plane), *model, *arrows(selected, plane)]

    def draw(self) -> Picture:
        if not (selected := self.selected):
            entry = self.race.chosen
            reason = f"This method takes no step. {entry.verdict}" if entry.run else entry.verdict
            return Picture(texts={"events": reason})
        drawings = {"side-view": self._draw_side_view(selected)}
        if self.result.plane:
            drawings["close-up"] = self._draw_close_up(selected, self.result.plane)
        texts = {
            "which-step": f"{selected.tau} → {selected.tau + 1}",
            "fall": _change(*selected.run.errors[selected.tau :][:2]),
            "turn": "none" if self.turn is None else f"{self.turn:.1f}°",
            "conjugacy": "none" if self.conjugacy is None else number(self.conjugacy, 2),
            "probe": _probe_caption(selected),
            "events": events(selected),
        }
        return Picture(drawings, texts, follows_step=True)

    def layout(self) -> list[Part]:
        if not (selected := self.selected):
            return [racer_chips(self.race), parts.live("events", "note")]
        conjugate = {} if selected.step.beta is None else {"dᵀH d(old)": "conjugacy"}
        probes = len(selected.step.probes)
        dial = Number("", "Probe", "Step through the line search", 0, 0, probes, integer=True)
        return [
            racer_chips(self.race),
            parts.maths(*worked_rule(selected)),
            parts.facts(FACTS | conjugate),
            parts.live("events", "note"),
            parts.chart("close-up", "The step, close up") if self.result.plane else None,
            parts.chart("side-view", "The error along the step"),
            slider(dial, "probe", len(selected.probes)) if probes else None,
            parts.live("probe", "note two-lines") if probes else None,
        ]

    def _draw_close_up(self, selected: SelectedStep, plane: MapView) -> Drawing:
        window = window_over(corners(selected, plane), margin=0.3)
        covered = self.race.viewport.cover("close-up", window, plane.aspect)
        taken = plane.project(selected.run.path[: selected.tau + 1][-3:])
        marks = [
            Line(taken, selected.entry.colour, 1.8, opacity=0.55),
            *curvature(selected, plane, covered),
            *arrows(selected, plane),
            *arrow_labels(selected, plane),
            Dots(taken[-1:], "ink", 3.5),
        ]
        grid = plane.grid(COARSE // 3)
        backdrop = [contour_map.__wrapped__(plane.objective, covered, grid)]  # not worth caching
        return Drawing(window, marks, backdrop, axes=None, aspect=plane.aspect)

    def _draw_side_view(self, selected: SelectedStep) -> Drawing:
        ts, errors = self.profile.T
        low, high = span(errors, 0.0)
        if np.isfinite(self.ends).all():
            high = min(high, low + 3 * (self.ends[:, 1].max() - low))
        window = Window(ts[0], ts[-1], *span([low, high], 0.2))
        marks: list[Mark] = [Line(self.profile, "ink", 1.6), Dots(self.ends[:1], "ink", 3.5)]
        marks += _search_marks(selected, window)
        if len(selected.probes) == len(selected.step.probes):
            marks.append(Dots(self.ends[1:], selected.entry.colour, 5, selected.entry.shape))
        along = "d" if selected.step.momentum is None else "Δw"
        return Drawing(window, marks, axes=(Axis("t"), Axis(f"E(w + t·{along})")))


def _search_marks(selected: SelectedStep, window: Window) -> list[Mark]:
    """The probes, and the bracket and parabola that led to the newest one."""
    if not selected.probes:
        return []
    colour = selected.entry.colour
    fitted = next((p for p in reversed(selected.probes) if p.bracket), selected.probes[-1])
    marks: list[Mark] = []
    if fitted.bracket:
        (left, _), _, (right, _) = fitted.bracket
        band = [(left, window.y0), (right, window.y0), (right, window.y1), (left, window.y1)]
        marks += [Area(band, colour, 0.08), Dots(fitted.bracket, "ink", 3)]
    if fitted.parabola:
        ts = np.linspace(window.x0, window.x1, 60)
        marks.append(Line(curve(ts, fitted.parabola.at(ts)), colour, 1.8, "dashed"))
    places = [(probe.t, probe.error) for probe in selected.probes]
    count = Label(places[-1], str(len(places)), colour, shift=(0, 1.2), bold=True)
    return [*marks, Dots(places, colour, 4, hollow=True), count]


def _probe_caption(selected: SelectedStep) -> str:
    if not selected.probes:
        return f"The search makes {counted(len(selected.step.probes), 'probe')}."
    t, error, kind, *_ = selected.probes[-1]
    why = PROBE_KINDS.get(kind, "between two probes that enclose a good step")
    return (
        f"Probe {len(selected.probes)} is {why}: t\xa0=\xa0{number(t)}, E\xa0=\xa0{number(error)}."
    )


def _change(old: float, new: float) -> str:
    """Both values, with the digits that tell them apart, or else the difference."""
    digits = digits_to_tell([old, new])
    if digits <= 5:
        return f"{number(old, digits)} → {number(new, digits)}"
    return f"{number(old)} {'−' if new < old else '+'} {number(abs(new - old), 2)}"
