"""`fit_svm` and `fit_svr`: check the input, state the dual problem and solve it."""

import math
from collections.abc import Hashable, Iterable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, finite_array
from core.errors import InputError
from core.points.labels import classes_of
from core.points.points import MAX_POINTS
from core.resumable import Resumable, finish
from core.svm.kernels import Kernel, as_points, choose_kernel, is_number
from core.svm.models import Classifier, Regressor, classification, regression
from core.svm.precision import refusing_overflow
from core.svm.separability import require_separable
from core.svm.smo import solve_by_smo
from core.svm.solver import solve


def fit_svm(
    xy: ArrayLike,
    labels: Iterable[Hashable],
    kernel: str | Kernel = "rbf",
    C: float = 1.0,
    gamma: float | None = None,
    degree: int = 3,
    coef0: float = 1.0,
    warm: object = None,
    time_limit: float | None = None,
) -> Classifier:
    """The SVM of two classes, of which the larger label is +1. `C=math.inf` is a hard margin.

    `warm` is an earlier model's `.warm`; it can save time and never changes the answer. A fit that
    reaches `time_limit` seconds returns what it has, with `.optimal` false.
    """
    chosen = choose_kernel(kernel, training_points(xy), gamma, degree, coef0)
    return finish(iter_fit_svm(xy, labels, chosen, C, warm), time_limit)


def iter_fit_svm(
    xy: ArrayLike, labels: Iterable[Hashable], kernel: Kernel, C: float, warm: object = None
) -> Resumable[Classifier]:
    """`fit_svm`, pausing between the solver's iterations."""
    points = training_points(xy)
    y, classes = signs(labels, len(points))
    if not (is_number(C) and C > 0):
        raise InputError("C must be a number above 0, or infinity for a hard margin.")

    def machine(alpha: Array, w: Array | None) -> Classifier:
        return Classifier(points, y, alpha, None, kernel, C, classes, w)

    with refusing_overflow():
        if kernel.name == "sigmoid":
            return (yield from solve_by_smo(machine(np.zeros(len(y)), None)))
        if math.isinf(C):
            require_separable(kernel, points, y)
        return (yield from solve(classification(points, y, kernel, C), machine, warm))


def fit_svr(
    x: ArrayLike,
    targets: ArrayLike,
    kernel: str | Kernel = "rbf",
    C: float = 1.0,
    epsilon: float = 0.1,
    gamma: float | None = None,
    degree: int = 3,
    coef0: float = 1.0,
    time_limit: float | None = None,
) -> Regressor:
    """The flattest g that keeps the targets within ±ε, at a price of C for each unit outside."""
    chosen = choose_kernel(kernel, training_points(x), gamma, degree, coef0)
    return finish(iter_fit_svr(x, targets, chosen, C, epsilon), time_limit)


def iter_fit_svr(
    x: ArrayLike, targets: ArrayLike, kernel: Kernel, C: float, epsilon: float
) -> Resumable[Regressor]:
    """`fit_svr`, pausing between the solver's iterations."""
    points = training_points(x)
    values = finite_array(targets, "The targets")
    if values.shape != (len(points),):
        raise InputError(f"There must be one target for each of the {len(points)} points.")
    if not (is_number(C) and 0 < C < math.inf):
        raise InputError("For regression, C must be a finite number above 0.")
    if not (is_number(epsilon) and 0 <= epsilon < math.inf):
        raise InputError("ε must be a finite number, 0 or above.")
    if kernel.name == "sigmoid":
        raise InputError("Regression needs a Mercer kernel, which tanh often is not.")
    with refusing_overflow():
        problem = regression(points, values, kernel, C, epsilon)
        return (yield from solve(problem, partial(Regressor, problem), None))


def training_points(xy: ArrayLike) -> Array:
    points = as_points(xy)
    if not len(points):
        raise InputError("There are no points to fit.")
    if len(points) > MAX_POINTS:
        raise InputError(f"An SVM takes at most {MAX_POINTS:,} points, not {len(points):,}.")
    return points


def signs(labels: Iterable[Hashable], count: int) -> tuple[Array, list[Hashable]]:
    """y = ±1 for each of `count` points, and the labels of −1 and +1."""
    classes, places = classes_of(labels, count)
    if len(classes) != 2:
        raise InputError(f"An SVM needs points of two classes, and these have {len(classes)}.")
    return 2.0 * places - 1, classes
