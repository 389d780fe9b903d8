"""The Fit page's controls, and where its stages stand."""

from dash import html
from dash.development.base_component import Component

import core
from dashboard.editing.tools import point_stage, points_section, standardise_parts, toolbar
from dashboard.pages.fit.comparison import comparison_tab
from dashboard.pages.fit.fit import Fit
from dashboard.pages.fit.models import MODELS
from dashboard.pages.fit.network import network_tab
from dashboard.pages.fit.scene import CLASSIC, FitScene
from dashboard.pages.fit.solution import solution_tab
from dashboard.racing.panels import methods_section, panels, with_roster
from dashboard.racing.tabs import open_tab
from dashboard.ui import parts
from dashboard.ui.controls import control, select
from dashboard.ui.icons import glyph
from dashboard.ui.parts import Part

UNEVEN = "The weights differ too much in scale for equal axes, so angles on the maps are not true."
OFF_CENTRE = "This unit has no bias, so its boundary passes through (0, 0), outside these points."


def layout(fit: Fit) -> Component:
    scene = fit.scene
    presets = scene.kind.presets
    if scene.sample and scene.sample.preset == CLASSIC.preset:
        presets = presets | {CLASSIC.preset: "One period of a sine"}
    return parts.workspace(
        [
            _model_section(scene),
            points_section(scene, presets),
            methods_section(fit.heat),
            _view_section(scene),
        ],
        [parts.hint(_advice(fit)), html.Div([_data_card(fit), _race(fit)], className="fitting")],
        [parts.player(), parts.tabs(scene.tabs, scene.tab)],
        _inspector(fit),
    )


def _advice(fit: Fit) -> str:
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


def _data_card(fit: Fit) -> Component:
    scene, below = fit.scene, [parts.chart("epochs", "Error by epoch")]
    if scene.kind.two_weights:
        below = [_key(fit), parts.facts({"Points": "count", "Least E": "least", "κ": "κ"})]
    stage = point_stage("data", "The points, and each method's fit")
    tools = html.Div(toolbar(scene, scene.kind.labelled), className="head")
    return html.Div([tools, stage, *below, parts.live("finding", "finding")], className="card data")


def _key(fit: Fit) -> Component:
    keys = [(glyph("ink", "patch"), "least error")]
    if fit.problem and isinstance(unit := fit.problem.objective, core.LogisticFit):
        if fit.scene.max_margin and unit.max_margin is not None:  # and so there is no least error
            keys = [(glyph("ink", "dashed"), "maximum margin")]
        keys.append((glyph("ink", "cross"), "origin"))
    return parts.legend(keys)


def _race(fit: Fit) -> Component:
    if fit.scene.kind.two_weights:
        return panels(fit.heat)
    if fit.scene.arrangement == "panels":
        return panels(fit.heat, "among the points", refit="refit_view")
    stage = parts.stage("panel-0", "Every method's path on a slice of the error surface")
    return with_roster(fit.heat, stage, parts.live("slice", "note two-lines"))


def _inspector(fit: Fit) -> Part:
    scene = fit.scene
    if not fit.problem:
        return (
            parts.inspector(scene.tabs[scene.tab], parts.note(fit.refusal)) if scene.tab else None
        )
    match scene.tab:
        case "solution":
            return solution_tab(fit)
        case "network":
            return network_tab(fit)
        case "compare":
            return comparison_tab(fit)
    return open_tab(fit.heat, has_map=fit.plane is not None)
