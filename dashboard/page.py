"""What a page is: a scene, the mathematics that it calls for, and how the result is shown."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar

from dash.development.base_component import Component

from core import Points
from dashboard.drawing.drawing import Drawing
from dashboard.exchange.ask import Ask
from dashboard.scene import Scene

S = TypeVar("S", bound=Scene)
R = TypeVar("R")


class Toned(NamedTuple):
    """Live text that is good or bad news."""

    text: str
    tone: Literal["good", "bad", "plain"]


@dataclass(frozen=True)
class Picture:
    """All that follows the hand: a drawing for each stage, and the text of each live span."""

    drawings: Mapping[str, Drawing] = field(default_factory=dict)
    texts: Mapping[str, str | Toned] = field(default_factory=dict)
    steps: int = 0
    """The player's last step."""
    follows_step: bool = False
    """Whether some part must be drawn anew for each step, so that the player has to ask."""

    def __or__(self, other: "Picture") -> "Picture":
        return Picture(
            {**self.drawings, **other.drawings},
            {**self.texts, **other.texts},
            max(self.steps, other.steps),
            self.follows_step or other.follows_step,
        )


class Sheet(NamedTuple):
    """A table to export."""

    header: Sequence[str]
    rows: Iterable[Sequence[str | float | None]]


@dataclass(frozen=True)
class Page(Generic[S, R]):
    title: str
    path: str
    scene: type[S]
    solve: Callable[[S, Ask], R]
    """Calls `core`. Whatever the other functions need is in its result."""
    draw: Callable[[R], Picture]
    """Called for every request, so on every frame of a drag."""
    layout: Callable[[R], Component]
    """The controls and typeset text. Called only when the hand rests."""
    sheets: Mapping[str, Callable[[R], Sheet | Points]] = field(default_factory=dict)
    """The tables that can be exported, by title."""
    script: Callable[[R], str] | None = None
    """Python that reproduces the numbers with `core`."""
    measures: Callable[[R], Mapping[str, float]] = lambda result: {}
    """The numbers that a lesson can quote or set a goal on, by name."""
