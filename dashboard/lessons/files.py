"""Reads lessons from their TOML files."""

import logging
import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from core import InputError
from dashboard.lessons.escapes import with_latex_escaped
from dashboard.lessons.lesson import Lesson, LessonStep
from dashboard.lessons.scenes import whole_scene
from dashboard.scenes.refusals import refusing_at

COURSES = Path(__file__).parent / "courses"


def lesson_files(folder: Path) -> dict[str, Path]:
    """The lessons in a folder by name, in the order of their paths. Hidden files are skipped."""
    files: dict[str, Path] = {}
    for path in sorted(folder.rglob("*.toml")):
        if any(part.startswith(".") for part in path.relative_to(folder).parts):
            continue
        if lesson_name(path) in files:
            raise InputError(f"{path}: another lesson is also called “{lesson_name(path)}”.")
        files[lesson_name(path)] = path
    if not files:
        raise InputError(f"There are no lessons (.toml files) in {folder}.")
    return files


@cache
def built_in() -> dict[str, Lesson]:
    """The shipped courses. Their tests have checked them, so they are only read."""
    return {name: read_lesson(path) for name, path in lesson_files(COURSES).items()}


def lesson_name(path: Path) -> str:
    """The file's name, less the number that puts it in order."""
    return path.stem.lstrip("0123456789").lstrip("-_ ") or path.stem


def read_lesson(path: Path) -> Lesson:
    with refusing_at(path):
        text = path.read_text("utf-8-sig")
    return parse_lesson(text, path)


def parse_lesson(
    text: str, path: Path | str, checked: Callable[[LessonStep], LessonStep] = lambda step: step
) -> Lesson:
    """`path` names the file in messages. Each step passes through `checked`, with its scene."""
    try:
        fields = tomllib.loads(with_latex_escaped(text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}{_step_of(error, text)}: {error}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: a value is nested too deeply, or is too long.") from None
    if not isinstance(tables := fields.get("steps"), list):
        raise InputError(f"{path}: it has no steps. Begin each with the line [[steps]].")
    steps: list[LessonStep] = []
    for i, table in enumerate(tables):
        with refusing_at(f"{path}, step {i + 1}"):
            step = LessonStep.model_validate(table)
            scene = whole_scene(step.scene, step.link, steps[-1].scene if steps else {})
            steps.append(checked(step.replace(scene=scene)))
        if doubt := _doubt(step, steps[-1]):
            logging.getLogger(__name__).warning("%s, step %d: %s", path, i + 1, doubt)
    with refusing_at(path):
        return Lesson.model_validate(fields | {"steps": steps})


def _doubt(given: LessonStep, read: LessonStep) -> str:
    """What the author should be told about a step that opens all the same."""
    if (typed := given.scene.get("formula")) and typed != read.scene["formula"]:
        return f"“{typed}” can be read in two ways. It is read as “{read.scene['formula']}”."
    if not (goal := given.goal):
        return ""
    if not goal.has_bounds:
        return "The goal has no at_most or at_least, so it cannot be solved. Only its status shows."
    for name, least in goal.at_least.items():
        if least > goal.at_most.get(name, least):
            return f"The goal cannot be solved: at_least is above at_most for “{name}”."
    return ""


def _step_of(error: tomllib.TOMLDecodeError, text: str) -> str:
    """The step in which a mistake of syntax lies, if it lies in one."""
    line = re.search(r"line (\d+)", str(error))
    count = "".join(text.splitlines()[: int(line[1]) if line else None]).count("[[steps]]")
    return f", step {count}" if count else ""
