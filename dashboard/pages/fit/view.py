"""What a model is given to draw: the points, the finished race, and the planes that show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from core import Window
from core.arrays import Array
from core.landscape import FINE
from dashboard.drawing.drawing import Drawing, Layer
from dashboard.drawing.marks import Mark
from dashboard.pages.fit.settings import FitSettings
from dashboard.pages.shared.editor.draw import point_drawing, shown_window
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
    labelled: bool
    """Whether the points are shown as classes."""
    dragging: bool = False
    """Whether a drag is changing the runs, so that another request will follow."""
    provisional: bool = False
    """Whether a run is in progress or was cut short for a drag, and so must not be quoted."""
    best: Array | None = None
    """The weights of the lowest error that is known, if the model has a minimum."""
    plane: MapView | None = None
    """The plane of a model's two weights."""
    slice: MapView | None = None
    """A plane through more than two weights."""
    slice_caption: str = ""

    @property
    def data_aspect(self) -> float | None:
        """Classes get equal axes, so that a margin is drawn true."""
        return aspect_for(self.scene.window) if self.labelled else None

    def visible(self, stage: str) -> Window:
        """The part of the data's plane that a stage shows."""
        return self.race.viewport.cover(stage, shown_window(self.scene), self.data_aspect)

    def among_points(self, marks: Sequence[Layer] = (), backdrop: Sequence[Mark] = ()) -> Drawing:
        """A drawing of the points, with `marks` above them and `backdrop` below."""
        return point_drawing(
            self.scene, marks, backdrop, labelled=self.labelled, aspect=self.data_aspect
        )


ViewT = TypeVar("ViewT", bound=FitView)


def aspect_for(window: Window) -> float | None:
    """1 for equal axes, or None if the window is too long and thin for them."""
    shape = (window.x1 - window.x0) / (window.y1 - window.y0)
    return 1.0 if 1 / MOST_UNEVEN < shape < MOST_UNEVEN else None


def detail_for(work: float) -> float:
    """The share of the usual grid that a map can afford, at this much work for each grid point."""
    return min(1.0, MAP_WORK / FINE / max(work, 1))
