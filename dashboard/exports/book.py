"""Lessons as one HTML file: a course page that needs no server, and prints as a handout."""

import re
from collections.abc import Callable, Sequence
from html import escape
from itertools import chain

import numpy as np

from core import InputError
from dashboard.drawing.theme import THEMES
from dashboard.drawing.viewport import Viewport
from dashboard.exports.animation import Films
from dashboard.exports.document import document
from dashboard.exports.markup import markup
from dashboard.jobs.budget import TOTAL_SECONDS, Budget
from dashboard.jobs.carry import Carry
from dashboard.lessons.draft import Draft
from dashboard.lessons.index import by_course
from dashboard.lessons.lesson import Lesson
from dashboard.lessons.library import Library
from dashboard.lessons.prose import prose, with_colours
from dashboard.scenes.links import link_to
from dashboard.scenes.refusals import refusing_at
from dashboard.scenes.scene import Bookmark, Scene

SHAPE = 4 / 3
"""Every stage's width over its height, as in assets/styles/paper.css."""

_ADDRESS = re.compile(r"(?P<root>https?://[^\s/?#]+[^\s?#]*)(?P<query>\?[^\s#]*)?", re.IGNORECASE)


class _SameShapes(dict[str, float]):
    def get(self, stage: str, default: object = None, /) -> float:
        return SHAPE


@np.errstate(all="ignore")
def book(
    library: Library,
    names: Sequence[str],
    address: str = "",
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> str:
    """The lessons of these names, by course. Each step links to the live app at `address`."""
    if address and not _ADDRESS.fullmatch(address):
        example = "https://example.org/slopelab"
        raise InputError(f"“{address}” is not the address of an app, such as {example}.")
    courses = by_course({name: library.lessons[name] for name in names})
    lessons = ""
    for done, name in enumerate(chain(*courses.values()), 1):
        lessons += _lesson(library, name, address)
        progress(done, len(names))
    is_handout = len(names) == 1
    title = library.lessons[names[0]].title if is_handout else " · ".join(courses)
    lists = "".join(map(_course, courses, courses.values()))
    contents = f'<h1>Slopelab</h1><div class="contents" role="navigation">{lists}</div>'
    printer = '<button class="button" data-print>Print or save as PDF</button>'
    body = f'<main id="book">{printer}{"" if is_handout else contents}{lessons}</main>'
    return document(title, body, "book")


def _course(title: str, lessons: dict[str, Lesson]) -> str:
    entries = (
        f'<li><a href="#lesson-{escape(name)}">{escape(lesson.title)}</a>'
        f'<p class="note">{escape(lesson.summary)}</p></li>'
        for name, lesson in lessons.items()
    )
    return f"<section><h2>{escape(title)}</h2><ol>{''.join(entries)}</ol></section>"


def _lesson(library: Library, name: str, address: str) -> str:
    lesson = library.lessons[name]
    films = Films(Viewport(_SameShapes()))
    budget = Budget()
    steps = ""
    for mark in lesson.marks(name):
        if isinstance(lesson, Draft) and budget.is_spent():
            slow = f"This handout needs over {TOTAL_SECONDS // 60} minutes of this server."
            raise InputError(f"{slow} Save the lesson, and use slopelab --book.")
        with refusing_at(f"{lesson.title}, step {mark.step}"):
            steps += _step(library, mark, films, address)
    return f"""<article id="lesson-{escape(name)}" data-films>
<hgroup><p><a href="#book">{escape(lesson.course)}</a></p><h2>{escape(lesson.title)}</h2>
<p>{escape(lesson.summary)}</p></hgroup>{steps}{films.packed()}</article>"""


def _step(library: Library, mark: Bookmark, films: Films, address: str) -> str:
    lesson = library.lessons[mark.name]
    scene = library.scene_at(mark)
    figure = films.add(library.pages[scene.page], scene, Carry())
    title, text = library.words_of(mark, Budget())
    if isinstance(lesson, Draft):  # the live app lacks it, so a link leads to the picture alone
        scene = scene.replace(lesson=None)
    words = markup(prose(with_colours(text, _colour_switch)))
    is_challenge = scene.lesson and lesson.steps[mark.step - 1].is_challenge
    invitation = "Take the challenge" if is_challenge else "Try it live"
    url = _live(library, scene, address)
    link = f'<a class="live" href="{escape(url)}">{invitation} →</a>' if url else ""
    return f"""<section id="step-{escape(mark.name)}-{mark.step}" class="lesson-step">
<div class="words"><h3><span>{mark.step}</span> {escape(title)}</h3>{words}{link}</div>
{figure}</section>"""


def _colour_switch(colour: str) -> str:
    return rf"\color[HTML]{{{THEMES['light'][colour].removeprefix('#')}}}"


def _live(library: Library, scene: Scene, address: str) -> str:
    """The link that Share would give, or "" with no address or too large a scene."""
    parts, fragment = _ADDRESS.fullmatch(address), link_to(scene)
    if not parts or not fragment:
        return ""
    page = f"{parts['root'].rstrip('/')}/{library.pages[scene.page].path}{parts['query'] or ''}"
    return f"{page}#{fragment}" + ("" if scene.step is None else f"&step={scene.step}")
