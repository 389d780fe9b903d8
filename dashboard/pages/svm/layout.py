"""Where the SVM page's parts stand."""

from dash import html
from dash.development.base_component import Component

from dashboard.editing.tools import class_key, point_stage, toolbar
from dashboard.pages.svm.controls import controls, recipe_controls
from dashboard.pages.svm.lecture import Lecture
from dashboard.pages.svm.scene import TABS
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
    legend = html.Div(parts.legend([*_key(study), *tab.key]), id="legend")
    hint = parts.hint(TUBE_HINT if scene.regresses and scene.tab != "machine" else tab.hint)
    titles = {name: TABS[name] for name in ("points", "machine")} if scene.regresses else TABS
    shared = risk_controls(study) if scene.tab == "risk" else []
    return parts.workspace(
        controls(study),
        [
            html.Div([toolbar(scene, not scene.regresses), hint], className="svm-tools"),
            html.Div(cards, className="svm"),
        ],
        [legend, parts.player() if scene.tab == "smo" else None, parts.tabs(titles, scene.tab)],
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
    foot = [_facts(study), html.Div(said, className="said")]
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


def _shows_vote(study: Study) -> bool:
    """Many classes together have borders, but no one margin."""
    return len(study.present) > 2 and not (study.pair or study.scene.regresses)


def _facts(study: Study) -> Component:
    regresses, recipe = study.scene.regresses, study.main.recipe
    has_width = not (regresses or _shows_vote(study) or recipe.kernel == "sigmoid")
    return parts.facts(
        ({"Margin width": "width"} if has_width else {})
        | {"Support vectors": "support"}
        | ({"At α = C": "bound"} if recipe.margin == "soft" else {})
        | {"Outside the tube" if regresses else "Misclassified": "errors"}
    )


def _key(study: Study) -> list[tuple[Component, Content]]:
    """What the plot can show. A file's classes are named, for a picture that is taken away."""
    scene, margin = study.scene, not _shows_vote(study)
    soft = any(recipe.margin == "soft" for recipe in scene.recipes)
    line, dashes = ("g", "g ± ε") if scene.regresses else ("g = 0", "g = ±1")
    named = study.present if scene.source and not scene.regresses else []
    entries = [
        (True, glyph("ink", "line"), line if margin else "border of the vote"),
        (margin, glyph("muted", "dashed"), dashes),
        (True, glyph("ink", "ring"), "support vector"),
        (soft, glyph("ink", "disc"), "at α = C"),
        (soft and margin, glyph("muted", "stroke"), "slack"),
    ]
    return [
        *(class_key(k, scene.data.labels[k]) for k in named),
        *((key, meaning) for applies, key, meaning in entries if applies),
    ]
