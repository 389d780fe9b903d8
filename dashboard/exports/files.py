"""Each kind of export, as a file's name and its bytes."""

import re

import numpy as np

import core
from core import InputError
from core.points.points import Points
from dashboard.components.page import AnyPage
from dashboard.drawing.viewport import Viewport
from dashboard.exports.animation import animation
from dashboard.exports.book import book
from dashboard.jobs.carry import Carry
from dashboard.lessons.draft import Draft
from dashboard.lessons.library import Library
from dashboard.scenes.links import scene_file
from dashboard.scenes.scene import Scene


@np.errstate(all="ignore")
def export(
    kind: str, page: AnyPage, scene: Scene, viewport: Viewport, carry: Carry
) -> tuple[str, bytes]:
    """`kind` is "scene", "html", or the title of one of the page's sheets or scripts."""
    stem = f"slopelab-{scene.page}"
    if kind == "scene":
        return f"{stem}.json", scene_file(scene)
    if kind == "html":
        return f"{stem}.html", animation(page, scene, viewport, carry).encode()
    solved = page.finished(scene, viewport, carry, series=False)
    for title, script in page.scripts.items():
        if kind.lower() == title.lower():
            return f"{stem}.py", script(solved.result).encode()
    if kind not in page.sheets:
        raise InputError("This page has no such export.")
    sheet = page.sheets[kind](solved.result, solved.tab)
    data = core.write_points(sheet) if isinstance(sheet, Points) else core.write_csv(*sheet)
    return f"{stem}-{kind.lower().replace(' ', '-').replace('α', 'alpha')}.csv", data


def handout(library: Library, scene: Scene, address: str) -> tuple[str, bytes]:
    """The book of the lesson that a scene is in. Its steps link to the app at `address`."""
    if not scene.lesson or scene.lesson.name not in library.lessons:
        raise InputError("A handout is made of the lesson on screen. Open one first.")
    lesson = library.lessons[scene.lesson.name]
    name = lesson.title.lower()[:60] if isinstance(lesson, Draft) else scene.lesson.name
    stem = re.sub(r"[^A-Za-z0-9]+", "-", f"slopelab-{name}").strip("-")
    return f"{stem}.html", book(library, [scene.lesson.name], address).encode()
