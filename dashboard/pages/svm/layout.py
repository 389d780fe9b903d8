"""Where the SVM page's parts stand."""

from dash import html
from dash.development.base_component import Component

from dashboard.components import parts
from dashboard.components.controls import Content, button
from dashboard.components.icons import glyph
from dashboard.components.page import Workspace
from dashboard.components.parts import Part
from dashboard.pages.shared.editor.layout import class_key, point_stage, toolbar
from dashboard.pages.svm.controls import controls, params_controls
from dashboard.pages.svm.solve import Panel, SvmResult
from dashboard.pages.svm.tabs.tab import SvmTab

TUBE_HINT = "Widen ε. Points inside the tube cost nothing, and do not shape the curve."


def layout(result: SvmResult, tab: SvmTab) -> Workspace:
    scene = result.scene
    cards = parts.card_grid([_card(result, panel, tab.shows_fit) for panel in result.panels])
    legend = html.Div(
        parts.legend([*(_key(result) if tab.shows_fit else []), *tab.key]),
        id="legend",
        className="svm-legend",
    )
    hint = parts.hint(TUBE_HINT if scene.regresses and scene.tab != "machine" else tab.hint)
    return Workspace(
        controls(result),
        [
            html.Div([toolbar(scene, not scene.regresses), hint], className="svm-tools"),
            html.Div(cards, className="svm"),
        ],
        [legend, parts.player() if tab.has_player else None],
    )


def _card(result: SvmResult, panel: Panel, has_facts: bool) -> Component:
    stage = point_stage(panel.stage, "The points, with the SVM that is fitted to them")
    soften = button(
        "Use a soft margin", path=f"{panel.path}margin", value="soft", style="button strong"
    )
    is_refused = len(result.present) > 1 and not (panel.fit or panel.working)
    mendable = panel.params.margin == "hard" and is_refused
    said = [parts.live(f"verdict-{panel.index}", "verdict"), soften if mendable else None]
    if result.scene.rivals:
        return parts.card(_head(result, panel), stage, said, panel.stage)
    foot = [_facts(result) if has_facts else None, html.Div(said, className="said")]
    return parts.card([], stage, foot, panel.stage)


def _head(result: SvmResult, panel: Panel) -> list[Part]:
    title = html.H2(panel.params.title)
    if not panel.index:
        return [title]
    settings = html.Div(params_controls(result, panel), className="stack", id=f"of-{panel.stage}")
    remove = button(
        "Remove", action="remove_rival", value=panel.index - 1, symbol="close", style="icon"
    )
    return [title, parts.menu("Settings", "settings", settings, bare=True), remove]


def _shows_vote(result: SvmResult) -> bool:
    """Many classes together have borders, but no one margin."""
    return len(result.present) > 2 and not (result.pair or result.scene.regresses)


def _facts(result: SvmResult) -> Component:
    regresses = result.scene.regresses
    params = result.main.params
    has_width = not (regresses or _shows_vote(result) or result.main.indefinite)
    return parts.facts(
        ({f"Margin width{result.units}": "width"} if has_width else {})
        | {"Support vectors": "support"}
        | ({"At the limit α = C": "bound"} if params.margin == "soft" else {})
        | {"Outside the tube" if regresses else "Misclassified": "errors"}
    )


def _key(result: SvmResult) -> list[tuple[Component, Content]]:
    """What the plot can show. A file's classes are named, for a picture that is taken away."""
    scene = result.scene
    has_fit = any(panel.fit or panel.working for panel in result.panels)
    margin = not _shows_vote(result)
    soft = any(params.margin == "soft" for params in scene.all_params)
    line, dashes = ("fit g", "tube g ± ε") if scene.regresses else ("boundary", "margins")
    named = result.present if scene.source and not scene.regresses else []
    entries = [
        (True, glyph("ink", "line"), line if margin else "border of the vote"),
        (margin, glyph("muted", "dashed"), dashes),
        (True, glyph("ink", "ring"), "support vector"),
        (soft, glyph("ink", "disc"), "at the limit α = C"),
        (soft and margin, glyph("muted", "stroke"), "slack"),
    ]
    return [
        *(class_key(k, scene.data.labels[k]) for k in named),
        *((key, meaning) for applies, key, meaning in entries if applies and has_fit),
        *((glyph(ghost.line.colour, "ghost"), f"kept: {ghost.label}") for ghost in scene.ghosts),
    ]
