"""The card above the page that holds a lesson's step, and the verdict on a challenge."""

from collections.abc import Callable

from dash import dcc, html
from dash.development.base_component import Component

from core import InputError
from dashboard.lessons.lesson import Goal, Measures, Step, filled, unbroken
from dashboard.lessons.library import Library, scene_of, text_of
from dashboard.page import Picture, Toned
from dashboard.scene import Bookmark, Scene
from dashboard.ui import parts
from dashboard.ui.controls import button


def step_at(library: Library, mark: Bookmark | None) -> Step | None:
    lesson = mark and library.get(mark.name)
    return (
        lesson.steps[mark.step - 1] if mark and lesson and mark.step <= len(lesson.steps) else None
    )


def scene_at(library: Library, mark: Bookmark) -> Scene:
    if not (step := step_at(library, mark)):
        raise InputError(f"This server has no step {mark.step} of a lesson “{mark.name}”.")
    return scene_of(step).but(lesson=mark)


def draw_goal(library: Library, scene: Scene, measures: Callable[[], Measures]) -> Picture:
    step = step_at(library, scene.lesson)
    if not step or not step.goal:
        return Picture()
    return Picture(texts={"goal": _verdict(step.goal, scene_of(step), scene, measures())})


def _verdict(goal: Goal, given: Scene, scene: Scene, measures: Measures) -> Toned:
    try:
        for path in "page", *goal.keep:
            if scene.at(path) != given.at(path):
                kept = f"This challenge keeps “{path.rpartition('.')[2]}” as it was."
                return Toned(f"{kept} Undo, or start again.", "bad")
        status, met = filled(goal.status, measures), goal.is_met(measures)
    except InputError:  # what the goal is about has been removed
        return Toned("Not yet.", "plain")
    return Toned(f"Solved. {status}", "good") if met else Toned(f"Not yet. {status}", "plain")


def lesson_card(library: Library, mark: Bookmark | None) -> list[Component]:
    if not mark:
        return []
    leave = button("Leave the lesson", path="lesson", symbol="close", style="icon")
    if not (step := step_at(library, mark)):
        missing = f"This picture is from a lesson, “{mark.name}”, that this server does not have."
        return [html.Section([parts.note(missing), leave], className="lesson")]
    lesson, text = library[mark.name], text_of(step)
    where = parts.note(f"{lesson.title} · {mark.step}\xa0of\xa0{len(lesson.steps)}")
    again = button(
        "Start this step again", action="lesson", value=mark, symbol="shuffle", style="icon"
    )
    words = [
        html.Div(dcc.Markdown(unbroken(text), mathjax=True), key=text),
        parts.live("goal", "goal") if step.goal else None,
    ]
    card = [
        html.Div([where, html.H2(step.title)], className="heading"),
        html.Div(words, className="words", tabIndex=0),
        html.Div([again, leave, *_turns(library, mark)], className="turns"),
    ]
    return [html.Section(card, className="lesson")]


def _turns(library: Library, mark: Bookmark) -> list[Component]:
    """Back and Next, which run on through the course. A clicker presses them too."""
    course = library[mark.name].course
    marks = [
        Bookmark(name=name, step=i + 1)
        for name, lesson in library.items()
        if lesson.course == course
        for i in range(len(lesson.steps))
    ]
    at = marks.index(mark)
    back = [
        button("Back", action="lesson", value=to, style="button turn-back")
        for to in marks[:at][-1:]
    ]
    onward = [
        button("Next", action="lesson", value=to, style="button strong turn-next")
        for to in marks[at + 1 : at + 2]
    ]
    return back + onward
