"""A 3-D view whose surfaces can be seen through, and still be seen on a dark page."""

from dash.development.base_component import Component

from core.arrays import Array
from dashboard.components.figure3d import Figure3D

WIRES = 12
FEW_DOTS = 4


class MeshFigure(Figure3D):
    def mesh(self, xs: Array, ys: Array, zs: Array, colour: str, opacity: float) -> None:
        """A surface of one colour, ruled with lines along both axes."""
        self.surface(xs, ys, zs, colour, opacity)
        tint = self._colour(colour)

        def wires(axis: Array) -> dict[str, object]:
            spacing = {"start": axis[0], "end": axis[-1], "size": (axis[-1] - axis[0]) / WIRES}
            return {"show": True, "color": tint, "highlight": False, **spacing}

        contours = {"x": wires(xs), "y": wires(ys), "z": {"highlight": False}}
        self.traces[-1] |= {"colorscale": [[0, tint], [1, tint]], "contours": contours}

    def filling(self, is_enlarged: bool) -> Component:
        """The view, from as near as its card allows. Plotly fits a scene to the height alone."""
        component = self.component()
        figure = component.children[0].figure
        layout = figure["layout"]
        distance = 0.95 if is_enlarged else 1.1
        eye = {"x": -0.9 * distance, "y": -1.75 * distance, "z": 0.85 * distance}
        layout["scene"]["camera"] = {"eye": eye, "center": {"x": 0, "y": 0, "z": -0.16}}
        layout["uirevision"] = distance
        for trace in figure["data"]:
            if is_enlarged and "marker" in trace and len(trace["x"]) <= FEW_DOTS:
                trace["marker"]["size"] *= 2
        return component
