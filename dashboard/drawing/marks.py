"""The few kinds of mark. assets/canvas/paint/marks.js paints them.

Places are in the data's units, as rows (x, y); a row of NaN lifts the pen. Widths and radii are in
pixels at the usual size of type, and grow with it. Colours are names from `theme.py`.
"""

import base64
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from core import Window
from core.arrays import Array

Marker = Literal["circle", "triangle", "square", "diamond", "wedge", "star", "pentagon", "cross"]
Dash = Literal["solid", "dashed", "dotted", "long"]
Place = Array | tuple[float, float]
Places = Array | Sequence[Place]

GAP = np.full((1, 2), np.nan)


@dataclass
class Line:
    xy: Places
    colour: str = "ink"
    width: float = 1.5
    dash: Dash = "solid"
    opacity: float = 1.0
    name: str = ""
    """Its entry in the legend of a Plotly figure."""
    kind: str = "line"


@dataclass
class Area:
    """Closed rings. One inside another is a hole."""

    xy: Places
    colour: str = "ink"
    opacity: float = 0.15
    edge: float = 0.0
    """The opacity of the outline."""
    name: str = ""
    kind: str = "area"


@dataclass
class Dots:
    xy: Places
    colour: str = "ink"
    radius: float = 4.0
    shape: Marker = "circle"
    hollow: bool = False
    opacity: float = 1.0
    name: str = ""
    kind: str = "dots"


@dataclass
class Arrow:
    tail: Place
    tip: Place
    colour: str = "ink"
    label: str = ""
    width: float = 1.5
    dash: Dash = "solid"
    opacity: float = 1.0
    kind: str = "arrow"


@dataclass
class Label:
    at: Place
    text: str
    colour: str = "ink"
    align: Literal["left", "center", "right"] = "center"
    shift: tuple[float, float] = (0, 0)
    """To the right and up, in ems."""
    bold: bool = False
    kind: str = "label"


@dataclass
class Image:
    """Make one with `shaded`."""

    levels: str
    """Bytes in base 64, the top row first: 0 is blank, and 1 to 255 run through the palette."""
    shape: tuple[int, ...]
    window: Window
    palette: Sequence[str]
    smooth: bool
    opacity: float
    kind: str = "image"


@dataclass
class Trail:
    """A path with a row for each step. It is drawn as far as the player stands."""

    xy: Places
    colour: str = "ink"
    width: float = 1.8
    dash: Dash = "solid"
    radius: float = 2.6
    shape: Marker = "circle"
    opacity: float = 1.0
    name: str = ""
    kind: str = "trail"


@dataclass
class AnimatedLine:
    """A mark that changes as the player moves: `mark.xy[i]` holds from `steps[i]` on."""

    steps: Sequence[int]
    mark: Line | Area | Dots
    xs: Array | None = None
    """If they are given, each frame holds only the heights at these x, which halves its JSON."""
    kind: str = "film"


Mark = Line | Area | Dots | Arrow | Label | Image | Trail | AnimatedLine


def shaded(
    shares: Array, window: Window, palette: Sequence[str], smooth: bool = True, opacity: float = 1.0
) -> Image:
    """Cells that tile a window, the bottom row first, each from 0 to 1 along a palette or NaN."""
    levels = np.nan_to_num(1.5 + 254 * np.clip(shares[::-1], 0, 1)).astype(np.uint8)
    text = base64.b64encode(levels.tobytes()).decode()
    return Image(text, levels.shape, window, palette, smooth, opacity)


def joined(lines: Iterable[ArrayLike]) -> Array:
    """Several lines as one, with the pen lifted between them."""
    return np.concatenate([part for line in lines for part in (np.asarray(line), GAP)] or [GAP])


def segments(tails: ArrayLike, tips: ArrayLike) -> Array:
    """A separate stroke from each tail to its tip."""
    a, b = np.broadcast_arrays(np.asarray(tails, dtype=float), np.asarray(tips, dtype=float))
    return np.stack([a, b, np.full_like(a, np.nan)], axis=1).reshape(-1, 2)


def rounded(xy: Array, window: Window) -> Array:
    """Places with no more digits than a large screen resolves, which halves their JSON."""
    span = min(window.x1 - window.x0, window.y1 - window.y0)
    return xy.round(4 - int(np.floor(np.log10(span))))
