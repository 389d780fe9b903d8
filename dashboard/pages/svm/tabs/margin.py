"""Margin: the arrow w, a point's distance r from the boundary, and the width 2/‖w‖."""

import math

import numpy as np

from core import InputError
from core.arrays import Array
from core.formatting import number
from core.svm.precision import without_residue
from dashboard.components import parts
from dashboard.components.controls import control
from dashboard.components.parts import Part
from dashboard.drawing.drawing import Handle
from dashboard.drawing.marks import Arrow, Dots, Label, Line, Mark
from dashboard.drawing.picture import Picture
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.tabs.tab import ClassifierTab, label_towards

NORMAL = "series-5"
DISTANCE = "good"
WIDTH = "series-3"
"""The colours of w, r and 2/‖w‖."""
ARROW_LENGTHS = 0.08, 0.5
"""Between these shares of the view, w has its true length."""


class MarginTab(ClassifierTab):
    name, title = "margin", "Margin"
    hint = "Drag the green point x. Its distance from the boundary is g(x)/‖w‖."

    def solve(self, budget: Budget) -> None:
        self.require_linear("The margin can be measured in the plot if it is straight.")
        self.require_model()
        if self.model.is_constant or (w := self.model.weights) is None:
            raise InputError("With w = 0 there is no boundary to measure from.")
        self.width = self.model.margin_width
        self.norm = 2 / self.width
        self.normal = w / self.norm
        self.along = self.normal[::-1] * (-1, 1)
        low, high = self.result.scaler.forward(np.reshape(self.scene.window, (2, 2)).T)
        self.size = float((high - low).min())
        centre = (low + high) / 2
        self.middle = centre - (w @ centre + self.model.bias) / self.norm * self.normal
        default = self.middle + self.size * 0.3 * (self.normal + self.along)
        self.x = self.result.scaler.forward(self.scene.probe) if self.scene.probe else default
        self.g = float(without_residue(w @ self.x + self.model.bias, self.model.scale))
        self.r = self.g / self.norm
        self.foot = self.x - self.r * self.normal

    def handles(self) -> list[Handle]:
        x1, x2 = self.result.scaler.back(self.x).tolist()
        handle = Handle(("probe",), (x1, x2), anywhere=False, colour=DISTANCE)
        return [handle] if self.scene.show_distance else []

    def marks(self) -> list[Mark]:
        distance = self._distance() if self.scene.show_distance else []
        bracket = self._bracket() if self.scene.show_width else []
        return [*self._arrow(), *distance, *bracket]

    def _arrow(self) -> list[Mark]:
        length = float(np.clip(self.norm, *np.multiply(ARROW_LENGTHS, self.size)))
        tail, tip = self.result.scaler.back([self.middle, self.middle + length * self.normal])
        name = "w" if length == self.norm else "direction of w"
        return [
            self._right_angle(self.middle, 1, NORMAL),
            Arrow(tail, tip, NORMAL, width=3),
            label_towards((tail + tip) / 2, name, NORMAL, -self.along),
        ]

    def _distance(self) -> list[Mark]:
        side = 1 if self.r >= 0 else -1
        foot, x = self.result.scaler.back([self.foot, self.x])
        rise = math.copysign(1.5, side * self.normal[1])
        said = f"x, at r = g(x)/‖w‖ = {number(self.r)}"
        return [
            self._right_angle(self.foot, side, DISTANCE),
            Line([foot, x], DISTANCE, 3),
            Dots([foot], DISTANCE, 4),
            Label(x, said, DISTANCE, shift=(0, rise), bold=True),
            label_towards((foot + x) / 2, "r", DISTANCE, self.along),
        ]

    def _bracket(self) -> list[Mark]:
        centre = self.middle - 0.3 * self.size * self.along
        half = self.normal * self.width / 2
        low, middle, high = self.result.scaler.back([centre - half, centre, centre + half])
        return [
            *(Arrow(middle, end, WIDTH, width=3) for end in (low, high)),
            label_towards(low, f"2/‖w‖ = {number(self.width)}", WIDTH, -self.normal),
        ]

    def _right_angle(self, foot: Array, side: int, colour: str) -> Line:
        along, across = self.size / 35 * self.along, self.size / 35 * side * self.normal
        corner = [foot + along, foot + along + across, foot + across]
        return Line(self.result.scaler.back(corner), colour, 1.2)

    def draw(self) -> Picture:
        values = {"g": self.g, "norm": self.norm, "r": self.r}
        return Picture(texts={f"margin-{name}": number(value) for name, value in values.items()})

    def layout(self) -> list[Part]:
        names = {"Value g(x)": "margin-g", "Length ‖w‖": "margin-norm", "Distance r": "margin-r"}
        return [
            parts.facts(names),
            self.units_note("All"),
            parts.note("The arrow w stands at right angles to the boundary, where g is 0."),
            parts.maths(r"g(\mathbf{x}) = \mathbf{w}^\top\mathbf{x} + b"),
            parts.note("A step of length r along w changes g by r‖w‖. So x lies at the distance"),
            parts.maths(r"r = g(\mathbf{x}) \,/\, \|\mathbf{w}\|"),
            parts.note("The dashed lines are g = ±1, so the margin between them is 2/‖w‖ wide."),
            control(self.scene, "show_distance"),
            control(self.scene, "show_width"),
        ]

    def measures(self) -> dict[str, float]:
        return {"probe_g": self.g, "probe_distance": self.r}
