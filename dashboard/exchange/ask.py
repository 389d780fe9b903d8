"""A request from the browser. Beside the scene, it says what the hand is doing and what is held."""

import math
from collections.abc import Callable, Mapping
from functools import cached_property
from time import perf_counter
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field, PrivateAttr, TypeAdapter, ValidationError

from core import Window
from dashboard.exchange.wire import digest
from dashboard.lessons.lesson import Lesson
from dashboard.scene import Model, Point, fields_in

TIME_LIMIT = 1.8
"""Seconds of mathematics in one request. With the drawing, the reply leaves within two."""
SLICE = 0.04
"""Seconds of long work in one request: a drag that begins meanwhile waits no longer."""

T = TypeVar("T")


class Action(Model):
    name: str
    value: Any = None


class Hover(Model):
    stage: str
    at: Point | None = None
    point: Annotated[int, Field(ge=0)] | None = None


class Ask(Model):
    scene: dict[str, Any] | None = None
    changed: list[str] = Field(default_factory=list)
    """The dotted paths that the user has edited since the last request."""
    action: Action | None = None
    moving: bool = False
    """The hand is in motion, so only the picture is wanted."""
    held: bool = False
    """The hand has not let go, though it may have paused."""
    hover: Hover | None = None
    theme: Literal["light", "dark"] = "light"
    shapes: dict[str, Annotated[float, Field(gt=0)]] = Field(default_factory=dict)
    """Each stage's width over its height."""
    layers: frozenset[str] = frozenset()
    regions: dict[str, str] = Field(default_factory=dict)
    carry: dict[str, Any] = Field(default_factory=dict)
    """What the last reply asked the browser to bring back: a warm start, or work half done."""

    _lessons: Mapping[str, Lesson] = PrivateAttr(default_factory=dict)
    _began: float = PrivateAttr(default_factory=perf_counter)
    _carried: dict[str, object] = PrivateAttr(default_factory=dict)
    _unfinished: bool = PrivateAttr(default=False)

    @cached_property
    def fields(self) -> frozenset[str]:
        return fields_in(self.changed)

    @property
    def lessons(self) -> Mapping[str, Lesson]:
        """Those of the server that was asked."""
        return self._lessons

    def put_to(self, lessons: Mapping[str, Lesson]) -> Self:
        self._lessons = lessons
        return self

    @property
    def time_left(self) -> float:
        return max(0.0, TIME_LIMIT - (perf_counter() - self._began))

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

    def recall(self, name: str, kind: TypeAdapter[T], about: object = None) -> T | None:
        """What `send_along` left under this name, if it was about the same thing and is sound."""
        try:
            key, value = self.carry[name]
            return kind.validate_python(value) if key == digest(about) else None
        except (KeyError, TypeError, ValueError, ValidationError):
            return None

    def send_along(self, name: str, value: object, about: object = None) -> None:
        """Have the browser bring a value back with its next request."""
        self._carried[name] = digest(about), value

    def progress(
        self,
        name: str,
        kind: TypeAdapter[list[T]],
        about: object,
        total: int,
        work: Callable[[int], T],
    ) -> list[T]:
        """As much of `work(0)`, …, `work(total − 1)` as is done so far, after one more slice.

        The browser keeps asking until it is all done, or until `about` changes.
        """
        done = (self.recall(name, kind, about) or [])[:total]
        end = perf_counter() + SLICE
        while len(done) < total and not self.moving and perf_counter() < end:
            done.append(work(len(done)))
        self.send_along(name, done, about)
        self._unfinished |= len(done) < total
        return done

    @property
    def carried(self) -> dict[str, object]:
        return self._carried

    @property
    def unfinished(self) -> bool:
        return self._unfinished
