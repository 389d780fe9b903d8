"""The Fit page's controls, and where its stages stand."""

from dash import html
from dash.development.base_component import Component

from dashboard.editing.tools import point_stage, points_section, standardise_parts, toolbar
from dashboard.pages.fit.fit import Fit
from dashboard.pages.fit.models import MODELS
from dashboard.pages.fit.solution import solution_tab
from dashboard.racing.panels import methods_section, panels
from dashboard.racing.tabs import open_tab
from dashboard.ui import parts
from dashboard.ui.controls import control, select


def layout(fit: Fit) -> Component:
    scene = fit.scene
    titles = {name: kind.title for name, kind in MODELS.items()}
    model = select("Model", titles, scene.model, path="model", labelled=False)
    data = parts.card(
        [toolbar(scene, scene.kind.labelled)],
        point_stage("data", "The points, and each method's fit"),
        [parts.live("finding", "verdict")],
        "data",
    )
    return parts.workspace(
        [
            parts.section("Model", model, *standardise_parts(scene, "Centre and scale the inputs")),
            points_section(scene, scene.kind.presets),
            methods_section(fit.heat),
            parts.section("View", control(scene, "arrangement")),
        ],
        [parts.hint(scene.kind.hint), html.Div([data, panels(fit.heat)], className="fitting")],
        [parts.player(), parts.tabs(scene.tabs, scene.tab)],
        solution_tab(fit) if scene.tab == "solution" else open_tab(fit.heat),
    )
