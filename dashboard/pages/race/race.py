"""The Race page's result: a heat on the scene's surface, and the plane in which it is shown."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

import core
from core.objectives.window import window_around
from dashboard.exchange.ask import Ask
from dashboard.pages.race.scene import RaceScene
from dashboard.pages.race.terrain import Terrain, reframed
from dashboard.racing.heat import Heat, run_heat
from dashboard.racing.maps import Plane, weight_plane

FRAME_AXES = {"eigen": ("along λmin", "along λmax"), "whitened": ("√λmin · z₁", "√λmax · z₂")}


@dataclass(frozen=True)
class Race:
    scene: RaceScene
    terrain: Terrain
    heat: Heat

    @cached_property
    def plane(self) -> Plane | None:
        """None for a bowl in W dimensions, which has no map."""
        if self.scene.surface == "wide":
            return None
        course, plane = self.terrain.course, weight_plane(self.heat)
        if not (framed := reframed(course, self.scene.frame)):
            return plane
        frame, objective = framed
        reach = 1.2 * float(np.hypot(*frame.to_frame(course.start))) or 1.0
        return replace(
            plane,
            objective=objective,
            window=window_around(0, 0, reach, reach * (0.6 if self.scene.frame == "eigen" else 1)),
            names=FRAME_AXES[self.scene.frame],
            project=frame.to_frame,
            lift=frame.to_weights,
            handle="grip",
        )

    @property
    def bowl(self) -> core.Quadratic | None:
        return self.terrain.course.bowl


def solve(scene: RaceScene, ask: Ask) -> Race:
    terrain = scene.terrain()
    start = terrain.course.start if scene.surface == "wide" else None
    return Race(scene, terrain, run_heat(scene, terrain.course, ask, start))
