"""The pages that show a picture, by the name that their scenes carry."""

from typing import Any

from core import InputError
from dashboard.components.page import Pages
from dashboard.pages import fit, race, svm
from dashboard.scenes.scene import Scene

PAGES: Pages = {"race": race.PAGE, "fit": fit.PAGE, "svm": svm.PAGE}


def read_scene(fields: dict[str, Any] | None, pages: Pages = PAGES) -> Scene:
    """The validated scene of whichever page the fields name."""
    name = fields and fields.get("page")
    if not isinstance(name, str) or name not in pages:
        raise InputError(f"A scene must name its page, one of: {', '.join(pages)}.")
    scene: Scene = pages[name].scene.model_validate(fields)
    tabs = dict.fromkeys(tab.name for tab in pages[name].tabs)
    if scene.tab and scene.tab not in tabs:
        raise InputError(f"There is no tab “{scene.tab}”. This page has: {', '.join(tabs)}.")
    return scene
