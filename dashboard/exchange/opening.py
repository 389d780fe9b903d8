"""Actions that replace the whole scene, and may lead to another page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from core import InputError
from dashboard.editing.files import Upload
from dashboard.editing.scene import PointScene
from dashboard.exchange.ask import Ask
from dashboard.lessons.card import scene_at
from dashboard.lessons.library import Library, built_in
from dashboard.links import is_scene_file, read_link, read_scene_file
from dashboard.pages import PAGES, read_scene
from dashboard.scene import Bookmark, Model, Scene


@dataclass(frozen=True)
class Site:
    """What is particular to one running app. It is fixed when the app starts."""

    root: str = "/"
    """The URL prefix, with a slash at each end."""
    openings: Mapping[str, Scene] = field(default_factory=dict)
    """Scenes that pages open on in place of their own, by page."""
    lessons: Library = field(default_factory=built_in)


class Address(Model):
    path: str
    link: str = ""
    scene: dict[str, Any] | None = None


def open_address(ask: Ask, site: Site) -> Scene:
    address = Address.model_validate(ask.action and ask.action.value)
    if address.scene:
        return read_scene(address.scene)
    if address.link:
        return read_scene(read_link(address.link))
    for name, page in PAGES.items():
        if page.path == address.path.rstrip("/"):
            return site.openings.get(name) or read_scene({"page": name})
    raise InputError(f"There is no page at /{address.path}.")


def open_file(ask: Ask, site: Site) -> Scene:
    return scene_from_file(
        Upload.model_validate(ask.action and ask.action.value), read_scene(ask.scene)
    )


def scene_from_file(upload: Upload, present: Scene | None = None) -> Scene:
    """A saved scene, or a file's points: on the present page if it can, or else on SVM or Fit."""
    if is_scene_file(upload.data):
        return read_scene(read_scene_file(upload.data))
    points, source = upload.read()
    if not isinstance(present, PointScene):
        present = read_scene({"page": "svm" if points.labels else "fit"})
    assert isinstance(present, PointScene)
    take = present.with_second_file if upload.second else present.with_file
    return take(points, source)


def open_lesson(ask: Ask, site: Site) -> Scene:
    return scene_at(site.lessons, Bookmark.model_validate(ask.action and ask.action.value))


OPENERS: dict[str, Callable[[Ask, Site], Scene]] = {
    "open": open_address,
    "open_file": open_file,
    "lesson": open_lesson,
}
