"""Where the SVM page's parts stand."""

from dash import html
from dash.development.base_component import Component

from dashboard.editing.tools import point_stage, toolbar
from dashboard.pages.svm.controls import controls, recipe_controls
from dashboard.pages.svm.lecture import Lecture
from dashboard.pages.svm.scene import TABS, SvmScene
from dashboard.pages.svm.study import Panel, Study
from dashboard.pages.svm.tabs.risk import risk_controls
from dashboard.ui import parts
from dashboard.ui.controls import Content, button
from dashboard.ui.icons import glyph
from dashboard.ui.parts import Part

TUBE_HINT = "Widen ε. Points inside the tube cost nothing, and do not shape the curve."


def layout(lecture: Lecture) -> Component:
    study, tab, scene = lecture.study, lecture.tab, lecture.study.scene
    cards = parts.card_grid([_card(study, panel) for panel in study.panels])
    legend = html.Div(parts.legend([*_key(scene), *tab.key]), id="legend")
    hint = parts.hint(TUBE_HINT if scene.regresses and scene.tab != "machine" else tab.hint)
    titles = {name: TABS[name] for name in ("points", "machine")} if scene.regresses else TABS
    shared = risk_controls(study) if scene.tab == "risk" else []
    return parts.workspace(
        controls(study),
        [
            html.Div([toolbar(scene, not scene.regresses), hint], className="svm-tools"),
            html.Div([cards, legend], className="overlay svm"),
        ],
        [parts.player() if scene.tab == "smo" else None, parts.tabs(titles, scene.tab)],
        parts.inspector(TABS[scene.tab], *shared, *tab.parts()) if scene.tab else None,
    )


def _card(study: Study, panel: Panel) -> Component:
    stage = point_stage(panel.stage, "The points, with the machine that is fitted to them")
    soften = button(
        "Use a soft margin", path=f"{panel.path}margin", value="soft", style="button strong"
    )
    mendable = panel.recipe.margin == "hard" and not panel.fit.model and len(study.present) > 1
    said = [parts.live(f"verdict-{panel.index}", "verdict"), soften if mendable else None]
    if study.scene.rivals:
        return parts.card(_head(study, panel), stage, said, panel.stage)
    foot = [_facts(study.scene), html.Div(said, className="said")]
    return parts.card([], stage, foot, panel.stage)


def _head(study: Study, panel: Panel) -> list[Part]:
    title = html.H2(panel.recipe.title)
    if not panel.index:
        return [title]
    settings = html.Div(recipe_controls(study, panel), className="stack", id=f"of-{panel.stage}")
    remove = button(
        "Remove", action="remove_rival", value=panel.index - 1, symbol="close", style="icon"
    )
    return [title, parts.menu("Settings", "settings", settings, bare=True), remove]


def _facts(scene: SvmScene) -> Component:
    counts = {"Support vectors": "support", "At α = C": "bound"}
    if scene.regresses:
        return parts.facts({**counts, "Outside the tube": "errors"})
    return parts.facts({"Margin width": "width", **counts, "Misclassified": "errors"})


def _key(scene: SvmScene) -> list[tuple[Component, Content]]:
    line, dashes = ("g", "g ± ε") if scene.regresses else ("g = 0", "g = ±1")
    return [
        (glyph("ink", "line"), line),
        (glyph("muted", "dashed"), dashes),
        (glyph("ink", "ring"), "support vector"),
        (glyph("ink", "disc"), "support vector at α = C"),
        (glyph("muted", "stroke"), "slack"),
    ]
