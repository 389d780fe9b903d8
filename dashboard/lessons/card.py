"""The card above the page that holds a lesson's step, and the verdict on a challenge."""

from collections.abc import Callable

from dash import dcc, html
from dash.development.base_component import Component

from core import InputError
from dashboard.components import parts
from dashboard.components.controls import button
from dashboard.drawing.picture import Picture, StatusText
from dashboard.jobs.budget import Budget
from dashboard.lessons.blanks import Measures, filled
from dashboard.lessons.lesson import Goal, unbroken
from dashboard.lessons.library import Library
from dashboard.scenes.scene import Bookmark, Scene


def draw_goal(library: Library, scene: Scene, measures: Callable[[], Measures] | None) -> Picture:
    """The verdict on a challenge. `measures` is None while the scene is being worked out."""
    step = library.step_at(scene.lesson)
    if not step or not step.goal:
        return Picture()
    if not measures:
        return Picture(texts={"goal": StatusText("Working…", "plain")})
    return Picture(texts={"goal": _verdict(step.goal, library.scene_of(step), scene, measures())})


def _verdict(goal: Goal, given: Scene, scene: Scene, measures: Measures) -> StatusText:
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


def lesson_card(library: Library, mark: Bookmark | None, budget: Budget) -> list[Component]:
    if not mark:
        return []
    leave = button("Leave the lesson", path="lesson", symbol="close", style="icon")
    if not (step := library.step_at(mark)):
        missing = f"This picture is from a lesson, “{mark.name}”, that this server does not have."
        return [html.Section([parts.note(missing), leave], className="lesson")]
    lesson = library.lessons[mark.name]
    text = library.text_of(step, budget)
    where = parts.note(f"{lesson.title} · {mark.step}\xa0of\xa0{len(lesson.steps)}")
    again = button(
        "Start this step again", action="lesson", value=mark, symbol="shuffle", style="icon"
    )
    words = [
        html.Div(dcc.Markdown(unbroken(text), mathjax=True), key=text),
        parts.live("goal", "goal") if step.goal else None,
    ]
    card = [
        html.Div([where, html.H2(library.title_of(step, budget))], className="heading"),
        html.Div(words, className="words", tabIndex=0),
        html.Div([again, leave, *_turns(library, mark)], className="turns"),
    ]
    return [html.Section(card, className="lesson")]


def _turns(library: Library, mark: Bookmark) -> list[Component]:
    """Back and Next, which run on through the course. A clicker presses them too."""
    course = library.lessons[mark.name].course
    marks = [
        Bookmark(name=name, step=i + 1)
        for name, lesson in library.lessons.items()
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
