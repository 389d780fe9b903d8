"""The surface that a scene names, as a problem to race on."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

import core
from core import InputError, Window
from core.arrays import Array
from core.curvature import Shape
from core.landscape import find_minima, steep_start
from core.objectives.base import Objective
from core.objectives.curve import Curve
from core.theory.geometry import Frame
from core.theory.minima import bowl_at, minimum_of
from core.user_code import UserCodeError
from dashboard.drawing.charts import span, window_over
from dashboard.pages.race.curve import curve_window
from dashboard.pages.race.scene import RaceScene
from dashboard.pages.shared.race.exports import own_code
from dashboard.pages.shared.race.methods import absence
from dashboard.pages.shared.race.solve import RaceProblem
from dashboard.scenes.registry import current_registry

HOME = Window(-3.3, 3.3, -1.7, 1.7)
START = np.array([-3.0, -0.6])
PYTHON_DETAIL = 0.2
"""A plain Python function is called once for each point of a grid."""

SHAPE_NOTES = {
    Shape.TROUGH: "H is singular. E is a trough: its floor is a line, with no single minimum.",
    Shape.SADDLE: "H is indefinite. E is a saddle: it has no minimum, and falls without limit.",
    Shape.DOME: "H is negative definite. E is a dome: its level point is a maximum.",
    Shape.RIDGE: "H is singular and curves down. E is a ridge: it falls away on each side.",
    Shape.FLAT: "H is zero, so E is the same everywhere.",
}


class SurfaceUnavailable(InputError):
    """This app lacks the surface. The panels say so, and the rest of the page opens."""


@dataclass(frozen=True)
class RaceSurface:
    problem: RaceProblem
    source: str
    """Python that makes the surface."""
    note: str = ""
    latex: str = ""
    kind: str = ""
    """The scene's `surface`, if that has settings of its own."""
    detail: float = 1.0
    """The share of the usual grid that its contours are drawn from."""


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


PRESETS = {
    name: _quadratic(bowl.objective, bowl.start, Window(*bowl.window))
    for name, bowl in core.BOWLS.items()
}
THREE = {
    name: _quadratic(core.BOWLS[name].objective, (-2.2, 0.9), Window(-2.7, 2.7, -2.4, 2.4))
    for name in ("round", "stretched", "tilted")
}
"""The three Hessians. The last is the stiffest, so settings that suit it are safe on all."""


@lru_cache(maxsize=32)
def defined_surface(name: str, surface: core.Surface) -> RaceSurface:
    """A classic surface, or one that was added to the app."""
    objective = surface.objective
    window = Window(*surface.window) if surface.window else None
    minima = surface.minima if len(surface.minima) else None
    problem = _problem(objective, surface.start, window, minima)
    if isinstance(objective, core.Formula):
        return RaceSurface(problem, f"core.{objective!r}", surface.note, surface.latex)
    variable, comment = own_code("surface", name)
    return RaceSurface(problem, f"{variable}  {comment}", surface.note, detail=PYTHON_DETAIL)


@lru_cache(maxsize=32)
def typed_formula(text: str) -> RaceSurface:
    formula = core.Formula(text)
    objective = Curve(formula) if formula.used_variables == ("x",) else formula
    return RaceSurface(_problem(objective), f"core.{formula!r}", latex=formula.latex)


def _problem(
    objective: Objective, start: object = None, window: Window | None = None, minima: object = None
) -> RaceProblem:
    """The problem, with whichever of its start, window and minima is not given found here."""
    size = objective.size
    w = None if start is None else np.array(start, float)
    if size > 2:
        return RaceProblem(objective, np.ones(size) if w is None else w, HOME)
    home = window or (HOME if w is None else _widened(HOME, np.resize(w, 2)))
    found = find_minima(objective, home) if minima is None else np.array(minima, float)
    found = found.reshape(-1, size)
    if size == 1:
        w, window = _curve_home(objective, w, window, found)
    elif not window:
        w, window = _map_home(objective, w, home, found)
    elif w is None:
        w = steep_start(objective, window).round(3)
    floor = objective.error(found[0]) if len(found) else None
    bowl = bowl_at(objective, found[0]) if len(found) else None
    exact = size == 1 and bowl is not None and _is_parabola(objective, bowl)
    return RaceProblem(objective, w, window, found, floor, bowl, exact, weight_names(objective))


