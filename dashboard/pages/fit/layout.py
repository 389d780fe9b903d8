"""The Fit page's controls, and where its stages stand."""

from collections.abc import Sequence

from dash import html
from dash.development.base_component import Component

import core
from core.points.generators import CURVE_SETS
from dashboard.components import parts
from dashboard.components.controls import control, control_for, select
from dashboard.components.icons import glyph
from dashboard.components.page import Workspace
from dashboard.drawing.marks import Area, Dots, Line, Mark
from dashboard.pages.fit.models import MODELS
from dashboard.pages.fit.scene import CLASSIC, FitScene
from dashboard.pages.fit.solve import FitResult
from dashboard.pages.shared.editor import layout as editor
from dashboard.pages.shared.race.ghosts import ghost_controls
from dashboard.pages.shared.race.layout import methods_section, panels, with_roster

CURVES = {name: curve.title for name, curve in CURVE_SETS.items()}
CLASSES = {name: kind.title for name, kind in core.CLASS_SETS.items() if len(kind.classes) == 2}
MAPPED = {"panels": "Side by side", "overlay": "Overlaid"}
SLICED = {"panels": "Errors", "overlay": "Paths"}
"""What the two arrangements are called for a model with many weights."""
SCALED = "The methods work in scaled units. The sentence under the points is in those of the axes."


def layout(fit: FitResult, tab: object) -> Workspace:
    scene = fit.scene
    presets = CLASSES if scene.kind.labelled else CURVES
    if scene.sample and scene.sample.preset == CLASSIC.preset:
        presets = presets | {CLASSIC.preset: "One period of a sine"}
    advice = fit.problem.advice(fit) if fit.problem else scene.kind.hint
    stages = html.Div([_data_card(fit), _race(fit)], className="fitting")
    return Workspace(
        [
            _model_section(scene),
            editor.points_section(scene, presets),
            methods_section(fit.race),
            _view_section(fit),
        ],
        [parts.hint(advice), stages],
        [parts.player()],
    )


def _model_section(scene: FitScene) -> Component:
    kind, values = scene.kind, scene.model_settings()
    titles = {name: model.title for name, model in MODELS.items()}
    return parts.section(
        "Model",
        select("Model", titles, scene.model, path="model", labelled=False),
        html.P(kind.formula_for(values), className="model"),
        *(control(scene, name) for name in kind.fields),
        *(control_for(p, f"parameters.{p.name}", values[p.name]) for p in kind.parameters),
        *editor.standardise_parts(scene, kind.scaling_label),
        parts.note(SCALED) if scene.standardise else None,
    )


def _view_section(fit: FitResult) -> Component:
    scene = fit.scene
    stochastic = any(run.steps and run.steps[0].batch is not None for _, run in fit.race.runs)
    return parts.section(
        "View",
        control(scene, "arrangement", options=SLICED if scene.kind.sliced else MAPPED),
        *(control(scene, name) for name in scene.kind.switches),
        control(scene, "fan") if stochastic else None,
        *(ghost_controls(fit.race) if fit.problem else ()),
    )


def _data_card(fit: FitResult) -> Component:
    kind = fit.scene.kind
    tools = html.Div(editor.toolbar(fit.scene, kind.labelled), className="head")
    stage = editor.point_stage("data", "The points, and each method's fit")
    finding = parts.live("finding", "finding")
    # The tab "Theory" states κ itself.
    facts = {k: v for k, v in kind.facts.items() if v != "κ" or fit.scene.tab != "theory"}
    summary = [_legend(fit.backdrop), parts.facts(facts)] if facts else []
    return html.Div([tools, stage, *summary, finding], className="card data")


def _legend(marks: Sequence[Mark]) -> Component:
    keys = []
    for mark in marks:
        if isinstance(mark, Area | Dots | Line) and mark.name:
            stroke = "dashed" if isinstance(mark, Line) and mark.dash != "solid" else "patch"
            keys.append((glyph(mark.colour, getattr(mark, "shape", stroke)), mark.name))
    blank = glyph("paper", "patch"), "\N{NO-BREAK SPACE}"  # so that the stage keeps its height
    return parts.legend(keys or [blank])


def _race(fit: FitResult) -> Component:
    if not fit.scene.kind.sliced:
        return panels(fit.race)
    if fit.scene.arrangement == "panels":
        return with_roster(fit.race, parts.stage("epochs", "Error by epoch", refit=None))
    stage = parts.stage("panel-0", "Every method's path on a slice of the error surface")
    return with_roster(fit.race, stage, parts.live("slice", "note two-lines"))
