"""The surface that a scene names, as a problem to race on."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

import core
from core import Window
from core.curvature import Shape
from core.landscape import find_minima, steep_start
from core.objectives.base import Objective
from core.theory.geometry import Frame, FramedObjective, eigen_frame, whitened_frame
from core.theory.minima import bowl_at
from dashboard.drawing.charts import window_over
from dashboard.pages.race.scene import RaceScene
from dashboard.pages.shared.race.solve import RaceProblem

HOME = Window(-3.3, 3.3, -1.7, 1.7)
START = np.array([-3.0, -0.6])

SHAPE_NOTES = {
    Shape.TROUGH: "H is singular. E is a trough: its floor is a line, with no single minimum.",
    Shape.SADDLE: "H is indefinite. E is a saddle: it has no minimum, and falls without limit.",
    Shape.DOME: "H is negative definite. E is a dome: its level point is a maximum.",
    Shape.RIDGE: "H is singular and curves down. E is a ridge: it falls away on each side.",
    Shape.FLAT: "H is zero, so E is the same everywhere.",
}


@dataclass(frozen=True)
class RaceSurface:
    problem: RaceProblem
    source: str
    """Python that makes the surface."""
    note: str = ""
    latex: str = ""


def _quadratic(
    bowl: core.Quadratic, start: object, window: Window, source: str = ""
) -> RaceSurface:
    bounded = bowl.shape in (Shape.BOWL, Shape.TROUGH, Shape.FLAT)
    minima = bowl.centre[np.newaxis][: int(bowl.shape is Shape.BOWL)]
    problem = RaceProblem(
        bowl, np.array(start, float), window, minima, 0 if bounded else None, bowl, True
    )
    source = source or f"core.Quadratic({bowl.matrix.tolist()}, centre={bowl.centre.tolist()})"
    return RaceSurface(problem, source, SHAPE_NOTES.get(bowl.shape, ""))


@lru_cache(maxsize=32)
def rotated_bowl(condition: float, angle: float) -> RaceSurface:
    return _quadratic(core.Quadratic.rotated(condition, angle), START, HOME)


@lru_cache(maxsize=32)
def typed_bowl(h11: float, h12: float, h22: float) -> RaceSurface:
    return _quadratic(core.Quadratic([[h11, h12], [h12, h22]]), START, HOME)


@lru_cache(maxsize=32)
def wide_bowl(size: int, condition: float) -> RaceSurface:
    source = f"core.Quadratic.random({size}, condition={condition})"
    return _quadratic(core.Quadratic.random(size, condition), np.ones(size), HOME, source)


@lru_cache
def preset(name: str) -> RaceSurface:
    if bowl := core.BOWLS.get(name):
        return _quadratic(bowl.objective, bowl.start, Window(*bowl.window))
    surface = core.GALLERY[name]
    problem = _problem(surface.objective, surface.start, surface.window, surface.minima)
    return RaceSurface(
        problem, f"core.Formula({surface.objective.text!r})", surface.note, surface.latex
    )


@lru_cache(maxsize=32)
def typed_formula(text: str) -> RaceSurface:
    formula = core.Formula(text)
    minima = find_minima(formula, HOME)
    window = HOME
    if len(minima) and not any(HOME.holds(*minimum) for minimum in minima):
        window = window_over([HOME[::2], HOME[1::2], minima[0]], margin=0.2)
    problem = _problem(formula, steep_start(formula, window).round(3), window, minima)
    return RaceSurface(problem, f"core.Formula({text!r})", latex=formula.latex)


def _problem(formula: core.Formula, start: object, window: Window, minima: object) -> RaceProblem:
    places = np.array(minima, float).reshape(-1, 2)
    floor = formula.error(places[0]) if len(places) else None
    bowl = bowl_at(formula, places[0]) if len(places) else None
    names = ("x", "y") if formula.variables == ("x", "y") else ("w₁", "w₂")
    return RaceProblem(formula, np.array(start, float), window, places, floor, bowl, names=names)


@lru_cache(maxsize=16)
def framed(problem: RaceProblem, name: str) -> tuple[Frame | None, Objective]:
    """The frame of this name, and E in its coordinates. None stands for the weights."""
    bowl = problem.bowl
    if not bowl or name == "weights" or bowl.size != 2:
        return None, problem.objective
    if name == "whitened" and not (bowl.shape is Shape.BOWL and bowl.eigenvalues[0] > 0):
        return None, problem.objective
    frame = eigen_frame(bowl) if name == "eigen" else whitened_frame(bowl)
    return frame, frame.bowl if problem.exact else FramedObjective(problem.objective, frame)


def surface_of(scene: RaceScene) -> RaceSurface:
    match scene.surface:
        case "bowl":
            return rotated_bowl(scene.condition, scene.angle)
        case "matrix":
            return typed_bowl(*scene.hessian)
        case "wide":
            return wide_bowl(scene.dimensions, scene.condition)
        case "formula":
            return typed_formula(scene.formula)
    return preset(scene.surface)
