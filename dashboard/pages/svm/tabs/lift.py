"""In 3-D: the points raised into a third dimension, where a plane cuts the classes apart."""

import numpy as np

from core.svm.lift import lift
from core.svm.outlines import level_lines
from dashboard.components import parts
from dashboard.components.controls import button
from dashboard.components.parts import Part
from dashboard.components.tab import TabUnavailable
from dashboard.drawing.charts import span, window_over
from dashboard.drawing.theme import class_colour
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.tabs.tab import ClassifierTab

MESH = 36
SYMBOLS = "circle", "diamond"
FEW_POINTS = 8
EXAMPLES = parts.row(
    button("Lift the circles", action="lift_example", value="circles"),
    button("Lift XOR", action="lift_example", value="xor"),
)


class LiftTab(ClassifierTab):
    name, title = "lift", "In 3-D"
    hint = "Turn the 3-D view until you see the plane edge on."

    def solve(self, budget: Budget) -> None:
        self.require_model()
        if self.scene.kernel_class.is_linear:
            advice = "A curved one becomes flat when it is lifted."
            raise TabUnavailable(f"This boundary is straight already. {advice}", EXAMPLES)
        self.lift = lift(self.model)
        if not self.result.viewport.moving:  # the 3-D view is drawn when the drag ends
            self._build_figure()

    def _build_figure(self) -> None:
        model = self.model
        height = self.lift.height
        fitted = self.result.scaler.forward
        places = self.plot.places[self.binary.members]
        window = window_over(places, 0.1)
        mesh = np.linspace(window[::2], window[1::2], MESH)
        x1, x2 = fitted(mesh).T
        heights = height(model.decision(model.xy), *model.xy.T)
        sheet = height(model.field(x1, x2), x1, x2[:, None])
        plane = height(0, x1, x2[:, None])
        xs, ys = mesh.T
        (cut,) = level_lines(xs, ys, sheet - plane, [0])
        x, y, _ = self.scene.data.names
        self.figure = self.figure3d((x, y, "z"), window, span([*heights, plane.mean()], 0.15))
        self.figure.surface((xs, ys, sheet), "good", 0.22, is_mesh=True)
        self.figure.surface((xs, ys, plane), "muted", opacity=0.5)
        self.figure.line(cut, height(0, *fitted(cut).T), "ink")
        size = 8 if self.scene.enlarged and len(places) <= FEW_POINTS else 4
        for sign, k, symbol in zip((-1, 1), self.binary.classes, SYMBOLS, strict=True):
            own = model.y == sign
            self.figure.dots(places[own], heights[own], class_colour(k), symbol, size)

    def layout(self) -> list[Part]:
        return [
            parts.maths(self.lift.latex),
            self.units_note("The inputs of this formula are"),
            self.figure.component(),
            parts.note(
                "The height z gathers the part of g that is not linear in x. The grey plane is "
                "g = 0, and where it cuts the bent sheet lies the boundary."
            ),
            EXAMPLES,
        ]
