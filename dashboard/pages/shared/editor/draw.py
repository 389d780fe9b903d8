"""The stage on which points are edited."""

from collections.abc import Sequence

import numpy as np

from core import Window
from dashboard.drawing.drawing import Axis, Drawing, Layer
from dashboard.drawing.marks import Dots, Mark
from dashboard.drawing.theme import class_colour, shape_of
from dashboard.pages.shared.editor.scene import PointScene


def shown_window(scene: PointScene) -> Window:
    return scene.data_view or scene.window


def point_radius(count: int) -> float:
    """Smaller as the points crowd."""
    return float(np.interp(count, (100, 400, 3000), (5.0, 3.8, 2.0)).round(1))


def point_drawing(
    scene: PointScene,
    marks: Sequence[Mark | Layer] = (),
    backdrop: Sequence[Mark | Layer] = (),
    *,
    labelled: bool = True,
    aspect: float | None = None,
) -> Drawing:
    """A drawing that the point tools work on. The points lie between `backdrop` and `marks`."""
    radius, (x, y, _) = point_radius(len(scene.data.xy)), scene.data.names
    classes = [
        Dots((), class_colour(k), radius, shape_of(k)) for k in range(len(scene.data.labels))
    ]
    return Drawing(
        scene.window,
        marks,
        backdrop,
        axes=(Axis(x), Axis(y)),
        aspect=aspect,
        view="data_view",
        points="points",
        markers=classes if labelled else [Dots((), "muted", 0.85 * radius)],
    )
