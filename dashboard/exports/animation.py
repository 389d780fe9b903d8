"""One HTML file that plays a scene with no server: the page's own markup, styles and painter."""

import base64
import re
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from dashboard.components.enlarge import with_enlarged
from dashboard.components.page import AnyPage, SolvedPage
from dashboard.components.shell import ASSETS
from dashboard.drawing.theme import css_variables
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.jobs.carry import Carry
from dashboard.scenes.scene import Scene
from dashboard.scenes.serialization import encode

MOST_SHOTS = 120
_IMPORT = re.compile(r'from "(\.[./\w-]+\.js)"')
_NEEDS_SERVER = {"Button", "Select", "Details", "Markdown", "Graph", "Progress"}
_LEFT_OUT = {"controls", "hint", "toolbar", "track", "tab-bar", "select", "segmented", "relief"}


def animation(page: AnyPage, scene: Scene, viewport: Viewport, carry: Carry) -> str:
    budget = Budget(carry=carry)
    budget.allow_series(to_the_end=True)
    solved = page.solved(scene, viewport, budget)
    budget.require_finished()
    markup = _static(orjson.loads(encode(with_enlarged(solved.layout(), scene.enlarged))))
    film = (
        encode(_film(solved, viewport, Carry(budget.carry.saved))).decode().replace("<", "\\u003c")
    )
    return f"""<!doctype html>
<html lang="en" class="embedded" data-theme="{viewport.theme}">
<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{page.title} · Slopelab</title><link rel="icon" href="data:,">
<style>{_styles()}</style>
<div class="app">{markup}</div>
<script type="application/json" id="film">{film}</script>
<script type="importmap">{encode({"imports": _modules()}).decode()}</script>
<script type="module">import "offline.js";</script>
</html>"""


def _film(solved: SolvedPage[Any, Any, Any], viewport: Viewport, carry: Carry) -> dict[str, object]:
    """Paths play by themselves. What the server draws for each step is drawn here beforehand."""
    whole, scene = solved.picture(), solved.scene
    shots: list[object] = []
    layers: dict[str, object] = {}
    for step in _steps_to_draw(whole.steps) if whole.follows_step else [0]:
        shot = whole
        if whole.follows_step:
            shot = solved.page.solved(
                scene.replace(step=step), viewport, Budget(carry=carry)
            ).picture()
        picture = shot.to_json() | {"passive": scene.passive}
        layers |= picture.pop("layers")
        shots.append({"step": step, "picture": picture})
    return {"scene": scene, "shots": shots, "layers": layers}


def _steps_to_draw(last: int) -> list[int]:
    """Every step of a short run. Those of a long one thin out as they go."""
    if last <= MOST_SHOTS:
        return list(range(last + 1))
    return sorted({0, last, *np.geomspace(1, last, 2 * MOST_SHOTS).astype(int).tolist()})


def _static(node: Any) -> str:
    """A Dash layout as HTML, less its controls. Text stays text."""
    if isinstance(node, list):
        return "".join(map(_static, node))
    if not isinstance(node, dict):
        return "" if node is None else escape(str(node))
    props = node["props"]
    if node["type"] in _NEEDS_SERVER or _LEFT_OUT & {*props.get("className", "").split()}:
        return ""
    if props.get("data-input") == "text":
        value = orjson.loads(props["data-chosen"])
        return f"= {escape(value if isinstance(value, str) else format(value, '.5g'))}"
    shown = {
        name: value for name, value in props.items() if name.startswith(("data-", "aria-", "role"))
    }
    style = ";".join(f"{name}:{value}" for name, value in props.get("style", {}).items())
    shown |= {"class": props.get("className", ""), "style": style}
    attributes = "".join(
        f' {name}="{escape(str(value))}"' for name, value in shown.items() if value
    )
    tag = node["type"].lower()
    return f"<{tag}{attributes}>{_static(props.get('children'))}</{tag}>"


def _data_uri(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


@cache
def _styles() -> str:
    sheets = "".join(path.read_text("utf-8") for path in sorted(ASSETS.rglob("*.css")))
    font = _data_uri("font/woff2", (ASSETS / "fonts/inter.woff2").read_bytes())
    return css_variables() + sheets.replace("../fonts/inter.woff2", font)


@cache
def _modules() -> dict[str, str]:
    """offline.js and all that it imports, each as a data URI under its bare name."""
    modules, waiting = {}, [ASSETS / "export/offline.js"]
    while waiting:
        path = waiting.pop()
        source = path.read_text("utf-8")
        bare = _IMPORT.sub(lambda found: f'from "{Path(found[1]).name}"', source)
        modules[path.name] = _data_uri("text/javascript", bare.encode())
        imported = (path.parent / name for name in _IMPORT.findall(source))
        waiting += [other for other in imported if other.name not in modules]
    return modules
