"""What a lesson is. docs/lessons.md describes its file."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from core import InputError
from dashboard.lessons.blanks import Measures, has_blanks, measure
from dashboard.scenes.scene import Model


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
        below = all(measure(measures, name) <= most for name, most in self.at_most.items())
        above = all(measure(measures, name) >= least for name, least in self.at_least.items())
        return below and above


class LessonStep(Model):
    title: str
    text: str = ""
    scene: dict[str, Any] = Field(default_factory=dict)
    link: str = ""
    goal: Goal | None = None


def _without_blanks(text: str) -> str:
    if has_blanks(text):
        raise InputError(f"“{text}” has a blank, which only a step has a scene to fill.")
    return text


Heading = Annotated[str, AfterValidator(_without_blanks)]


class Lesson(Model):
    title: Heading
    course: Heading = "Your lessons"
    summary: Heading = ""
    steps: tuple[LessonStep, ...] = Field(min_length=1)
    cover: int = 1
    """The step whose picture stands for the lesson in the index."""

    @model_validator(mode="after")
    def _has_its_cover(self) -> Self:
        if not 1 <= self.cover <= len(self.steps):
            raise InputError(f"The cover must be a step's number, from 1 to {len(self.steps)}.")
        return self

    @property
    def names_its_dials(self) -> bool:
        """Such a lesson needs no side controls, which then start folded away."""
        return any(step.scene.get("dials") or step.scene.get("enlarged") for step in self.steps)
