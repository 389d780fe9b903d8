"""A scene's points as they are fitted, and the fit in each panel."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce

import numpy as np
from pydantic import TypeAdapter

from core import InputError
from core.arrays import Array, Indices
from core.resumable import Resumable
from core.svm.fit import iter_fit_svr
from core.svm.gram import LeastEigenvalue, least_eigenvalue
from core.svm.inputs import training_points
from core.svm.models import Classifier, Regressor
from core.svm.multiclass import OneAgainstOne, iter_fit_multiclass
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget, Unfinished
from dashboard.jobs.job import Cache
from dashboard.pages.svm.binary import BinaryModel
from dashboard.pages.svm.params import SvmParams
from dashboard.pages.svm.scene import SvmScene
from dashboard.scenes.serialization import digest

_WARM = TypeAdapter(list[list[float]])
Fitted = OneAgainstOne | Regressor
_FITS: Cache[Fitted | str] = Cache(8)
"""So that hovering and stepping do not fit again."""


@dataclass(frozen=True, eq=False)
class SvmProblem:
    """The points to fit, in fitted units. It is a regression of x₂ on x₁ if ε is given."""

    xy: Array
    classes: Indices
    labels: tuple[str, ...]
    epsilon: float | None = None

    @cached_property
    def key(self) -> str:
        points = digest(self.xy.tobytes() + self.classes.tobytes())
        return digest([points, self.labels, self.epsilon])

    @property
    def inputs(self) -> Array:
        return self.xy if self.epsilon is None else self.xy[:, :1]

    def iter_fit(self, params: SvmParams, warm: object = None) -> Resumable[Fitted | str]:
        """The optimum, or the sentence that says why there is none. `warm` only saves time."""
        if not len(self.xy):
            return "There are no points. Press in the plot to add one, or choose a set."
        if self.epsilon is None and self.classes.min() == self.classes.max():
            advice = "Choose another class above the plot and add a point, or switch to Regress."
            return f"All the points are of one class. {advice}"
        C = params.effective_C
        try:
            x = training_points(self.inputs)
            kernel = params.kernel_on(self.inputs)
            if self.epsilon is not None:
                return (yield from iter_fit_svr(x, self.xy[:, 1], kernel, C, self.epsilon))
            return (yield from iter_fit_multiclass(x, self.classes, self.labels, kernel, C, warm))
        except InputError as refusal:
            return str(refusal)


@dataclass(frozen=True, eq=False)
class Panel:
    index: int
    params: SvmParams
    least_eigenvalue: LeastEigenvalue | None
    """Of the Gram matrix, unless the kernel is known to be Mercer's or a drag is under way."""
    fit: Fitted | None = None
    cause: str = ""
    """Why there is no fit."""
    working: bool = False
    """Whether the fit is only still to come."""
    models: Sequence[BinaryModel] = ()
    focus: BinaryModel | None = None
    """The model in view. None without a fit, and where many classes are shown together."""
    errors: int = 0
    """Training points on the wrong side, or in a regression outside the tube."""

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
        return None if self.indefinite or not isinstance(model, Classifier) else model.margin_width

    @property
    def stage(self) -> str:
        return f"plane-{self.index}"

    @property
    def path(self) -> str:
        """How the paths of its settings begin."""
        return f"rivals.{self.index - 1}." if self.index else ""


class SvmResult:
    def __init__(
        self, scene: SvmScene, viewport: Viewport, budget: Budget, fitted: Fitted | None = None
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

    def _fit(self, index: int, params: SvmParams, budget: Budget) -> Fitted | str | Unfinished:
        warm = budget.carry.load_state(f"warm-{index}", _WARM, params.kernel)
        key: tuple[object, ...] = self.problem.key, params, params.kernel_class
        found = budget.run(_FITS, key, lambda: self.problem.iter_fit(params, warm))
        if isinstance(found, OneAgainstOne):
            budget.carry.save_state(f"warm-{index}", found.warm, params.kernel)
        return found

    def _panel(self, index: int, params: SvmParams, fit: Fitted | str | Unfinished) -> Panel:
        panel = partial(Panel, index, params, self._least_eigenvalue(params))
        if isinstance(fit, Unfinished):
            return panel(cause=fit.status, working=True)
        if isinstance(fit, str):
            return panel(cause=fit)
        if isinstance(fit, Regressor):
            curve = BinaryModel(fit, self.training)
            return panel(fit, models=[curve], focus=curve, errors=curve.errors)
        models = [BinaryModel(m, self.training[own], (a, b)) for a, b, own, m in fit.pairs]
        focus = next((model for model in models if model.classes == self.pair), None)
        try:
            errors = focus.errors if focus else fit.errors(self.problem.xy, self.problem.classes)
        except InputError as failure:
            return panel(cause=str(failure))
        return panel(fit, models=models, focus=focus, errors=errors)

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
