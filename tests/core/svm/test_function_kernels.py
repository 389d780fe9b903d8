"""A function of two arrays is a kernel, as in scikit-learn."""

import math
import pickle
from functools import partial

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.gaussian_process.kernels import Matern
from sklearn.metrics import pairwise
from sklearn.svm import SVC, SVR

import core
from core.svm import gram
from core.svm.kernels.base import kernel_class

MOONS = core.CLASS_SETS["moons"](160, 0.7)
X = np.linspace(0, 6, 50)
TARGETS = np.sin(X) + 0.3 * np.cos(40 * X)


def laplace(A, B, gamma=2.0):
    return np.exp(-gamma * cdist(A, B))


def uneven(A, B):
    return np.outer(1 + A[:, 0] ** 2, 1 + B[:, 0] ** 2) * np.exp(-20 * cdist(A, B) ** 2)


FUNCTIONS = [
    laplace,
    uneven,
    partial(laplace, gamma=0.3),
    lambda A, B: A @ B.T + 3 * np.exp(-30 * cdist(A, B) ** 2),
    pairwise.rbf_kernel,
    pairwise.linear_kernel,
    partial(pairwise.polynomial_kernel, degree=2),
    Matern(0.5),
]


@pytest.mark.parametrize("function", FUNCTIONS)
def test_the_support_vectors_are_scikit_learns(function):
    model = core.fit_svm(MOONS.xy, MOONS.labels, function, C=5)
    peer = SVC(kernel=partial(function), C=5, tol=1e-8).fit(MOONS.xy, model.y)
    assert model.optimal
    assert not model.indefinite
    assert list(model.support) == sorted(peer.support_)
    assert model.decision(MOONS.xy) == pytest.approx(peer.decision_function(MOONS.xy), abs=1e-3)


@pytest.mark.parametrize("function", [laplace, pairwise.rbf_kernel])
def test_one_input_comes_as_one_column(function):
    model = core.fit_svr(X, TARGETS, function, C=3)
    peer = SVR(kernel=function, C=3, tol=1e-8).fit(X[:, None], TARGETS)
    assert model.predict(X + 0.05) == pytest.approx(peer.predict(X[:, None] + 0.05), abs=1e-4)
    assert (model.x == X).all()
    assert (model.targets == TARGETS).all()


def test_several_classes_share_the_function_and_keep_their_points():
    labels = np.array(list("abc"))[np.arange(50) // 7 % 3]
    model = core.fit_multiclass(X, labels, pairwise.laplacian_kernel, C=5)
    peer = SVC(kernel=pairwise.laplacian_kernel, C=5, tol=1e-8).fit(X[:, None], labels)
    assert list(model.support) == sorted(peer.support_)
    assert (model.xy[:, 0] == X).all()
    assert (model.labels == labels).all()


def test_the_class_is_named_for_the_function_and_takes_its_gamma():
    cls = kernel_class(partial(laplace, gamma=3))
    assert (cls.name, cls.title, cls.settings) == ("laplace", "laplace", ("gamma",))
    assert cls.default_gamma(MOONS.xy) == 3
    assert kernel_class(pairwise.rbf_kernel).settings == ()
    model = core.fit_svm(MOONS.xy, MOONS.labels, laplace, gamma=0.5)
    copy = pickle.loads(pickle.dumps(model))
    assert copy.kernel(MOONS.xy, MOONS.xy) == pytest.approx(laplace(MOONS.xy, MOONS.xy, 0.5))


def test_a_function_that_changes_its_input_does_no_harm():
    def careless(A, B):
        A *= 2
        B *= 2
        return laplace(A, B, gamma=1)

    model = core.fit_svm(MOONS.xy, MOONS.labels, careless)
    assert model.alpha == pytest.approx(core.fit_svm(MOONS.xy, MOONS.labels, laplace).alpha)
    assert (model.xy == MOONS.xy).all()


@pytest.mark.parametrize(
    ("function", "offset"),
    [(pairwise.rbf_kernel, 2000), (lambda A, B: pairwise.rbf_kernel(A, B).astype("float32"), 0)],
)
def test_a_functions_rounding_error_is_not_taken_for_a_negative_eigenvalue(function, offset):
    model = core.fit_svm(MOONS.xy + offset, MOONS.labels, function)
    exact = core.fit_svm(MOONS.xy, MOONS.labels, "rbf", gamma=0.5)
    assert not model.indefinite
    assert list(model.support) == list(exact.support)


@pytest.mark.parametrize("samples", [gram.SAMPLES, (2,)])
def test_an_indefinite_function_is_said_to_be_even_if_the_samples_miss_it(samples, monkeypatch):
    monkeypatch.setattr(gram, "SAMPLES", samples)
    model = core.fit_svm(MOONS.xy[:80], MOONS.labels[:80], lambda A, B: cdist(A, B) < 1)
    assert model.optimal
    assert "indefinite" in repr(model)


def test_a_hard_margin_is_not_separable_only_where_that_is_true():
    with pytest.raises(core.NotSeparable):
        core.fit_svm(MOONS.xy, MOONS.labels, pairwise.linear_kernel, math.inf)
    assert core.fit_svm(MOONS.xy, MOONS.labels, laplace, math.inf).margins.min() > 1 - 1e-9


@pytest.mark.parametrize(
    ("function", "fault"),
    [
        (lambda A, B: A @ B, "raised ValueError"),
        (lambda A: A, "raised TypeError"),
        (lambda A, B: A, "gave an array of shape"),
        (lambda A, B: None, "gave None"),
        (lambda A, B: np.sqrt(A @ B.T), "gave NaN"),
        (lambda A, B: A[:, :1] + 2 * B[:, 0], "is not symmetric"),
        (lambda A, B: np.exp(-cdist(A, B) / cdist(A, B).mean()), "gave two values"),
    ],
)
def test_a_faulty_function_is_named_with_its_line(function, fault):
    place = rf"^lambda \(line {function.__code__.co_firstlineno} of test_function_kernels.py\) "
    with pytest.raises(core.InputError, match=place + fault):
        core.fit_svm(MOONS.xy, MOONS.labels, function)


def test_a_flat_spot_has_no_foot_and_is_no_fault_of_the_function():
    xy = [(-2, 1), (-1, 1), (-3, 1), (1, 1), (2, 1)]
    model = core.fit_svm(xy, [0, 0, 1, 1, 1], lambda A, B: np.sign(A) @ np.sign(B).T)
    assert np.isnan(model.feet(np.array([2]))).all()


def test_models_print_as_one_short_line():
    xy = [(3, 3), (4, 3), (1, 1)]
    model = core.fit_svm(xy, [1, 1, 0], "linear", math.inf)
    assert repr(model) == (
        "<Classifier: 3 points, linear, C=inf: 2 support vectors, margin width 2.828, optimal>"
    )
    assert repr(core.trace_smo(model)) == "<SmoTrace: step 1, Q=0.25, optimal>"
    assert "50 points, laplace(gamma=2), C=1, epsilon=0.1" in repr(
        core.fit_svr(X, TARGETS, laplace)
    )
    assert "3 points of 3 classes" in repr(core.fit_multiclass(xy, "abc"))
    assert "unfinished" in repr(core.fit_svm(MOONS.xy, MOONS.labels, time_limit=0))


def test_one_point_is_not_taken_for_two_single_numbers():
    with pytest.raises(core.InputError, match="rows of two coordinates"):
        core.fit_svm(MOONS.xy, MOONS.labels).predict([0.5, 1.0])
