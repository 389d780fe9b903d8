"""Models with two weights, whose whole error surface is drawn: curves and straight boundaries."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, TypeVar

import numpy as np
from dash.development.base_component import Component

import core
from core import Window
from core.arrays import Array
from core.formatting import number
from core.objectives.fits.base import TwoWeightFit
from core.svm.outlines import straight_line
from dashboard.components import parts
from dashboard.components.icons import glyph
from dashboard.components.parts import Part
from dashboard.drawing.marks import Line, Mark, rounded, segments
from dashboard.drawing.numbers import vector
from dashboard.drawing.picture import Picture
from dashboard.pages.fit.animation import animated
from dashboard.pages.fit.batches import batches, fan
from dashboard.pages.fit.models.base import FitModel, Key
from dashboard.pages.fit.view import FitView, ViewT, aspect_for, detail_for
from dashboard.pages.shared.editor.scene import PointSet
from dashboard.pages.shared.race.draw import draw_maps
from dashboard.pages.shared.race.layout import panels
from dashboard.pages.shared.race.maps import MapView
from dashboard.pages.shared.race.solve import RaceProblem, RacerResult
from dashboard.pages.shared.race.tabs.tab import RaceTab

FitT = TypeVar("FitT", bound=TwoWeightFit)

PANEL_DETAIL = 0.5
"""The maps share the page with the points, so they need a coarser grid than on the Race page."""
MOST_RESIDUALS = 500
NO_MINIMUM = "No single best fit was found. E may keep falling, or be level, along a valley."
UNEVEN = "The weights differ too much in scale for equal axes, so angles on the maps are not true."


class TwoWeightModel(FitModel[FitT]):
    """A curve y(x), unless a subclass says otherwise."""

    counterpart = "logistic"
    switches: ClassVar[tuple[str, ...]] = ("residuals",)
    tabs: ClassVar[tuple[str, ...]] = ("solution", "theory")
    arrangements: ClassVar = {"panels": "Side by side", "overlay": "Overlaid"}
    quadratic: ClassVar[bool] = False
    """Whether E is exactly a quadratic."""
    grid_speedup: ClassVar[float] = 1
    """How many times faster E is on a grid than point by point."""

    def __init__(self, data: PointSet, standardise: bool, settings: Mapping[str, Any]) -> None:
        super().__init__(data, standardise, settings)
        f = self.objective
        names = self.scaled(f.names[0]), self.scaled(f.names[1])
        self.race_problem = RaceProblem(
            f, f.start, f.window, f.minima, f.floor, f.bowl, self.quadratic, names
        )

    @abstractmethod
    def unscaled(self, w: Array) -> Array:
        """The weights that give the same fit in the units of the axes."""

    def solve(self, fit: ViewT) -> ViewT:
        home = fit.scene.weight_home or self.race_problem.window
        detail = min(PANEL_DETAIL, detail_for(self.work / self.grid_speedup))
        plane = MapView(fit.race, home, detail, aspect_for(home))
        return replace(fit, plane=plane, best=self._best(fit))

    def _best(self, fit: FitView) -> Array | None:
        """The lowest known minimum, or the lowest point of a racer that has gone below it."""
        race = fit.race
        if race.lowest is not None or not len(race.minima):
            return race.lowest
        run = min((run for _, run in race.runs), key=lambda run: run.errors.min())
        return np.array(run.path[run.errors.argmin()])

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
        uneven = fit.plane and not fit.plane.aspect
        return UNEVEN + " Try scaling." * (not self.standardise) if uneven else self.hint

    def solution(self, fit: FitView) -> list[Part]:
        minima = fit.race.minima
        return [self.weights_table(minima) if len(minima) else parts.note(NO_MINIMUM)]

    def weights_table(self, ws: Array) -> Component:
        """A row for each pair of weights with its error, in the units of the axes."""
        rows = [
            [*(number(v, 4) for v in self.unscaled(self.tidied(w))), self.error_text(w)] for w in ws
        ]
        return parts.table([*self.objective.names, "E"], rows)

    def backdrop(self, fit: FitView, window: Window) -> list[Mark]:
        """The best fit as a broad band for the racers to arrive in, and its residuals."""
        if fit.best is None:
            return []
        best = self.outlines(fit.best[np.newaxis], window)[0]
        band = Line(rounded(best, window), "ink", 7, opacity=0.16, name="best fit")
        if not (fit.scene.residuals and "residuals" in self.switches):
            return [band]
        xy = self.data.places[:MOST_RESIDUALS]
        strokes = segments(xy, self.curves(fit.best, xy[:, 0]))
        return [Line(rounded(strokes, window), "muted", 1, opacity=0.6), band]

    def legend(self, fit: FitView) -> list[Key]:
        return [] if fit.best is None else [(glyph("ink", "patch"), "best fit")]

    def draw(self, fit: FitView, tab: RaceTab[Any]) -> Picture:
        plane, bowl = fit.plane, self.race_problem.bowl
        assert plane
        fans = {batch.entry: fan(self.objective, batch, plane.window) for batch in batches(fit)}
        maps = draw_maps(fit.race, plane, lambda entry: [*fans.get(entry, ()), *tab.marks(entry)])
        texts = {"κ": number(bowl.condition)} if bowl else {}
        if bowl and fit.best is not None and bowl.condition == np.inf:
            texts["κ"] = "above 10¹³"
        if fit.best is not None:
            texts["least"] = self.error_text(fit.best)
        elif self.race_problem.floor is not None:
            texts["least"] = number(self.race_problem.floor * self.error_unit, 4)
        return maps | Picture(texts=texts)

    @classmethod
    def summary(cls, fit: FitView, keys: list[Key]) -> list[Part]:
        blank = glyph("paper", "patch"), "\N{NO-BREAK SPACE}"  # so that the stage keeps its height
        facts = {"Least error": "least"}
        if cls.quadratic and fit.scene.tab != "theory":
            facts["Condition number κ"] = "κ"
        return [parts.legend(keys or [blank]), parts.facts(facts)]

    @classmethod
    def race_layout(cls, fit: FitView) -> Component:
        return panels(fit.race)


class BoundaryModel(TwoWeightModel[FitT]):
    """Two classes, told apart by the line wᵀx + b = 0."""

    labelled = True
    counterpart = "line"
    switches: ClassVar[tuple[str, ...]] = ()
    scaling_label = "Centre and scale the inputs"
    levels: ClassVar[tuple[float, ...]] = (0,)
    """The values of wᵀx + b at which each racer's lines are drawn. (−1, 0, 1) adds its margins."""

    def unscaled(self, w: Array) -> Array:
        return w / self.scaler.spread

    def biases(self, ws: Array) -> Array:
        """b for each row of weights, in the fitted units."""
        return np.zeros(len(ws))

    def outlines(self, ws: Array, window: Window, level: float = 0) -> Array:
        """The two ends of each line wᵀx + b = level. They are NaN for w = 0, which has no line."""
        fitted = Window(*self.scaler.forward([window[::2], window[1::2]]).T.ravel())
        pairs = zip(ws, self.biases(ws), strict=True)
        lines = (straight_line(w, b - level, fitted) for w, b in pairs)
        return self.scaler.back([ends if len(ends) else np.full((2, 2), np.nan) for ends in lines])

    def racer_marks(
        self, fit: FitView, entry: RacerResult, run: core.Run, window: Window
    ) -> list[Mark]:
        lines = partial(animated, fit, entry, run, window)
        return [
            lines(partial(self.outlines, level=level), width=0.7)
            if level
            else lines(self.outlines, name=entry.title)
            for level in self.levels
        ]
