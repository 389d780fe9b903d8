"""Scenes that play with no server. All that the server would draw is drawn here beforehand."""

from typing import Any

import numpy as np
from dash import html
from dash.development.base_component import Component

from dashboard.components import parts
from dashboard.components.enlarge import with_enlarged
from dashboard.components.page import AnyPage, SolvedPage
from dashboard.components.tree import branches, children, classes, edited, with_props
from dashboard.drawing.viewport import Viewport
from dashboard.exports.document import document, packed
from dashboard.exports.markup import markup
from dashboard.jobs.carry import Carry
from dashboard.lessons.dials import take_dials
from dashboard.scenes.scene import Scene
from dashboard.scenes.serialization import encode

MOST_SHOTS = 120
WITHOUT_3D = "The 3-D view is left out here. It is in the live app."

Solved = SolvedPage[Any, Any, Any]


def animation(page: AnyPage, scene: Scene, viewport: Viewport, carry: Carry) -> str:
    """One HTML file that plays a scene."""
    films = Films(viewport)
    figure = films.add(page, scene, carry)
    body = f'<div class="app"><div id="page" data-films>{figure}{films.packed()}</div></div>'
    return document(page.title, body, "embedded", viewport.theme)


class Films:
    """Scenes as assets/export/offline.js plays them. A layer that several show is kept once."""

    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._films: list[object] = []
        self._layers: dict[str, object] = {}

    def add(self, page: AnyPage, scene: Scene, carry: Carry) -> str:
        """The HTML of a scene's figure. It needs `packed()` beside it."""
        solved = page.finished(scene, self._viewport, carry)
        whole, layout = solved.picture(), _layout(solved)
        shown = {getattr(branch[-1], "data-stage", "") for branch in branches(layout)} - {""}
        opening = whole.steps if scene.step is None else min(scene.step, whole.steps)
        steps = {opening, *_steps_to_draw(whole.steps)} if whole.follows_step else {0}
        shots = []
        for step in sorted(steps):
            if whole.follows_step:
                solved = page.finished(scene.replace(step=step), self._viewport, Carry(carry.saved))
            # A tab's formulas and tables hold the numbers of the step.
            has_own_tab = whole.follows_step and scene.tab
            tab = markup(children(_region(_layout(solved), "inspector"))) if has_own_tab else None
            shots.append({"step": step, **self._picture(solved, shown), "tab": tab})
        self._films.append({"scene": scene, "last": whole.steps, "shots": shots})
        single = " data-single" if len(shown) == 1 else ""
        return f"<figure data-film{single}>{markup(layout)}</figure>"

    def packed(self) -> str:
        return packed(encode({"films": self._films, "layers": self._layers}))

    def _picture(self, solved: Solved, stages: set[str]) -> dict[str, object]:
        picture = solved.picture()
        drawings = {name: one for name, one in picture.drawings.items() if name in stages}
        for drawing in drawings.values():
            self._layers |= {layer.key: layer.json for layer in drawing.all_layers}
        outlines = {name: drawing.outline() for name, drawing in drawings.items()}
        return {"drawings": outlines, "texts": picture.texts}


def _steps_to_draw(last: int) -> set[int]:
    """Every step of a short run. Those of a long one thin out as they go."""
    steps = range(last) if last <= MOST_SHOTS else np.geomspace(1, last, 2 * MOST_SHOTS)
    return {0, *map(int, steps), last}


def _layout(solved: Solved) -> Component:
    """The page with no 3-D view, which needs Plotly, and with a lesson's dials in its bar."""
    layout = solved.layout()
    _, dials = take_dials(_region(layout, "controls"), solved.scene.dials)

    def edit(part: Component) -> Component:
        if "bar" in classes(part):
            return with_props(part, children=[*children(part), *dials])
        return parts.note(WITHOUT_3D) if "relief" in classes(part) else part

    return with_enlarged(edited(layout, edit), solved.scene.enlarged)


def _region(layout: Component, name: str) -> Component:
    """The part of a workspace that has this class, or an empty one."""
    return next((part for part in children(layout) if name in classes(part)), html.Div())
