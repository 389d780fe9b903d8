"""The one step that "This step" opens up, and its marks on a map."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

import core
from core import Window
from core.arrays import Array
from core.optimizers.step import Probe
from core.optimizers.verdict import Outcome
from core.theory.geometry import LocalModel
from core.theory.workings import Parts, inverse_ellipses, parts_of
from dashboard.drawing.contours import contour_lines
from dashboard.drawing.marks import Arrow, Dots, Label, Line, Mark
from dashboard.pages.shared.race.draw import Plane
from dashboard.pages.shared.race.solve import Entry, RaceResult


@dataclass(frozen=True)
class SelectedStep:
    """Step τ of the chosen racer, which leads from `w` to `step.w`."""

    race: RaceResult
    entry: Entry
    run: core.Run
    tau: int

    @property
    def step(self) -> core.Step:
        return self.run.steps[self.tau]

    @property
    def before(self) -> core.Step | None:
        return self.run.steps[self.tau - 1] if self.tau else None

    @property
    def w(self) -> Array:
        w: Array = self.run.path[self.tau]
        return w

    @cached_property
    def parts(self) -> Parts:
        return parts_of(self.step)

    @property
    def probes(self) -> list[Probe]:
        """The line search's probes, as far as the user has stepped through them."""
        return list(self.step.probes[: self.race.scene.probe])


def selected_step(race: RaceResult) -> SelectedStep | None:
    """The move that the chosen racer is about to make, or its last one."""
    entry = race.chosen
    if not entry.run or not entry.run.steps:
        return None
    return SelectedStep(
        race, entry, entry.run, min(race.row_of(entry.run), len(entry.run.steps) - 1)
    )


def ghost(selected: SelectedStep, plane: Plane) -> Line:
    """The whole path, faintly, of which the player has shown only the beginning."""
    places = plane.project(selected.run.path)
    if selected.run.outcome is Outcome.DIVERGED:  # a leap between far places cannot be drawn
        far = abs(places - places[0]).max(axis=1) > 300 * (plane.window.x1 - plane.window.x0)
        places = places[np.cumsum(far) <= 1]
    return Line(places, selected.entry.colour, 1.2, opacity=0.3)


def corners(selected: SelectedStep, plane: Plane) -> Array:
    """The step's start, the tip of its part along −g, and its end."""
    w, (move, descent, _) = selected.w, selected.parts
    return plane.project(np.array([w, w + descent, w + move]))


def _named_arrows(selected: SelectedStep, plane: Plane) -> list[tuple[str, Arrow]]:
    """The parts of the move, head to tail, and last the move that they add up to."""
    step, (move, descent, memory) = selected.step, selected.parts
    tail, bend, tip = corners(selected, plane)
    whole = Arrow(
        tail, tip, selected.entry.colour, width=2.6, dash="dashed" if step.rejected else "solid"
    )
    pushed = "−tg" if step.probes or step.carried is not None else "−ηg"
    if memory is not None and memory.any():
        carried = "μΔw" if step.carried is None else "tβd"
        return [(pushed, Arrow(tail, bend)), (carried, Arrow(bend, tip, "muted")), ("Δw", whole)]
    if np.allclose(move, descent, rtol=1e-9, atol=0):
        return [(f"Δw = {pushed}", whole)]
    return [("along −g", Arrow(tail, bend)), ("Δw", whole)]


def arrows(selected: SelectedStep, plane: Plane) -> list[Mark]:
    marks: list[Mark] = [arrow for _, arrow in _named_arrows(selected, plane)]
    if selected.step.lookahead is not None:
        marks.append(Dots([plane.project(selected.step.lookahead)], "ink", 3.5, hollow=True))
    return marks


def arrow_labels(selected: SelectedStep, plane: Plane) -> list[Mark]:
    """Each beside the middle of its arrow, on the side that faces away from the others."""
    centre, labels = corners(selected, plane).mean(axis=0), list[Mark]()
    for name, arrow in _named_arrows(selected, plane):
        (dx, dy), middle = np.subtract(arrow.tip, arrow.tail), np.add(arrow.tip, arrow.tail) / 2
        side = np.array([-dy, dx]) / (np.hypot(dx, dy) or 1)
        right, up = -side if side @ (middle - centre) < 0 else side
        shift = right * (0.8 + 0.3 * len(name)), up
        labels.append(Label(middle, name, arrow.colour, shift=shift, bold=True))
    return labels


def curvature(selected: SelectedStep, plane: Plane, window: Window) -> list[Mark]:
    """What the method takes the curvature to be: Newton's model, or BFGS's G beside H⁻¹."""
    objective, colour = selected.race.problem.objective, selected.entry.colour
    if objective.size != 2:
        return []
    if selected.entry.racer.method == "newton":
        here = plane.project(selected.w)
        defined = np.isfinite(plane.objective.hessian(here)).all()
        return (
            [*contour_lines(LocalModel(plane.objective, here), window, colour)] if defined else []
        )
    if selected.step.inverse_hessian is None:
        return []
    rings = inverse_ellipses(selected.step.inverse_hessian, objective.hessian(selected.step.w))
    return _ellipses(rings, selected.step.w, plane, window, colour)


def _ellipses(
    rings: tuple[Array | None, Array | None], w: Array, plane: Plane, window: Window, colour: str
) -> list[Mark]:
    """G's ellipse and H⁻¹'s, magnified alike so that both fit the window."""
    centre = plane.project(w)
    shapes = [None if ring is None else plane.project(w + ring) - centre for ring in rings]
    reach = max((abs(shape).max() for shape in shapes if shape is not None), default=1)
    size = 0.36 * min(window.x1 - window.x0, window.y1 - window.y0) / reach
    marks: list[Mark] = []
    for shape, name, ink, side in zip(shapes, ("G", "H⁻¹"), (colour, "ink"), (1, -1), strict=True):
        if shape is not None:
            places = centre + size * shape
            marks.append(Line(places, ink, 1.6, "solid" if side > 0 else "dashed"))
            marks.append(
                Label(
                    places[(side * places[:, 1]).argmax()],
                    name,
                    ink,
                    shift=(0, 0.8 * side),
                    bold=True,
                )
            )
    return marks
