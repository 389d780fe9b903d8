"""A path or a boundary that is kept in a scene, to compare the next one with."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field

from core import Window
from core.arrays import Array
from dashboard.drawing.marks import Line, rounded
from dashboard.drawing.theme import COLOURS
from dashboard.scenes.scene import FAR, Model, Name, Point

MOST_GHOSTS = 8
MOST_PLACES = 300


class Ghost(Model):
    label: Name = ""
    colour: Name = "ink"
    xy: Annotated[tuple[Point | None, ...], Field(max_length=MOST_PLACES)] = ()
    """None lifts the pen."""

    @classmethod
    def of(cls, line: Array, window: Window, colour: str, label: str) -> Self:
        """The line with as few places as look the same in this window, which keeps links short."""
        gaps = ~(abs(line).max(axis=1) < FAR)
        size = np.array([window.x1 - window.x0, window.y1 - window.y0])
        strides = np.fmin(np.hypot(*(np.diff(line, axis=0, prepend=line[:1]) / size).T), 1)
        ends = gaps | np.roll(gaps, 1) | np.roll(gaps, -1)
        ends[:1] = ends[-1:] = True
        spacing = max(0.004, strides.sum() / max(MOST_PLACES - ends.sum(), 1))
        kept = np.flatnonzero(ends | (np.diff(strides.cumsum() // spacing, prepend=0) > 0))
        places = rounded(np.where(gaps[:, None], 0, line), window).tolist()
        xy = tuple(None if gaps[i] else places[i] for i in kept[:MOST_PLACES])
        return cls(label=label[:200], colour=colour, xy=xy)

    @property
    def line(self) -> Line:
        xy = np.array([place or (np.nan, np.nan) for place in self.xy]).reshape(-1, 2)
        colour = self.colour if self.colour in COLOURS else "ink"
        return Line(xy, colour, 3.5, opacity=0.28, name=self.label)


Ghosts = Annotated[tuple[Ghost, ...], Field(max_length=MOST_GHOSTS)]
