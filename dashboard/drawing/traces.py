"""Each kind of mark as a Plotly trace. assets/canvas/paint/marks.js paints the same marks."""

import base64
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import replace
from html import escape
from itertools import cycle
from typing import Any

import numpy as np

from core.arrays import Array
from dashboard.drawing.marks import AnimatedLine, Area, Arrow, Dots, Image, Label, Line, Mark, Trail

Trace = dict[str, Any]
Colours = Mapping[str, str]

DASHES = {"solid": "solid", "dashed": "dash", "dotted": "dot", "long": "longdash"}
SYMBOLS = {"triangle": "triangle-up", "wedge": "triangle-down", "cross": "x"}
"""The markers that Plotly knows by another name."""
SIDES = {"left": "right", "center": "center", "right": "left"}
"""Text that is aligned left lies to the right of its place."""
PLACE = "(%{x:.4g}, %{y:.4g})"


def plain(text: str) -> str:
    """Text that Plotly will not read as tags, as $maths$ or as a %{template}."""
    return escape(text, quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


def trace_of(mark: Mark, colours: Colours, step: int | None = None) -> Trace:
    """The mark as it looks at one step of the player. None is the last."""
    match mark:
        case Line():
            return _scatter(mark.xy, "lines", mark.name) | _stroke(mark, colours)
        case Area():
            fill = {"fill": "toself", "fillcolor": _rgba(colours[mark.colour], mark.opacity)}
            edge = {"width": 1 if mark.edge else 0, "color": _rgba(colours[mark.colour], mark.edge)}
            return _scatter(mark.xy, "lines", mark.name) | fill | {"line": edge}
        case Dots():
            style = {"marker": _marker(mark, colours, mark.hollow), "opacity": mark.opacity}
            return _scatter(mark.xy, "markers", mark.name, "%{pointNumber}: " + PLACE) | style
        case Arrow():
            return _arrow(mark, colours)
        case Label():
            return _label(mark, colours)
        case Image():
            return _heatmap(mark, colours)
        case Trail():
            taken = np.asarray(mark.xy)[: None if step is None else step + 1]
            mode = "lines+markers" if mark.radius else "lines"
            trace = _scatter(taken, mode, mark.name, "step %{pointNumber}: " + PLACE)
            return trace | _stroke(mark, colours) | {"marker": _marker(mark, colours)}
        case AnimatedLine():
            shot = -1 if step is None else max(bisect_right(mark.steps, step) - 1, 0)
            frame = np.asarray(mark.mark.xy)[shot]
            xy = frame if mark.xs is None else np.column_stack([mark.xs, frame])
            return trace_of(replace(mark.mark, xy=xy), colours)


def last_step(mark: Mark) -> int:
    """The last step of the player at which the mark changes."""
    if isinstance(mark, Trail):
        return len(mark.xy) - 1
    return mark.steps[-1] if isinstance(mark, AnimatedLine) else 0


def _scatter(places: object, mode: str, name: str = "", hover: str = "") -> Trace:
    """Only a mark with a name is in the legend and answers the pointer."""
    xy: Array = np.asarray(places, dtype=float).reshape(-1, 2)
    trace = {"type": "scatter", "x": xy[:, 0], "y": xy[:, 1], "mode": mode, "name": plain(name)}
    pointer = {"hovertemplate": hover} if name and hover else {"hoverinfo": "skip"}
    return trace | pointer | {"showlegend": bool(name), "legendgroup": plain(name)}


def _stroke(mark: Line | Trail | Arrow, colours: Colours) -> Trace:
    line = {"color": colours[mark.colour], "width": mark.width, "dash": DASHES[mark.dash]}
    return {"line": line, "opacity": mark.opacity}


def _marker(mark: Dots | Trail, colours: Colours, hollow: bool = False) -> Trace:
    outline = {"width": 1.4} if hollow else {"width": mark.radius / 5, "color": colours["paper"]}
    return {
        "symbol": SYMBOLS.get(mark.shape, mark.shape) + "-open" * hollow,
        "size": 2.2 * mark.radius,
        "color": colours[mark.colour],
        "line": outline,
    }


def _arrow(mark: Arrow, colours: Colours) -> Trace:
    colour = colours[mark.colour]
    size = [0, 4 + 2.5 * mark.width]
    head = {"symbol": "arrow", "angleref": "previous", "size": size, "color": colour}
    label = {"text": ["", plain(mark.label)], "textposition": "top right"}
    shaft = _scatter([mark.tail, mark.tip], "lines+markers+text") | _stroke(mark, colours)
    return shaft | label | {"marker": head | {"opacity": 1}, "textfont": {"color": colour}}


def _label(mark: Label, colours: Colours) -> Trace:
    up = mark.shift[1]
    height = "top" if up > 0 else "bottom" if up < 0 else "middle"
    return _scatter([mark.at], "text") | {
        "text": [plain(mark.text)],
        "textposition": f"{height} {SIDES[mark.align]}",
        "textfont": {"color": colours[mark.colour], "weight": 600 if mark.bold else 400},
    }


def _heatmap(mark: Image, colours: Colours) -> Trace:
    """Level 0 is blank, so the scale begins with a clear colour."""
    levels = np.frombuffer(base64.b64decode(mark.levels), np.uint8).reshape(mark.shape)
    x0, x1, y0, y1 = mark.window
    dx, dy = (x1 - x0) / levels.shape[1], (y1 - y0) / levels.shape[0]
    stops = np.linspace(1 / 255, 1, max(len(mark.palette), 2)).tolist()
    scale = [[at, colours[name]] for at, name in zip(stops, cycle(mark.palette))]
    return {
        "type": "heatmap",
        "z": levels[::-1],
        **{"x0": x0 + dx / 2, "dx": dx, "y0": y0 + dy / 2, "dy": dy, "zmin": 0, "zmax": 255},
        "colorscale": [[0, _rgba(colours["paper"], 0)], *scale],
        "zsmooth": "fast" if mark.smooth else False,
        "opacity": mark.opacity,
        "showscale": False,
        "hoverinfo": "skip",
    }


def _rgba(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"
