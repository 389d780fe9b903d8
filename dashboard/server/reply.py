"""The one way for data: request → Scene → solve → Picture and layout → reply."""

from dataclasses import replace

import numpy as np
from dash import html
from pydantic import TypeAdapter

from dashboard.components.enlarge import with_enlarged
from dashboard.components.menus import export_items, navigation
from dashboard.jobs.budget import REQUEST_SECONDS, Budget
from dashboard.jobs.carry import Carry
from dashboard.lessons.card import draw_goal, lesson_card, words_of
from dashboard.lessons.dials import take_dials
from dashboard.scenes.links import link_to
from dashboard.scenes.scene import Bookmark, Scene, fields_in
from dashboard.server.opening import Site, opened_by
from dashboard.server.regions import changes
from dashboard.server.request import Action, DrawRequest


@np.errstate(all="ignore")  # a diverging path overflows, and is drawn all the same
def reply_to(request: DrawRequest, site: Site) -> dict[str, object]:
    """The reply to a request. Raises `InputError` or `ValidationError` to refuse it."""
    if request.draft:
        site = replace(site, library=site.library.with_draft(request.draft))
    scene, reply = _scene_after(request, site)
    page = site.pages[scene.page]
    if request.superseded:
        page.solved(scene, request.viewport, Budget(0))  # for its refusal, if it has one
        return reply
    budget = Budget(REQUEST_SECONDS, Carry(request.carry), scene.model_copy(update={"step": None}))
    if not request.moving:
        words = words_of(site.library, scene.lesson, budget)
        budget.allow_series()
    solved = page.solved(scene, request.viewport, budget)
    goal = draw_goal(site.library, scene, solved.measures if budget.solved else None)
    picture = (solved.picture() | goal).to_json(request.layers)
    reply["picture"] = picture | {"passive": scene.passive}
    if not request.moving:
        scripts = [title for title in page.scripts if not budget.solved or solved.has_script(title)]
        layout, dials = take_dials(solved.layout(), scene.dials if words else ())
        layout = with_enlarged(layout, scene.enlarged)
        regions = [
            html.Div(layout, id="page"),
            html.Div(lesson_card(site.library, scene.lesson, words, dials, layout), id="lesson"),
            html.Div(navigation(site.pages.values(), page, site.root), id="navigation"),
            html.Div(export_items(page, scripts), id="export-items"),
        ]
        reply["layout"] = changes(html.Div(regions), request.regions)
        place = {"page": scene.page, "path": page.path, "title": f"{page.title} · Slopelab"}
        reply["address"] = place | {"link": link_to(scene)}
    solving = budget.unfinished and not budget.solved  # a series goes on only at rest
    return reply | {
        "carry": budget.carry.saved,
        "unfinished": budget.unfinished,
        "solving": solving,
    }


def _scene_after(request: DrawRequest, site: Site) -> tuple[Scene, dict[str, object]]:
    """The scene to show, and what the browser needs in order to hold the same one."""
    if request.action and request.action.name == "turn":
        request = request.model_copy(update={"action": _turn(request, request.action, site)})
    action = request.action
    if action and (opened := opened_by(action, request.scene, site)):
        scene = site.pages[opened.page].completed(opened)
        return scene, {"scene": scene}
    before = site.read_scene(request.scene)
    page, at_rest = site.pages[before.page], not (request.moving or request.held)
    scene = page.completed(before, fields_in(request.changed), at_rest and not action)
    if action:
        with_solver = page.actions.get(action.name)
        acted = with_solver(scene) if with_solver else scene.act(action.name, action.value)
        scene = page.completed(acted, at_rest=at_rest)
    fields = type(scene).model_fields
    patch = {name: new for name in fields if (new := getattr(scene, name)) != getattr(before, name)}
    return scene, {"patch": patch}


def _turn(request: DrawRequest, turn: Action, site: Site) -> Action | None:
    """The action that opens the step that lies so many steps on, or at a bookmark, if any."""
    to: int | Bookmark = TypeAdapter(int | Bookmark).validate_python(turn.value)
    present = site.read_scene(request.scene).lesson
    mark = to if isinstance(to, Bookmark) else site.library.turned(present, to)
    return Action(name="lesson", value=mark) if mark else None
