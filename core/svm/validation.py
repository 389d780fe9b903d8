"""Measuring a classifier on points that it has not seen."""

from typing import NamedTuple

import numpy as np

from core.arrays import Array, Indices, Mask
from core.resumable import Resumable
from core.svm.kernels import Kernel
from core.svm.multiclass import iter_fit_multiclass


class Roc(NamedTuple):
    """The rates of calling +1 where g ≥ each threshold, from (0, 0) to (1, 1)."""

    false_positive: Array
    true_positive: Array
    thresholds: Array
    area: float


def split_test(classes: Indices, share: float, seed: int) -> Mask:
    """Split points at random into a training set and a test set.

    Args:
        classes: The class of each point, from 0.
        share: The share of each class to test on. Each class keeps one point for training.
        seed: Decides the split.

    Returns:
        Whether each point is a test point.
    """
    is_test = np.zeros(len(classes), dtype=bool)
    for members in _shuffled_classes(classes, seed):
        is_test[members[: min(round(share * len(members)), len(members) - 1)]] = True
    return is_test


def confusion(actual: Indices, predicted: Indices) -> tuple[Indices, Indices]:
    """How often each class was taken for each other.

    Args:
        actual, predicted: The true and the predicted class of each point.

    Returns:
        The classes that occur, and the counts: a row for each true class.
    """
    classes, places = np.unique([actual, predicted], return_inverse=True)
    counts = np.zeros((len(classes), len(classes)), dtype=np.intp)
    np.add.at(counts, tuple(places), 1)
    return classes, counts


def roc(is_positive: Mask, g: Array) -> Roc:
    """The ROC curve of decision values. Equal values move together.

    Args:
        is_positive: Whether each point is of class +1. Both classes must occur.
        g: A decision value for each point.

    Returns:
        The two rates at each threshold, and the area under the curve.
    """
    levels, level = np.unique(-g, return_inverse=True)
    false, true = (
        np.append(0, np.bincount(level, weights=own).cumsum()) / own.sum()
        for own in (~is_positive, is_positive)
    )
    return Roc(false, true, np.append(np.inf, -levels), float(np.trapezoid(true, false)))


def iter_cross_validated_error(
    xy: Array, classes: Indices, kernel: Kernel, C: float, folds: int = 5, seed: int = 0
) -> Resumable[float]:
    """Cross-validate an SVM, pausing between the solver's iterations.

    Args:
        xy, classes: The points, and the class of each, from 0.
        kernel, C: As for `iter_fit_multiclass`. Two of the classes must have two points each.
        folds: The number of parts, each with its share of every class.
        seed: Decides the parts.

    Returns:
        The share of the points that a fit to the other folds gets wrong.
    """
    dealt = np.concatenate(_shuffled_classes(classes, seed))
    labels = range(classes.max() + 1)
    wrong = 0
    for fold in range(min(folds, len(xy))):
        test = dealt[fold::folds]
        train = np.setdiff1d(dealt, test)
        model = yield from iter_fit_multiclass(xy[train], classes[train], labels, kernel, C, None)
        wrong += model.errors(xy[test], classes[test])
    return wrong / len(xy)


def _shuffled_classes(k: Indices, seed: int) -> list[Indices]:
    """Each class's points in a seeded order, which a new point at the end does not disturb."""
    order = np.lexsort([np.random.default_rng(seed).random(len(k)), k])
    return np.split(order, np.cumsum(np.bincount(k))[:-1])
