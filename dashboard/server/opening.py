"""Actions that replace the whole scene, and may lead to another page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from core import InputError
from core.points.columns import are_years
from core.points.labels import MAX_CLASSES
from dashboard.components.page import Pages
from dashboard.lessons.library import Library
from dashboard.pages import read_scene
from dashboard.pages.shared.editor.scene import PointScene
from dashboard.pages.shared.editor.upload import Upload, read_upload
from dashboard.scenes.links import is_scene_file, read_link, read_scene_file
from dashboard.scenes.scene import Bookmark, Model, Scene
from dashboard.server.request import DrawRequest


@dataclass(frozen=True)
class Site:
    """What is particular to one running app. It is fixed when the app starts."""

    root: str = "/"
    """The URL prefix, with a slash at each end."""
    openings: Mapping[str, Scene] = field(default_factory=dict)
    """Scenes that pages open on in place of their own, by page."""
    library: Library = field(default_factory=Library)

    @property
    def pages(self) -> Pages:
        return self.library.pages

    def read_scene(self, fields: dict[str, Any] | None) -> Scene:
        return read_scene(fields, self.pages)


class Address(Model):
    path: str
    link: str = ""
    scene: dict[str, Any] | None = None


def open_address(request: DrawRequest, site: Site) -> Scene:
    address = Address.model_validate(request.action and request.action.value)
    if address.scene:
        return site.read_scene(address.scene)
    if address.link:
        return site.read_scene(read_link(address.link))
    for name, page in site.pages.items():
        if page.path == address.path.rstrip("/"):
            return site.openings.get(name) or site.read_scene({"page": name, **page.scene.opening})
    raise InputError(f"There is no page at /{address.path}.")


def open_file(request: DrawRequest, site: Site) -> Scene:
    return scene_from_file(
        Upload.model_validate(request.action and request.action.value),
        site,
        site.read_scene(request.scene),
    )


def scene_from_file(upload: Upload, site: Site, present: Scene | None = None) -> Scene:
    """A saved scene, or a file's points: on the present page if it can, or else on SVM or Fit."""
    if is_scene_file(upload.data):
        return site.read_scene(read_scene_file(upload.data))
    table = upload.table()
    if not isinstance(present, PointScene):
        points, _ = read_upload(upload, table)
        has_classes = 2 <= len({*(points.labels or ())}) <= MAX_CLASSES
        is_series = are_years(points.xy[:, 0])
        present = site.read_scene({"page": "svm" if has_classes and not is_series else "fit"})
    assert isinstance(present, PointScene)
    if upload.second:
        training = {"source": present.source, "names": present.data.names}
        return present.with_second_file(*read_upload(upload.model_copy(update=training), table))
    points, source = read_upload(upload, table, present.needs_labels)
    if upload.source and present.source and present.source.name == source.name:
        return present.with_columns(points, source)
    opened = present.with_file(points, source)
    if source.left_out and not opened.needs_labels:  # the file may have changed the model
        opened = opened.with_file(*read_upload(upload, table, labelled=False))
    scene: Scene = site.pages[present.page].after_file(opened)
    return scene


def open_lesson(request: DrawRequest, site: Site) -> Scene:
    return site.library.scene_at(Bookmark.model_validate(request.action and request.action.value))


OPENERS: dict[str, Callable[[DrawRequest, Site], Scene]] = {
    "open": open_address,
    "open_file": open_file,
    "lesson": open_lesson,
}
