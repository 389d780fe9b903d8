"""What the browser says about its screen and its pointer. None of it is part of a scene."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from core import Window
from dashboard.scenes.scene import Model, Point

Theme = Literal["light", "dark"]


class Hover(Model):
    """The stage under the pointer, and the place or the point that it is over."""

    stage: str
    at: Point | None = None
    point: Annotated[int, Field(ge=0)] | None = None


@dataclass(frozen=True)
class Viewport:
    shapes: Mapping[str, float] = field(default_factory=dict)
    """Each stage's width over its height."""
    theme: Theme = "light"
    hover: Hover | None = None
    moving: bool = False
    """The pointer or the player is in motion, so only the picture is wanted."""
    changed: frozenset[str] = frozenset()
    """The fields of the scene that have been edited since the last request."""
    font_size: float = 13
    """Of the page's text, in pixels. No style sheet can set it in a 3-D view."""

    def cover(self, stage: str, window: Window, aspect: float | None = 1.0) -> Window:
        """All of the plane that a stage may show around a window, with a little to spare.

        The stage's shape is rounded, so that similar screens share cached contours.
        """
        x0, x1, y0, y1 = window
        width, height = (x1 - x0) / 2, (y1 - y0) / 2
        if aspect:
            shape = 1.1 ** round(math.log(min(max(self.shapes.get(stage, 1.8), 0.1), 10), 1.1))
            width, height = (
                max(width, 1.12 * height * shape / aspect),
                max(height, 1.16 * width / shape * aspect),
            )
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        return Window(x - 1.03 * width, x + 1.03 * width, y - 1.03 * height, y + 1.03 * height)
