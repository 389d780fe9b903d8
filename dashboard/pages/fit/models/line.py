"""The straight line, whose least squares solution is known exactly."""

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
    quadratic = True
    curve_vertices = 2
    work = 1

    def scaler_for(self, xy: Array) -> Standardiser:
        """Scales x alone: the units of the targets do not change the shape of the bowl."""
        both = Standardiser.of(xy)
        return Standardiser(np.array([both.mean[0], 0]), np.array([both.spread[0], 1]))

    def unscaled(self, w: Array) -> Array:
        slope = w[1] / self.scaler.spread[0]
        return np.array([w[0] - slope * self.scaler.mean[0], slope])

    def finding(self, fit: FitView) -> str:
        if fit.best is None:
            cause = "There is one point" if len(self.data.xy) == 1 else "Every x is the same"
            trough = "E is a trough, with no single minimum"
            return f"{cause}, so many lines fit equally well: {trough}."
        x, t, _ = self.data.names
        intercept, slope = self.unscaled(fit.best)
        digits = self._digits()
        rise = f"{'−' if slope < 0 else '+'} {number(abs(slope), digits)} · {x}"
        return f"Least squares: {t} = {number(intercept, digits)} {rise}"

    def _digits(self) -> int:
        """Enough for the equation to reproduce the line: far from x = 0, its two terms cancel."""
        x = self.data.places[:, 0]
        cancelled = np.log10(abs(x).max() / np.ptp(x)) if np.ptp(x) else 0
        return int(np.clip(5 + cancelled, 8, 15))

    def solution(self, fit: FitView) -> list[Part]:
        line = self.objective
        gram, moments = line.normal_equations
        shortest = "XᵀX is singular, so this is the shortest of the weights that solve them."
        newton = "XᵀX is also the Hessian, so Newton's method takes this same step from any start."
        derivation = parts.maths(
            r"E = \tfrac12 \sum_n (w_0 + w_1 x_n - t_n)^2",
            r"X^\top X\, w = X^\top t",
            r"\begin{bmatrix} N & \sum x \\ \sum x & \sum x^2 \end{bmatrix} w"
            r" = \begin{bmatrix} \sum t \\ \sum x t \end{bmatrix}",
            rf"{tex_matrix(gram, 5)}\, w = {tex_matrix(moments[:, np.newaxis], 5)}",
            f"w = {tex_matrix(line.solution[:, np.newaxis], 5)}",
        )
        own = f"In the units of the axes, w = {self.weights_text(line.solution)}."
        return [
            parts.note("E is a bowl, and its gradient is zero where the normal equations hold."),
            html.Div(derivation, className="derivation"),
            parts.note(f"Here x is centred and scaled. {own}") if self.standardise else None,
            parts.note(shortest if line.rank_deficient else newton),
        ]
