"""Curves y = a·f(bx) with an odd f, whose minima are found by search and come in mirror pairs."""

import numpy as np

import core
from core.arrays import Array
from core.objectives.fits.waves import OddCurveFit
from core.points.scaling import Standardiser
from dashboard.components import parts
from dashboard.components.parts import Part
from dashboard.pages.fit.models.two_weights import NO_MINIMUM, TwoWeightModel
from dashboard.pages.fit.view import FitView
from dashboard.pages.shared.editor.scene import Sample


class OddCurveModel(TwoWeightModel[OddCurveFit]):
    scaling_label = "Scale x and t"
    grid_speedup = 30

    def scaler_for(self, xy: Array) -> Standardiser:
        """Divides by the root mean square. Nothing is centred, as no weight can shift the curve."""
        size = np.sqrt(np.mean(xy**2, axis=0))
        return Standardiser(np.zeros(2), np.where(size > 0, size, 1.0))

    def unscaled(self, w: Array) -> Array:
        x_unit, t_unit = self.scaler.spread
        return np.array([w[0] * t_unit, w[1] / x_unit])

    def finding(self, fit: FitView) -> str:
        if fit.best is None:
            return NO_MINIMUM
        said = f"(a, b) = {self.weights_text(fit.best)}"
        if fit.race.lowest is None:
            return f"A method has reached {said}, lower than any minimum that the search found."
        if not self.objective.is_isolated(fit.best):
            return f"No single best fit was found: {said} lies in a valley that fits as well."
        return f"Best fit found: {said}, or its mirror {self.weights_text(-fit.best)}."

    def rows(self, fit: FitView) -> list[list[str]]:
        searched = self.race_problem.minima
        reached = fit.race.minima[len(searched) :]  # by racers alone, and so without their mirrors
        return [*map(self.row, sorted([*searched[::2], *reached], key=self.objective.error))]

    def solution(self, fit: FitView, rows: list[list[str]]) -> list[Part]:
        if not rows:
            return super().solution(fit, rows)
        return [
            parts.note("No formula gives these minima. They were found by search, one by one."),
            parts.note("They are in the units of the points' axes.") if self.standardise else None,
            *super().solution(fit, rows),
            parts.note("Each has a mirror at (−a, −b), which draws the same curve."),
            parts.note(fit.finding) if fit.race.lowest is None else None,
        ]


class TanhModel(OddCurveModel):
    title = "One tanh unit"
    formula = "y = a tanh(bx)"
    hint = "Drag the start across the saddle to reach the mirror minimum, or out onto a plateau."
    sample = Sample(preset="step", size=30)
    objective_type = core.TanhFit


class SineModel(OddCurveModel):
    title = "Sine wave"
    formula = "y = a sin(bx)"
    hint = "Drag the start up and down. Each valley is another frequency, and most fit badly."
    sample = Sample(preset="sine", size=30)
    objective_type = core.SineFit
