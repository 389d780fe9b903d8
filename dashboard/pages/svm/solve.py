"""A scene's points as they are fitted, and the fit in each panel."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from pydantic import TypeAdapter

from core import InputError
from core.arrays import Array, Indices
from core.svm.gram import LeastEigenvalue, least_eigenvalue
from core.svm.models import Regressor
from core.svm.multiclass import OneAgainstOne
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.binary import BinaryModel
from dashboard.pages.svm.fitting import SvmFit, SvmProblem, fit
from dashboard.pages.svm.params import SvmParams
from dashboard.pages.svm.scene import SvmScene

_WARM = TypeAdapter(list[list[float]])


class FitSummary(NamedTuple):
    """The numbers under a plot. Points go by their index in the scene."""

    support: Indices
    bound: Indices
    errors: int
    """Training points on the wrong side, or in a regression outside the tube."""
    margin_width: float | None = None
    is_constant: bool = False
    one_sided: bool = False
    """Whether all the points lie on one side of the boundary, which is then seldom in view."""


@dataclass(frozen=True, eq=False)
class Panel:
    index: int
    params: SvmParams
    fit: SvmFit
    models: list[BinaryModel]
    focus: BinaryModel | None
    """The model in view. None without a fit, and where many classes are shown together."""
    summary: FitSummary | None
    least_eigenvalue: LeastEigenvalue | None
    """Of the Gram matrix, unless the kernel is known to be Mercer's or a drag is under way."""

    @property
    def stage(self) -> str:
        return f"plane-{self.index}"

    @property
    def path(self) -> str:
        """How the paths of its settings begin."""
        return f"rivals.{self.index - 1}." if self.index else ""


class SvmResult:
    def __init__(
        self, scene: SvmScene, viewport: Viewport, budget: Budget, fitted: SvmFit | None = None
    ) -> None:
        """`fitted` is a fit of the scene's points, if there is one already."""
        self.scene = scene
        self.viewport = viewport
        self.scaler = scene.scaler
        self.whole = whole = problem_of(scene)
        held = np.zeros(len(whole.xy), dtype=bool)
        if scene.holds_out:
            held = scene.current_split.held_out(scene.data)
        self.held_out = np.flatnonzero(held)
        self.training = np.flatnonzero(~held)
        self.problem: SvmProblem = replace(whole, xy=whole.xy[~held], classes=whole.classes[~held])
        self.panels = [
            self._panel(i, params, fitted or self._fit(i, params, budget))
            for i, params in enumerate(scene.all_params)
        ]
        self.main = self.panels[0]

    def _fit(self, index: int, params: SvmParams, budget: Budget) -> SvmFit:
        carry, name = budget.carry, f"warm-{index}"
        found = fit(self.problem, params, budget, carry.load_state(name, _WARM, params.kernel))
        if isinstance(found.model, OneAgainstOne):
            carry.save_state(name, found.model.warm, params.kernel)
        return found

    def _panel(self, index: int, params: SvmParams, found: SvmFit) -> Panel:
        models = self._binary_models(found.model) if found.model else []
        wanted = {0} if self.scene.regresses else {*(self.pair or ())}
        focus = next((model for model in models if {*model.classes} == wanted), None)
        summary = self.summarise(focus) if focus else None
        if not focus and isinstance(found.model, OneAgainstOne):
            try:
                wrong = self.predicted(found.model, self.problem.xy) != self.problem.classes
            except InputError as failure:
                return self._panel(index, params, SvmFit(None, str(failure)))
            summary = FitSummary(*_support_and_bound(models), int(wrong.sum()))
        return Panel(index, params, found, models, focus, summary, self._least_eigenvalue(params))

    def _binary_models(self, model: OneAgainstOne | Regressor) -> list[BinaryModel]:
        if isinstance(model, Regressor):
            return [BinaryModel(model, self.training)]
        classes = self.classes_of(model).tolist()
        return [
            BinaryModel(p.model, self.training[p.members], (classes[p.low], classes[p.high]))
            for p in model.pairs
        ]

    def _least_eigenvalue(self, params: SvmParams) -> LeastEigenvalue | None:
        if not (params.kernel_class.mercer or self.viewport.moving):
            with suppress(InputError):  # the fit gives the same refusal
                return least_eigenvalue(params.kernel_on(self.problem.inputs), self.problem.inputs)
        return None

    def summarise(self, binary: BinaryModel) -> FitSummary:
        model = binary.model
        support = binary.members[model.support]
        bound = binary.members[model.bound]
        if isinstance(model, Regressor):
            return FitSummary(support, bound, int(np.count_nonzero(binary.columns["slack"].values)))
        positive = model.y * binary.columns["margin"].values > 0
        wrong = int(np.sum(positive != (model.y > 0)))
        width = None if model.indefinite else model.margin_width
        one_sided = positive.min() == positive.max()
        return FitSummary(support, bound, wrong, width, model.is_constant, one_sided)

    @cached_property
    def present(self) -> list[int]:
        """The classes that have training points."""
        return np.flatnonzero(np.bincount(self.problem.classes)).tolist()

    @cached_property
    def pair(self) -> tuple[int, int] | None:
        """The two classes in view: the only two, or the chosen two."""
        chosen = [k for k in self.present if k in (self.scene.pair or ())]
        two = self.present if len(self.present) == 2 else chosen
        return (two[0], two[1]) if len(two) == 2 and not self.scene.regresses else None

    @property
    def hovered(self) -> int | None:
        point = self.viewport.hover.point if self.viewport.hover else None
        return point if point is not None and point < len(self.whole.xy) else None

    @property
    def units(self) -> str:
        """What to write after a number that is not in the units of the axes."""
        return " in standardised units" if self.scene.standardise else ""

    def classes_of(self, model: OneAgainstOne) -> Indices:
        """The scene's class for each of the model's."""
        return np.array([self.problem.labels.index(label) for label in model.classes])

    def predicted(self, model: OneAgainstOne, xy: Array) -> Indices:
        return np.asarray(self.classes_of(model)[model.votes(xy).argmax(axis=-1)])


def problem_of(scene: SvmScene) -> SvmProblem:
    """All the scene's points, in the units in which they are fitted."""
    data = scene.data
    epsilon = scene.epsilon if scene.regresses else None
    return SvmProblem(scene.scaler.forward(data.places), data.kinds, data.labels, epsilon)


def _support_and_bound(models: list[BinaryModel]) -> tuple[Indices, Indices]:
    """The support vectors of any of the models, and those at α = C."""
    support = np.concatenate([one.members[one.model.support] for one in models])
    bound = np.concatenate([one.members[one.model.bound] for one in models])
    return np.unique(support), np.unique(bound)
