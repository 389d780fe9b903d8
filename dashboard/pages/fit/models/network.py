"""Networks with one hidden layer: each racer's error by epoch, or the paths on a slice of E."""

from collections.abc import Mapping
from dataclasses import replace
from threading import Lock
from typing import Any, ClassVar

import numpy as np
from cachetools import TTLCache, cached
from dash.development.base_component import Component

import core
from core import InputError, Window
from core.arrays import Array
from core.formatting import number
from core.landscape import cell_centres
from core.objectives.slice import PrincipalSlice
from core.optimizers.verdict import Outcome
from dashboard.components import parts
from dashboard.drawing.drawing import Drawing
from dashboard.drawing.marks import Line, Mark, rounded, shaded
from dashboard.drawing.numbers import percent
from dashboard.drawing.picture import Picture
from dashboard.drawing.theme import class_colour
from dashboard.pages.fit.models.base import FitModel
from dashboard.pages.fit.problem import MOST_WORK
from dashboard.pages.fit.view import FitView, ViewT, detail_for
from dashboard.pages.shared.editor.scene import PointSet, Sample
from dashboard.pages.shared.race.draw import draw_maps
from dashboard.pages.shared.race.layout import with_roster
from dashboard.pages.shared.race.maps import MapView
from dashboard.pages.shared.race.solve import RaceProblem, RacerResult
from dashboard.pages.shared.race.tabs.convergence import draw_convergence
from dashboard.pages.shared.race.tabs.tab import RaceTab

CELLS = 56
"""Along each side of the grid on which a boundary is traced."""


class NetworkModel(FitModel[core.Network]):
    title = "Network on a curve"
    formula = "y = v₀ + Σ vᵢ tanh(uᵢ · [1, x])"
    hint = "Press play to watch each method bend its curve. Then try another seed."
    sample = Sample(preset="wave", size=40)
    objective_type = core.Network
    counterpart = "classifier"
    step_work = 800
    fields = ("hidden", "seed")
    tabs = ("network", "compare")
    arrangements: ClassVar = {"panels": "Errors", "overlay": "Paths"}

    def __init__(self, data: PointSet, standardise: bool, settings: Mapping[str, Any]) -> None:
        super().__init__(data, standardise, settings)
        network = self.objective
        if self.work > MOST_WORK:
            raise InputError(
                f"{network.size} weights are too slow to train live on {network.patterns:,} "
                f"points. Use fewer hidden units, or at most {MOST_WORK // network.size:,} points."
            )
        start = network.initial_weights(settings["seed"])
        minima = np.empty((0, network.size))
        self.race_problem = RaceProblem(network, start, Window(-1, 1, -1, 1), minima, floor=0)

    @property
    def arguments(self) -> Mapping[str, Any]:
        return {"hidden": self.settings["hidden"]}

    def solve(self, fit: ViewT) -> ViewT:
        """Adds the slice. A diverging path would dwarf the others, so it is not fitted to."""
        if fit.scene.arrangement == "panels":
            return fit
        steady = tuple(run for _, run in fit.race.runs if run.outcome is not Outcome.DIVERGED)
        cut = _principal_slice(self.race_problem, steady)
        names = self.scaled("first direction"), self.scaled("second direction")
        detail = detail_for(8 * self.work)
        plane = MapView(fit.race, cut.window, detail, cut=cut, names=names, handle=None)
        held = f"{percent(cut.share)} of the paths' variance in {self.objective.size} dimensions"
        caption = f"A slice of E through the lowest end. It holds {held}."
        if fit.provisional:
            caption = "A slice of E along the paths so far."
        elif not any(run.steps for run in steady):
            caption = "A slice of E through the start. No path stays near to choose its plane."
        return replace(fit, slice=plane, slice_caption=caption)

    def finding(self, fit: FitView) -> str:
        if not fit.race.runs:
            return ""
        entry, run = _lowest(fit)
        perfect = run.errors[-1] < 1e-14 * run.errors[0]
        mse = 0 if perfect else 2 * run.errors[-1] * self.error_unit / self.objective.patterns
        ends = "ends lowest," if len(fit.race.runs) > 1 else "ends"
        error = f"a mean squared error of {number(mse)}"
        return f"{entry.title} {ends} at {error}, with {self.objective.size} weights."

    def draw(self, fit: FitView, tab: RaceTab[Any]) -> Picture:
        if fit.slice:
            return draw_maps(fit.race, fit.slice) | Picture(texts={"slice": fit.slice_caption})
        return Picture({"epochs": self._epochs(fit)})

    def _epochs(self, fit: FitView) -> Drawing:
        """The chart of E by epoch, whose axis says so if E is not in the units of the points."""
        chart = draw_convergence(fit.race, "epochs", self.objective.patterns).drawings["epochs"]
        if self.error_unit == 1 or not chart.axes:
            return chart
        x, y = chart.axes
        return replace(chart, axes=(x, replace(y, title=self.scaled(y.title))))

    @classmethod
    def race_layout(cls, fit: FitView) -> Component:
        if fit.scene.arrangement == "panels":
            return with_roster(fit.race, parts.stage("epochs", "Error by epoch", refit=None))
        stage = parts.stage("panel-0", "Every method's path on a slice of the error surface")
        return with_roster(fit.race, stage, parts.live("slice", "note two-lines"))


class ClassifierModel(NetworkModel):
    title = "Network on two classes"
    hint = "Press play to watch each method bend its boundary. Then take hidden units away."
    sample = Sample(preset="moons")
    labelled = True
    counterpart = "network"
    scaling_label = "Centre and scale the inputs"

    def racer_marks(
        self, fit: FitView, entry: RacerResult, run: core.Run, window: Window
    ) -> list[Mark]:
        w = run.path[fit.race.row_of(run)]
        fitted = self.objective.boundary(w, *self._axes(window).T)
        boundary = rounded(self.scaler.back(fitted), window)
        return [Line(boundary, entry.colour, 2, entry.dash, name=entry.title)]

    def backdrop(self, fit: FitView, window: Window) -> list[Mark]:
        """The plane in the classes' colours, as the racer that ends lowest sees it."""
        if not fit.race.runs:
            return []
        _, run = _lowest(fit)
        cells = self.scaler.forward(cell_centres(window, CELLS, CELLS).reshape(-1, 2))
        outputs = self.objective.predict(run.path[fit.race.row_of(run)], cells)
        low, high = map(class_colour, np.unique(self.data.kinds))
        shares = (outputs.reshape(CELLS, CELLS) + 1) / 2
        return [shaded(shares, window, [low, "paper", high], opacity=0.15)]

    def draw(self, fit: FitView, tab: RaceTab[Any]) -> Picture:
        """A boundary is traced for one step at a time, so the player asks for each."""
        return super().draw(fit, tab) | Picture(follows_step=True)

    def _axes(self, window: Window) -> Array:
        """The coordinates of a grid over the window in the fitted units, a column for each axis."""
        return self.scaler.forward(np.linspace(window[::2], window[1::2], CELLS))


def _lowest(fit: FitView) -> tuple[RacerResult, core.Run]:
    return min(fit.race.runs, key=lambda pair: pair[1].errors[-1])


@cached(TTLCache(2, 60), lock=Lock())
def _principal_slice(problem: RaceProblem, runs: tuple[core.Run, ...]) -> PrincipalSlice:
    paths = [run.path for run in runs] or [problem.start[np.newaxis]]
    return PrincipalSlice(problem.objective, paths)
