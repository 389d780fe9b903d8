"""The one step that the tab "This step" shows, and its marks on a map."""

import numpy as np

import core
from core.arrays import Array
from core.curvature import Curvature
from core.optimizers.counting import Counted
from core.optimizers.quadratic_model import QuadraticModel
from core.optimizers.verdict import Outcome
from core.theory.geometry import contour, ellipse
from core.theory.workings import StepTerms, newton_matrix, step_terms
from dashboard.drawing.contours import contour_lines
from dashboard.drawing.marks import Arrow, Dash, Dots, Label, Line, Mark
from dashboard.pages.shared.race.maps import MapView
from dashboard.pages.shared.race.solve import RaceResult, RacerResult

LEGIBLE = 0.08
"""The share of the map's shorter side that an arrow must span to have room for its label."""


class SelectedStep:
    """The step that a racer is about to take, or its last. It leads from `w` to `step.w`."""

    def __init__(self, race: RaceResult, run: core.Run, plane: MapView | None) -> None:
        objective = race.problem.objective
        self.entry: RacerResult = race.chosen
        self.run = run
        self.tau = min(race.row_of(run), len(run.steps) - 1)
        self.w: Array = run.path[self.tau]
        self.step = run.steps[self.tau]
        self.before = run.steps[self.tau - 1] if self.tau else None
        self.terms: StepTerms = step_terms(self.step)
        along = np.array_equal(self.step.direction, -self.step.gradient)
        self.is_along_gradient = along and not self.step.bare
        self.uses_hessian = run.evaluations.hessian > 0
        self.hessian = None
        self.newton_matrix = None
        self.is_singular = False
        self.model: list[Line] = []
        """The contours of Newton's quadratic model."""
        self.ellipses: list[Array | None] = []
        """Those of BFGS's G and of H⁻¹."""
        if self.uses_hessian and not self.step.bare:
            self.hessian = objective.hessian(self.w)
            self.newton_matrix = newton_matrix(self.hessian, self.step)
            if self.newton_matrix is None and np.isfinite(self.hessian).all():
                self.is_singular = Curvature(self.hessian).rank < objective.size
        if not plane or objective.size != 2:
            return
        here = plane.project(self.w)
        if self.uses_hessian and (model := QuadraticModel(Counted(plane.objective), here)).defined:
            self.model = contour_lines(model, plane.visible, self.entry.colour)
        if self.step.inverse_hessian is not None:
            true = contour(objective.hessian(self.step.w))
            self.ellipses = [ellipse(self.step.inverse_hessian), true]


def faint_path(selected: SelectedStep, plane: MapView) -> Line:
    """The whole path, of which the player has shown only the beginning."""
    places = plane.project(selected.run.path)
    if selected.run.outcome is Outcome.DIVERGED:  # a leap between far places cannot be drawn
        far = abs(places - places[0]).max(axis=1) > 300 * (plane.window.x1 - plane.window.x0)
        places = places[np.cumsum(far) <= 1]
    return Line(places, selected.entry.colour, 1.2, opacity=0.3)


def corners(selected: SelectedStep, plane: MapView) -> Array:
    """The step's start, the tip of its first term, and its end. Nesterov's momentum is first."""
    w = selected.w
    ahead = selected.step.lookahead
    bend = w + selected.terms.descent if ahead is None else ahead
    return plane.project(np.array([w, bend, w + selected.terms.move]))


def _named_arrows(selected: SelectedStep, plane: MapView) -> list[tuple[str, Arrow]]:
    """The terms of the move, head to tail, and last the move that they add up to."""
    step = selected.step
    move, descent, memory = selected.terms
    tail, bend, tip = corners(selected, plane)
    whole = Arrow(
        tail, tip, selected.entry.colour, width=2.6, dash="dashed" if step.rejected else "solid"
    )
    pushed = "−tg" if step.probes or step.carried is not None else "−ηg"
    if memory is not None and memory.any():
        terms = [(pushed, "ink"), ("μΔw" if step.carried is None else "tβd", "muted")]
        (first, one), (second, other) = terms if step.lookahead is None else terms[::-1]
        return [(first, Arrow(tail, bend, one)), (second, Arrow(bend, tip, other)), ("Δw", whole)]
    if selected.is_along_gradient and not selected.uses_hessian:
        return [(f"Δw = {pushed}", whole)]
    if np.allclose(move, descent, rtol=1e-9, atol=0):
        return [("Δw", whole)]
    return [("along −g", Arrow(tail, bend)), ("Δw", whole)]


def arrows(selected: SelectedStep, plane: MapView, labelled: bool) -> list[Mark]:
    """The move and its terms. A label faces away from the other arrows, or else from the edge."""
    named = _named_arrows(selected, plane)
    marks: list[Mark] = [arrow for _, arrow in named]
    if selected.step.lookahead is not None:
        marks.append(Dots([plane.project(selected.step.lookahead)], "ink", 3.5, hollow=True))
    window = plane.visible
    size = np.array([window.x1 - window.x0, window.y1 - window.y0])
    scale = np.array([1, plane.aspect]) if plane.aspect else size
    unit = scale * (size / scale).min()
    centre = corners(selected, plane).mean(axis=0)
    for name, arrow in named if labelled else ():
        dx, dy = np.subtract(arrow.tip, arrow.tail) / unit
        if not np.hypot(dx, dy) > LEGIBLE:
            continue
        middle = np.add(arrow.tip, arrow.tail) / 2
        side = np.array([-dy, dx]) / np.hypot(dx, dy)
        room = middle - centre if len(named) > 1 else size / 2 + (window.x0, window.y0) - middle
        right, up = -side if side @ (room / unit) < 0 else side
        shift = right * (0.8 + 0.3 * len(name)), up
        marks.append(Label(middle, name, arrow.colour, shift=shift, bold=True))
    return marks


def curvature(selected: SelectedStep, plane: MapView) -> list[Mark]:
    """Newton's model, or the ellipses of G and H⁻¹, magnified alike to fit the window."""
    if selected.model:
        return [*selected.model]
    window = plane.visible
    w = selected.step.w
    centre = plane.project(w)
    styles: list[tuple[str, str, Dash, tuple[int, int]]] = [
        ("G", selected.entry.colour, "solid", (1, 0)),  # labelled on its right
        ("H⁻¹", "ink", "dashed", (0, -1)),
    ]
    shapes = {
        style: plane.project(w + ring) - centre
        for style, ring in zip(styles, selected.ellipses, strict=False)
        if ring is not None
    }
    reach = max((abs(shape).max() for shape in shapes.values()), default=1)
    size = 0.36 * min(window.x1 - window.x0, window.y1 - window.y0) / reach
    marks: list[Mark] = []
    for (name, ink, dash, side), shape in shapes.items():
        places = centre + size * shape
        edge = places[(places @ side).argmax()]
        marks.append(Line(places, ink, 2, dash))
        marks.append(Label(edge, name, ink, shift=side, bold=True))
    return marks
