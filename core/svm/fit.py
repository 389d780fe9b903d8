"""`fit_svm` and `fit_svr`: check the input, state the dual problem and solve it."""

import math
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, finite_array
from core.errors import InputError
from core.points.labels import classes_of
from core.resumable import Resumable, finish
from core.svm.dual import Dual
from core.svm.gram import IndefiniteGram, is_indefinite
from core.svm.inputs import is_number, training_points
from core.svm.kernels import Kernel, KernelLike, choose_kernel
from core.svm.models import Classifier, Regressor
from core.svm.precision import refusing_overflow
from core.svm.separability import require_separable
from core.svm.smo import solve_by_smo
from core.svm.solver import solve
from core.svm.spaces import feature_space


def fit_svm(
    xy: ArrayLike,
    labels: Iterable[Hashable],
    kernel: KernelLike = "rbf",
    C: float = 1.0,
    gamma: float | None = None,
    degree: int = 3,
    coef0: float = 1.0,
    warm: object = None,
    time_limit: float | None = None,
) -> Classifier:
    """Fit a support vector machine to two classes.

    Args:
        xy: A row (x₁, x₂) or a single number for each point.
        labels: A label for each point. The larger of the two is +1.
        kernel: A name in `KERNELS`, a function of two arrays of points that gives their Gram
            matrix, a `Kernel` subclass, or an instance with its own settings.
        C: The price of slack. `math.inf` is a hard margin.
        gamma, degree, coef0: The kernel's settings. `gamma=None` suits γ to the points.
        warm: An earlier model's `.warm`. It can save time, and never changes the answer.
        time_limit: Seconds, after which the fit returns what it has, with `.optimal` false.

    Returns:
        The classifier: the optimum, or a KKT point if the Gram matrix is indefinite.
    """
    points = training_points(xy)
    chosen = choose_kernel(kernel, xy, gamma, degree, coef0)
    y, classes = signs(labels, len(points))
    return finish(iter_fit_svm(points, y, tuple(classes), chosen, C, warm), time_limit)


def iter_fit_svm(
    xy: Array, y: Array, classes: tuple[Hashable, ...], kernel: Kernel, C: float, warm: object
) -> Resumable[Classifier]:
    """`fit_svm`, pausing between the solver's iterations.

    Args:
        xy, y, classes: What `training_points` and `signs` give.
        kernel: A kernel with its settings.
        C, warm: As for `fit_svm`.

    Returns:
        A generator that returns the classifier.
    """
    if not (is_number(C) and C > 0):
        raise InputError("C must be a number above 0, or infinity for a hard margin.")
    with refusing_overflow():
        problem = Dual(feature_space(kernel, xy), y, float(C), 1.0, np.zeros(len(y)), classes)
        if not is_indefinite(kernel, xy):
            if problem.is_hard:
                require_separable(kernel, xy, y)
            with suppress(IndefiniteGram):  # the solver can meet what the samples missed
                return (yield from solve(problem, Classifier, warm))
        return (yield from solve_by_smo(replace(problem, indefinite=True)))


def fit_svr(
    x: ArrayLike,
    targets: ArrayLike,
    kernel: KernelLike = "rbf",
    C: float = 1.0,
    epsilon: float = 0.1,
    gamma: float | None = None,
    degree: int = 3,
    coef0: float = 1.0,
    time_limit: float | None = None,
) -> Regressor:
    """Fit the flattest g that keeps the targets within ±ε.

    Args:
        x: A single number or a row (x₁, x₂) for each point.
        targets: A number for each point.
        C: The price of each unit by which a target lies outside the tube.
        epsilon: Half the height of the tube.
        kernel, gamma, degree, coef0, time_limit: As for `fit_svm`.

    Returns:
        The regressor.
    """
    points = training_points(x)
    chosen = choose_kernel(kernel, x, gamma, degree, coef0)
    values = finite_array(targets, "The targets")
    if values.shape != (len(points),):
        raise InputError(f"There must be one target for each of the {len(points)} points.")
    if not (is_number(C) and 0 < C < math.inf):
        raise InputError("For regression, C must be a finite number above 0.")
    if not (is_number(epsilon) and 0 <= epsilon < math.inf):
        raise InputError("ε must be a finite number, 0 or above.")
    return finish(iter_fit_svr(points, values, chosen, C, epsilon), time_limit)


def iter_fit_svr(
    xy: Array, targets: Array, kernel: Kernel, C: float, epsilon: float
) -> Resumable[Regressor]:
    """`fit_svr`, pausing between the solver's iterations.

    Args:
        xy: What `training_points` gives.
        targets, C, epsilon: As for `fit_svr`.
        kernel: A kernel with its settings.

    Returns:
        A generator that returns the regressor.
    """
    with refusing_overflow():
        if is_indefinite(kernel, xy):
            raise InputError("Regression needs a Mercer kernel; this Gram matrix is indefinite.")
        space = feature_space(kernel, np.vstack([xy, xy]))
        y = np.repeat([1.0, -1.0], len(xy))
        problem = Dual(space, y, float(C), -epsilon, np.tile(targets, 2))
        return (yield from solve(problem, Regressor, None))


def signs(labels: Iterable[Hashable], count: int) -> tuple[Array, list[Hashable]]:
    """y = ±1 for each of `count` points, and the labels of −1 and +1."""
    classes, places = classes_of(labels, count)
    if len(classes) != 2:
        raise InputError(f"A boundary needs points of two classes, and these have {len(classes)}.")
    return 2.0 * places - 1, classes
