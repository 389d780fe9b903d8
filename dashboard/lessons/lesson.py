"""What a lesson is. docs/lessons.md describes its file."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import Field

from core import InputError
from core.formatting import number, tex
from dashboard.drawing.numbers import percent
from dashboard.scenes.scene import Model

Measures = Mapping[str, float]

_BLANK = re.compile(r"\[\[([a-z]\w*)(?::(%|[1-9]))?\]\]")
_MATHS = re.compile(r"(\$+[^$]+\$+)")
_STOPPED_MATHS = re.compile(r"(\$+[^$]+)(\$+)([.,:;?]?)")


class Goal(Model):
    """A challenge. It is met when every measure is within its bound."""

    at_most: dict[str, float] = Field(default_factory=dict)
    at_least: dict[str, float] = Field(default_factory=dict)
    keep: tuple[str, ...] = ()
    """Dotted paths of the scene that must stay as the step set them."""
    status: str = ""
    """Says how things stand, with blanks for the measures."""

    def is_met(self, measures: Measures) -> bool:
        below = all(measure(measures, name) <= most for name, most in self.at_most.items())
        above = all(measure(measures, name) >= least for name, least in self.at_least.items())
        return below and above


class LessonStep(Model):
    title: str
    text: str
    scene: dict[str, Any] = Field(default_factory=dict)
    link: str = ""
    goal: Goal | None = None


class Lesson(Model):
    title: str
    course: str = "Your lessons"
    summary: str = ""
    steps: tuple[LessonStep, ...] = Field(min_length=1)


def measure(measures: Measures, name: str) -> float:
    if name not in measures:
        raise InputError(f"This scene has no measure “{name}”. It has: {', '.join(measures)}.")
    return measures[name]


def has_blanks(text: str) -> bool:
    return bool(_BLANK.search(text))


def filled(text: str, measures: Measures) -> str:
    """The text with numbers in its blanks: [[name]], [[name:5]] to five digits, or [[name:%]]."""

    def fill(part: str) -> str:
        in_maths = part.startswith("$")

        def write(blank: re.Match[str]) -> str:
            value = measure(measures, blank[1])
            if blank[2] == "%":
                return percent(value).replace("%", r"\%" if in_maths else "%")
            return (tex if in_maths else number)(value, int(blank[2] or 3))

        return _BLANK.sub(write, part)

    return "".join(map(fill, _MATHS.split(text)))


def unbroken(text: str) -> str:
    """With the punctuation after a formula moved inside it, so that no line begins with a comma."""
    return _STOPPED_MATHS.sub(lambda m: rf"{m[1]}\text{{{m[3]}}}{m[2]}" if m[3] else m[0], text)
