"""The straight line, whose least squares solution is known exactly."""

import math
from typing import ClassVar

import numpy as np
from dash import html

import core
from core.arrays import Array
from core.formatting import number
from core.points.scaling import Standardiser
from dashboard.components import parts
from dashboard.components.parts import Part
from dashboard.drawing.numbers import tex_matrix
from dashboard.pages.fit.models.two_weights import TwoWeightModel
from dashboard.pages.fit.view import FitView
from dashboard.pages.shared.editor.scene import Sample


class LineModel(TwoWeightModel[core.LineFit]):
    title = "Straight line"
    formula = "y = w₀ + w₁x"
    hint = "Drag a point, and the bowl that the points make moves with it. Then drag the start."
    sample = Sample(preset="line", size=20)
    objective_type = core.LineFit
    scaling_label = "Centre and scale the inputs"
    facts: ClassVar = {"Least error": "least", "Condition number κ": "κ"}
    curve_vertices = 2
    work = 1

    def scaler_for(self, xy: Array) -> Standardiser:
        """Scales x alone: the units of the targets do not change the shape of the bowl."""
        both = Standardiser.of(xy)
        return Standardiser(np.array([both.mean[0], 0]), np.array([both.spread[0], 1]))

    def unscaled(self, w: Array) -> Array:
        slope = w[1] / self.scaler.spread[0]
        intercept = w[0] - slope * self.scaler.mean[0]
        return np.array([intercept if abs(intercept) > 1e-13 * abs(w[0]) else 0, slope])

    def finding(self, fit: FitView) -> str:
        if fit.best is None:
            cause = "There is one point" if len(self.data.xy) == 1 else "Every x is the same"
            trough = "E is a trough, with no single minimum"
            return f"{cause}, so many lines fit equally well: {trough}."
        x, t, _ = self.data.names
        origin = self._origin()
        intercept, slope = self.unscaled(self.tidied(fit.best))
        height = intercept + slope * origin
        if abs(height) < 1e-10 * np.ptp(self.targets) + 1e-14 * abs(intercept):
            height = 0
        if origin:
            x = f"({x} {_term(-origin, 15)})"
        digits = 4 + _shared_digits(self.targets)
        return f"Least squares: {t} = {number(height, digits)} {_term(slope)} · {x}"

    def _origin(self) -> float:
        """0, or a round x near the points if they are so far from 0 that the terms would cancel."""
        x = self.data.places[:, 0]
        if not _shared_digits(x):
            return 0
        return round(float(x.mean()), -math.ceil(math.log10(np.ptp(x))))

    def solution(self, fit: FitView, rows: list[list[str]]) -> list[Part]:
        line = self.objective
        gram, moments = line.normal_equations
        shortest = "XᵀX is singular, so this is the shortest of the weights that solve them."
        newton = "XᵀX is also the Hessian, so Newton's method takes this same step from any start."
        targets = math.sqrt(line.targets @ line.targets)
        lengths = np.sqrt(gram.diagonal())
        gram = np.where(abs(gram) < 1e-12 * np.outer(lengths, lengths), 0, gram)
        moments = np.where(abs(moments) < 1e-12 * lengths * targets, 0, moments)
        digits = 4 + 2 * _shared_digits(line.x)  # enough to solve the equations as they are printed
        derivation = parts.maths(
            r"X^\top X\, w = X^\top t",
            r"\begin{bmatrix} N & \sum x \\ \sum x & \sum x^2 \end{bmatrix} w"
            r" = \begin{bmatrix} \sum t \\ \sum x t \end{bmatrix}",
            rf"{tex_matrix(gram, digits)}\, w = {tex_matrix(moments[:, np.newaxis], digits)}",
            f"w = {tex_matrix(self.tidied(line.solution)[:, np.newaxis], 4)}",
        )
        own = f"In the units of the axes, w = {self.weights_text(line.solution)}."
        return [
            parts.note("E is a bowl, and its gradient is zero where the normal equations hold."),
            html.Div(derivation, className="derivation"),
            parts.note(f"Here x is centred and scaled. {own}") if self.standardise else None,
            parts.note(shortest if line.rank_deficient else newton),
        ]


def _shared_digits(values: Array) -> int:
    """How many leading digits the values have in common, which therefore say nothing."""
    spread = np.ptp(values)
    return int(np.clip(np.log10(abs(values).max() / spread), 0, 6)) if spread else 0


def _term(value: float, digits: int = 4) -> str:
    return f"{'−' if value < 0 else '+'} {number(abs(value), digits)}"
