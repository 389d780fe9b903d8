"""Lessons: the list of courses. A lesson itself is shown on the page that its scene names."""

from collections.abc import Mapping
from typing import Literal

from dash import html
from dash.development.base_component import Component

from dashboard.components import parts
from dashboard.components.controls import attributes
from dashboard.components.page import AnyPage, Page
from dashboard.components.tab import Tab
from dashboard.drawing.numbers import counted
from dashboard.drawing.picture import Picture
from dashboard.lessons.lesson import Lesson
from dashboard.scenes.scene import Bookmark, Scene
from dashboard.scenes.serialization import encode


class LessonsScene(Scene):
    page: Literal["lessons"] = "lessons"


def layout(lessons: Mapping[str, Lesson], tab: Tab[object]) -> Component:
    courses: dict[str, list[Component]] = {}
    for name, lesson in lessons.items():
        courses.setdefault(lesson.course, []).append(_entry(name, lesson))
    lists = [html.Section([html.H2(title), html.Ol(items)]) for title, items in courses.items()]
    advice = (
        "Predict, run, explain. Each step is a live page: change anything, and a clicker walks on."
    )
    return html.Div([parts.hint(advice), *lists], className="catalogue")


def _entry(name: str, lesson: Lesson) -> Component:
    has_goal = any(step.goal and step.goal.has_bounds for step in lesson.steps)
    size = counted(len(lesson.steps), "step") + " · challenge" * has_goal
    face = [html.Strong(lesson.title), html.Small(size), html.Span(lesson.summary)]
    first = encode(Bookmark(name=name, step=1)).decode()
    return html.Li(html.Button(face, **attributes(data_action="lesson", data_value=first)))


def index_page(lessons: Mapping[str, Lesson]) -> AnyPage:
    """The page that lists these lessons."""
    return Page(
        "Lessons", "lessons", LessonsScene, lambda *_: lessons, lambda *_: Picture(), layout, Tab
    )
