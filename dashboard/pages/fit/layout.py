"""The Fit page's controls, and where its stages stand."""

from dash import html
from dash.development.base_component import Component

import core
from core.points.generators import CURVE_SETS
from dashboard.components import parts
from dashboard.components.controls import control, control_for, select
from dashboard.components.page import Workspace
from dashboard.pages.fit.models import MODELS
from dashboard.pages.fit.scene import CLASSIC, FitScene
from dashboard.pages.fit.solve import FitResult
from dashboard.pages.shared.editor.layout import (
    point_stage,
    points_section,
    standardise_parts,
    toolbar,
)
from dashboard.pages.shared.race.ghosts import ghost_controls
from dashboard.pages.shared.race.layout import methods_section

CURVES = {name: curve.title for name, curve in CURVE_SETS.items()}
CLASSES = {name: kind.title for name, kind in core.CLASS_SETS.items() if len(kind.classes) == 2}
SCALED = "The methods work in scaled units. The sentence under the points is in those of the axes."


def layout(fit: FitResult, tab: object) -> Workspace:
    scene = fit.scene
    presets = CLASSES if scene.kind.labelled else CURVES
    if scene.sample and scene.sample.preset == CLASSIC.preset:
        presets = presets | {CLASSIC.preset: "One period of a sine"}
    advice = fit.problem.advice(fit) if fit.problem else scene.kind.hint
    stages = html.Div([_data_card(fit), scene.kind.race_layout(fit)], className="fitting")
    return Workspace(
        [
            _model_section(scene),
            points_section(scene, presets),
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
        *standardise_parts(scene, kind.scaling_label),
        parts.note(SCALED) if scene.standardise else None,
    )


def _view_section(fit: FitResult) -> Component:
    scene = fit.scene
    stochastic = any(run.steps and run.steps[0].batch is not None for _, run in fit.race.runs)
    return parts.section(
        "View",
        control(scene, "arrangement", options=scene.kind.arrangements),
        *(control(scene, name) for name in scene.kind.switches),
        control(scene, "fan") if stochastic else None,
        *(ghost_controls(fit.race) if fit.problem else ()),
    )


def _data_card(fit: FitResult) -> Component:
    kind = fit.scene.kind
    tools = html.Div(toolbar(fit.scene, kind.labelled), className="head")
    stage = point_stage("data", "The points, and each method's fit")
    finding = parts.live("finding", "finding")
    keys = fit.problem.legend(fit) if fit.problem else []
    return html.Div([tools, stage, *kind.summary(fit, keys), finding], className="card data")
