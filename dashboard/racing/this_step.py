"""The tab "This step": a close-up, the side view along the step, and the rule with its numbers."""

import numpy as np
from dash.development.base_component import Component

import core
from core import Window
from dashboard.drawing.charts import curve, span, window_over
from dashboard.drawing.contours import COARSE, contour_map
from dashboard.drawing.drawing import Axis, Drawing
from dashboard.drawing.marks import Area, Dots, Label, Line, Mark
from dashboard.page import Picture
from dashboard.racing.heat import Entry, Heat
from dashboard.racing.maps import Plane
from dashboard.racing.moment import (
    Moment,
    arrow_labels,
    arrows,
    corners,
    curvature,
    ghost,
    moment_of,
)
from dashboard.racing.panels import racer_chips
from dashboard.racing.rule import events, worked_rule
from dashboard.ui import parts
from dashboard.ui.controls import slider
from dashboard.wording import counted, number

PROBE_KINDS = {
    "trial": "a first try",
    "grow": "further, to find the far side",
    "shrink": "nearer, as E was too high",
    "parabola": "the parabola's lowest point",
    "golden": "a golden section, as the parabola was no use",
    "miss": "the deliberate miss",
}


def step_marks(heat: Heat, entry: Entry, plane: Plane, window: Window) -> list[Mark]:
    """What the tab adds to a racer's own panel."""
    moment = moment_of(heat)
    if not moment or entry is not moment.entry:
        return []
    return [ghost(moment, plane), *curvature(moment, plane, window), *arrows(moment, plane)]


def draw_step(heat: Heat, plane: Plane | None) -> Picture:
    """`plane` is None where the race has no map."""
    moment = moment_of(heat)
    if not moment:
        return Picture()
    drawings = {"side-view": _side_view(moment)}
    if plane:
        drawings["close-up"] = _close_up(moment, plane)
    texts = _measures(moment) | {"probe": _probe_caption(moment), "events": events(moment)}
    return Picture(drawings, texts, follows_step=True)


def _close_up(moment: Moment, plane: Plane) -> Drawing:
    window = window_over(corners(moment, plane), margin=0.3)
    visible = moment.heat.ask.cover("close-up", window, plane.aspect)
    taken = plane.project(moment.run.path[: moment.tau + 1][-3:])
    marks = [
        Line(taken, moment.entry.colour, 1.8, opacity=0.55),
        *curvature(moment, plane, visible),
        *arrows(moment, plane),
        *arrow_labels(moment, plane),
        Dots(taken[-1:], "ink", 3.5),
    ]
    grid = plane.grid(COARSE // 3)
    backdrop = [contour_map.__wrapped__(plane.objective, visible, grid)]  # seldom seen twice
    return Drawing(window, marks, backdrop, axes=None, aspect=plane.aspect)


def _side_view(moment: Moment) -> Drawing:
    """E along the line of the step, with the line search's probes so far."""
    objective, colour = moment.heat.course.objective, moment.entry.colour
    d, t = core.line_of(moment.step)
    tried = [probe.t for probe in moment.step.probes if abs(probe.t) <= 6 * abs(t)]
    ts = np.linspace(*span([0, 1.9 * t, *tried], 0.08), 60)
    errors = core.errors_along(objective, moment.w, d, ts)
    ends = curve([0, t], core.errors_along(objective, moment.w, d, np.array([0, t])))
    low, high = span(errors, 0.0)
    ceiling = (
        min(high, low + 3 * (np.nanmax(ends[:, 1]) - low)) if np.isfinite(ends).all() else high
    )
    window = Window(ts[0], ts[-1], *span([low, ceiling], 0.2))
    marks: list[Mark] = [Line(curve(ts, errors), "ink", 1.6), Dots(ends[:1], "ink", 3.5)]
    marks += _search_marks(moment, window)
    if len(moment.probes) == len(moment.step.probes):
        marks.append(Dots(ends[1:], colour, 5, moment.entry.shape))
    along = "d" if moment.step.momentum is None else "Δw"
    return Drawing(window, marks, axes=(Axis("t"), Axis(f"E(w + t·{along})")))


def _search_marks(moment: Moment, window: Window) -> list[Mark]:
    """The probes, and the bracket and parabola that led to the newest one."""
    if not moment.probes:
        return []
    colour, newest = moment.entry.colour, moment.probes[-1]
    fitted = next((probe for probe in reversed(moment.probes) if probe.bracket), newest)
    marks: list[Mark] = []
    if fitted.bracket:
        (left, _), _, (right, _) = fitted.bracket
        band = [(left, window.y0), (right, window.y0), (right, window.y1), (left, window.y1)]
        marks += [Area(band, colour, 0.08), Dots(fitted.bracket, "ink", 3)]
    if fitted.parabola:
        ts = np.linspace(window.x0, window.x1, 60)
        marks.append(Line(curve(ts, fitted.parabola.at(ts)), colour, 1.8, "dashed"))
    places = [(probe.t, probe.error) for probe in moment.probes]
    count = Label(places[-1], str(len(places)), colour, shift=(0, 1.2), bold=True)
    return [*marks, Dots(places, colour, 4, hollow=True), count]


def _probe_caption(moment: Moment) -> str:
    if not moment.probes:
        return f"The search makes {counted(len(moment.step.probes), 'probe')}."
    t, error, kind, *_ = moment.probes[-1]
    why = PROBE_KINDS.get(kind, "between two probes that enclose a good step")
    return f"Probe {len(moment.probes)} is {why}: t\xa0=\xa0{number(t)}, E\xa0=\xa0{number(error)}."


def _measures(moment: Moment) -> dict[str, str]:
    step, before, errors = moment.step, moment.before, moment.run.errors
    turn = before and core.turn_angle(core.parts_of(before).move, moment.parts.move)
    texts = {
        "which-step": f"{moment.tau} → {moment.tau + 1}",
        "fall": _change(errors[moment.tau], errors[moment.tau + 1]),
        "turn": "none" if turn is None else f"{turn:.1f}°",
        "conjugacy": "none",
    }
    if before and _is_conjugate(moment):
        hessian = moment.heat.course.objective.hessian(moment.w)
        texts["conjugacy"] = number(core.conjugacy(before.direction, step.direction, hessian), 2)
    return texts


def _change(old: float, new: float) -> str:
    """Both values, with the digits that tell them apart, or else the difference."""
    for digits in 3, 4, 5:
        if number(old, digits) != number(new, digits):
            return f"{number(old, digits)} → {number(new, digits)}"
    return f"{number(old)} {'−' if new < old else '+'} {number(abs(new - old), 2)}"


def _is_conjugate(moment: Moment) -> bool:
    return moment.entry.racer.method in ("cg", "scg")


def step_tab(heat: Heat, has_map: bool = True) -> Component:
    moment = moment_of(heat)
    if not moment:
        return parts.inspector(
            "This step", racer_chips(heat), parts.note("This method takes no step.")
        )
    measures = {"Step": "which-step", "E": "fall", "Turn": "turn"}
    probes = len(moment.step.probes)
    dial = core.Number("", "Probe", "Step through the line search", 0, 0, probes, integer=True)
    return parts.inspector(
        "This step",
        racer_chips(heat),
        parts.maths(*worked_rule(moment)),
        parts.facts(measures | ({"dᵀH d(old)": "conjugacy"} if _is_conjugate(moment) else {})),
        parts.live("events", "note"),
        parts.chart("close-up", "The step, close up") if has_map else None,
        parts.chart("side-view", "The error along the step"),
        slider(dial, "probe", len(moment.probes)) if probes else None,
        parts.live("probe", "note two-lines") if probes else None,
    )
