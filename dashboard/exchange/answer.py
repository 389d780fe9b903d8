"""The one way for data: request → Scene → core → Drawing → reply."""

from typing import Any

import numpy as np
from dash import html

from dashboard.exchange.ask import Ask
from dashboard.exchange.opening import OPENERS, Site
from dashboard.exchange.regions import changes
from dashboard.lessons.card import draw_goal, lesson_card
from dashboard.links import link_to
from dashboard.page import Picture
from dashboard.pages import PAGES, read_scene
from dashboard.scene import Scene
from dashboard.ui.menus import export_items, navigation


def answer(ask: Ask, site: Site) -> dict[str, object]:
    """The reply to a request. Raises `InputError` or `ValidationError` to refuse it."""
    with np.errstate(all="ignore"):  # a diverging path overflows, and is drawn all the same
        scene, news = _scene_after(ask, site)
        page = PAGES[scene.page]
        result = page.solve(scene, ask.put_to(site.lessons))
        picture = page.draw(result) | draw_goal(site.lessons, scene, lambda: page.measures(result))
        reply = news | {"picture": picture_json(picture, scene, ask)}
        if not ask.moving:
            regions = [
                html.Div(page.layout(result), id="page"),
                html.Div(lesson_card(site.lessons, scene.lesson), id="lesson"),
                html.Div(navigation(PAGES.values(), page, site.root), id="navigation"),
                html.Div(export_items(page), id="export-items"),
            ]
            reply["layout"] = changes(html.Div(regions), ask.regions)
            place = {"page": scene.page, "path": page.path, "title": f"{page.title} · Slopelab"}
            reply["address"] = place | {"link": link_to(scene)}
    return reply | {"carry": ask.carried, "unfinished": ask.unfinished}


def _scene_after(ask: Ask, site: Site) -> tuple[Scene, dict[str, object]]:
    """The scene to show, and what the browser needs in order to hold the same one."""
    if ask.action and ask.action.name in OPENERS:
        scene = OPENERS[ask.action.name](ask, site).follow(frozenset())
        return scene, {"scene": scene}
    before = read_scene(ask.scene)
    scene = before.follow(ask.fields)
    if ask.action:
        scene = scene.act(ask.action.name, ask.action.value).follow(frozenset())
    if not (ask.moving or ask.held):
        scene = scene.settled()
    fields = type(scene).model_fields
    patch = {name: new for name in fields if (new := getattr(scene, name)) != getattr(before, name)}
    return scene, {"patch": patch}


def picture_json(picture: Picture, scene: Scene, ask: Ask) -> dict[str, Any]:
    drawings = picture.drawings.values()
    layers = {layer.key: layer.json for drawing in drawings for layer in drawing.all_layers}
    return {
        "drawings": {name: drawing.outline() for name, drawing in picture.drawings.items()},
        "layers": {key: json for key, json in layers.items() if key not in ask.layers},
        "texts": picture.texts,
        "steps": picture.steps,
        "follows_step": picture.follows_step,
        "passive": scene.passive,
    }
