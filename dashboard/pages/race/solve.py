"""The Race page's result: a heat on the scene's surface, and the plane in which it is shown."""

from dataclasses import dataclass, replace

import numpy as np

import core
from core.objectives.window import window_around
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.pages.race.basins import Basins
from dashboard.pages.race.scene import RaceScene
from dashboard.pages.race.surfaces import RaceSurface, frame_of, reframed, surface_of
from dashboard.pages.shared.race.draw import Plane, weight_plane
from dashboard.pages.shared.race.solve import RaceResult, run_race

FRAME_AXES = {"eigen": ("along λmin", "along λmax"), "whitened": ("√λmin · z₁", "√λmax · z₂")}


@dataclass(frozen=True)
class SurfaceResult:
    scene: RaceScene
    surface: RaceSurface
    race: RaceResult
    plane: Plane | None
    """None for a bowl in W dimensions, which has no map."""
    basins: Basins | None

    @property
    def bowl(self) -> core.Quadratic | None:
        return self.surface.problem.bowl


def adjust(scene: RaceScene, at_rest: bool) -> RaceScene:
    """Turn a press in other coordinates than the weights into the start."""
    if not scene.grip:
        return scene
    frame = frame_of(surface_of(scene).problem, scene.frame)
    start = tuple(frame.to_weights(scene.grip)) if frame else scene.grip
    return scene.replace(start=start, grip=None)


def solve(scene: RaceScene, viewport: Viewport, budget: Budget) -> SurfaceResult:
    surface = surface_of(scene)
    if scene.surface == "wide":
        race = run_race(scene, surface.problem, viewport, budget, surface.problem.start)
        return SurfaceResult(scene, surface, race, None, None)
    race = run_race(scene, surface.problem, viewport, budget)
    plane = _plane(scene, race)
    return SurfaceResult(scene, surface, race, plane, Basins(scene, surface, race, plane, budget))


def _plane(scene: RaceScene, race: RaceResult) -> Plane:
    problem, plane = race.problem, weight_plane(race)
    if not (framed := reframed(problem, scene.frame)):
        return plane
    frame, objective = framed
    reach = 1.2 * float(np.hypot(*frame.to_frame(problem.start))) or 1.0
    return replace(
        plane,
        objective=objective,
        window=window_around(0, 0, reach, reach * (0.6 if scene.frame == "eigen" else 1)),
        names=FRAME_AXES[scene.frame],
        project=frame.to_frame,
        lift=frame.to_weights,
        handle="grip",
    )
