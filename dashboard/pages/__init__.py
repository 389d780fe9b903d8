"""Every page, by the name that its scenes carry."""

from typing import Any

from core import InputError
from dashboard.page import Page
from dashboard.pages import fit, lessons, race, svm
from dashboard.scene import Scene

PAGES: dict[str, Page[Any, Any]] = {
    "race": race.PAGE,
    "fit": fit.PAGE,
    "svm": svm.PAGE,
    "lessons": lessons.PAGE,
}


def read_scene(fields: dict[str, Any] | None) -> Scene:
    """The validated scene of whichever page the fields name."""
    name = fields and fields.get("page")
    if not isinstance(name, str) or name not in PAGES:
        raise InputError(f"A scene must name its page, one of: {', '.join(PAGES)}.")
    scene: Scene = PAGES[name].scene.model_validate(fields)
    return scene
