"""Several classes, one against one as in LIBSVM: an SVM for each pair of classes casts a vote."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Array, Indices
from core.errors import InputError
from core.points.labels import MAX_CLASSES, classes_of
from core.resumable import Resumable, finish
from core.svm.fit import iter_fit_svm
from core.svm.inputs import training_points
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
    xy: Array
    places: Indices
    """The class of each of the training points `xy`."""
    pairs: tuple[Pair, ...]

    def __repr__(self) -> str:
        first = self.pairs[0].model
        return (
            f"<OneAgainstOne: {len(self.xy)} points of {len(self.classes)} classes, "
            f"{first.kernel!r}, C={first.C:g}: {len(self.support)} support vectors, "
            f"{next((p.model for p in self.pairs if not p.model.optimal), first).status}>"
        )

    @property
    def labels(self) -> NDArray[np.generic]:
        """The label of each training point."""
        return np.array(self.classes)[self.places]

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
        return self.tally([pair.model.decision(xy) for pair in self.pairs])

    def predict(self, xy: ArrayLike) -> NDArray[np.generic]:
        return np.asarray(np.array(self.classes)[self.votes(xy).argmax(axis=-1)])

    def errors(self, xy: Array, places: Indices) -> int:
        """How many of these points the vote takes for another class than their own."""
        return int(np.count_nonzero(self.votes(xy).argmax(axis=-1) != places))

    def tally(self, values: list[Array]) -> Indices:
        """The votes of each class, along a last axis, given the values of each pair's g."""
        votes = np.zeros((len(self.classes), *values[0].shape), dtype=np.intp)
        for pair, g in zip(self.pairs, values, strict=True):
            votes[pair.high] += g > 0
            votes[pair.low] += g <= 0
        return np.moveaxis(votes, 0, -1)


def fit_multiclass(
    xy: ArrayLike,
    labels: Iterable[Hashable],
    kernel: KernelLike = "rbf",
    C: float = 1.0,
    gamma: float | None = None,
    degree: int = 3,
    coef0: float = 1.0,
    warm: object = None,
    time_limit: float | None = None,
) -> OneAgainstOne:
    """Fit an SVM to each pair of two to eight classes.

    Args:
        xy, labels, kernel, C, gamma, degree, coef0, warm, time_limit: As for `fit_svm`. All the
            pairs share one kernel and one time limit.

    Returns:
        The SVMs, which predict by their vote.
    """
    shared = choose_kernel(kernel, xy, gamma, degree, coef0)
    points = training_points(xy)
    classes, places = classes_of(labels, len(points))
    if not 2 <= len(classes) <= MAX_CLASSES:
        raise InputError(f"An SVM takes 2 to {MAX_CLASSES} classes, not {len(classes):,}.")
    return finish(iter_fit_multiclass(points, places, classes, shared, C, warm), time_limit)


def iter_fit_multiclass(
    xy: Array, places: Indices, classes: Sequence[Hashable], kernel: Kernel, C: float, warm: object
) -> Resumable[OneAgainstOne]:
    """`fit_multiclass`, pausing between the solver's iterations.

    Args:
        xy: What `training_points` gives.
        places, classes: Each point's place among the labels. A class without points has no pairs.
        kernel: A kernel with its settings.
        C, warm: As for `fit_multiclass`.

    Returns:
        A generator that returns the SVMs of all the pairs.
    """
    hints = iter(warm if isinstance(warm, Sequence) else ())
    present = np.bincount(places).nonzero()[0].tolist()
    pairs = []
    for low, high in combinations(present, 2):
        (members,) = ((places == low) | (places == high)).nonzero()
        y = np.where(places[members] == high, 1.0, -1.0)
        two = classes[low], classes[high]
        try:
            model = yield from iter_fit_svm(xy[members], y, two, kernel, C, next(hints, None))
        except InputError as error:
            if len(present) > 2 and not isinstance(error, UserCodeError):
                error.args = (f"{error} (Class {classes[low]} against {classes[high]}.)",)
            raise
        pairs.append(Pair(low, high, members, model))
    return OneAgainstOne(tuple(classes), xy, places, tuple(pairs))
