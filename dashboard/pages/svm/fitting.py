"""Fitting that never raises, and that is remembered: hovering and stepping do not fit again."""

from dataclasses import dataclass
from functools import cached_property

from core import InputError
from core.arrays import Array, Indices
from core.resumable import Resumable
from core.svm.fit import iter_fit_svr
from core.svm.inputs import training_points
from core.svm.models import Regressor
from core.svm.multiclass import OneAgainstOne, iter_fit_multiclass
from dashboard.jobs.budget import Budget, Unfinished
from dashboard.jobs.job import Cache
from dashboard.pages.svm.params import SvmParams
from dashboard.scenes.serialization import digest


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


@dataclass(frozen=True, eq=False)
class SvmFit:
    """A model, or else the sentence that says why there is none."""

    model: OneAgainstOne | Regressor | None
    cause: str = ""
    working: bool = False
    """Whether the model is only still to come."""


_FITS: Cache[SvmFit] = Cache(8)


def fit(problem: SvmProblem, params: SvmParams, budget: Budget, warm: object = None) -> SvmFit:
    """The optimum, or why there is none so far. A warm start does not change the answer."""
    key: tuple[object, ...] = problem.key, params, params.kernel_class
    found = budget.run(_FITS, key, lambda: iter_fit(problem, params, warm))
    return SvmFit(None, found.status, working=True) if isinstance(found, Unfinished) else found


def iter_fit(problem: SvmProblem, params: SvmParams, warm: object = None) -> Resumable[SvmFit]:
    if not len(problem.xy):
        return SvmFit(None, "There are no points. Press in the plot to add one, or choose a set.")
    if problem.epsilon is None and problem.classes.min() == problem.classes.max():
        advice = "Choose another class above the plot and add a point, or switch to Regress."
        return SvmFit(None, f"All the points are of one class. {advice}")
    try:
        x = problem.inputs
        kernel = params.kernel_on(x)
        if problem.epsilon is not None:
            targets = problem.xy[:, 1]
            return SvmFit((yield from iter_fit_svr(x, targets, kernel, params.C, problem.epsilon)))
        points = training_points(x), problem.classes, problem.labels
        return SvmFit((yield from iter_fit_multiclass(*points, kernel, params.effective_C, warm)))
    except InputError as refusal:
        return SvmFit(None, str(refusal))
