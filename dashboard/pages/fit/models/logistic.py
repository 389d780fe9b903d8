"""The logistic unit, beside the maximum-margin line through the same origin."""

import numpy as np

import core
from core.formatting import number
from dashboard.components import parts
from dashboard.components.parts import Part
from dashboard.drawing.marks import Dots, Line, Mark, joined
from dashboard.pages.fit.models.two_weights import NO_MINIMUM, BoundaryModel
from dashboard.pages.fit.view import FitView
from dashboard.pages.shared.editor.scene import Sample

OFF_CENTRE = "This unit has no bias, so its boundary passes through (0, 0), outside these points."


class LogisticModel(BoundaryModel[core.LogisticFit]):
    """It has no bias. Centring moves the origin, and so its boundary, to the mean point."""

    title = "Logistic unit"
    formula = "P(+1) = σ(w₁x₁ + w₂x₂)"
    hint = "Erase the points that overlap, and watch the minimum leave for infinity."
    sample = Sample(preset="overlap", noise=0.6)
    objective_type = core.LogisticFit
    switches = ("max_margin",)
    grid_speedup = 4

    def finding(self, fit: FitView) -> str:
        if self.objective.separable:
            return "The classes are separable, so E has no minimum: it falls for ever as w grows."
        if fit.best is None or not self.objective.is_isolated(fit.best):
            return NO_MINIMUM
        origin = ", with x measured from the mean point" * self.standardise
        return f"Best fit: w = {self.weights_text(fit.best)}{origin}."

    def advice(self, fit: FitView) -> str:
        xy = self.data.places
        if not self.standardise and (xy.min(axis=0) * xy.max(axis=0) > 0).any():
            return f"{OFF_CENTRE} Try centring and scaling."
        return super().advice(fit)

    def rows(self, fit: FitView) -> list[list[str]]:
        ends = [(entry.title, run.path[-1]) for entry, run in fit.race.runs]
        known = ("Least error", fit.best), ("Maximum margin", self.objective.max_margin)
        return [
            [title, number(float(np.hypot(*w))), number(self.objective.margin(w))]
            for title, w in [*ends, *known]
            if w is not None
        ]

    def solution(self, fit: FitView, rows: list[list[str]]) -> list[Part]:
        header = "At the end", self.scaled("‖w‖").capitalize(), self.scaled("margin").capitalize()
        return [
            parts.maths(r"E = \sum_n \ln\left(1 + e^{-y_n w^\top x_n}\right)"),
            parts.table(header, rows),
            parts.note(
                "The margin is the distance from the boundary to the nearest point, and is "
                "negative if a point is on the wrong side. On separable classes, gradient descent "
                "turns slowly towards the maximum margin while ‖w‖ grows without end."
            ),
        ]

    def backdrop(self, fit: FitView) -> list[Mark]:
        marks = super().backdrop(fit)
        if fit.scene.max_margin and (w := self.objective.max_margin) is not None:
            low, middle, high = (self.outlines(w, fit.window, level) for level in (-1, 0, 1))
            marks.append(Line(middle, "ink", 1.6, "dashed", name=self.scaled("maximum margin")))
            marks.append(Line(joined([low, high]), "ink", 1, "dotted", 0.7))
        return [*marks, Dots([self.scaler.mean], "ink", 4.5, "cross", name="origin")]
