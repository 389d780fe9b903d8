"""Networks with one hidden layer: each racer's fit, or the paths on a slice of E."""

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
from core.svm.outlines import level_lines
from dashboard.components import parts
from dashboard.components.parts import Part
from dashboard.drawing.drawing import Drawing, Layer
from dashboard.drawing.marks import Line, Mark, rounded, shaded
from dashboard.drawing.numbers import percent
from dashboard.drawing.picture import Picture
from dashboard.drawing.theme import class_colour
from dashboard.pages.fit.models.base import FitModel, Key
from dashboard.pages.fit.problem import MOST_WORK
from dashboard.pages.fit.view import FitView, ViewT, detail_for
from dashboard.pages.shared.editor.scene import PointSet, Sample
from dashboard.pages.shared.race.draw import MapView, draw_maps
from dashboard.pages.shared.race.layout import panels, with_roster
from dashboard.pages.shared.race.solve import RaceProblem, RacerResult
from dashboard.pages.shared.race.tabs.convergence import draw_convergence
from dashboard.pages.shared.race.tabs.tab import RaceTab

CELLS = 56
"""Along each side of the grid on which a boundary is traced."""


class NetworkModel(FitModel[core.Network]):
    title = "Network on a curve"
    formula = "y = v₀ + Σ vᵢ tanh(uᵢ · [1, x])"
    hint = (
        "Press play to watch each method bend its curve. Then look at Paths, or try another seed."
    )
    sample = Sample(preset="wave", size=40)
    objective_type = core.Network
    counterpart = "classifier"
    fields = ("hidden", "seed")
    tabs = ("network", "compare")
    arrangements: ClassVar = {"panels": "Fits", "overlay": "Paths"}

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
        plane = MapView(cut, cut.window, names, cut.project, cut.lift, handle=None, detail=detail)
        held = f"{percent(cut.share, 1)} of the paths' variance in {self.objective.size} dimensions"
        caption = f"A slice of E through the lowest end. It holds {held}."
        if fit.provisional:
            caption = "A slice of E along the paths so far."
        elif not any(run.steps for run in steady):
            caption = "A slice of E through the start. No path stays near to choose its plane."
        return replace(fit, slice=plane, slice_caption=caption)

    def finding(self, fit: FitView) -> str:
        if not fit.race.runs:
            return ""
        entry, run = min(fit.race.runs, key=lambda pair: pair[1].errors[-1])
        mse = 2 * run.errors[-1] * self.error_unit / self.objective.patterns
        ends = "ends lowest," if len(fit.race.runs) > 1 else "ends"
        error = f"a mean squared error of {number(mse)}"
        return f"{entry.title} {ends} at {error}, with {self.objective.size} weights."

    def draw(self, fit: FitView, tab: RaceTab[Any]) -> Picture:
        epochs = self._epochs(fit)
        if fit.slice:
            caption = {"slice": fit.slice_caption}
            return draw_maps(fit.race, fit.slice) | Picture({"epochs": epochs}, caption)
        fits = {f"panel-{entry.index}": self._panel(fit, entry) for entry in fit.race.entries}
        return Picture(fits | {"epochs": epochs})

    def _epochs(self, fit: FitView) -> Drawing:
        """The chart of E by epoch, whose axis says so if E is not in the units of the points."""
        chart = draw_convergence(fit.race, "epochs", self.objective.patterns).drawings["epochs"]
        if self.error_unit == 1 or not chart.axes:
            return chart
        x, y = chart.axes
        return replace(chart, axes=(x, replace(y, title=self.scaled(y.title))))

    def _panel(self, fit: FitView, entry: RacerResult) -> Drawing:
        """One racer's own fit, on a stage where the points can be edited too."""
        if not entry.run:
            return fit.among_points()
        window = fit.visible("panel-0")
        own = Layer(*self.racer_marks(fit, entry, entry.run, window))
        full = fit.among_points([own], self.shading(fit, entry.run, window))
        return replace(full, markers=[replace(m, radius=0.7 * m.radius) for m in full.markers])

    def shading(self, fit: FitView, run: core.Run, window: Window) -> list[Mark]:
        """The marks below the points on a racer's own panel."""
        return []

    @classmethod
    def summary(cls, fit: FitView, keys: list[Key]) -> list[Part]:
        return [parts.chart("epochs", "Error by epoch")]

    @classmethod
    def race_layout(cls, fit: FitView) -> Component:
        if fit.scene.arrangement == "panels":
            return panels(fit.race, "among the points", refit="refit_view")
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
        cells, outputs = self._outputs(fit, run, window)
        (boundary,) = level_lines(cells[0, :, 0], cells[:, 0, 1], outputs, [0])
        return [Line(rounded(boundary, window), entry.colour, 2, entry.dash)]

    def shading(self, fit: FitView, run: core.Run, window: Window) -> list[Mark]:
        low, high = map(class_colour, np.unique(self.data.kinds))
        _, outputs = self._outputs(fit, run, window)
        return [shaded((outputs + 1) / 2, window, [low, "paper", high], opacity=0.25)]

    def draw(self, fit: FitView, tab: RaceTab[Any]) -> Picture:
        """A boundary is traced for one step at a time, so the player asks for each."""
        return super().draw(fit, tab) | Picture(follows_step=True)

    def _outputs(self, fit: FitView, run: core.Run, window: Window) -> tuple[Array, Array]:
        """Cells that tile the window, and the network's output in each at the player's step."""
        cells = cell_centres(window, CELLS, CELLS)
        inputs = self.scaler.forward(cells.reshape(-1, 2))
        outputs = self.objective.predict(run.path[fit.race.row_of(run)], inputs)
        return cells, outputs.reshape(CELLS, CELLS)


@cached(TTLCache(2, 60), lock=Lock())
def _principal_slice(problem: RaceProblem, runs: tuple[core.Run, ...]) -> PrincipalSlice:
    paths = [run.path for run in runs] or [problem.start[np.newaxis]]
    return PrincipalSlice(problem.objective, paths)
