"""The lessons that a server offers, with each step's scene and numbers."""

from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core import InputError
from dashboard.components.page import Pages
from dashboard.drawing.picture import StatusText
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.jobs.job import Cache
from dashboard.lessons.blanks import Measures, filled, has_blanks
from dashboard.lessons.draft import Draft
from dashboard.lessons.files import built_in, lesson_files, read_lesson
from dashboard.lessons.index import by_course, index_page
from dashboard.lessons.inert import inert
from dashboard.lessons.lesson import LessonStep
from dashboard.lessons.prose import with_colours
from dashboard.lessons.scenes import require_known_names
from dashboard.pages import PAGES, read_scene
from dashboard.scenes.refusals import refusing_at
from dashboard.scenes.scene import Bookmark, Scene
from dashboard.scenes.serialization import digest


class Words(NamedTuple):
    """A step's title and text, with their blanks filled."""

    title: str
    text: str


class Library:
    """The lessons in `folder`, each run once so that a mistake shows now, then the shipped ones."""

    def __init__(self, folder: Path | None = None, pages: Pages = PAGES) -> None:
        files = lesson_files(folder) if folder else {}
        own = {name: read_lesson(path) for name, path in files.items()}
        self.lessons = own | {name: one for name, one in built_in().items() if name not in own}
        self.pages: Pages = {**pages, "lessons": index_page(self.lessons)}
        """Every page of the app, the index of these lessons included."""
        self._scenes: Cache[Scene] = Cache(64)
        self._measures: Cache[Measures] = Cache(256)
        for name, path in files.items():
            self.check(name, path)

    def with_draft(self, draft: Draft) -> "Library":
        """A copy for one request, with the browser's lesson as a course of its own."""
        library = copy(self)
        library.lessons = self.lessons | {draft.name: draft.model_copy(update={"course": ""})}
        return library

    def step_at(self, mark: Bookmark | None) -> LessonStep | None:
        lesson = mark and self.lessons.get(mark.name)
        if mark and lesson and mark.step <= len(lesson.steps):
            return lesson.steps[mark.step - 1]
        return None

    def turned(self, mark: Bookmark | None, steps: int) -> Bookmark | None:
        """The place so many steps after `mark` in its course, or None if there is no such place."""
        if not mark or not self.step_at(mark):
            return None
        course = by_course(self.lessons)[self.lessons[mark.name].course]
        marks = [one for name, lesson in course.items() for one in lesson.marks(name)]
        place = marks.index(mark) + steps
        return marks[place] if 0 <= place < len(marks) else None

    def scene_at(self, mark: Bookmark) -> Scene:
        if not (step := self.step_at(mark)):
            raise InputError(f"This server has no step {mark.step} of a lesson “{mark.name}”.")
        return self.scene_of(step).replace(lesson=mark)

    def scene_of(self, step: LessonStep) -> Scene:
        if not (scene := self._scenes.get(key := digest(step.scene))):
            given = read_scene(step.scene, self.pages)
            scene = self.pages[given.page].completed(given)
            self._scenes.put(key, scene)
        return scene

    def measures_of(self, step: LessonStep, budget: Budget) -> Measures | None:
        """The numbers of the step's own scene, or None while they are being worked out."""
        if (known := self._measures.get(key := digest(step.scene))) is not None:
            return known
        scene = self.scene_of(step)
        with np.errstate(all="ignore"):
            solved = self.pages[scene.page].solved(scene, Viewport(), budget)
            if not budget.solved:
                return None
            self._measures.put(key, measures := solved.measures())
        return measures

    def words_of(self, mark: Bookmark, budget: Budget) -> Words:
        """With the numbers of the step's own scene, whatever has been changed since.

        Raises `InputError` if a blank, a colour or the goal of the step cannot be used.
        """
        lesson = self.lessons[mark.name]
        step = lesson.steps[mark.step - 1]
        needs_measures = step.goal or has_blanks(step.title) or has_blanks(step.text)
        measures = self.measures_of(step, budget) if needs_measures else {}
        if measures is None:
            title = "…" if has_blanks(step.title) else step.title
            return Words(title, "Working out this step's numbers…")
        if step.goal:
            step.goal.verdict(self.scene_of(step), self.scene_of(step), measures)
        title = filled(step.title, measures) or f"Step {mark.step}"
        text = filled(step.text, measures)
        with_colours(text)
        return Words(title, inert(text) if isinstance(lesson, Draft) else text)

    def judge(self, scene: Scene, measures: Measures) -> StatusText:
        """How a scene stands against the goal of its step. "good" means solved."""
        step = self.step_at(scene.lesson)
        if step and step.goal:
            with suppress(InputError):  # what the goal is about has been removed
                return step.goal.verdict(self.scene_of(step), scene, measures)
        return StatusText("Not yet." if step and step.is_challenge else "", "plain")

    def check(self, name: str, path: Path) -> None:
        """Runs each step of the lesson from that file, and raises `InputError` at a mistake."""
        for mark, step in self.lessons[name].marks(name).items():
            with refusing_at(f"{path}, step {mark.step}"):
                require_known_names(self.scene_of(step))
                self.measures_of(step, budget := Budget())
                budget.require_finished()
                self.words_of(mark, budget)
