"""A Scene is all that a page shows. A link, a saved file and an undo step are each one Scene.

A field's range is declared once, with `slider`, `choice` or `switch`, and gives both its
validation and its control.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    validate_call,
)
from pydantic_core import CoreSchema, core_schema

import core
from core import InputError
from core.numbers import read_number
from core.optimizers.driver import MAX_STEPS
from core.optimizers.settings import Choice, Number, Setting, Switch

FAR = 1e100
Coordinate = Annotated[float, Field(ge=-FAR, le=FAR)]
Point = tuple[Coordinate, Coordinate]
Name = Annotated[str, Field(max_length=200)]


def _open(window: core.Window) -> core.Window:
    for low, high in window[:2], window[2:]:
        if not max(1e-13 * abs(low), 1 / FAR) < high - low < 100 * FAR:
            raise InputError("A view runs from x0 up to x1 and from y0 up to y1.")
    return window


View = Annotated[core.Window, AfterValidator(_open)]


@dataclass(frozen=True, eq=False)
class Control:
    """Makes one of `core`'s settings the rule of a pydantic field."""

    setting: Setting

    def __get_pydantic_core_schema__(self, kind: type, inner: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self.setting.check, inner(kind))


def slider(
    label: str, low: float, high: float, *, log: bool = False, whole: bool = False, tip: str = ""
) -> Control:
    return Control(Number("", label, tip, low, low, high, log=log, integer=whole))


def choice(label: str, options: Mapping[str, str], tip: str = "") -> Control:
    return Control(Choice("", label, tip, next(iter(options)), options))


def switch(label: str, tip: str = "") -> Control:
    return Control(Switch("", label, tip, False))


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def replace(self, **changes: object) -> Self:
        """A validated copy with some fields changed."""
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        return self.model_validate(fields | changes)


Method = TypeVar("Method", bound=Callable[..., Any])
_ACTIONS: set[Callable[..., Any]] = set()


def action(method: Method) -> Method:
    """Let a button call this method of a scene. It takes at most one value, which is validated."""
    checked = validate_call(method)
    _ACTIONS.add(checked)
    return checked


class Bookmark(Model):
    """A place in a lesson. Steps count from 1."""

    name: Name
    step: Annotated[int, Field(ge=1, le=10_000)]


class Scene(Model):
    page: str
    lesson: Bookmark | None = None
    step: Annotated[int, Field(ge=0, le=MAX_STEPS)] | None = None
    """Where the player stands. None is the end, however many steps there are."""
    tab: Name = ""
    """The name of the open tab, if one is open."""
    enlarged: Name = ""
    """The name of the picture that fills the page, or "tab" for the whole open tab."""
    dials: Annotated[tuple[Name, ...], Field(max_length=12)] = ()
    """The dotted paths of the controls that stand beside a lesson's text."""

    passive: ClassVar[tuple[str, ...]] = ("step", "tab", "enlarged")
    """Fields that undo leaves alone."""
    opening: ClassVar[dict[str, object]] = {}
    """Fields that the page opens with. They are no defaults, so old scenes are not affected."""

    def follow(self, changed: frozenset[str]) -> Self:
        """The scene with whatever follows from a change to these fields, and its blanks filled."""
        return self

    def act(self, name: str, value: object) -> "Scene":
        method: Any = getattr(type(self), name, None)
        if not callable(method) or method not in _ACTIONS:
            raise InputError(f"This page has no action {name!r}.")
        scene: Scene = method(self) if value is None else method(self, value)
        return scene

    def at(self, path: str) -> object:
        """The plain value at a dotted path, such as "racers.0.method"."""
        parent, key = _locate(self.model_dump(mode="json", include={*fields_in([path])}), path)
        return parent[key]

    @action
    def enter(self, typed: tuple[Name, str]) -> Self:
        """Set the value at a dotted path to what was typed: a number, unless it holds text."""
        path, text = typed
        fields = self.model_dump(mode="json")
        parent, key = _locate(fields, path, may_add=True)
        holds_text = isinstance(parent, dict) and isinstance(parent.get(key), str)
        parent[key] = text if holds_text else read_number(text)
        return self.model_validate(fields).follow(fields_in([path]))


def _locate(fields: Any, path: str, may_add: bool = False) -> tuple[Any, int | str]:
    """The list or dict that a path ends in, and the last key."""
    *parents, last = (int(key) if key.isdecimal() else key for key in path.split("."))
    with suppress(LookupError, TypeError):
        parent = reduce(getitem, parents, fields)
        if isinstance(parent, dict) and (may_add or last in parent):
            return parent, last
        if isinstance(parent, list) and last in range(len(parent)):
            return parent, last
    raise InputError(f"This page has no setting “{path}”.")


def fields_in(paths: list[str]) -> frozenset[str]:
    """The top-level fields that dotted paths lie in."""
    return frozenset(path.partition(".")[0] for path in paths)
