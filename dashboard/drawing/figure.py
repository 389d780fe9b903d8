"""Drawings as one Plotly figure, with a button that plays their paths."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go

from core.arrays import Array, Indices
from dashboard.drawing.charts import thinned
from dashboard.drawing.drawing import Axis, Drawing, Layer
from dashboard.drawing.marks import Dots, Mark
from dashboard.drawing.theme import THEMES
from dashboard.drawing.traces import Colours, last_step, plain, trace_of
from dashboard.drawing.viewport import Theme

MOST_FRAMES = 30
GUTTER = 0.07
"""Between two panels, as a share of the figure's width."""


def to_figure(
    drawings: Sequence[Drawing],
    caption: Sequence[str] = (),
    theme: Theme = "light",
    points: tuple[Array, Indices] | None = None,
) -> go.Figure:
    """The drawings side by side, under the lines of `caption`.

    `points` are the scene's own, as places and classes, for the drawings that show them.
    """
    colours = THEMES[theme]
    placed = [(i, mark) for i, one in enumerate(drawings) for mark in _marks_of(one, points)]
    traces = [
        trace_of(mark, colours) | {"xaxis": _axis("x", i), "yaxis": _axis("y", i)}
        for i, mark in placed
    ]
    listed = set()
    for trace in (trace for trace in traces if trace.get("showlegend")):
        trace["showlegend"] = trace["name"] not in listed
        listed.add(trace["name"])
    layout = _layout(caption, colours) | _play_button([mark for _, mark in placed], colours)
    for i, drawing in enumerate(drawings):
        layout |= _axes(drawing, i, len(drawings), colours)
    return go.Figure(traces, layout, _validate=False)  # validating takes four times as long


def _marks_of(drawing: Drawing, points: tuple[Array, Indices] | None) -> list[Mark]:
    """In the order in which the canvas paints them."""
    dots: list[Mark] = []
    if drawing.points and points:
        places, classes = points
        chosen = np.minimum(classes, len(drawing.markers) - 1)
        dots = [replace(one, xy=places[chosen == k]) for k, one in enumerate(drawing.markers)]
    handles = [Dots([one.at], one.colour, 5, hollow=True) for one in drawing.handles]
    items = *drawing.backdrop, *dots, *drawing.marks, *handles
    return [mark for item in items for mark in (item.marks if isinstance(item, Layer) else [item])]


def _axis(letter: str, panel: int) -> str:
    return f"{letter}{panel + 1}" if panel else letter


def _axes(drawing: Drawing, panel: int, panels: int, colours: Colours) -> dict[str, Any]:
    width = (1 + GUTTER) / panels
    across, up = drawing.axes or (None, None)
    x = _scale(across, drawing.window[:2], colours) | {"anchor": _axis("y", panel)}
    y = _scale(up, drawing.window[2:], colours) | {"anchor": _axis("x", panel)}
    x["domain"] = [panel * width, min((panel + 1) * width - GUTTER, 1)]
    if drawing.aspect:
        y |= {"scaleanchor": _axis("x", panel), "scaleratio": 1 / drawing.aspect}
        x["constrain"] = y["constrain"] = "domain"
    return {_axis("xaxis", panel): x, _axis("yaxis", panel): y}


def _scale(axis: Axis | None, extent: Sequence[float], colours: Colours) -> dict[str, Any]:
    if not axis:
        return {"range": list(extent), "visible": False}
    scale = {
        "range": list(extent),
        "title": {"text": plain(axis.title), "standoff": 6},
        "showticklabels": axis.scale != "none",
        "showgrid": axis.grid,
        "gridcolor": colours["grid"],
        "zeroline": False,
        "showline": True,
        "mirror": True,
        "linecolor": colours["rule"],
        "automargin": True,
    }
    if axis.scale == "log":  # its places are exponents
        stride = max(1, round((extent[1] - extent[0]) / 6))
        scale |= {"tickprefix": "10<sup>", "ticksuffix": "</sup>", "tick0": 0, "dtick": stride}
    return scale


def _layout(caption: Sequence[str], colours: Colours) -> dict[str, Any]:
    title = {"text": "<br>".join(map(plain, caption)), "font": {"size": 14}}
    corner = {"x": 1, "xanchor": "right", "y": 0, "yref": "container", "yanchor": "bottom"}
    return {
        "template": {},
        "height": 480 + 19 * len(caption),
        "title": title | {"x": 0, "xref": "paper", "y": 1, "yanchor": "top", "pad": {"t": 22}},
        "font": {"family": "Inter, system-ui, sans-serif", "color": colours["ink"]},
        "paper_bgcolor": colours["paper"],
        "plot_bgcolor": colours["paper"],
        # Room for the axes and the legend: Plotly paints all over again if it has to make more.
        "margin": {"l": 60, "r": 20, "b": 90, "t": 26 + 19 * len(caption)},
        "legend": {"orientation": "h", **corner},
    }


def _play_button(marks: Sequence[Mark], colours: Colours) -> dict[str, Any]:
    moving = [i for i, mark in enumerate(marks) if last_step(mark)]
    if not moving:
        return {}
    steps = thinned(1 + max(map(last_step, marks)), MOST_FRAMES).tolist()

    def frame(step: int) -> dict[str, Any]:
        traces = (trace_of(marks[i], colours, step) for i in moving)
        data = [{axis: _packed(one[axis]) for axis in "xy"} for one in traces]
        return {"data": data, "traces": moving}

    timing = {"frame": {"duration": 150, "redraw": False}, "transition": {"duration": 0}}
    # The button holds its frames itself: as `go.Frame`s they would take most of the figure's time.
    arguments = [[*map(frame, steps)], timing | {"mode": "immediate"}]
    button = {"label": "▶ Play", "method": "animate", "args": arguments}
    place = {"x": 0, "xanchor": "left", "y": 0, "yanchor": "top", "pad": {"t": 30}}
    return {"updatemenus": [{"type": "buttons", "showactive": False, "buttons": [button]} | place]}


def _packed(values: Array) -> dict[str, str]:
    """A typed array as plotly.js takes it. Plotly's own packing is slow for many short arrays."""
    return {"dtype": "f8", "bdata": b64encode(values.tobytes()).decode()}
