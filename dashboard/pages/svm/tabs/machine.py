"""Network: the SVM as a network whose hidden units are its support vectors."""

import numpy as np

from core import Window
from core.arrays import Array
from core.formatting import number
from core.svm.models import Regressor
from dashboard.components import parts
from dashboard.components.parts import Part
from dashboard.drawing.charts import curve
from dashboard.drawing.drawing import Drawing
from dashboard.drawing.marks import Dots, Label, Line, Mark, segments
from dashboard.drawing.numbers import counted
from dashboard.drawing.picture import Picture, StatusText
from dashboard.drawing.theme import class_colour
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.tabs.tab import SvmTab

MAX_UNITS = 12
OUTPUT = (1.25, 0.0)
PAST_WEIGHT = (0.62, 0.0)
"""From a unit to where its line to the output begins, which leaves room for its weight."""


class MachineTab(SvmTab):
    name, title = "machine", "Network"
    hint = "Point at a unit or a ringed point to see its response, or anywhere to feed it in."
    hover = "anywhere"
    numbers_points = True

    def solve(self, budget: Budget) -> None:
        self.require_model()
        self.kernel = self.binary.model.kernel
        self.weights = self.binary.model.coefficients
        self.centres = self.result.whole.inputs[self.binary.members]
        self.units = np.sort(self.binary.largest(MAX_UNITS))
        count = len(self.units)
        self.nodes = curve(np.zeros(count), ((count - 1) / 2 - np.arange(count)) / max(count, 6))
        self.unit = self._pointed_unit()
        self.activity = self._activity()
        self.response = list[Mark]()
        if self.unit is not None:
            self.response = [self._response(self.unit)]
            point = self.binary.members[self.unit]
            weight = number(self.weights[self.unit])
            said = f"The response of point {point}'s unit. Its weight is {weight}."
            self.verdict = StatusText(said, "plain")

    def _pointed_unit(self) -> int | None:
        hover = self.result.viewport.hover
        if hover and hover.stage == "network" and hover.at and len(self.units):
            return int(self.units[np.abs(self.nodes[:, 1] - hover.at[1]).argmin()])
        i = self.binary.index_of(self.result.hovered)
        return i if i is not None and self.weights[i] else None

    def _activity(self) -> tuple[Array, float] | None:
        """How strongly each unit responds to the pointer's place, from 0 to 1, and the output."""
        hover = self.result.viewport.hover
        if (point := self.result.hovered) is not None:
            x = self.result.whole.inputs[[point]]
        elif hover and hover.at and hover.stage != "network":
            x = self.result.scaler.forward([hover.at])[:, : self.centres.shape[1]]
        else:
            return None
        responses = np.abs(self.kernel(x, self.centres[self.units])[0])
        output = self.binary.model.decision(x)[0]
        return responses / responses.max(initial=1), float(output)

    def _response(self, i: int) -> Mark:
        plot = self.plot
        centre = self.centres[[i]]
        weight = self.weights[i]
        if isinstance(model := self.binary.model, Regressor):
            x = plot.grid[0]
            term = model.bias + weight * self.kernel(centre, x)[0]
            return Line(plot.back(curve(x, term)), "good", 2.2)
        values = self.kernel.sum_on_grid(centre, np.sign([weight]), *plot.grid)
        return plot.shading(values / (np.abs(values).max() or 1), self.binary.classes, 0.6)

    def backdrop(self) -> list[Mark]:
        """A unit's response takes the place of the whole model's field."""
        usual = super().backdrop()
        return [*self.response, *(m for m in usual if m.kind != "image" or not self.response)]

    def marks(self) -> list[Mark]:
        if self.unit is None or self.result.hovered is not None:
            return []
        return [self.plot.halo(self.binary.members[self.unit])]

    def draw(self) -> Picture:
        window = Window(-1.2, 1.45, -0.6, 0.6)
        return Picture({"network": Drawing(window, self._network(), axes=None, hover="anywhere")})

    def _network(self) -> list[Mark]:
        inputs = {"x": (-1, 0)} if self.scene.regresses else {"x₁": (-1, 0.12), "x₂": (-1, -0.12)}
        ends = {**inputs, "g": OUTPUT}
        inlets = self.nodes - (0.4, 0)
        output = f", g = {number(self.activity[1])}" if self.activity else ""
        return [
            *(Line(segments(at, inlets), "faint", 0.7, opacity=0.4) for at in inputs.values()),
            *(mark for row in range(len(self.units)) for mark in self._unit_marks(row)),
            Dots(list(ends.values()), "paper", 14),
            Dots(list(ends.values()), "ink", 14, hollow=True),
            *(Label(at, name, bold=True) for name, at in ends.items()),
            Label((1.4, -0.55), f"b = {number(self.binary.bias)}{output}", align="right"),
            Label((0, 0.55), "point", "muted", "right", (-1.3, 0)),
            Label((0, 0.55), "K", "muted"),
            Label((0, 0.55), "weight", "muted", "left", (1.3, 0)),
        ]

    def _unit_marks(self, row: int) -> list[Mark]:
        i = self.units[row]
        at = self.nodes[row]
        colour = class_colour(self.binary.classes[int(self.weights[i] > 0)])
        share = abs(self.weights[i]) / np.abs(self.weights).max()
        lit = i == self.unit
        filled = self.activity[0][row] if self.activity else float(lit)
        return [
            Line([at + PAST_WEIGHT, OUTPUT], colour, 0.6 + 2.2 * share, opacity=1 if lit else 0.45),
            Dots([at], "paper", 10),
            Dots([at], colour, 10, opacity=float(filled)),
            Dots([at], colour, 10, hollow=True),
            Label(at, str(self.binary.members[i]), "ink", "right", (-1.3, 0), bool(lit)),
            Label(at, number(self.weights[i]), colour, "left", (1.3, 0), bool(lit)),
        ]

    def layout(self) -> list[Part]:
        count = len(self.binary.model.support)
        cut = f" The {MAX_UNITS} heaviest are drawn." if count > MAX_UNITS else ""
        weight = r"(\alpha_i - \alpha_i^*)" if self.scene.regresses else r"\alpha_i y_i"
        return [
            parts.maths(
                rf"g(\mathbf{{x}}) = \textstyle\sum_i {weight} K(\mathbf{{x}}_i, \mathbf{{x}}) + b",
                self.kernel.latex,
            ),
            self.units_note("These numbers are"),
            parts.chart("network", "The support vectors as the hidden units of a network"),
            parts.note(f"{self.kernel.description} It has {counted(count, 'hidden unit')}.{cut}"),
        ]
