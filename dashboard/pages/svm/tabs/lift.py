"""In 3-D: the points raised into a third dimension, where a plane cuts the classes apart."""

import numpy as np
from dash.development.base_component import Component

from core.svm.lift import lift
from core.svm.outlines import level_lines
from dashboard.components import parts
from dashboard.components.controls import button
from dashboard.components.parts import Part
from dashboard.components.tab import TabUnavailable
from dashboard.drawing.charts import span, window_over
from dashboard.drawing.theme import class_colour
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.tabs.mesh import MeshFigure
from dashboard.pages.svm.tabs.tab import ClassifierTab, required_classifier

MESH = 36
SYMBOLS = "circle", "diamond"


class LiftTab(ClassifierTab):
    name, title = "lift", "In 3-D"
    hint = "Turn the 3-D view until you see the plane edge on."

    def solve(self, budget: Budget) -> None:
        result = self.result
        self.model, self.binary = required_classifier(result)
        if self.scene.kernel_class.is_linear:
            cause = (
                "This boundary is straight already. A curved one becomes flat when it is lifted."
            )
            raise TabUnavailable(cause, _examples())
        self.lift = lift(self.model)
        if result.viewport.moving:  # the 3-D view is drawn when the drag ends
            return
        self.places = self.plot.places[self.binary.members]
        self.window = window_over(self.places, 0.1)
        mesh = np.linspace(self.window[::2], self.window[1::2], MESH)
        self.xs, self.ys = mesh.T
        fitted_mesh = result.scaler.forward(mesh).T
        self.heights = self.lift.heights
        self.sheet = self.lift.surface(*fitted_mesh)
        self.plane = self.lift.plane(*fitted_mesh)
        (self.cut,) = level_lines(self.xs, self.ys, self.sheet - self.plane, [0])
        n1, n2, n3 = self.lift.normal
        self.cut_heights = -(result.scaler.forward(self.cut) @ (n1, n2) + self.model.bias) / n3

    def layout(self) -> list[Part]:
        return [
            parts.maths(self.lift.latex),
            self.units_note("The inputs of this formula are"),
            self._figure(),
            parts.note(
                "The height z gathers the part of g that is not linear in x. The grey plane is "
                "g = 0, and where it cuts the bent sheet lies the boundary."
            ),
            _examples(),
        ]

    def _figure(self) -> Component:
        x, y, _ = self.scene.data.names
        extent = span([*self.heights, self.plane.mean()], 0.15)
        figure = MeshFigure((x, y, "z"), self.window, extent, self.result.viewport)
        figure.mesh(self.xs, self.ys, self.sheet, "good", 0.22)
        figure.surface(self.xs, self.ys, self.plane, "muted", opacity=0.5)
        figure.line(self.cut, self.cut_heights, "ink")
        for sign, k, symbol in zip((-1, 1), self.binary.classes, SYMBOLS, strict=True):
            own = self.model.y == sign
            figure.dots(self.places[own], self.heights[own], class_colour(k), symbol)
        return figure.filling(bool(self.scene.enlarged))


def _examples() -> Component:
    labels = {"circles": "Lift the circles", "xor": "Lift XOR"}
    return parts.row(*(button(labels[name], action="lift_example", value=name) for name in labels))
