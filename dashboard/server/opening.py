"""Actions that replace the whole scene, and may lead to another page."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from core import InputError
from core.points.choice import are_years
from core.points.labels import MAX_CLASSES
from dashboard.components.page import Pages
from dashboard.lessons.library import Library
from dashboard.pages import PAGES, read_scene
from dashboard.pages.shared.editor.scene import PointScene
from dashboard.pages.shared.editor.upload import Upload, read_upload
from dashboard.pages.shared.race.scene import MOST_RACERS
from dashboard.scenes.links import is_scene_file, read_link, read_scene_file
from dashboard.scenes.registry import Registry
from dashboard.scenes.scene import Bookmark, Model, Scene
from dashboard.server.request import Action


@dataclass(frozen=True)
class Site:
    """What is particular to one running app. It is fixed when the app starts."""

    root: str = "/"
    """The URL prefix, with a slash at each end."""
    openings: Mapping[str, Scene] = field(default_factory=dict)
    """Scenes that pages open on in place of their own, by page."""
    library: Library = field(default_factory=Library)
    registry: Registry = field(default_factory=Registry)

    @property
    def pages(self) -> Pages:
        return self.library.pages

    @property
    def first_path(self) -> str:
        """Of the page to open first, below the root."""
        return self.pages[next(iter(self.openings), "race")].path

    def read_scene(self, fields: dict[str, Any] | None) -> Scene:
        return read_scene(fields, self.pages)


def site_with(registry: Registry, lessons: Path | None = None, root: str = "/") -> Site:
    """A site whose pages open on the first of the user's own methods, surfaces and kernels."""
    methods, surfaces, kernels = (
        list(kind.maps[0]) for kind in (registry.methods, registry.surfaces, registry.kernels)
    )
    race: dict[str, Any] = {"surface": surfaces[0]} if surfaces else {}
    if methods:
        race["racers"] = [{"method": name} for name in ["gd", *methods][:MOST_RACERS]]
    svm = {"kernel": kernels[0]} if kernels else {}
    with registry.in_use():
        openings = {
            page: read_scene({"page": page, **PAGES[page].scene.opening, **fields})
            for page, fields in {"race": race, "svm": svm}.items()
            if fields
        }
        return Site(root, openings, Library(lessons), registry)


def with_upload(site: Site, upload: Upload) -> Site:
    """The site with its pages opening on a file. The page that suits it best comes first."""
    with site.registry.in_use():
        best = scene_from_file(upload, site)
        if is_scene_file(upload.data):
            return with_opening(site, best)
        for name, page in site.pages.items():
            if issubclass(page.scene, PointScene) and (name != best.page or name in site.openings):
                present = site.openings.get(name) or site.read_scene({"page": name})
                with suppress(InputError, ValidationError):  # that page keeps its own opening
                    scene = scene_from_file(upload, site, present)
                    site, best = with_opening(site, scene), scene if name == best.page else best
    return with_opening(site, best)


def with_opening(site: Site, scene: Scene) -> Site:
    others = {page: other for page, other in site.openings.items() if page != scene.page}
    return replace(site, openings={scene.page: scene, **others})


class Address(Model):
    path: str
    link: str = ""
    scene: dict[str, Any] | None = None


def opened_by(action: Action, present: dict[str, Any] | None, site: Site) -> Scene | None:
    """The scene that an action puts in place of the `present` one, or None if it only edits it."""
    match action.name:
        case "open":
            return _scene_at(Address.model_validate(action.value), site)
        case "open_file":
            upload = Upload.model_validate(action.value)
            return scene_from_file(upload, site, site.read_scene(present))
        case "lesson":
            return site.library.scene_at(Bookmark.model_validate(action.value))
    return None


def _scene_at(address: Address, site: Site) -> Scene:
    if address.scene or address.link:
        return site.read_scene(address.scene or read_link(address.link))
    for name, page in site.pages.items():
        if page.path == address.path.rstrip("/"):
            return site.openings.get(name) or site.read_scene({"page": name, **page.scene.opening})
    raise InputError(f"There is no page at /{address.path}.")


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
