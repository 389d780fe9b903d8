"""A step's goal, and the verdict on it for the page and for marking."""

from pydantic import Field

from dashboard.drawing.picture import StatusText
from dashboard.lessons.blanks import Measures, filled, measure
from dashboard.scenes.scene import Model, Scene


class Goal(Model):
    """A challenge. It is met when every measure is within its bound."""

    at_most: dict[str, float] = Field(default_factory=dict)
    at_least: dict[str, float] = Field(default_factory=dict)
    keep: tuple[str, ...] = ()
    """Dotted paths of the scene that must stay as the step set them."""
    status: str = ""
    """Says how things stand, with blanks for the measures."""

    @property
    def has_bounds(self) -> bool:
        """Without bounds there is nothing to solve, and only the status is shown."""
        return bool(self.at_most or self.at_least)

    def is_met(self, measures: Measures) -> bool:
        below = [measure(measures, name) <= most for name, most in self.at_most.items()]
        above = [measure(measures, name) >= least for name, least in self.at_least.items()]
        return all(below + above)

    def verdict(self, given: Scene, scene: Scene, measures: Measures) -> StatusText:
        """How a `scene` stands, where the step gave `given`. "good" means solved.

        Raises `InputError` if the goal names a path or a measure that the scene lacks.
        """
        for path in "page", *self.keep:
            if scene.at(path) != given.at(path):
                kept = f"This challenge keeps “{path.rpartition('.')[2]}” as it was."
                return StatusText(f"{kept} Undo, or start again.", "bad")
        status = filled(self.status, measures)
        if self.has_bounds and self.is_met(measures):
            return StatusText(f"Solved. {status}", "good")
        return StatusText("Not yet. " * self.has_bounds + status, "plain")
