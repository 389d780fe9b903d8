"""Each kind of export, as a file's name and its bytes."""

import numpy as np

import core
from core import InputError
from dashboard.exchange.ask import Ask
from dashboard.exports.animation import animation
from dashboard.links import scene_file
from dashboard.pages import PAGES, read_scene


def export(kind: str, ask: Ask) -> tuple[str, bytes]:
    """`kind` is "scene", "html", "python", or the title of one of the page's sheets."""
    scene = read_scene(ask.scene).follow(frozenset())
    page, stem = PAGES[scene.page], f"slopelab-{scene.page}"
    with np.errstate(all="ignore"):
        if kind == "scene":
            return f"{stem}.json", scene_file(scene)
        if kind == "html":
            return f"{stem}.html", animation(page, scene, ask).encode()
        if kind == "python" and page.script:
            return f"{stem}.py", page.script(page.solve(scene, ask)).encode()
        if kind not in page.sheets:
            raise InputError("This page has no such export.")
        sheet = page.sheets[kind](page.solve(scene, ask))
        data = (
            core.write_points(sheet) if isinstance(sheet, core.Points) else core.write_csv(*sheet)
        )
    return f"{stem}-{kind.lower().replace(' ', '-').replace('α', 'alpha')}.csv", data
