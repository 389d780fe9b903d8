"""Lessons: the list of courses. A lesson itself is shown on the page that its scene names."""

from collections.abc import Mapping
from typing import Literal

from dash import html
from dash.development.base_component import Component

from dashboard.exchange.ask import Ask
from dashboard.exchange.wire import encode
from dashboard.lessons.lesson import Lesson
from dashboard.page import Page, Picture
from dashboard.scene import Bookmark, Scene
from dashboard.ui import parts
from dashboard.ui.controls import attributes
from dashboard.wording import counted


class LessonsScene(Scene):
    page: Literal["lessons"] = "lessons"


def solve(scene: LessonsScene, ask: Ask) -> Mapping[str, Lesson]:
    return ask.lessons


def layout(library: Mapping[str, Lesson]) -> Component:
    courses: dict[str, list[Component]] = {}
    for name, lesson in library.items():
        courses.setdefault(lesson.course, []).append(_entry(name, lesson))
    lists = [html.Section([html.H2(title), html.Ol(items)]) for title, items in courses.items()]
    advice = (
        "Predict, run, explain. Each step is a live page: change anything, and a clicker walks on."
    )
    return html.Div([parts.hint(advice), *lists], className="catalogue")


def _entry(name: str, lesson: Lesson) -> Component:
    has_goal = any(step.goal for step in lesson.steps)
    size = counted(len(lesson.steps), "step") + " · challenge" * has_goal
    face = [html.Strong(lesson.title), html.Small(size), html.Span(lesson.summary)]
    first = encode(Bookmark(name=name, step=1)).decode()
    return html.Li(html.Button(face, **attributes(data_action="lesson", data_value=first)))


PAGE = Page("Lessons", "lessons", LessonsScene, solve, lambda library: Picture(), layout)
