"""A Picture is all that a page paints during a drag: its drawings and its live text."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from dashboard.drawing.drawing import Drawing


class StatusText(NamedTuple):
    """Live text that is good or bad news."""

    text: str
    tone: Literal["good", "bad", "plain"]


@dataclass(frozen=True)
class Picture:
    """A drawing for each stage, and the text of each live span."""

    drawings: Mapping[str, Drawing] = field(default_factory=dict)
    texts: Mapping[str, str | StatusText] = field(default_factory=dict)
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

    def to_json(self, held: Collection[str] = ()) -> dict[str, Any]:
        """The picture for the browser, without the layers whose keys it holds."""
        layers = (layer for drawing in self.drawings.values() for layer in drawing.all_layers)
        unsent = {layer.key: layer.json for layer in layers if layer.key not in held}
        outlines = {name: drawing.outline() for name, drawing in self.drawings.items()}
        return vars(self) | {"drawings": outlines, "layers": unsent}
