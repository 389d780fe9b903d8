"""What a model of the Fit page is. Each model is one subclass, with a line in `MODELS`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from inspect import signature
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

import core
from core import InputError, Window
from core.arrays import Array, Indices
from core.objectives.fits.base import TwoWeightFit
from core.optimizers.settings import Number, Switch
from core.points.scaling import Standardiser
from dashboard.components.parts import Part
from dashboard.drawing.marks import Mark
from dashboard.drawing.numbers import counted
from dashboard.pages.fit.animation import animated
from dashboard.pages.fit.view import FitView
from dashboard.pages.shared.editor.scene import PointSet, Sample
from dashboard.pages.shared.race.maps import MapView
from dashboard.pages.shared.race.solve import RaceProblem, RacerResult

ObjectiveT = TypeVar("ObjectiveT", bound=TwoWeightFit | core.Network)


class FitModel(ABC, Generic[ObjectiveT]):
    """The class describes a model. An instance is that model on some points, and is cached.

    The page's `solve` calls the methods that compute. `advice` and `solution` only
    present what those found.
    """

    title: ClassVar[str]
    formula: ClassVar[str]
    """Plain text, so that the first screen need not wait for a typesetter."""
    hint: ClassVar[str]
    sample: ClassVar[Sample]
    """The ready-made points that it opens with."""
    objective_type: Callable[..., ObjectiveT]
    """The class of its error. It is given the inputs, the targets and the settings it names."""
    labelled: ClassVar[bool] = False
    """Whether it tells two classes apart, rather than following a curve."""
    fields: ClassVar[tuple[str, ...]] = ()
    """The scene's fields that it depends on. Each gets a control under the formula."""
    parameters: ClassVar[tuple[Number | Switch, ...]] = ()
    """Controls of its own, whose values are in the scene's `parameters`."""
    switches: ClassVar[tuple[str, ...]] = ()
    """The scene's switches that change how it is drawn."""
    tabs: ClassVar[tuple[str, ...]]
    facts: ClassVar[Mapping[str, str]] = {}
    """The names of the `texts` that stand under the points, by their labels."""
    sliced: ClassVar[bool] = True
    """Whether its weights are too many for a map, so that the paths are shown on a slice."""
    scaling_label: ClassVar[str] = "Centre and scale x and t"
    curve_vertices: ClassVar[int] = 100
    step_work: ClassVar[int] = 100
    """What a step costs besides `work`, in multiplications. It limits the steps during a drag."""
    follows_step: ClassVar[bool] = False
    """Whether `racer_marks` shows one step at a time, so that the player has to ask for each."""

    def __init__(self, data: PointSet, standardise: bool, settings: Mapping[str, Any]) -> None:
        """`settings` has the values of `fields` and `parameters`. Raises `InputError`."""
        if not data.xy:
            raise InputError("There are no points yet. Press on the plot to add some.")
        self.data = data
        self.settings = settings
        self.standardise = standardise
        identity = Standardiser(np.zeros(2), np.ones(2))
        self.scaler = self.scaler_for(data.places) if standardise else identity
        xy = self.scaler.forward(data.places)
        inputs = xy if self.labelled else xy[:, 0]
        self.targets = _signs(data.kinds) if self.labelled else xy[:, 1]
        self.error_unit = 1.0 if self.labelled else float(self.scaler.spread[1]) ** 2
        """The factor from the fitted E to E in the units of the axes."""
        taken = signature(self.objective_type).parameters
        self.arguments = {name: value for name, value in settings.items() if name in taken}
        self.objective = self.objective_type(inputs, self.targets, **self.arguments)
        self.race_problem = self.pose()

    @abstractmethod
    def pose(self) -> RaceProblem:
        """The objective, with its start and all that is known of it before a race."""

    @classmethod
    def formula_for(cls, settings: Mapping[str, Any]) -> str:
        return cls.formula

    def scaler_for(self, xy: Array) -> Standardiser:
        """The map from the units of the axes to those that are fitted, when scaling is on."""
        return Standardiser.of(xy)

    @property
    def work(self) -> int:
        """About how many multiplications one value of E takes."""
        return self.objective.patterns * self.objective.size

    def scaled(self, name: str) -> str:
        """The name of a fitted quantity, marked if it is not in the units of the axes."""
        return f"scaled {name}" if self.standardise else name

    @abstractmethod
    def map(self, fit: FitView) -> MapView | None:
        """The plane to show the paths in. None shows each racer's error by epoch."""

    @abstractmethod
    def texts(self, fit: FitView) -> dict[str, str]:
        """The values of `facts`, and the caption of a slice."""

    @abstractmethod
    def finding(self, fit: FitView) -> str:
        """The best fit in a sentence and in the units of the axes, or why there is none."""

    def advice(self, fit: FitView) -> str:
        """The line above the pictures."""
        return self.hint

    def rows(self, fit: FitView) -> list[list[str]]:
        """Those of the table in the Solution tab."""
        return []

    def solution(self, fit: FitView, rows: list[list[str]]) -> list[Part]:
        """The body of the Solution tab."""
        return []

    def outlines(self, ws: Array, window: Window) -> Array:
        """For each row of weights, its line among the points, of shape (vertices, 2)."""
        return self.curves(ws, np.linspace(window.x0, window.x1, self.curve_vertices))

    def curves(self, ws: Array, x: Array) -> Array:
        """For each row of weights, the points (x, y) of its curve in the units of the axes."""
        mean, spread = self.scaler.mean, self.scaler.spread
        y = self.objective.predict(ws, (x - mean[0]) / spread[0]) * spread[1] + mean[1]
        return np.stack(np.broadcast_arrays(x, y), axis=-1)

    def racer_marks(self, fit: FitView, entry: RacerResult, run: core.Run) -> list[Mark]:
        """A racer's fit, above the points."""
        return [animated(fit, entry, run, self.outlines)]

    def backdrop(self, fit: FitView) -> list[Mark]:
        """The marks below the points. Those with a name are listed in the legend."""
        return []


def _signs(classes: Indices) -> Array:
    """−1 for each point of the earlier class, and +1 for the later."""
    present = np.unique(classes)
    if len(present) != 2:
        cure = "Add a point of another" if len(present) == 1 else "Erase or flip the others"
        there = f"the points have {counted(len(present), 'class', 'classes')}"
        raise InputError(f"This model tells two classes apart, and {there}. {cure}.")
    return np.where(classes == present[1], 1.0, -1.0)
