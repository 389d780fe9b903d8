"""The Race page's result: a race on the scene's surface, and the plane in which it is shown."""

from dataclasses import dataclass, replace

import numpy as np

import core
from core.objectives.window import window_around
from core.theory.geometry import Frame
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.pages.race.basins import Basins
from dashboard.pages.race.scene import RaceScene
from dashboard.pages.race.surfaces import RaceSurface, framed, surface_of
from dashboard.pages.shared.race.draw import MapView, weight_plane
from dashboard.pages.shared.race.solve import RaceProblem, RaceResult, run_race

FRAME_AXES = {"eigen": ("along λmin", "along λmax"), "whitened": ("√λmin · z₁", "√λmax · z₂")}
FRAME_SHAPES = {"eigen": (1, 0.6), "whitened": (1, 1)}
"""The proportions of each frame's window."""


@dataclass(frozen=True)
class SurfaceResult:
    scene: RaceScene
    surface: RaceSurface
    race: RaceResult
    plane: MapView | None = None
    """None for a bowl in W dimensions, which has no map."""
    frame: Frame | None = None
    """None if the map is in the weights."""
    basins: Basins | None = None

    @property
    def bowl(self) -> core.Quadratic | None:
        return self.surface.problem.bowl


def adjust(scene: RaceScene, at_rest: bool) -> RaceScene:
    """Turn a press in a frame into the start, and keep the window fixed until the drag ends."""
    if scene.grip:
        problem = surface_of(scene).problem
        frame, _ = framed(problem, scene.frame)
        start = tuple(frame.to_weights(scene.grip)) if frame else scene.grip
        reach = _reach(scene, problem, frame) if frame else None
        scene = scene.replace(start=start, grip=None, held_reach=reach)
    return scene.replace(held_reach=None) if at_rest and scene.held_reach else scene


def solve(scene: RaceScene, viewport: Viewport, budget: Budget) -> SurfaceResult:
    surface = surface_of(scene)
    problem = surface.problem
    if scene.surface == "wide":
        race = run_race(scene, problem, viewport, budget, problem.start)
        return SurfaceResult(scene, surface, race)
    race = run_race(scene, problem, viewport, budget)
    plane = weight_plane(race)
    frame, objective = framed(problem, scene.frame)
    if frame:
        reach = _reach(scene, problem, frame) * np.array(FRAME_SHAPES[scene.frame])
        plane = replace(
            plane,
            objective=objective,
            window=window_around(0, 0, *reach),
            names=FRAME_AXES[scene.frame],
            project=frame.to_frame,
            to_weights=frame.to_weights,
            handle="grip",
        )
    basins = Basins(scene, surface, race, plane, budget) if scene.basins else None
    return SurfaceResult(scene, surface, race, plane, frame, basins)


def _reach(scene: RaceScene, problem: RaceProblem, frame: Frame) -> float:
    """Half the width of a frame's window, which holds both the default start and the scene's."""
    usual = 1.2 * np.hypot(*frame.to_frame(problem.start)) or 1.0
    start = frame.to_frame(scene.start or problem.start) / FRAME_SHAPES[scene.frame]
    return scene.held_reach or float(max(usual, 1.1 * abs(start).max()))
