"""`fit_svm` and `fit_svr`: check the input, state the dual problem and solve it."""

import math
import time
from collections.abc import Hashable, Iterable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, finite_array
from core.errors import InputError
from core.points.labels import classes_of
from core.points.points import MAX_POINTS
from core.svm.kernels import Kernel, as_points, choose_kernel, is_number
from core.svm.models import Classifier, Regressor, classification, regression
from core.svm.precision import refusing_overflow
from core.svm.separability import require_separable
from core.svm.smo import solve_by_smo
from core.svm.solver import solve


@refusing_overflow()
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
    deadline, points = deadline_after(time_limit), training_points(xy)
    y, classes = signs(labels, len(points))
    chosen = choose_kernel(kernel, points, gamma, degree, coef0)
    if not (is_number(C) and C > 0):
        raise InputError("C must be a number above 0, or infinity for a hard margin.")
    if chosen.name == "sigmoid":
        start = Classifier(points, y, np.zeros(len(y)), None, chosen, C, classes)
        return solve_by_smo(start, deadline)
    if math.isinf(C):
        require_separable(chosen, points, y)

    def machine(alpha: Array, w: Array) -> Classifier:
        return Classifier(points, y, alpha, None, chosen, C, classes, w)

    return solve(classification(points, y, chosen, C), machine, warm, deadline)


@refusing_overflow()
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
    deadline, points = deadline_after(time_limit), training_points(x)
    values = finite_array(targets, "The targets")
    if values.shape != (len(points),):
        raise InputError(f"There must be one target for each of the {len(points)} points.")
    chosen = choose_kernel(kernel, points, gamma, degree, coef0)
    if not (is_number(C) and 0 < C < math.inf):
        raise InputError("For regression, C must be a finite number above 0.")
    if not (is_number(epsilon) and 0 <= epsilon < math.inf):
        raise InputError("ε must be a finite number, 0 or above.")
    if chosen.name == "sigmoid":
        raise InputError("Regression needs a Mercer kernel, which tanh often is not.")
    problem = regression(points, values, chosen, C, epsilon)
    return solve(problem, partial(Regressor, problem), None, deadline)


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


def deadline_after(time_limit: float | None) -> float:
    if time_limit is None:
        return math.inf
    if not (is_number(time_limit) and time_limit >= 0):
        raise InputError("The time limit must be a number of seconds, 0 or above.")
    return time.monotonic() + time_limit
