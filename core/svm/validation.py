"""Measuring a classifier on points that it has not seen."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, Indices, finite_array
from core.errors import InputError
from core.points.labels import class_indices, classes_of
from core.resumable import Resumable
from core.svm.fit import training_points
from core.svm.inputs import column_count
from core.svm.kernels import Kernel
from core.svm.multiclass import iter_fit_multiclass


class Confusion(NamedTuple):
    """`counts[i, j]` points of `classes[i]` were taken for `classes[j]`."""

    classes: list[Hashable]
    counts: Indices

    @property
    def error(self) -> float:
        """The share of the points that were taken for another class."""
        return float((self.counts.sum() - self.counts.trace()) / self.counts.sum())


class Roc(NamedTuple):
    """The rates of calling +1 where g ≥ each threshold, from (0, 0) to (1, 1)."""

    false_positive: Array
    true_positive: Array
    thresholds: Array
    area: float


def split_test(
    labels: Iterable[Hashable], share: float = 0.3, seed: int = 0
) -> tuple[Indices, Indices]:
    """Split points at random into a training set and a test set.

    Args:
        labels: A label for each point.
        share: The share of each class to test on. Each class keeps one point for training.
        seed: Decides the split.

    Returns:
        The indices of the training points, and those of the test points.
    """
    if not 0 <= share < 1:
        raise InputError("The share of test points must be at least 0 and below 1.")
    k = class_indices(labels)
    is_test = np.zeros(len(k), dtype=bool)
    for members in _shuffled_classes(k, seed):
        is_test[members[: min(round(share * len(members)), len(members) - 1)]] = True
    return np.flatnonzero(~is_test), np.flatnonzero(is_test)


def confusion(actual: Iterable[Hashable], predicted: Iterable[Hashable]) -> Confusion:
    """The counts of each `actual` label by the label that was `predicted` for it.

    Args:
        actual, predicted: The true and the predicted label of each point.

    Returns:
        The classes, and the confusion matrix.
    """
    truth, guesses = list(actual), list(predicted)
    if not truth or len(truth) != len(guesses):
        raise InputError("A confusion matrix needs some points, and one prediction for each.")
    classes, k = classes_of(truth + guesses, 2 * len(truth))
    if len(classes) > 100:
        raise InputError(f"{len(classes):,} classes are too many for a confusion matrix.")
    counts = np.zeros((len(classes), len(classes)), dtype=np.intp)
    np.add.at(counts, (k[: len(truth)], k[len(truth) :]), 1)
    return Confusion(classes, counts)


def roc(labels: Sequence[Hashable], g: ArrayLike) -> Roc:
    """The curve of decision values `g`, where the larger label is +1. Equal g move together.

    Args:
        labels: A label for each point, of two classes.
        g: A decision value for each point.

    Returns:
        The two rates at each threshold, and the area under the curve.
    """
    values = finite_array(g, "The decision values").ravel()
    classes, k = classes_of(labels, len(values))
    if len(classes) != 2:
        raise InputError(f"A ROC curve needs points of two classes, not {len(classes)}.")
    levels, level = np.unique(-values, return_inverse=True)
    false, true = (
        np.append(0, np.bincount(level[k == c], minlength=len(levels)).cumsum()) / (k == c).sum()
        for c in (0, 1)
    )
    return Roc(false, true, np.append(np.inf, -levels), float(np.trapezoid(true, false)))


def iter_cross_validated_error(
    xy: ArrayLike,
    labels: Iterable[Hashable],
    kernel: Kernel,
    C: float,
    folds: int = 5,
    seed: int = 0,
) -> Resumable[float]:
    """Cross-validate an SVM, pausing between the solver's iterations.

    Args:
        xy, labels, kernel, C: As for `fit_multiclass`.
        folds: The number of parts, each with its share of every class.
        seed: Decides the parts.

    Returns:
        The share of the points that a fit to the other folds gets wrong.
    """
    points = training_points(xy)[:, : column_count(xy)]
    _, k = classes_of(labels, len(points))
    if folds < 2 or (np.bincount(k) >= 2).sum() < 2:
        raise InputError("Cross-validation needs two folds, and two classes of two points each.")
    dealt = np.concatenate(_shuffled_classes(k, seed))
    wrong = 0
    for fold in range(min(folds, len(points))):
        test = dealt[fold::folds]
        train = np.setdiff1d(dealt, test)
        model = yield from iter_fit_multiclass(points[train], k[train], kernel, C)
        wrong += int(np.sum(model.predict(points[test]) != k[test]))
    return wrong / len(points)


def _shuffled_classes(k: Indices, seed: int) -> list[Indices]:
    """Each class's points in a seeded order, which a new point at the end does not disturb."""
    if seed < 0:
        raise InputError("The seed must be 0 or above.")
    order = np.lexsort([np.random.default_rng(seed).random(len(k)), k])
    return np.split(order, np.cumsum(np.bincount(k))[:-1])
