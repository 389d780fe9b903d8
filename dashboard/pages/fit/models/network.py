"""Networks with one hidden layer: each racer's error by epoch, or the paths on a slice of E."""

from threading import Lock

import numpy as np
from cachetools import TTLCache, cached

import core
from core import InputError, Window
from core.formatting import number
from core.landscape import cell_centres
from core.objectives.slice import PrincipalSlice
from core.optimizers.verdict import Outcome
from dashboard.drawing.marks import Line, Mark, rounded, shaded
from dashboard.drawing.numbers import percent
from dashboard.drawing.theme import class_colour
from dashboard.pages.fit.models.base import FitModel
from dashboard.pages.fit.view import FitView, detail_for
from dashboard.pages.shared.editor.scene import Sample
from dashboard.pages.shared.race.maps import MapView
from dashboard.pages.shared.race.solve import RaceProblem, RacerResult

MOST_WORK = 250_000
"""Points × weights: the largest network whose Hessians leave a request time to train it."""
CELLS = 56
"""Along each side of the grid on which a boundary is traced."""


class NetworkModel(FitModel[core.Network]):
    title = "Network on a curve"
    formula = "y = v₀ + Σ vᵢ tanh(uᵢ · [1, x])"
    hint = "Press play to watch each method bend its curve. Then try another seed."
    sample = Sample(preset="wave", size=40)
    objective_type = core.Network
    step_work = 800
    fields = ("hidden", "seed")
    tabs = ("network", "compare")

    def pose(self) -> RaceProblem:
        network = self.objective
        if self.work > MOST_WORK:
            raise InputError(
                f"{network.size} weights are too slow to train live on {network.patterns:,} "
                f"points. Use fewer hidden units, or at most {MOST_WORK // network.size:,} points."
            )
        start = network.initial_weights(self.settings["seed"])
        minima = np.empty((0, network.size))
        return RaceProblem(network, start, Window(-1, 1, -1, 1), minima, floor=0)

    def map(self, fit: FitView) -> MapView | None:
        """A diverging path would dwarf the others, so the slice is not fitted to it."""
        if fit.scene.arrangement == "panels":
            return None
        steady = tuple(run for _, run in fit.race.runs if run.outcome is not Outcome.DIVERGED)
        cut = _principal_slice(self.race_problem, steady)
        names = self.scaled("first direction"), self.scaled("second direction")
        detail = detail_for(8 * self.work)
        return MapView(fit.race, cut.window, detail, cut=cut, names=names, handle=None)

    def texts(self, fit: FitView) -> dict[str, str]:
        cut = fit.map and fit.map.objective
        if fit.provisional or not isinstance(cut, PrincipalSlice):
            return {"slice": "A slice of E along the paths so far."}
        if not any(run.steps and run.outcome is not Outcome.DIVERGED for _, run in fit.race.runs):
            return {"slice": "A slice of E through the start. No path stays near to set its plane."}
        held = f"{percent(cut.share)} of the paths' variance in {self.objective.size} dimensions"
        return {"slice": f"A slice of E through the lowest end. It holds {held}."}

    def finding(self, fit: FitView) -> str:
        if not fit.race.runs:
            return ""
        entry, run = _lowest(fit)
        perfect = run.errors[-1] < 1e-14 * run.errors[0]
        mse = 0 if perfect else 2 * run.errors[-1] * self.error_unit / self.objective.patterns
        ends = "ends lowest," if len(fit.race.runs) > 1 else "ends"
        error = f"a mean squared error of {number(mse)}"
        return f"{entry.title} {ends} at {error}, with {self.objective.size} weights."


class ClassifierModel(NetworkModel):
    title = "Network on two classes"
    hint = "Press play to watch each method bend its boundary. Then take hidden units away."
    sample = Sample(preset="moons")
    labelled = True
    scaling_label = "Centre and scale the inputs"
    follows_step = True

    def racer_marks(self, fit: FitView, entry: RacerResult, run: core.Run) -> list[Mark]:
        xs, ys = self.scaler.forward(np.linspace(fit.window[::2], fit.window[1::2], CELLS)).T
        fitted = self.objective.boundary(run.path[fit.race.row_of(run)], xs, ys)
        boundary = rounded(self.scaler.back(fitted), fit.window)
        return [Line(boundary, entry.colour, 2, entry.dash, name=entry.title)]

    def backdrop(self, fit: FitView) -> list[Mark]:
        """The plane in the classes' colours, as the racer that ends lowest sees it."""
        if not fit.race.runs:
            return []
        _, run = _lowest(fit)
        cells = self.scaler.forward(cell_centres(fit.window, CELLS, CELLS).reshape(-1, 2))
        outputs = self.objective.predict(run.path[fit.race.row_of(run)], cells)
        low, high = map(class_colour, np.unique(self.data.kinds))
        shares = (outputs.reshape(CELLS, CELLS) + 1) / 2
        return [shaded(shares, fit.window, [low, "paper", high], opacity=0.15)]


def _lowest(fit: FitView) -> tuple[RacerResult, core.Run]:
    return min(fit.race.runs, key=lambda pair: pair[1].errors[-1])


@cached(TTLCache(2, 60), lock=Lock())
def _principal_slice(problem: RaceProblem, runs: tuple[core.Run, ...]) -> PrincipalSlice:
    paths = [run.path for run in runs] or [problem.start[np.newaxis]]
    return PrincipalSlice(problem.objective, paths)
