"""A three-dimensional view. It is a Plotly figure, and Plotly loads only if one is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np
from dash import dcc
from dash.development.base_component import Component

from core import Window
from core.arrays import Array
from dashboard.components.enlarge import plot
from dashboard.drawing.theme import THEMES
from dashboard.drawing.viewport import Viewport

Grid = tuple[Array, Array, Array]
"""The places along x and along y, and the heights, with a row for each y."""
WIRES = 12
TICK_SHARE = 0.8
"""Plotly draws the ticks of a 3-D scene larger than it is asked to."""


def _tripled(low: float, high: float) -> tuple[float, float]:
    return 2 * low - high, 2 * high - low


@dataclass
class Figure3D:
    titles: tuple[str, str, str]
    window: Window
    heights: tuple[float, float]
    viewport: Viewport
    eye: Sequence[float] = (-0.9, -1.65, 1.15)
    """Where the camera stands."""
    traces: list[dict[str, object]] = field(default_factory=list)

    def _colour(self, name: str) -> str:
        return THEMES[self.viewport.theme][name]

    def surface(
        self, grid: Grid, colour: str = "terrain", opacity: float = 0.92, is_mesh: bool = False
    ) -> None:
        """A surface pales as it rises, unless it is a mesh.

        A mesh is ruled along both axes, so that it can be faint and still show on a dark page.
        """
        xs, ys, zs = grid
        low, high = self.heights
        tint = self._colour(colour)
        wires = {"show": is_mesh, "color": tint, "highlight": False}
        contours = {
            name: wires | {"start": axis[0], "end": axis[-1], "size": np.ptp(axis) / WIRES}
            for name, axis in (("x", xs), ("y", ys))
        }
        trace = {
            "type": "surface",
            "x": xs,
            "y": ys,
            "z": np.clip(zs, *_tripled(low, high)),
            "cmin": low,
            "cmax": high,
            "colorscale": [[0, tint], [1, tint if is_mesh else self._colour("grid")]],
            "showscale": False,
            "opacity": opacity,
            "lighting": {"ambient": 0.9, "diffuse": 0.35, "specular": 0},
            "contours": contours | {"z": {"highlight": False}},
            "hoverinfo": "skip",
        }
        self.traces.append(trace)

    def line(self, xy: Array, zs: Array, colour: str) -> None:
        self._scatter(xy, zs, mode="lines", line={"color": self._colour(colour), "width": 7})

    def dots(
        self, xy: Array, zs: Array, colour: str, symbol: str = "circle", size: int = 4
    ) -> None:
        marker = {"color": self._colour(colour), "size": size, "symbol": symbol}
        self._scatter(xy, zs, mode="markers", marker=marker)

    def _scatter(self, xy: Array, zs: Array, **style: object) -> None:
        # Plotly scales a scene to all its data, so one far point would shrink the rest to nothing.
        near = Window(*_tripled(*self.window[:2]), *_tripled(*self.window[2:]))
        kept = np.array([near.holds(x, y) for x, y in xy], dtype=bool)
        x, y, z = np.where(kept, [*xy.T, np.clip(zs, *_tripled(*self.heights))], np.nan)
        places = {"x": x, "y": y, "z": z}
        self.traces.append({"type": "scatter3d", "hoverinfo": "skip", **places, **style})

    def _axis(self, title: str, extent: tuple[float, ...]) -> dict[str, object]:
        # Plotly reads tags and $…$ in a title, and a user's column name must stay text.
        text = escape(title, quote=False).replace("$", "&#36;")
        lines = {"gridcolor": self._colour("rule"), "zeroline": False, "showspikes": False}
        ticks = {"nticks": 5, "tickfont": {"size": max(12, TICK_SHARE * self.viewport.font_size)}}
        return {"title": {"text": text}, "range": extent, **ticks, **lines}

    def component(self) -> Component:
        extents = self.window[:2], self.window[2:], self.heights
        x, y, z = map(self._axis, self.titles, extents)
        camera = {"eye": dict(zip("xyz", self.eye, strict=True)), "center": {"z": -0.15}}
        view = {"aspectratio": {"x": 1.3, "y": 1, "z": 0.7}, "camera": camera}
        font = {"family": "Inter, sans-serif", "size": self.viewport.font_size}
        layout = {
            "scene": {"xaxis": x, "yaxis": y, "zaxis": z, **view},
            "paper_bgcolor": self._colour("paper"),
            "font": font | {"color": self._colour("muted")},
            "margin": dict.fromkeys("lrtb", 0),
            "showlegend": False,
            "uirevision": str(self.eye),  # a turned camera stays, until the eye changes
        }
        config: Any = {"displayModeBar": False, "showSendToCloud": False}
        figure = {"data": self.traces, "layout": layout}
        graph = dcc.Graph(figure=figure, config=config, responsive=True, style={"height": "100%"})
        return plot("relief", graph, style="relief", id="relief")
