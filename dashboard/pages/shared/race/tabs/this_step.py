"""The tab "This step": arrows on the racer's map, the side view, and the rule with its numbers."""

import numpy as np

from core.formatting import number
from core.optimizers.settings import Number
from core.theory.geometry import conjugacy, turn_angle
from core.theory.workings import step_terms, without_residue
from dashboard.components import parts
from dashboard.components.controls import button, control, slider, toggle
from dashboard.components.parts import Part
from dashboard.drawing.charts import window_over
from dashboard.drawing.marks import Mark
from dashboard.drawing.numbers import counted, digits_to_tell
from dashboard.drawing.picture import Picture
from dashboard.jobs.budget import Budget
from dashboard.pages.shared.race.scene import MAX_ALONG
from dashboard.pages.shared.race.solve import RacerResult
from dashboard.pages.shared.race.tabs.line_view import LineView, from_above, from_the_side
from dashboard.pages.shared.race.tabs.selected_step import (
    SelectedStep,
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
    "parabola": "at the parabola's lowest point",
    "golden": "a golden section, as the parabola was no use",
    "miss": "the deliberate miss",
}
FACTS = {"Step": "which-step", "Error E": "fall", "Turn": "turn"}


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
        self.line = LineView(objective, selected, self.race.scene)
        self.turn = turn_angle(step_terms(before).move, selected.terms.move) if before else None
        self.conjugacy = None
        if before and step.carried is not None:
            old = step.carried / step.beta if step.beta else before.direction
            self.conjugacy = conjugacy(old, step.direction, objective.hessian(selected.w))

    def marks(self, entry: RacerResult) -> list[Mark]:
        selected = self.selected
        plane = self.result.plane
        if not (selected and plane and entry is selected.entry):
            return []
        scene = self.race.scene
        line = from_above(self.line, plane) if self.line.has_fan or scene.probe is not None else []
        if self.line.searching:  # where the step ends is not known yet
            return line
        predicting = scene.lesson and scene.step == 0
        rest = [] if predicting else [faint_path(selected, plane)]
        move = arrows(selected, plane, labelled=not self.line.has_fan)
        return [*rest, *curvature(selected, plane), *move, *line]

    def draw(self) -> Picture:
        if not (selected := self.selected):
            entry = self.race.chosen
            reason = f"This method takes no step. {entry.verdict}" if entry.run else entry.verdict
            return Picture(texts={"events": reason})
        texts = {
            "which-step": f"{selected.tau} → {selected.tau + 1}",
            "fall": _change(*selected.run.errors[selected.tau :][:2]),
            "turn": "none" if self.turn is None else f"{self.turn:.1f}°",
            "conjugacy": "none" if self.conjugacy is None else number(self.conjugacy, 2),
            "probe": _caption(self.line),
            "events": events(selected),
        }
        return Picture({"side-view": from_the_side(self.line)}, texts, follows_step=True)

    def layout(self) -> list[Part]:
        if not (selected := self.selected):
            return [self.chips(), parts.live("events", "note")]
        scene = self.race.scene
        conjugate = {} if selected.step.beta is None else {"Conjugacy": "conjugacy"}
        numbers = [parts.maths(*worked_rule(selected)), parts.facts(FACTS | conjugate)]
        probes = len(selected.step.probes) if self.line.has_probes else 0
        dial = Number("", "Probe", "Step through the line search", 0, 0, probes, integer=True)
        fan = toggle(
            "−g along the line", "downhill", self.line.has_fan, "The way downhill, on the map"
        )
        return [
            self.chips(),
            *(numbers if scene.numbers else []),
            parts.live("events", "note"),
            parts.chart("side-view", "The error along the step"),
            parts.live("probe", "note two-lines") if probes or self.line.has_fan else None,
            slider(dial, "probe", len(self.line.probes)) if probes else None,
            control(scene, "along") if self.line.has_fan else None,
            self.options(fan if len(selected.w) > 1 else None, self._zoom(selected)),
        ]

    def _zoom(self, selected: SelectedStep) -> Part:
        if not (plane := self.result.plane):
            return None
        far_end = plane.project(self.line.weights(np.array([MAX_ALONG * self.line.t])))
        places = [*corners(selected, plane), *(far_end if self.line.has_fan else [])]
        return button("Zoom in", path="view", value=[*window_over(places, 0.3)], style="link")


def _caption(line: LineView) -> str:
    """What the dial stands on: a place along the line, or else the newest probe."""
    if line.gradients is not None:
        if line.angle is None:
            return "Here g is zero or undefined, so it points nowhere."
        angle = round(line.angle, 1)
        slope = "still falls" if angle < 90 else "rises" if angle > 90 else "is level"
        return f"Here −g is at {angle:g}° to the line, and E {slope} along it."
    if not line.probes:
        return f"The search makes {counted(len(line.selected.step.probes), 'probe')}."
    t, error, kind, *_ = line.probes[-1]
    why = PROBE_KINDS.get(kind, "between two probes that enclose a good step")
    height = number(without_residue([line.start[1], error])[1])
    return f"Probe {len(line.probes)} is {why}: t\xa0=\xa0{number(t)}, E\xa0=\xa0{height}."


def _change(old: float, new: float) -> str:
    """Both values, with the digits that tell them apart, or else the difference."""
    new = without_residue([old, new])[1]
    digits = digits_to_tell([old, new])
    if digits <= 5:
        return f"{number(old, digits)} → {number(new, digits)}"
    return f"{number(old)} {'−' if new < old else '+'} {number(abs(new - old), 2)}"
