"""What a model is given once the racers have run: the points, the race, and the view of both."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core import Window
from core.arrays import Array
from core.landscape import FINE
from dashboard.drawing.marks import Mark
from dashboard.pages.fit.settings import FitSettings
from dashboard.pages.shared.race.maps import MapView
from dashboard.pages.shared.race.solve import RaceResult

MOST_UNEVEN = 8
"""A window whose sides differ by more than this factor is unreadable on equal axes."""
MAP_WORK = 6e7
"""The multiplications that a contour map may take when nothing is being dragged."""


@dataclass(frozen=True)
class FitView:
    scene: FitSettings
    race: RaceResult
    window: Window
    """The part of the points' plane that can be seen."""
    dragging: bool = False
    """Whether a drag is changing the runs, so that another request will follow."""
    provisional: bool = False
    """Whether a run is in progress or was cut short for a drag, and so must not be quoted."""
    finding: str = ""
    """The sentence under the points. If the model cannot be fitted, it says why."""
    map: MapView | None = None
    """The plane that the paths are shown in: that of two weights, or a slice through more."""
    backdrop: Sequence[Mark] = ()
    """The model's marks below the points."""

    @cached_property
    def best(self) -> Array | None:
        """The lowest known minimum, or the lowest point of a racer that has gone below it."""
        if self.race.lowest is not None or not len(self.race.minima):
            return self.race.lowest
        run = min((run for _, run in self.race.runs), key=lambda run: run.errors.min())
        return np.array(run.path[run.errors.argmin()])


def aspect_for(window: Window) -> float | None:
    """1 for equal axes, or None if the window is too long and thin for them."""
    shape = (window.x1 - window.x0) / (window.y1 - window.y0)
    return 1.0 if 1 / MOST_UNEVEN < shape < MOST_UNEVEN else None


def detail_for(work: float) -> float:
    """The share of the usual grid that a map can afford, at this much work for each grid point."""
    return min(1.0, MAP_WORK / FINE / max(work, 1))
