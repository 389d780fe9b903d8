"""The linear SVM's own objective, descended over its two weights."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from core.formatting import number
from core.objectives.fits.hinge import HingeFit
from core.optimizers.settings import Number, Switch
from dashboard.components import parts
from dashboard.components.parts import Part
from dashboard.drawing.marks import Area, Line, Mark, rounded, segments
from dashboard.pages.fit.models.two_weights import BoundaryModel
from dashboard.pages.fit.view import FitView
from dashboard.pages.shared.editor.scene import Sample
from dashboard.pages.shared.race.maps import MapView
from dashboard.pages.shared.race.solve import RaceProblem

MOST_CREASED = 40
"""With more points than this, the creases are too many to draw."""


class HingeModel(BoundaryModel[HingeFit]):
    title = "Support vector machine"
    formula = "E = ½‖w‖² + C Σ ξ"
    hint = "The methods catch on the creases of the SVM's own error. The squared hinge has none."
    sample = Sample(preset="overlap", size=12, noise=0.6)
    objective_type = HingeFit
    parameters = (
        Number("C", "Cost C", "The price of each unit of slack ξ", 1.0, 1e-3, 1e3, log=True),
        Switch("squared", "Squared hinge", "Charge ξ² in place of ξ, which has no creases", False),
    )
    tabs = ("solution",)
    levels = (-1, 0, 1)
    grid_speedup = 0.25  # each grid point needs a sort
    step_work = 2000  # a line search takes some thirty probes to find a crease

    def pose(self) -> RaceProblem:
        """The hinge's Hessian is blind to the points, so the squared hinge gives the defaults."""
        f = self.objective
        smoothed = None if f.squared else HingeFit(f.xy, f.y, f.C, squared=True)
        return replace(super().pose(), smoothed=smoothed)

    @classmethod
    def formula_for(cls, settings: Mapping[str, Any]) -> str:
        return f"{cls.formula}²" if settings["squared"] else cls.formula

    def map(self, fit: FitView) -> MapView:
        """With the creases on it."""
        plane = super().map(fit)
        if not self.objective.squared and self.objective.patterns <= MOST_CREASED:
            ends = rounded(self.objective.creases(plane.visible), plane.visible)
            width = min(1.2, 10 / self.objective.patterns)
            strokes = segments(ends[:, 0], ends[:, 1])
            plane.backdrop.append(Line(strokes, "ink", width, opacity=0.5, name="crease"))
        return plane

    def finding(self, fit: FitView) -> str:
        w = self.objective.minima[0]
        name = "Least error" if self.objective.squared else "The SVM"
        b = float(self.objective.bias(w) - self.unscaled(w) @ self.scaler.mean)
        return f"{name}: w = {self.weights_text(w)}, b = {number(b if abs(b) > 1e-9 else 0)}."

    def rows(self, fit: FitView) -> list[list[str]]:
        ends = [(entry.title, run.path[-1]) for entry, run in fit.race.runs]
        best = "Least error" if self.objective.squared else "The dual", self.objective.minima[0]
        return [[title, self.weights_text(w), self.error_text(w)] for title, w in [*ends, best]]

    def solution(self, fit: FitView, rows: list[list[str]]) -> list[Part]:
        square = "^2" * self.objective.squared
        return [
            parts.maths(
                rf"E = \tfrac12 \|w\|^2 + C \sum_n \xi_n{square}",
                r"\xi_n = \max\left(0,\ 1 - y_n (w^\top x_n + b)\right)",
            ),
            parts.note("For each w, the bias b is the one that makes E least."),
            parts.table(["At the end", "w", self.scaled("E")], rows),
        ]

    def backdrop(self, fit: FitView) -> list[Mark]:
        """The margin of the minimum, as a band for the racers' margins to fill."""
        low, high = (self.outlines(self.objective.minima[0], fit.window, side) for side in (-1, 1))
        band = rounded(np.vstack([low, high[::-1]]), fit.window)
        return [Area(band, "ink", 0.08, name="margin at the least error")]
