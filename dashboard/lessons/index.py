"""Lessons: the list of courses. A lesson itself is shown on the page that its scene names."""

from collections.abc import Mapping
from typing import Literal

from dash import html
from dash.development.base_component import Component

from dashboard.components import parts
from dashboard.components.controls import as_json, attributes
from dashboard.components.page import AnyPage, Page
from dashboard.components.tab import Tab
from dashboard.drawing.numbers import counted
from dashboard.drawing.picture import Picture
from dashboard.lessons.lesson import Lesson
from dashboard.scenes.scene import Scene


class LessonsScene(Scene):
    page: Literal["lessons"] = "lessons"


def by_course(lessons: Mapping[str, Lesson]) -> dict[str, dict[str, Lesson]]:
    """The lessons of each course, by its title."""
    titles = (lesson.course for lesson in lessons.values())
    return {t: {name: one for name, one in lessons.items() if one.course == t} for t in titles}


def layout(lessons: Mapping[str, Lesson], tab: Tab[object]) -> Component:
    lists = [
        html.Section([html.H2(title), html.Ol(list(map(_entry, course, course.values())))])
        for title, course in by_course(lessons).items()
    ]
    advice = (
        "Predict, run, explain. Each step is a live page: change anything, and a clicker walks on."
    )
    return html.Div([parts.hint(advice), *lists], className="catalogue")


def _entry(name: str, lesson: Lesson) -> Component:
    """The browser paints the cover, and ticks the challenges. See assets/canvas/covers.js."""
    marks = list(lesson.marks(name))
    challenges = [mark for mark, step in lesson.marks(name).items() if step.is_challenge]
    cover = html.Canvas(**attributes(data_cover=as_json(marks[lesson.cover - 1])))
    tick = html.Span("Challenge", **attributes(data_challenges=as_json(challenges)))
    face = [
        html.Span(cover, className="cover"),
        html.Strong(lesson.title),
        html.Span(lesson.summary, className="note"),
        html.Small([html.Span(counted(len(marks), "step")), tick if challenges else None]),
    ]
    opens = attributes(data_action="lesson", data_value=as_json(marks[0]))
    return html.Li(html.Button(face, **opens))


def index_page(lessons: Mapping[str, Lesson]) -> AnyPage:
    """The page that lists these lessons."""
    return Page(
        "Lessons", "lessons", LessonsScene, lambda *_: lessons, lambda *_: Picture(), layout, Tab
    )
