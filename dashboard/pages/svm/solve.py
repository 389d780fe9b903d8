"""A scene's points as they are fitted, and the fit in each panel."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, reduce

import numpy as np
from pydantic import TypeAdapter

from core import InputError
from core.arrays import Indices
from core.svm.gram import LeastEigenvalue, least_eigenvalue
from core.svm.models import Classifier, Regressor
from core.svm.multiclass import OneAgainstOne
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.binary import BinaryModel
from dashboard.pages.svm.fitting import SvmFit, SvmProblem, fit
from dashboard.pages.svm.params import SvmParams
from dashboard.pages.svm.scene import SvmScene

_WARM = TypeAdapter(list[list[float]])


@dataclass(frozen=True, eq=False)
class Panel:
    index: int
    params: SvmParams
    fit: SvmFit
    models: list[BinaryModel]
    focus: BinaryModel | None
    """The model in view. None without a fit, and where many classes are shown together."""
    errors: int
    """Training points on the wrong side, or in a regression outside the tube."""
    least_eigenvalue: LeastEigenvalue | None
    """Of the Gram matrix, unless the kernel is known to be Mercer's or a drag is under way."""

    @cached_property
    def support(self) -> Indices:
        """The support vectors in view, by their index in the scene."""
        in_view = [self.focus] if self.focus else self.models
        return reduce(np.union1d, (one.members[one.model.support] for one in in_view))

    @cached_property
    def bound(self) -> Indices:
        """Those of them at α = C."""
        in_view = [self.focus] if self.focus else self.models
        return reduce(np.union1d, (one.members[one.model.bound] for one in in_view))

    @property
    def indefinite(self) -> bool:
        return any(one.model.indefinite for one in self.models)

    @property
    def margin_width(self) -> float | None:
        model = self.focus.model if self.focus else None
        return (
            model.margin_width if isinstance(model, Classifier) and not model.indefinite else None
        )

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
        data = scene.data
        epsilon = scene.epsilon if scene.regresses else None
        whole = SvmProblem(self.scaler.forward(data.places), data.kinds, data.labels, epsilon)
        self.whole = whole
        """All the points, in the units in which they are fitted."""
        held = np.zeros(len(whole.xy), dtype=bool)
        if scene.holds_out:
            held = scene.current_split.held_out(data)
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
        errors = focus.errors if focus else 0
        if not focus and isinstance(found.model, OneAgainstOne):
            try:
                errors = found.model.errors(self.problem.xy, self.problem.classes)
            except InputError as failure:
                return self._panel(index, params, SvmFit(None, str(failure)))
        return Panel(index, params, found, models, focus, errors, self._least_eigenvalue(params))

    def _binary_models(self, model: OneAgainstOne | Regressor) -> list[BinaryModel]:
        if isinstance(model, Regressor):
            return [BinaryModel(model, self.training)]
        return [
            BinaryModel(p.model, self.training[p.members], (p.low, p.high)) for p in model.pairs
        ]

    def _least_eigenvalue(self, params: SvmParams) -> LeastEigenvalue | None:
        if not (params.kernel_class.mercer or self.viewport.moving):
            with suppress(InputError):  # the fit gives the same refusal
                return least_eigenvalue(params.kernel_on(self.problem.inputs), self.problem.inputs)
        return None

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
