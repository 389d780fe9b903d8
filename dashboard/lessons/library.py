"""Reads lessons from their files, and turns a step into its scene and its numbers."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from cachetools import LRUCache, cached
from pydantic import ValidationError

from core import InputError
from dashboard.exchange.ask import Ask
from dashboard.exchange.wire import digest
from dashboard.lessons.lesson import Lesson, Measures, Step, filled, has_blanks, measure
from dashboard.links import read_link
from dashboard.pages import PAGES, read_scene
from dashboard.refusals import cause_of
from dashboard.scene import Scene

COURSES = Path(__file__).parent / "courses"

Library = Mapping[str, Lesson]
"""Lessons by name, in the order in which they are given."""


@cache
def built_in() -> Library:
    """The shipped courses. Their tests have checked them, so they are only read."""
    return {_name(path): read_lesson(path) for path in sorted(COURSES.rglob("*.toml"))}


def with_folder(folder: Path) -> Library:
    """A teacher's lessons, each run once so that a mistake shows now, then the shipped ones."""
    paths = sorted(folder.rglob("*.toml"))
    if not paths:
        raise InputError(f"There are no lessons (.toml files) in {folder}.")
    own: dict[str, Lesson] = {}
    for path in paths:
        if _name(path) in own:
            raise InputError(f"{path}: another lesson is also called “{_name(path)}”.")
        own[_name(path)] = check(read_lesson(path), path)
    return own | {name: lesson for name, lesson in built_in().items() if name not in own}


def _name(path: Path) -> str:
    """The file's name, less the number that puts it in order."""
    return path.stem.lstrip("0123456789").lstrip("-_ ") or path.stem


@contextmanager
def _blaming(place: object) -> Iterator[None]:
    try:
        yield
    except (InputError, ValidationError) as error:
        raise InputError(f"{place}: {cause_of(error)}") from None
    except (UnicodeDecodeError, OSError) as error:
        raise InputError(f"{place}: {error}") from None


def read_lesson(path: Path) -> Lesson:
    with _blaming(path):
        text = path.read_text("utf-8-sig")
    try:
        fields = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}{_step_of(error, text)}: {error}") from None
    tables = fields.get("steps")
    steps: list[Step] = []
    for i, table in enumerate(tables if isinstance(tables, list) else []):
        with _blaming(f"{path}, step {i + 1}"):
            step = Step.model_validate(table)
            steps.append(step.but(scene=_whole_scene(step, steps[-1].scene if steps else {})))
    with _blaming(path):
        return Lesson.model_validate(fields | {"steps": steps})


def _step_of(error: tomllib.TOMLDecodeError, text: str) -> str:
    """The step in which a mistake of syntax lies, if it lies in one."""
    line = re.search(r"line (\d+)", str(error))
    count = "".join(text.splitlines()[: int(line[1]) if line else None]).count("[[steps]]")
    return f", step {count}" if count else ""


def _whole_scene(step: Step, before: dict[str, Any]) -> dict[str, Any]:
    """A step's fields over those of its link, or of the step before unless it names a page."""
    if step.link:
        return read_link(step.link.rpartition("#")[2]) | step.scene
    return step.scene if "page" in step.scene else before | {"step": None} | step.scene


def check(lesson: Lesson, path: Path) -> Lesson:
    for i, step in enumerate(lesson.steps):
        with _blaming(f"{path}, step {i + 1}"):
            measures = measures_of(step)
            filled(step.text, measures)
            if goal := step.goal:
                filled(goal.status, measures)
                for name in *goal.at_most, *goal.at_least:
                    measure(measures, name)
                for field in goal.keep:
                    scene_of(step).at(field)
    return lesson


def _by_scene(step: Step) -> str:
    return digest(step.scene)


@cached(LRUCache(64), key=_by_scene, lock=Lock())
def scene_of(step: Step) -> Scene:
    return read_scene(step.scene).follow(frozenset())


@cached(LRUCache(256), key=_by_scene, lock=Lock())
def measures_of(step: Step) -> Measures:
    scene = scene_of(step)
    page = PAGES[scene.page]
    with np.errstate(all="ignore"):
        return page.measures(page.solve(scene, Ask()))


def text_of(step: Step) -> str:
    """Its numbers are those of the step's own scene, whatever has been changed since."""
    return filled(step.text, measures_of(step)) if has_blanks(step.text) else step.text
