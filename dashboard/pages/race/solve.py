"""The Race page's result: a race on the scene's surface, and the plane in which it is shown."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

import core
from core.objectives.window import window_around
from core.theory.geometry import Frame
from core.user_code import UserCodeError
from dashboard.components.figure3d import Figure3D
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.pages.race.basins import Basins
from dashboard.pages.race.curve import CurveView
from dashboard.pages.race.extras import eigen_axes, gradient_field, relief
from dashboard.pages.race.scene import RaceScene
from dashboard.pages.race.surfaces import (
    THREE,
    RaceSurface,
    SurfaceUnavailable,
    frame_of,
    surface_of,
)
from dashboard.pages.shared.race.maps import MapView
from dashboard.pages.shared.race.solve import RaceProblem, RaceResult, idle_race, run_race

FRAME_AXES = {"eigen": ("along λmin", "along λmax"), "whitened": ("√λmin · z₁", "√λmax · z₂")}
FRAME_SHAPES = {"eigen": (1, 0.6), "whitened": (1, 1)}
"""The proportions of each frame's window."""


@dataclass
class SurfaceResult:
    scene: RaceScene
    surface: RaceSurface
    race: RaceResult
    plane: MapView | None = None
    """None unless there are two weights."""
    frame: Frame | None = None
    """None if the map is in the weights."""
    basins: Basins | None = None
    relief: Figure3D | str = ""
    """The view in three dimensions, if the layout needs it, or why there is none."""
    curve: CurveView | None = None
    """What stands in for the map where there is one weight."""
    beside: tuple["SurfaceResult", ...] = ()
    """The same racers on the other two of the three Hessians."""
    fault: str = ""
    """Why there is no surface to race on."""

    @property
    def three(self) -> dict[str, "SurfaceResult"]:
        """The three Hessians by their stages, from the roundest on."""
        return {"panel-1": self.beside[0], "panel-2": self.beside[1], "panel-0": self}

    @property
    def bowl(self) -> core.Quadratic | None:
        return self.surface.problem.bowl


def adjust(scene: RaceScene, at_rest: bool) -> RaceScene:
    """Turn a press in a frame into the start, and keep the window fixed until the drag ends."""
    if scene.grip:
        start = scene.grip
        reach = None
        with suppress(SurfaceUnavailable, UserCodeError):
            problem = surface_of(scene).problem
            if frame := frame_of(problem, scene.frame):
                start = tuple(frame.lift(np.array(scene.grip)))
                reach = _reach(scene, problem, frame)
            elif problem.objective.size == 1:
                start = scene.grip[0], 0
        scene = scene.replace(start=start, grip=None, held_reach=reach)
    return scene.replace(held_reach=None) if at_rest and scene.held_reach else scene


def solve(scene: RaceScene, viewport: Viewport, budget: Budget) -> SurfaceResult:
    try:
        return _solve_on(surface_of(scene), scene, viewport, budget)
    except (SurfaceUnavailable, UserCodeError) as fault:
        race = idle_race(scene, viewport, "No surface to run on.")
        return SurfaceResult(scene, RaceSurface(race.problem, "None"), race, fault=str(fault))


def _solve_on(
    surface: RaceSurface, scene: RaceScene, viewport: Viewport, budget: Budget
) -> SurfaceResult:
    problem = surface.problem
    if surface.kind == "three":
        return _solve_three(scene, surface, viewport, budget)
    if surface.kind == "wide" or problem.objective.size > 2:
        race = run_race(scene, problem, viewport, budget, problem.start)
        return SurfaceResult(scene, surface, race)
    if problem.objective.size == 1:
        start = np.array(scene.start[:1]) if scene.start else problem.start
        race = run_race(scene, problem, viewport, budget, start)
        curve = CurveView(race, problem.window, scene.curve_view)
        return SurfaceResult(scene, surface, race, curve=curve)
    race = run_race(scene, problem, viewport, budget)
    frame = frame_of(problem, scene.frame)
    plane = _map(scene, surface, race, frame)
    result = SurfaceResult(scene, surface, race, plane, frame)
    if scene.basins:
        result.basins = Basins(scene, surface.source, race, plane, budget)
    if scene.arrangement == "relief" and not viewport.moving:
        try:
            result.relief = relief(race, plane)
        except UserCodeError as fault:
            result.relief = f"No 3-D view: {fault}"
    return result


def _map(
    scene: RaceScene, surface: RaceSurface, race: RaceResult, frame: Frame | None = None
) -> MapView:
    problem = race.problem
    if frame:
        reach = _reach(scene, problem, frame) * np.array(FRAME_SHAPES[scene.frame])
        window = window_around(0, 0, *reach)
        exact = frame.bowl if problem.exact else None
        names = FRAME_AXES[scene.frame]
        plane = MapView(race, window, surface.detail, 1.0, frame, names, "grip", exact)
    else:
        plane = MapView(race, problem.window, surface.detail)
    try:
        if scene.gradients:
            plane.backdrop.append(gradient_field(plane.objective, plane.visible, frame))
    except UserCodeError as fault:
        plane.fault = plane.fault or f"No gradient field: {fault}"
    if problem.bowl and (scene.eigen_axes or (problem.exact and scene.surface == "three")):
        plane.backdrop += eigen_axes(problem.bowl, plane, scene.view or plane.window)
    return plane


def _solve_three(
    scene: RaceScene, surface: RaceSurface, viewport: Viewport, budget: Budget
) -> SurfaceResult:
    """Every racer on each bowl, from the same start and with the same settings."""
    overlaid = scene.replace(arrangement="overlay")
    race = run_race(overlaid, surface.problem, viewport, budget)
    racers = [
        racer.replace(settings=entry.settings or racer.settings)
        for racer, entry in zip(scene.racers, race.entries, strict=True)
    ]
    alike = overlaid.replace(racers=racers, ghosts=())
    beside = []
    for other in list(THREE.values())[:2]:
        rerun = run_race(alike, other.problem, viewport, budget)
        beside.append(SurfaceResult(scene, other, rerun, _map(scene, other, rerun)))
    return SurfaceResult(scene, surface, race, _map(scene, surface, race), beside=tuple(beside))


def _reach(scene: RaceScene, problem: RaceProblem, frame: Frame) -> float:
    """Half the width of a frame's window, which holds both the default start and the scene's."""
    usual = 1.2 * np.hypot(*frame.project(problem.start)) or 1.0
    start = frame.project(np.array(scene.start or problem.start)) / FRAME_SHAPES[scene.frame]
    return scene.held_reach or float(max(usual, 1.1 * abs(start).max()))
