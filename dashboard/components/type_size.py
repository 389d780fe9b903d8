"""Sets the size of type in a layout's Plotly figures, which no style sheet can reach."""

from dash.development.base_component import Component

from dashboard.components.tree import edited, with_props

TICK_SHARE = 0.8
"""Plotly draws the ticks of a 3-D scene larger than it is asked to."""


def with_font_size(layout: Component, size: float) -> Component:
    ticks = {"tickfont": {"size": max(12, TICK_SHARE * size)}}
    sizes = {"font": {"size": size}, "scene": {f"{axis}axis": ticks for axis in "xyz"}}

    def resized(part: Component) -> Component:
        if not isinstance(figure := getattr(part, "figure", None), dict):
            return part
        sized = figure["layout"] | {"template": {"layout": sizes}}
        return with_props(part, figure=figure | {"layout": sized})

    result: Component = edited(layout, resized)
    return result
