"""Reads lessons from their TOML files."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from core import InputError
from dashboard.lessons.lesson import Lesson, LessonStep
from dashboard.scenes.links import read_link
from dashboard.scenes.refusals import cause_of

COURSES = Path(__file__).parent / "courses"


def lesson_files(folder: Path) -> dict[str, Path]:
    """The lessons in a folder by name, in the order of their paths. Hidden files are skipped."""
    files: dict[str, Path] = {}
    for path in sorted(folder.rglob("[!.]*.toml")):
        if _name(path) in files:
            raise InputError(f"{path}: another lesson is also called “{_name(path)}”.")
        files[_name(path)] = path
    if not files:
        raise InputError(f"There are no lessons (.toml files) in {folder}.")
    return files


@cache
def built_in() -> dict[str, Lesson]:
    """The shipped courses. Their tests have checked them, so they are only read."""
    return {name: read_lesson(path) for name, path in lesson_files(COURSES).items()}


def _name(path: Path) -> str:
    """The file's name, less the number that puts it in order."""
    return path.stem.lstrip("0123456789").lstrip("-_ ") or path.stem


@contextmanager
def refusing_at(place: object) -> Iterator[None]:
    try:
        yield
    except (InputError, ValidationError) as error:
        raise InputError(f"{place}: {cause_of(error)}") from None
    except (UnicodeDecodeError, OSError) as error:
        raise InputError(f"{place}: {error}") from None


def read_lesson(path: Path) -> Lesson:
    with refusing_at(path):
        text = path.read_text("utf-8-sig")
    try:
        fields = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}{_step_of(error, text)}: {error}") from None
    tables = fields.get("steps")
    steps: list[LessonStep] = []
    for i, table in enumerate(tables if isinstance(tables, list) else []):
        with refusing_at(f"{path}, step {i + 1}"):
            step = LessonStep.model_validate(table)
            steps.append(step.replace(scene=_whole_scene(step, steps[-1].scene if steps else {})))
    with refusing_at(path):
        return Lesson.model_validate(fields | {"steps": steps})


def _step_of(error: tomllib.TOMLDecodeError, text: str) -> str:
    """The step in which a mistake of syntax lies, if it lies in one."""
    line = re.search(r"line (\d+)", str(error))
    count = "".join(text.splitlines()[: int(line[1]) if line else None]).count("[[steps]]")
    return f", step {count}" if count else ""


def _whole_scene(step: LessonStep, before: dict[str, Any]) -> dict[str, Any]:
    """A step's fields over those of its link, or of the step before unless it names a page."""
    if step.link:
        return read_link(step.link.rpartition("#")[2]) | step.scene
    return step.scene if "page" in step.scene else before | {"step": None} | step.scene
