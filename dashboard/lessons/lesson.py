"""What a lesson is. docs/lessons.md describes its file."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from core import InputError
from dashboard.lessons.blanks import has_blanks
from dashboard.lessons.goals import Goal
from dashboard.scenes.scene import Bookmark, Model


class LessonStep(Model):
    title: str
    text: str = ""
    scene: dict[str, Any] = Field(default_factory=dict)
    link: str = ""
    goal: Goal | None = None

    @property
    def is_challenge(self) -> bool:
        return bool(self.goal and self.goal.has_bounds)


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

    def marks(self, name: str) -> dict[Bookmark, LessonStep]:
        """Each step by its bookmark, where the lesson has this name."""
        return {Bookmark(name=name, step=i): step for i, step in enumerate(self.steps, 1)}
