"""The verdict on a challenge, for the page and for marking."""

from collections.abc import Callable

from core import InputError
from dashboard.drawing.picture import Picture, StatusText
from dashboard.lessons.blanks import Measures, filled
from dashboard.lessons.lesson import Goal
from dashboard.lessons.library import Library
from dashboard.scenes.scene import Scene


def draw_goal(library: Library, scene: Scene, measures: Callable[[], Measures] | None) -> Picture:
    """The verdict on a challenge. `measures` is None while the scene is being worked out."""
    step = library.step_at(scene.lesson)
    if not step or not step.goal:
        return Picture()
    if not measures:
        return Picture(texts={"goal": StatusText("Working…", "plain")})
    return Picture(texts={"goal": judge(step.goal, library.scene_of(step), scene, measures())})


def judge(goal: Goal, given: Scene, scene: Scene, measures: Measures) -> StatusText:
    """How a `scene` stands against the goal of the step that gave `given`. "good" means solved."""
    try:
        for path in "page", *goal.keep:
            if scene.at(path) != given.at(path):
                kept = f"This challenge keeps “{path.rpartition('.')[2]}” as it was."
                return StatusText(f"{kept} Undo, or start again.", "bad")
        status = filled(goal.status, measures)
        is_met = goal.is_met(measures)
    except InputError:  # what the goal is about has been removed
        return StatusText("Not yet." if goal.has_bounds else "", "plain")
    if not goal.has_bounds:
        return StatusText(status, "plain")
    if is_met:
        return StatusText(f"Solved. {status}", "good")
    return StatusText(f"Not yet. {status}", "plain")
