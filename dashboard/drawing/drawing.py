"""A Drawing is all that one stage shows: marks in layers, axes, and what can be dragged."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, Literal

import orjson

from core import Window
from dashboard.drawing.marks import Dots, Mark
from dashboard.scenes.serialization import digest, encode


class Layer:
    """Marks, encoded once and named by their content. One that the browser holds is not sent."""

    def __init__(self, *marks: Mark) -> None:
        self.marks = marks
        data = encode(marks)
        self.key, self.json = digest(data), orjson.Fragment(data)


@dataclass(frozen=True)
class Axis:
    title: str = ""
    scale: Literal["linear", "log", "count", "none"] = "linear"
    """Places on a "log" axis are exponents of ten. "count" has whole ticks, and "none" has none."""
    grid: bool = False


@dataclass(frozen=True)
class Handle:
    """A spot that can be dragged. It edits the scene at one path to a point, or one per axis."""

    paths: tuple[str] | tuple[str, str | None]
    at: tuple[float, float]
    """Where it stands while the scene leaves it to a default."""
    anywhere: bool = True
    """Whether a press anywhere on the stage fetches it."""
    colour: str = "ink"
    limits: Window | None = None
    """How far it can be dragged, if not to the edges of the stage."""


@dataclass(frozen=True)
class Drawing:
    window: Window
    marks: Sequence[Mark | Layer] = ()
    backdrop: Sequence[Mark | Layer] = ()
    """Painted under the marks, and only when it changes. It cannot follow the player."""
    axes: tuple[Axis, Axis] | None = (Axis(), Axis())
    aspect: float | None = None
    """How many units of y are as long as one of x: 1 for equal axes, None to fill the stage."""
    view: str | None = None
    """The scene's field that zooming and panning edit."""
    handles: Sequence[Handle] = ()
    points: str | None = None
    """The scene's field that the point tools edit. The browser paints these points by itself."""
    markers: Sequence[Dots] = ()
    """How each class of those points looks."""
    hover: Literal["anywhere", "points"] | None = None
    """Where a resting pointer is reported. The live text called "tip" is shown beside it."""

    @cached_property
    def _layers(self) -> dict[str, list[Layer]]:
        """Those of the backdrop and those of the marks."""
        return {"backdrop": _in_layers(self.backdrop), "layers": _in_layers(self.marks)}

    @property
    def all_layers(self) -> list[Layer]:
        return [layer for layers in self._layers.values() for layer in layers]

    def outline(self) -> dict[str, object]:
        """The drawing for the browser, with a key in place of each layer."""
        plain = "window", "axes", "aspect", "view", "handles", "points", "markers", "hover"
        keys = {name: [layer.key for layer in layers] for name, layers in self._layers.items()}
        return {name: getattr(self, name) for name in plain} | keys


def _in_layers(items: Sequence[Any]) -> list[Layer]:
    """Each run of loose marks becomes one layer."""
    runs = groupby(items, lambda item: isinstance(item, Layer))
    return [layer for ready, run in runs for layer in (run if ready else [Layer(*run)])]
