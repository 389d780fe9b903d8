"""Several classes, one against one as in LIBSVM: an SVM for each pair of classes casts a vote."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Array, Indices
from core.errors import InputError
from core.points.labels import MAX_CLASSES, classes_of
from core.resumable import Resumable, finish
from core.svm.fit import iter_fit_svm, training_points
from core.svm.inputs import column_count
from core.svm.kernels import Kernel, KernelLike, choose_kernel
from core.svm.models import Classifier
from core.user_code import UserCodeError


class Pair(NamedTuple):
    """The SVM of class `low` (−1) against class `high` (+1), fitted to the points `members`."""

    low: int
    high: int
    members: Indices
    model: Classifier


@dataclass(frozen=True, eq=False, repr=False)
class OneAgainstOne:
    """Classes go by their place in `classes`. A tie in the vote goes to the first of them."""

    classes: tuple[Hashable, ...]
    pairs: tuple[Pair, ...]

    def __repr__(self) -> str:
        first = self.pairs[0].model
        return (
            f"<OneAgainstOne: {len(self.xy)} points of {len(self.classes)} classes, "
            f"{first.kernel!r}, C={first.C:g}: {len(self.support)} support vectors, "
            f"{next((p.model for p in self.pairs if not p.model.optimal), first).status}>"
        )

    @cached_property
    def xy(self) -> Array:
        """The training points."""
        return self._gathered([pair.model.xy for pair in self.pairs])

    @cached_property
    def labels(self) -> NDArray[np.generic]:
        """The label of each training point."""
        return self._gathered([pair.model.labels for pair in self.pairs])

    @property
    def support(self) -> Indices:
        """The points that are support vectors of any pair."""
        return np.unique(np.concatenate([p.members[p.model.support] for p in self.pairs]))

    @property
    def optimal(self) -> bool:
        return all(pair.model.optimal for pair in self.pairs)

    @property
    def warm(self) -> list[object]:
        return [pair.model.warm for pair in self.pairs]

    def pair(self, a: int, b: int) -> Pair:
        for pair in self.pairs:
            if {pair.low, pair.high} == {a, b}:
                return pair
        raise InputError(f"Choose two different classes from 0 to {len(self.classes) - 1}.")

    def votes(self, xy: ArrayLike) -> Indices:
        """A row for each point, with the votes that each class wins there."""
        return self._count(lambda model: model.decision(xy))

    def predict(self, xy: ArrayLike) -> NDArray[np.generic]:
        return np.asarray(np.array(self.classes)[self.votes(xy).argmax(axis=-1)])

    def winners(self, xs: ArrayLike, ys: ArrayLike) -> Indices:
        """The winning class on a grid, with shape (len(ys), len(xs))."""
        return np.asarray(self._count(lambda model: model.field(xs, ys)).argmax(axis=-1))

    def _gathered(self, parts: list[NDArray[Any]]) -> NDArray[Any]:
        """An entry for each training point, from entries for the members of each pair."""
        _, first = np.unique(np.concatenate([p.members for p in self.pairs]), return_index=True)
        return np.concatenate(parts)[first]

    def _count(self, g: Callable[[Classifier], Array]) -> Indices:
        ballots = [g(pair.model) > 0 for pair in self.pairs]
        votes = np.zeros((len(self.classes), *ballots[0].shape), dtype=np.intp)
        for pair, for_high in zip(self.pairs, ballots, strict=True):
            votes[pair.high] += for_high
            votes[pair.low] += ~for_high
        return np.moveaxis(votes, 0, -1)


def fit_multiclass(
    xy: ArrayLike,
    labels: Iterable[Hashable],
    kernel: KernelLike = "rbf",
    C: float = 1.0,
    gamma: float | None = None,
    degree: int = 3,
    coef0: float = 1.0,
    warm: Sequence[object] | None = None,
    time_limit: float | None = None,
) -> OneAgainstOne:
    """Fit an SVM to each pair of two to eight classes.

    Args:
        xy, labels, kernel, C, gamma, degree, coef0, warm, time_limit: As for `fit_svm`. All the
            pairs share one kernel and one time limit.

    Returns:
        The SVMs, which predict by their vote.
    """
    shared = choose_kernel(kernel, training_points(xy), gamma, degree, coef0)
    return finish(iter_fit_multiclass(xy, labels, shared, C, warm), time_limit)


def iter_fit_multiclass(
    xy: ArrayLike,
    labels: Iterable[Hashable],
    kernel: Kernel,
    C: float,
    warm: Sequence[object] | None = None,
) -> Resumable[OneAgainstOne]:
    """`fit_multiclass`, pausing between the solver's iterations.

    Args:
        xy, labels, C, warm: As for `fit_multiclass`.
        kernel: A kernel with its settings.

    Returns:
        A generator that returns the SVMs of all the pairs.
    """
    points = training_points(xy)[:, : column_count(xy)]
    classes, k = classes_of(labels, len(points))
    if not 2 <= len(classes) <= MAX_CLASSES:
        raise InputError(f"An SVM takes 2 to {MAX_CLASSES} classes, not {len(classes):,}.")
    hints = iter(warm if isinstance(warm, Sequence) else ())
    pairs = []
    for low, high in combinations(range(len(classes)), 2):
        members = np.flatnonzero((k == low) | (k == high))
        try:
            model = yield from iter_fit_svm(
                points[members], k[members], kernel, C, next(hints, None)
            )
        except InputError as error:
            if len(classes) > 2 and not isinstance(error, UserCodeError):
                error.args = (f"{error} (Class {classes[low]} against {classes[high]}.)",)
            raise
        model.classes = (classes[low], classes[high])
        pairs.append(Pair(low, high, members, model))
    return OneAgainstOne(tuple(classes), tuple(pairs))
