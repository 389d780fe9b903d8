"""A request from the browser, as plain data."""

from typing import Annotated, Any

from pydantic import Field

from dashboard.drawing.viewport import Hover, Theme, Viewport
from dashboard.lessons.draft import Draft
from dashboard.scenes.scene import Model, fields_in


class Action(Model):
    name: str
    value: Any = None


class DrawRequest(Model):
    scene: dict[str, Any] | None = None
    changed: list[str] = Field(default_factory=list)
    """The dotted paths that the user has edited since the last request."""
    action: Action | None = None
    superseded: bool = False
    """Further changes are waiting, so only the new scene is wanted, or its refusal."""
    moving: bool = False
    """The pointer or the player is in motion, so only the picture is wanted."""
    held: bool = False
    """A drag has not ended, though it may have paused."""
    hover: Hover | None = None
    theme: Theme = "light"
    font_size: Annotated[float, Field(gt=0, le=1000)] = 13
    """Of the page's text, in pixels."""
    shapes: dict[str, Annotated[float, Field(gt=0)]] = Field(default_factory=dict)
    """Each stage's width over its height."""
    layers: frozenset[str] = frozenset()
    """The keys of the layers that the browser holds."""
    regions: dict[str, str] = Field(default_factory=dict)
    """The key of each region of the layout that the browser holds."""
    carry: dict[str, Any] = Field(default_factory=dict)
    """State from the last reply: a warm start, or the progress of unfinished work."""
    draft: Draft | None = None
    """The browser's own lesson, if the request shows one of its steps."""

    @property
    def viewport(self) -> Viewport:
        changed = fields_in(self.changed)
        return Viewport(self.shapes, self.theme, self.hover, self.moving, changed, self.font_size)
