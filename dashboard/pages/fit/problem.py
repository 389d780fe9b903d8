"""The error surface that a model and some points make, as a course to race on."""

from dataclasses import dataclass
from functools import cached_property
from threading import Lock

import numpy as np
from cachetools import TTLCache, cached

import core
from core import InputError
from core.arrays import Array
from core.objectives.fits.base import TwoWeightFit
from core.points.scaling import Standardiser
from dashboard.drawing.numbers import counted
from dashboard.pages.fit.models import MODELS
from dashboard.pages.shared.editor.draw import scaler_of
from dashboard.pages.shared.editor.scene import PointScene
from dashboard.pages.shared.race.solve import RaceProblem

MOST_WORK = 250_000
"""Points × weights: the largest network whose Hessians leave a request time to train it."""


@dataclass(frozen=True, eq=False)
class FitProblem:
    objective: TwoWeightFit | core.Network
    inputs: Array
    targets: Array
    scaler: Standardiser
    """From the points' own units to those that are fitted."""
    seed: int

    @cached_property
    def race_problem(self) -> RaceProblem:
        fit = self.objective
        if isinstance(fit, core.Network):
            start, minima = fit.initial_weights(self.seed), np.empty((0, fit.size))
            return RaceProblem(fit, start, core.Window(-1, 1, -1, 1), minima, floor=0)
        exact = isinstance(fit, core.LineFit)
        return RaceProblem(
            fit, fit.start, fit.window, fit.minima, fit.floor, fit.bowl, exact, fit.names
        )

    @property
    def work(self) -> int:
        """About how many multiplications one value of E takes."""
        line = isinstance(self.objective, core.LineFit)
        return 1 if line else self.objective.patterns * self.objective.size

    def curves(self, ws: Array, x: Array) -> Array:
        """For each row of weights, the places (x, y) of its curve in the points' own units."""
        y = self.objective.predict(ws, (x - self.scaler.mean[0]) / self.scaler.spread[0])
        y = y * self.scaler.spread[1] + self.scaler.mean[1]
        return np.stack(np.broadcast_arrays(x, y), axis=-1)


def _key(scene: PointScene, *model: object) -> tuple[object, ...]:
    return scene.data.places.tobytes(), scene.data.kinds.tobytes(), scene.standardise, *model


@cached(TTLCache(16, 60), key=_key, lock=Lock())
def pose(scene: PointScene, model: str, hidden: int, seed: int) -> FitProblem | str:
    """The problem, or the reason that these points make none."""
    try:
        return _pose(scene, model, hidden, seed)
    except InputError as refusal:
        return str(refusal)


def _pose(scene: PointScene, model: str, hidden: int, seed: int) -> FitProblem:
    kind, scaler = MODELS[model], scaler_of(scene)
    if not scene.data.xy:
        raise InputError("There are no points yet. Press on the plot to add some.")
    if model == "line":  # the targets' units do not change the shape of its bowl
        scaler = Standardiser(scaler.mean * (1, 0), np.array([scaler.spread[0], 1]))
    places = scaler.forward(scene.data.places)
    inputs, targets = (places, _signs(scene)) if kind.labelled else places.T
    if kind.two_weights:
        return FitProblem(kind.two_weights(inputs, targets), inputs, targets, scaler, seed)
    network = core.Network(inputs, targets, hidden)
    if network.patterns * network.size > MOST_WORK:
        raise InputError(
            f"{network.size} weights are too slow to train live on {network.patterns:,} points. "
            f"Use fewer hidden units, or at most {MOST_WORK // network.size:,} points."
        )
    return FitProblem(network, inputs, targets, scaler, seed)


def _signs(scene: PointScene) -> Array:
    """−1 for each point of the earlier class, and +1 for the later."""
    present = np.unique(scene.data.kinds)
    if len(present) != 2:
        cure = "Add a point of another" if len(present) == 1 else "Erase or flip the others"
        there = counted(len(present), "class", "classes")
        raise InputError(
            f"This model tells two classes apart, and the points have {there}. {cure}."
        )
    return np.where(scene.data.kinds == present[1], 1.0, -1.0)
