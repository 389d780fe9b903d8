"""The Fit page's picture."""

from functools import partial

from core import Window
from dashboard.drawing.drawing import Drawing, Layer
from dashboard.drawing.marks import Label, Mark
from dashboard.editing.plot import point_drawing
from dashboard.page import Picture, Toned
from dashboard.pages.fit.curves import best_marks, film
from dashboard.pages.fit.fit import Fit
from dashboard.pages.fit.problem import Problem
from dashboard.pages.fit.solution import draw_solution, finding
from dashboard.racing.maps import Plane, draw_maps, draw_outcomes, stage_names, visible
from dashboard.racing.tabs import draw_tab
from dashboard.racing.this_step import step_marks


def draw(fit: Fit) -> Picture:
    picture = draw_outcomes(fit.heat) | draw_tab(fit.heat, fit.plane) | draw_solution(fit)
    if not fit.problem or not fit.plane:
        return picture | _blank(fit)
    return picture | _two_weights(fit, fit.problem, fit.plane)


def _data(fit: Fit, marks: list[Mark | Layer]) -> Drawing:
    return point_drawing(fit.scene, marks, labelled=fit.scene.kind.labelled, aspect=fit.data_aspect)


def _blank(fit: Fit) -> Picture:
    empty = Drawing(Window(-1, 1, -1, 1), [Label((0, 0), "Nothing to fit", "faint")], axes=None)
    drawings = dict.fromkeys(stage_names(fit.heat), empty) | {"data": _data(fit, [])}
    return Picture(drawings, {"finding": Toned(fit.refusal, "bad")})


def _two_weights(fit: Fit, problem: Problem, plane: Plane) -> Picture:
    heat, window = fit.heat, fit.visible("data")
    films = [Layer(film(fit, problem, entry, run, window)) for entry, run in heat.runs]
    data = _data(fit, [*best_marks(fit, problem, window), *films])
    over = partial(step_marks, heat, plane=plane, window=visible(heat, plane))
    return draw_maps(heat, plane, over) | Picture(
        {"data": data}, {"finding": finding(fit, problem)}
    )
