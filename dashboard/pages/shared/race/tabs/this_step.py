"""The tab "This step": a close-up, the side view along the step, and the rule with its numbers."""

import numpy as np

from core import Window
from core.formatting import number
from core.optimizers.settings import Number
from core.theory.geometry import conjugacy, turn_angle
from core.theory.workings import errors_along, line_of, parts_of
from dashboard.components import parts
from dashboard.components.controls import slider
from dashboard.components.parts import Part
from dashboard.drawing.charts import curve, span, window_over
from dashboard.drawing.contours import COARSE, contour_map
from dashboard.drawing.drawing import Axis, Drawing
from dashboard.drawing.marks import Area, Dots, Label, Line, Mark
from dashboard.drawing.numbers import counted
from dashboard.drawing.picture import Picture
from dashboard.pages.shared.race.draw import Plane, visible
from dashboard.pages.shared.race.layout import racer_chips
from dashboard.pages.shared.race.solve import Entry, RaceResult
from dashboard.pages.shared.race.tabs.selected_step import (
    SelectedStep,
    arrow_labels,
    arrows,
    corners,
    curvature,
    ghost,
    selected_step,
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


def step_marks(race: RaceResult, entry: Entry, plane: Plane, window: Window) -> list[Mark]:
    """What the tab adds to a racer's own panel."""
    selected = selected_step(race)
    if not selected or entry is not selected.entry:
        return []
    return [ghost(selected, plane), *curvature(selected, plane, window), *arrows(selected, plane)]


def draw_step(race: RaceResult, plane: Plane | None) -> Picture:
    """`plane` is None where the race has no map."""
    selected = selected_step(race)
    if not selected:
        return Picture()
    drawings = {"side-view": _side_view(selected)}
    if plane:
        drawings["close-up"] = _close_up(selected, plane)
    texts = _measures(selected) | {"probe": _probe_caption(selected), "events": events(selected)}
    return Picture(drawings, texts, follows_step=True)


def _close_up(selected: SelectedStep, plane: Plane) -> Drawing:
    window = window_over(corners(selected, plane), margin=0.3)
    visible = selected.race.viewport.cover("close-up", window, plane.aspect)
    taken = plane.project(selected.run.path[: selected.tau + 1][-3:])
    marks = [
        Line(taken, selected.entry.colour, 1.8, opacity=0.55),
        *curvature(selected, plane, visible),
        *arrows(selected, plane),
        *arrow_labels(selected, plane),
        Dots(taken[-1:], "ink", 3.5),
    ]
    grid = plane.grid(COARSE // 3)
    backdrop = [contour_map.__wrapped__(plane.objective, visible, grid)]  # seldom seen twice
    return Drawing(window, marks, backdrop, axes=None, aspect=plane.aspect)


def _side_view(selected: SelectedStep) -> Drawing:
    """E along the line of the step, with the line search's probes so far."""
    objective, colour = selected.race.problem.objective, selected.entry.colour
    d, t = line_of(selected.step)
    tried = [probe.t for probe in selected.step.probes if abs(probe.t) <= 6 * abs(t)]
    ts = np.linspace(*span([0, 1.9 * t, *tried], 0.08), 60)
    errors = errors_along(objective, selected.w, d, ts)
    ends = curve([0, t], errors_along(objective, selected.w, d, np.array([0, t])))
    low, high = span(errors, 0.0)
    ceiling = (
        min(high, low + 3 * (np.nanmax(ends[:, 1]) - low)) if np.isfinite(ends).all() else high
    )
    window = Window(ts[0], ts[-1], *span([low, ceiling], 0.2))
    marks: list[Mark] = [Line(curve(ts, errors), "ink", 1.6), Dots(ends[:1], "ink", 3.5)]
    marks += _search_marks(selected, window)
    if len(selected.probes) == len(selected.step.probes):
        marks.append(Dots(ends[1:], colour, 5, selected.entry.shape))
    along = "d" if selected.step.momentum is None else "Δw"
    return Drawing(window, marks, axes=(Axis("t"), Axis(f"E(w + t·{along})")))


def _search_marks(selected: SelectedStep, window: Window) -> list[Mark]:
    """The probes, and the bracket and parabola that led to the newest one."""
    if not selected.probes:
        return []
    colour, newest = selected.entry.colour, selected.probes[-1]
    fitted = next((probe for probe in reversed(selected.probes) if probe.bracket), newest)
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


def _measures(selected: SelectedStep) -> dict[str, str]:
    step, before, errors = selected.step, selected.before, selected.run.errors
    turn = before and turn_angle(parts_of(before).move, selected.parts.move)
    texts = {
        "which-step": f"{selected.tau} → {selected.tau + 1}",
        "fall": _change(errors[selected.tau], errors[selected.tau + 1]),
        "turn": "none" if turn is None else f"{turn:.1f}°",
        "conjugacy": "none",
    }
    if before and _is_conjugate(selected):
        hessian = selected.race.problem.objective.hessian(selected.w)
        texts["conjugacy"] = number(conjugacy(before.direction, step.direction, hessian), 2)
    return texts


def _change(old: float, new: float) -> str:
    """Both values, with the digits that tell them apart, or else the difference."""
    for digits in 3, 4, 5:
        if number(old, digits) != number(new, digits):
            return f"{number(old, digits)} → {number(new, digits)}"
    return f"{number(old)} {'−' if new < old else '+'} {number(abs(new - old), 2)}"


def _is_conjugate(selected: SelectedStep) -> bool:
    return selected.entry.racer.method in ("cg", "scg")


def step_tab(race: RaceResult, has_map: bool = True) -> list[Part]:
    selected = selected_step(race)
    if not selected:
        return [racer_chips(race), parts.note("This method takes no step.")]
    measures = {"Step": "which-step", "E": "fall", "Turn": "turn"}
    probes = len(selected.step.probes)
    dial = Number("", "Probe", "Step through the line search", 0, 0, probes, integer=True)
    return [
        racer_chips(race),
        parts.maths(*worked_rule(selected)),
        parts.facts(measures | ({"dᵀH d(old)": "conjugacy"} if _is_conjugate(selected) else {})),
        parts.live("events", "note"),
        parts.chart("close-up", "The step, close up") if has_map else None,
        parts.chart("side-view", "The error along the step"),
        slider(dial, "probe", len(selected.probes)) if probes else None,
        parts.live("probe", "note two-lines") if probes else None,
    ]


class StepTab(RaceTab[HasRace]):
    name, title = "step", "This step"

    def draw(self) -> Picture:
        return draw_step(self.race, self.result.plane)

    def layout(self) -> list[Part]:
        return step_tab(self.race, self.result.plane is not None)

    def marks(self, entry: Entry) -> list[Mark]:
        plane = self.result.plane
        return step_marks(self.race, entry, plane, visible(self.race, plane)) if plane else []
