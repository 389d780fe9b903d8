"""Models with two weights, whose whole error surface is drawn: curves and straight boundaries."""

from abc import abstractmethod
from functools import partial
from typing import ClassVar, TypeVar

import numpy as np

import core
from core import Window
from core.arrays import Array
from core.formatting import number
from core.objectives.fits.base import BoundaryFit, TwoWeightFit
from core.svm.outlines import straight_line
from dashboard.components import parts
from dashboard.components.parts import Part
from dashboard.drawing.marks import Line, Mark, rounded, segments
from dashboard.drawing.numbers import vector
from dashboard.pages.fit.animation import animated
from dashboard.pages.fit.models.base import FitModel
from dashboard.pages.fit.view import FitView, aspect_for, detail_for
from dashboard.pages.shared.race.maps import MapView
from dashboard.pages.shared.race.solve import RaceProblem, RacerResult

FitT = TypeVar("FitT", bound=TwoWeightFit)
BoundaryT = TypeVar("BoundaryT", bound=BoundaryFit)

PANEL_DETAIL = 0.5
"""The maps share the page with the points, so they need a coarser grid than on the Race page."""
MOST_RESIDUALS = 500
NO_MINIMUM = "No single best fit was found. E may keep falling, or be level, along a valley."
UNEVEN = "The weights differ too much in scale for equal axes, so angles on the maps are not true."


class TwoWeightModel(FitModel[FitT]):
    """A curve y(x), unless a subclass says otherwise."""

    switches: ClassVar[tuple[str, ...]] = ("residuals",)
    tabs: ClassVar[tuple[str, ...]] = ("solution", "theory")
    facts: ClassVar = {"Least error": "least"}
    sliced = False
    grid_speedup: ClassVar[float] = 1
    """How many times faster E is on a grid than point by point."""

    def pose(self) -> RaceProblem:
        f = self.objective
        names = self.scaled(f.names[0]), self.scaled(f.names[1])
        exact = f.constant_curvature is not None
        return RaceProblem(f, f.start, f.window, f.minima, f.floor, f.bowl, exact, names)

    @abstractmethod
    def unscaled(self, w: Array) -> Array:
        """The weights that give the same fit in the units of the axes."""

    def map(self, fit: FitView) -> MapView:
        home = fit.scene.weight_home or self.race_problem.window
        detail = min(PANEL_DETAIL, detail_for(self.work / self.grid_speedup))
        return MapView(fit.race, home, detail, aspect_for(home))

    def texts(self, fit: FitView) -> dict[str, str]:
        floor, bowl = self.race_problem.floor, self.race_problem.bowl
        texts = {"κ": number(bowl.condition)} if bowl else {}
        if bowl and fit.best is not None and bowl.condition == np.inf:
            texts["κ"] = "above 10¹³"
        if fit.best is not None:
            texts["least"] = self.error_text(fit.best)
        elif floor is not None:
            texts["least"] = number(floor * self.error_unit, 4)
        return texts

    def finding(self, fit: FitView) -> str:
        return NO_MINIMUM if fit.best is None else f"Best fit: w = {self.weights_text(fit.best)}."

    def weights_text(self, w: Array) -> str:
        return vector(self.unscaled(self.tidied(w)))

    def tidied(self, w: Array) -> Array:
        """The weights, with 0 for any that is only rounding on the scale of the maps."""
        return np.where(abs(w) < 1e-10 * np.diff(self.race_problem.window)[::2], 0.0, w)

    def error_text(self, w: Array) -> str:
        error = self.objective.error(w)
        perfect = error < 1e-14 * self.objective.error(self.race_problem.start)
        return number(0 if perfect else error * self.error_unit, 4)

    def advice(self, fit: FitView) -> str:
        uneven = fit.map and not fit.map.aspect
        return UNEVEN + " Try scaling." * (not self.standardise) if uneven else self.hint

    def rows(self, fit: FitView) -> list[list[str]]:
        return [*map(self.row, fit.race.minima)]

    def row(self, w: Array) -> list[str]:
        """The weights and their error, in the units of the axes."""
        return [*(number(v, 4) for v in self.unscaled(self.tidied(w))), self.error_text(w)]

    def solution(self, fit: FitView, rows: list[list[str]]) -> list[Part]:
        return [parts.table([*self.objective.names, "E"], rows) if rows else parts.note(NO_MINIMUM)]

    def backdrop(self, fit: FitView) -> list[Mark]:
        """The best fit as a broad band for the racers to arrive in, and its residuals."""
        if fit.best is None:
            return []
        best = self.outlines(fit.best, fit.window)
        band = Line(rounded(best, fit.window), "ink", 7, opacity=0.16, name="best fit")
        if not (fit.scene.residuals and "residuals" in self.switches):
            return [band]
        xy = self.data.places[:MOST_RESIDUALS]
        strokes = segments(xy, self.curves(fit.best, xy[:, 0]))
        return [Line(rounded(strokes, fit.window), "muted", 1, opacity=0.6), band]


class BoundaryModel(TwoWeightModel[BoundaryT]):
    """Two classes, told apart by the line wᵀx + b = 0."""

    labelled = True
    switches: ClassVar[tuple[str, ...]] = ()
    scaling_label = "Centre and scale the inputs"
    levels: ClassVar[tuple[float, ...]] = (0,)
    """The values of wᵀx + b at which each racer's lines are drawn. (−1, 0, 1) adds its margins."""

    def unscaled(self, w: Array) -> Array:
        return w / self.scaler.spread

    def outlines(self, ws: Array, window: Window, level: float = 0) -> Array:
        """The two ends of each line wᵀx + b = level. They are NaN for w = 0, which has no line."""
        fitted = Window(*self.scaler.forward([window[::2], window[1::2]]).T.ravel())
        return self.scaler.back(straight_line(ws, self.objective.bias(ws) - level, fitted))

    def racer_marks(self, fit: FitView, entry: RacerResult, run: core.Run) -> list[Mark]:
        lines = {level: partial(self.outlines, level=level) for level in self.levels}
        return [animated(fit, entry, run, line, faint=level != 0) for level, line in lines.items()]
