"""The Fit page's controls, and where its stages stand."""

from dash import html
from dash.development.base_component import Component

import core
from dashboard.components import parts
from dashboard.components.controls import control, select
from dashboard.components.icons import glyph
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
from dashboard.pages.shared.race.layout import methods_section, panels, with_roster

UNEVEN = "The weights differ too much in scale for equal axes, so angles on the maps are not true."
OFF_CENTRE = "This unit has no bias, so its boundary passes through (0, 0), outside these points."


def layout(fit: FitResult, tab: object) -> Workspace:
    scene = fit.scene
    presets = scene.kind.presets
    if scene.sample and scene.sample.preset == CLASSIC.preset:
        presets = presets | {CLASSIC.preset: "One period of a sine"}
    return Workspace(
        [
            _model_section(scene),
            points_section(scene, presets),
            methods_section(fit.race),
            _view_section(scene),
        ],
        [parts.hint(_advice(fit)), html.Div([_data_card(fit), _race(fit)], className="fitting")],
        [parts.player()],
    )


def _advice(fit: FitResult) -> str:
    scene = fit.scene
    if scene.model == "logistic" and fit.problem and not scene.standardise:
        places = scene.data.places
        if (places.min(axis=0) * places.max(axis=0) > 0).any():
            return f"{OFF_CENTRE} Try centring and scaling."
    if fit.plane and not fit.plane.aspect:
        return f"{UNEVEN} Try centring and scaling."
    return scene.kind.hint


def _model_section(scene: FitScene) -> Component:
    titles = {name: kind.title for name, kind in MODELS.items()}
    both = not scene.kind.labelled and scene.model != "line"
    scaling = "Centre and scale x and t" if both else "Centre and scale the inputs"
    return parts.section(
        "Model",
        select("Model", titles, scene.model, path="model", labelled=False),
        html.P(scene.kind.formula, className="model"),
        *([] if scene.kind.two_weights else [control(scene, "hidden"), control(scene, "seed")]),
        *standardise_parts(scene, scaling),
    )


def _view_section(scene: FitScene) -> Component:
    kind = scene.kind
    renamed = {} if kind.two_weights else {"options": {"panels": "Fits", "overlay": "Paths"}}
    stochastic = any(racer.method == "sgd" for racer in scene.racers)
    return parts.section(
        "View",
        control(scene, "arrangement", "", **renamed),
        control(scene, "residuals") if kind.two_weights and not kind.labelled else None,
        control(scene, "max_margin") if scene.model == "logistic" else None,
        control(scene, "fan") if stochastic else None,
    )


def _data_card(fit: FitResult) -> Component:
    scene, below = fit.scene, [parts.chart("epochs", "Error by epoch")]
    if scene.kind.two_weights:
        below = [_key(fit), parts.facts({"Points": "count", "Least E": "least", "κ": "κ"})]
    stage = point_stage("data", "The points, and each method's fit")
    tools = html.Div(toolbar(scene, scene.kind.labelled), className="head")
    return html.Div([tools, stage, *below, parts.live("finding", "finding")], className="card data")


def _key(fit: FitResult) -> Component:
    keys = [(glyph("ink", "patch"), "least error")]
    if fit.problem and isinstance(unit := fit.problem.objective, core.LogisticFit):
        if fit.scene.max_margin and unit.max_margin is not None:  # and so there is no least error
            keys = [(glyph("ink", "dashed"), "maximum margin")]
        keys.append((glyph("ink", "cross"), "origin"))
    return parts.legend(keys)


def _race(fit: FitResult) -> Component:
    if fit.scene.kind.two_weights:
        return panels(fit.race)
    if fit.scene.arrangement == "panels":
        return panels(fit.race, "among the points", refit="refit_view")
    stage = parts.stage("panel-0", "Every method's path on a slice of the error surface")
    return with_roster(fit.race, stage, parts.live("slice", "note two-lines"))
