"""The line that a step moves along, seen from above and from the side."""

import numpy as np

from core import Window
from core.arrays import Array
from core.objectives.base import Objective
from core.theory.geometry import turn_angle
from core.theory.workings import line_of
from dashboard.drawing.charts import curve, span
from dashboard.drawing.drawing import Axis, Drawing
from dashboard.drawing.marks import Area, Arrow, Dots, Label, Line, Mark
from dashboard.pages.shared.race.maps import MapView
from dashboard.pages.shared.race.scene import MAX_ALONG, RaceSettings
from dashboard.pages.shared.race.tabs.selected_step import SelectedStep

FAN = np.linspace(0, MAX_ALONG, 9)
"""The places at which −g is drawn, as shares of the step."""
ARROW_LENGTH = 0.42
"""As a share of the step's."""
DIAL = "accent"
"""The colour of the place that the dial moves, of its −g and of its tangent."""


class LineView:
    """E(w + t·d) around a step, which ends at `t`, and the gradient at places along it."""

    def __init__(self, objective: Objective, selected: SelectedStep, scene: RaceSettings) -> None:
        step = selected.step
        self.selected = selected
        self.d, self.t = line_of(step)
        self.has_probes = bool(step.probes) and (scene.numbers or scene.probe is not None)
        self.probes = step.probes[: scene.probe] if self.has_probes else ()
        """The line search's probes, as far as the user has stepped through them."""
        self.searching = self.has_probes and len(self.probes) < len(step.probes)
        remembers = step.beta is not None or step.inverse_hessian is not None
        steepest = bool(step.probes) and selected.is_along_gradient and not remembers
        self.has_fan = objective.size > 1 and (
            steepest if scene.downhill is None else scene.downhill
        )
        self.dial = scene.along * self.t
        tried = [probe.t for probe in step.probes if abs(probe.t) <= 6 * abs(self.t)]
        ts = np.linspace(*span([0, MAX_ALONG * self.t, *tried], 0.08), 120)
        ts = np.array([0, self.t, self.dial, *ts])
        samples = curve(ts, objective.errors(self.weights(ts)))
        self.start, self.end, self.at_dial = samples[:3]
        self.profile = samples[3:]
        """Rows (t, E)."""
        self.fan = np.append(FAN * self.t, self.dial)
        """The t of each arrow. The last is the dial's."""
        self.gradients = None
        self.angle = None
        """Between the line and −g at the dial, in degrees. None where g is zero or undefined."""
        if self.has_fan and not self.searching:
            g = np.array([objective.gradient(w) for w in self.weights(self.fan)])
            sizes = np.hypot.reduce(g, axis=1, initial=0)
            has_direction = np.isfinite(sizes) & (sizes > 1e-9 * sizes[0])
            self.gradients = np.where(has_direction[:, np.newaxis], g, 0.0)
            self.angle = turn_angle(self.d, -self.gradients[-1])

    def weights(self, ts: Array) -> Array:
        """A row w + t·d for each t."""
        return self.selected.w + np.outer(ts, self.d)


def from_above(view: LineView, plane: MapView) -> list[Mark]:
    """The line on a racer's map, with its probes and −g along it."""
    colour = view.selected.entry.colour
    line = plane.project(view.weights(view.profile[[0, -1], 0]))
    probes = plane.project(view.weights(np.array([probe.t for probe in view.probes])))
    marks: list[Mark] = [Line(line, colour, 1.2, "dashed", 0.8)]
    marks += _probe_marks(view, probes)
    if view.gradients is None or len(view.d) != 2:  # with more weights, −g leaves the plane
        return marks
    ws = view.weights(view.fan)
    sizes = np.hypot.reduce(view.gradients, axis=1, keepdims=True)
    length = ARROW_LENGTH * np.hypot.reduce(view.t * view.d)
    tails = plane.project(ws)
    tips = plane.project(ws - length * view.gradients / np.where(sizes > 0, sizes, 1))
    marks += [Arrow(*ends, "muted", width=1.2) for ends in zip(tails[:-1], tips[:-1], strict=True)]
    if plane.aspect == 1:
        marks += _right_angle(tails[-1], tips[-1] - tails[-1], line[1] - line[0])
    return [*marks, Arrow(tails[-1], tips[-1], DIAL, "−g", 2.6), Dots(tails[-1:], DIAL, 4)]


def _right_angle(corner: Array, arrow: Array, line: Array) -> list[Mark]:
    """The small square that marks a right angle, if the arrow makes one with the line."""
    if abs((turn_angle(arrow, line) or 0) - 90) > 0.05:
        return []
    out = arrow / 5
    ahead = line * np.hypot(*out) / np.hypot(*line)
    return [Line(corner + np.array([out, out + ahead, ahead]), DIAL, 1.5)]


def from_the_side(view: LineView) -> Drawing:
    """E along the line, with the probes, the newest parabola, and the tangent at the dial."""
    entry = view.selected.entry
    ts, errors = view.profile.T
    low, high = span(errors, 0.0)
    ends = np.array([view.start[1], view.end[1]])
    if np.isfinite(ends).all():  # a steep far side must not flatten the dip
        high = min(high, low + 3 * (ends.max() - low))
    window = Window(ts[0], ts[-1], *span([low, high], 0.2))
    marks: list[Mark] = [Line(view.profile, "ink", 2), Dots([view.start], "ink", 4)]
    if view.gradients is None:
        marks += _parabola_marks(view, window)
    marks += _probe_marks(view, np.array([probe[:2] for probe in view.probes]))
    if not view.searching:
        marks.append(Dots([view.end], entry.colour, 5.5, entry.shape))
    if view.gradients is not None:
        run = (window.x1 - window.x0) / 6 * np.array([1, view.gradients[-1] @ view.d])
        marks.append(Line([view.at_dial - run, view.at_dial + run], DIAL, 2.6))
        marks.append(Dots([view.at_dial], DIAL, 4))
    return Drawing(window, marks, axes=(Axis("t"), Axis("Error E along the line")))


def _probe_marks(view: LineView, places: Array) -> list[Mark]:
    """A ring on each probe. While they are stepped through, the newest has its number."""
    if not view.probes:
        return []
    colour = view.selected.entry.colour
    rings = Dots(places, colour, 4.5, hollow=True)
    number = Label(places[-1], f"probe {len(places)}", colour, shift=(0, -1.2), bold=True)
    return [rings, number] if view.searching else [rings]


def _parabola_marks(view: LineView, window: Window) -> list[Mark]:
    """The newest bracket, and the parabola through its three points."""
    fitted = next((probe for probe in reversed(view.probes) if probe.bracket), None)
    if not (fitted and fitted.bracket):
        return []
    colour = view.selected.entry.colour
    (left, _), _, (right, _) = fitted.bracket
    band = [(left, window.y0), (right, window.y0), (right, window.y1), (left, window.y1)]
    marks: list[Mark] = [Area(band, colour, 0.08)]
    if parabola := fitted.parabola:
        ts = np.linspace(window.x0, window.x1, 120)
        marks.append(Line(curve(ts, parabola.at(ts)), colour, 2, "dashed"))
        marks.append(Line([parabola[:2], fitted[:2]], colour, 1.5, "dotted"))
    return [*marks, Dots(fitted.bracket, "ink", 4)]
