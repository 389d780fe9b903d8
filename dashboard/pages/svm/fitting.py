"""Fitting that never raises, and that is remembered: hovering and stepping do not fit again."""

from dataclasses import dataclass
from functools import cached_property
from threading import Lock

from cachetools import TTLCache, cached

import core
from core import InputError
from core.arrays import Array, Indices
from dashboard.exchange.wire import digest
from dashboard.pages.svm.recipe import Recipe


@dataclass(frozen=True, eq=False)
class Problem:
    """The points to fit, in fitted units. It is a regression of x₂ on x₁ if ε is given."""

    xy: Array
    kinds: Indices
    labels: tuple[str, ...]
    epsilon: float | None = None

    @cached_property
    def key(self) -> str:
        return digest([digest(self.xy.tobytes() + self.kinds.tobytes()), self.labels, self.epsilon])

    @property
    def inputs(self) -> Array:
        return self.xy if self.epsilon is None else self.xy[:, :1]

    @cached_property
    def names(self) -> list[str]:
        """The label of each point."""
        return [self.labels[k] for k in self.kinds.tolist()]


@dataclass(frozen=True, eq=False)
class Fit:
    """A model, or else the sentence that says why there is none."""

    model: core.OneAgainstOne | core.Regressor | None
    cause: str = ""

    @property
    def machines(self) -> list[core.Classifier | core.Regressor]:
        if isinstance(self.model, core.OneAgainstOne):
            return [pair.model for pair in self.model.pairs]
        return [self.model] if self.model else []


def fit_afresh(problem: Problem, recipe: Recipe, time_limit: float, warm: object = None) -> Fit:
    if not len(problem.xy):
        return Fit(None, "There are no points. Press in the plot to add one, or choose a set.")
    if problem.epsilon is None and problem.kinds.min() == problem.kinds.max():
        advice = "Choose another class above the plot and add a point, or switch to Regress."
        return Fit(None, f"All the points are of one class. {advice}")
    if not time_limit:
        return Fit(None, "Out of time before this fit began. Try fewer points or fewer panels.")
    try:
        return Fit(_model(problem, recipe, time_limit, warm))
    except InputError as refusal:
        return Fit(None, str(refusal))


def _model(
    problem: Problem, recipe: Recipe, time_limit: float, warm: object
) -> core.OneAgainstOne | core.Regressor:
    x, kernel = problem.inputs, recipe.kernel_on(problem.inputs)
    if problem.epsilon is not None:
        targets = problem.xy[:, 1]
        return core.fit_svr(x, targets, kernel, recipe.C, problem.epsilon, time_limit=time_limit)
    hints = warm if isinstance(warm, list) else None
    return core.fit_multiclass(
        x, problem.names, kernel, recipe.price, warm=hints, time_limit=time_limit
    )


def _key(problem: Problem, recipe: Recipe, *_: object) -> tuple[str, Recipe]:
    """A warm start and a time limit do not change the answer."""
    return problem.key, recipe


# A fit that ran out of time on a busy server gets another try after a minute.
fit = cached(TTLCache(8, 60), key=_key, lock=Lock())(fit_afresh)
