"""The lessons that a server offers, with each step's scene and numbers."""

from copy import copy
from pathlib import Path

import numpy as np

from core import InputError
from dashboard.components.page import Pages
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.jobs.job import Cache
from dashboard.lessons.blanks import Measures, filled, has_blanks, measure
from dashboard.lessons.draft import Draft
from dashboard.lessons.files import built_in, lesson_files, read_lesson, refusing_at
from dashboard.lessons.index import index_page
from dashboard.lessons.lesson import Lesson, LessonStep
from dashboard.lessons.prose import with_colours
from dashboard.pages import PAGES, read_scene
from dashboard.scenes.scene import Bookmark, Scene
from dashboard.scenes.serialization import digest

WORKING = "Working out this step's numbers…"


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
        for name, lesson in own.items():
            self.check(lesson, files[name])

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

    def text_of(self, step: LessonStep, budget: Budget) -> str:
        """The text with the numbers of the step's own scene, whatever has been changed since."""
        measures = self.measures_of(step, budget) if has_blanks(step.text) else {}
        return WORKING if measures is None else filled(step.text, measures)

    def title_of(self, step: LessonStep, budget: Budget) -> str:
        measures = self.measures_of(step, budget) if has_blanks(step.title) else {}
        return "…" if measures is None else filled(step.title, measures)

    def check(self, lesson: Lesson, path: Path) -> None:
        """Raise `InputError` if a step's scene, its blanks or its goal cannot be used."""
        for i, step in enumerate(lesson.steps):
            with refusing_at(f"{path}, step {i + 1}"):
                budget = Budget()
                measures = self.measures_of(step, budget) or {}
                budget.require_finished()
                self.check_step(step, measures)

    def check_step(self, step: LessonStep, measures: Measures) -> None:
        filled(step.title, measures)
        with_colours(filled(step.text, measures))
        if goal := step.goal:
            filled(goal.status, measures)
            for name in *goal.at_most, *goal.at_least:
                measure(measures, name)
            for field in goal.keep:
                self.scene_of(step).at(field)
