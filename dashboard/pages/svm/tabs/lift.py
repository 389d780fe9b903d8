"""Lift: the points raised into a third dimension, where a plane cuts the classes apart."""

import numpy as np
from dash.development.base_component import Component

from core.svm.lift import lift
from dashboard.components import parts
from dashboard.components.controls import button
from dashboard.components.figure3d import Figure3D
from dashboard.components.parts import Part
from dashboard.components.tab import TabUnavailable
from dashboard.drawing.charts import span, window_over
from dashboard.drawing.theme import class_colour
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.tabs.tab import ClassifierTab, require_optimum, required_classifier

MESH = 36


class LiftTab(ClassifierTab):
    name, title = "lift", "Lift"
    hint = "Turn the 3-D view until you see the plane edge on."

    def solve(self, budget: Budget) -> None:
        super().solve(budget)
        result = self.result
        self.model, self.machine = required_classifier(result)
        if self.scene.kernel == "linear":
            cause = (
                "This boundary is straight already. A curved one becomes flat when it is lifted."
            )
            raise TabUnavailable(cause, _examples())
        require_optimum(self.model)
        self.lift = lift(self.model)
        self.window = window_over(self.model.xy, 0.1)
        self.mesh = np.linspace(*self.window[:2], MESH), np.linspace(*self.window[2:], MESH)
        self.sheet = None if result.viewport.moving else self.lift.surface(*self.mesh)

    def layout(self) -> list[Part]:
        return [
            parts.maths(self.lift.latex),
            self._solid(),
            parts.note(
                "The height z gathers the part of g that is not linear in x. The grey plane is "
                "g = 0, and where it cuts the bent sheet lies the boundary."
            ),
            _examples(),
        ]

    def _solid(self) -> Component:
        assert self.sheet is not None
        heights, plot = self.lift.heights, self.lift.plane(*self.mesh)
        x, y, _ = self.scene.data.names
        extent = span([*heights, plot.mean()], 0.15)
        solid = Figure3D((x, y, "z"), self.window, extent, self.result.viewport.theme)
        solid.surface(*self.mesh, self.sheet, opacity=0.3)
        solid.surface(*self.mesh, plot, "muted", opacity=0.55)
        for sign, kind, symbol in zip(
            (-1, 1), self.machine.kinds, ("circle", "diamond"), strict=True
        ):
            own = self.model.y == sign
            solid.dots(self.model.xy[own], heights[own], class_colour(kind), symbol)
        return solid.component()


def _examples() -> Component:
    labels = {"circles": "Lift the circles", "xor": "Lift XOR"}
    return parts.row(*(button(labels[name], action="lift_example", value=name) for name in labels))
