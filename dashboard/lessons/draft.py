"""A lesson that a browser holds: built there step by step, or opened from a file."""

from pathlib import Path
from typing import Any, Self

import tomli_w
from pydantic import model_validator

from core import InputError
from dashboard.components.page import Pages
from dashboard.lessons.files import lesson_name, parse_lesson
from dashboard.lessons.lesson import Lesson, LessonStep
from dashboard.pages import read_scene
from dashboard.scenes.links import link_to
from dashboard.scenes.refusals import refusing_at
from dashboard.scenes.scene import Name
from dashboard.scenes.serialization import encode

MOST_STEPS = 100
LONGEST_TITLE = 200
LONGEST_TEXT = 5000
LARGEST_DRAFT = 2 * 2**20
"""Bytes of JSON, with each step's whole scene. A browser stores about 5 MB."""
LARGEST_FILE = 4 * 2**20


class Draft(Lesson):
    """A request has in full only the step that it shows. See assets/state/draft.js."""

    name: Name
    title: str

    @model_validator(mode="after")
    def _is_within_limits(self) -> Self:
        if max(len(self.title), *(len(step.title) for step in self.steps)) > LONGEST_TITLE:
            raise InputError(f"A title may have at most {LONGEST_TITLE} characters.")
        statuses = [step.goal.status for step in self.steps if step.goal]
        if max(map(len, [*statuses, *(step.text for step in self.steps)])) > LONGEST_TEXT:
            raise InputError(f"A step's text may have at most {LONGEST_TEXT:,} characters.")
        _check_count(len(self.steps))
        return self


def _check_count(steps: int) -> None:
    if steps > MOST_STEPS:
        raise InputError(f"A lesson in the browser may have at most {MOST_STEPS} steps.")


def read_draft(data: bytes, file_name: str, pages: Pages, taken: set[str]) -> Draft:
    """The lesson in a file, under a name that is not `taken`. No step is run."""
    if len(data) > LARGEST_FILE:
        raise InputError(f"{file_name} is over {LARGEST_FILE >> 20} MB, the limit for a lesson.")
    with refusing_at(file_name):
        text = data.decode("utf-8-sig")
    sizes: list[int] = []

    def whole(step: LessonStep) -> LessonStep:
        read_scene(step.scene, pages)
        try:
            sizes.append(len(encode(step.scene)))
        except TypeError:
            raise InputError("A whole number is too large. Write it as in 1e30.") from None
        _check_count(len(sizes))
        if sum(sizes) > LARGEST_DRAFT:
            raise InputError(f"The scenes hold over {LARGEST_DRAFT >> 20} MB, which is the limit.")
        return step.replace(link="")

    lesson = parse_lesson(text, file_name, whole)
    name = lesson_name(Path(file_name))[:100]
    with refusing_at(file_name):
        return Draft(name=f"{name} (yours)" if name in taken else name, **dict(lesson))


def draft_file(draft: Draft, pages: Pages) -> bytes:
    """The draft as an ordinary lesson file."""
    lesson = Lesson.model_validate(draft.model_dump(exclude={"name"}))
    heading = lesson.model_dump(exclude={"steps"}, exclude_defaults=True)
    parts = [tomli_w.dumps(heading, multiline_strings=True)]
    for number, step in enumerate(lesson.steps, 1):
        with refusing_at(f"Step {number}"):
            table = step.model_dump(exclude={"scene", "link"}, exclude_defaults=True)
            table |= {"title": step.title or f"Step {number}"} | _scene_entry(step.scene, pages)
        # Under a name of its own, a short step is written as a table too, and not on one line.
        written = tomli_w.dumps({"steps": table}, multiline_strings=True, indent=1)
        parts.append(written.replace("[steps]", "[[steps]]", 1))
    return "\n".join(parts).encode()


def _scene_entry(fields: dict[str, Any], pages: Pages) -> dict[str, Any]:
    """Fields that were written by hand stay as they are. TOML has no null, so others are a link."""
    scene = read_scene(fields, pages)
    given = {name: value for name, value in fields.items() if (name, value) != ("step", None)}
    if b"null" not in encode(given):
        return {"scene": given}
    if link := link_to(scene):
        return {"link": link if scene.step is None else f"{link}&step={scene.step}"}
    return {"scene": scene.model_dump(mode="json", exclude_none=True)}