@np.errstate(all="ignore")
def _is_parabola(curve: Objective, bowl: core.Quadratic) -> bool:
    """Whether a curve is its minimum's quadratic on both sides, near and far."""
    distances = np.geomspace(1e-2, 1e6, 80)
    xs = bowl.centre + np.concatenate([-distances, distances])[:, np.newaxis]
    with suppress(UserCodeError):
        rises = curve.errors(xs) - curve.error(bowl.centre)
        return bool(bowl.shape is Shape.BOWL and np.allclose(rises, bowl.errors(xs), 1e-7, 0))
    return False


def _map_home(
    objective: Objective, start: Array | None, window: Window, minima: Array
) -> tuple[Array, Window]:
    """A start, and a window that holds a minimum: if it is near, the one below that start."""
    if len(minima) and not any(window.holds(*minimum) for minimum in minima):
        window = _widened(window, minima[0])
    if start is None:
        start = steep_start(objective, window).round(3)
    with suppress(InputError):  # E is undefined at the start
        below = minimum_of(core.minimize(objective, start, "gd", 50))
        if below is not None and math.dist(below, start) < window.x1 - window.x0:
            window = _widened(window, below)
    return start, window


def _widened(window: Window, place: Array) -> Window:
    if window.holds(*place):
        return window
    return window_over([window[::2], window[1::2], tuple(place)], margin=0.15)


def _curve_home(
    objective: Objective, start: Array | None, window: Window | None, minima: Array
) -> tuple[Array, Window]:
    """A start well up the left of the curve, and a window around it and the lowest minima."""
    wells = [x for x in minima[:6, 0] if abs(x - minima[0, 0]) < 2 * (HOME.x1 - HOME.x0)] or [0.0]
    room = 0.45 * (max(wells) - min(wells)) or 3.0
    x0, x1 = window[:2] if window else (min(wells) - room, max(wells) + room)
    if start is None:
        start = steep_start(objective, Window(x0, x1, 0, 1)).round(3)
    elif not x0 < start[0] < x1:
        x0, x1 = span([x0, x1, start[0]])
    held = np.array([start, *(w for w in minima if x0 < w[0] < x1)])
    return start, curve_window(objective, x0, x1, held)


def weight_names(objective: Objective) -> tuple[str, str]:
    if objective.size == 1:
        return "x", "E"
    typed = isinstance(objective, core.Formula) and objective.variables == ("x", "y")
    return ("x", "y") if typed else ("w₁", "w₂")


@lru_cache(maxsize=16)
def frame_of(problem: RaceProblem, name: str) -> Frame | None:
    """The frame of this name. None stands for the weights."""
    bowl = problem.bowl
    whitened = name == "whitened"
    if not bowl or name == "weights" or bowl.size != 2 or (whitened and not bowl.is_positive):
        return None
    return Frame(bowl, whitened, problem.objective)


ADJUSTABLE: dict[str, Callable[[RaceScene], RaceSurface]] = {
    "bowl": lambda scene: rotated_bowl(scene.condition, scene.angle),
    "matrix": lambda scene: typed_bowl(*scene.hessian),
    "three": lambda scene: THREE["tilted"],
    "wide": lambda scene: wide_bowl(scene.dimensions, scene.condition),
    "formula": lambda scene: typed_formula(scene.formula),
}
"""The surfaces that have settings of their own."""


def surface_of(scene: RaceScene) -> RaceSurface:
    """The scene's surface. Raises `SurfaceUnavailable` if it is absent, or `UserCodeError`."""
    name = scene.surface
    if surface := current_registry().surfaces.get(name):
        return defined_surface(name, surface)
    if name in ADJUSTABLE:
        return replace(ADJUSTABLE[name](scene), kind=name)
    if name not in PRESETS:
        raise SurfaceUnavailable(absence("surface", name))
    return PRESETS[name]
