"""The solver's answers, checked against the KKT conditions and against scikit-learn."""

import json
import math
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC, SVR

import core
from core.points.generators import CURVE_SETS
from core.points.labels import class_indices
from core.resumable import finish
from core.svm.active_set import ActiveSet

MERCER = ["linear", "poly", "rbf", "laplacian"]
# Quarters make duplicates, collinear points and ties common.
coordinates = st.integers(-8, 8).map(lambda k: k / 4) | st.floats(-2, 2).map(lambda v: round(v, 3))
points = st.tuples(coordinates, coordinates)
classes = st.lists(points, min_size=1, max_size=20)
kernels = st.builds(
    core.Kernel,
    st.sampled_from(MERCER),
    st.sampled_from([0.1, 0.5, 2.0]),
    st.integers(1, 4),
    st.sampled_from([0.0, 1.0]),
)
prices = st.integers(-4, 3).map(lambda power: 10.0**power)


def peer_settings(kernel):
    return {"gamma": kernel.gamma, "degree": kernel.degree, "coef0": kernel.coef0}


def gram(kernel, xy):
    return pairwise_kernels(xy, metric=kernel.name, filter_params=True, **peer_settings(kernel))


def noisy(name="overlap", size=120, noise=0.8):
    chosen = core.CLASS_SETS[name](size, noise)
    return chosen.xy.copy(), class_indices(chosen.labels)


def assert_kkt(model, tolerance=1e-6):
    """The conditions that prove the optimum, on scikit-learn's Gram matrix."""
    alpha, y, C = model.alpha, model.y, model.C
    margins = y * (gram(model.kernel, model.xy) @ (alpha * y) + model.bias)
    assert 0 <= alpha.min() <= alpha.max() <= C
    assert abs(alpha @ y) <= 1e-12 * alpha.sum()
    assert (margins[alpha < C] >= 1 - tolerance).all()
    assert (margins[alpha > 0] <= 1 + tolerance).all()
    assert model.margins == pytest.approx(margins, abs=tolerance, rel=tolerance)
    assert model.gap <= 1e-6


@settings(max_examples=300)
@given(classes, classes, kernels, prices)
def test_a_classifier_meets_the_kkt_conditions(plus, minus, kernel, C):
    assert_kkt(core.fit_svm(plus + minus, [1] * len(plus) + [0] * len(minus), kernel, C))


@settings(max_examples=150)
@given(st.lists(points, min_size=1, max_size=30), kernels, prices, st.sampled_from([0, 0.1, 1, 5]))
def test_a_regression_meets_the_kkt_conditions(pairs, kernel, C, epsilon):
    x, targets = np.array(pairs).T
    model = core.fit_svr(x, targets, kernel, C, epsilon)
    beta = model.coefficients
    residuals = targets - gram(kernel, x[:, None]) @ beta - model.bias
    assert np.abs(beta).max() <= C
    assert beta.sum() == pytest.approx(0, abs=1e-11 * C)
    assert (np.abs(residuals[np.abs(beta) < C]) <= epsilon + 1e-6).all()
    assert ((residuals * np.sign(beta))[beta != 0] >= epsilon - 1e-6).all()
    assert model.optimal


@pytest.mark.parametrize("kernel", MERCER)
@pytest.mark.parametrize("C", [0.01, 1, 30])
@pytest.mark.parametrize("name", ["overlap", "moons"])
def test_agrees_with_scikit_learn(name, kernel, C):
    xy, labels = noisy(name, 250)
    model = core.fit_svm(xy, labels, kernel, C)
    K = gram(model.kernel, xy)
    peer = SVC(kernel="precomputed", C=C, tol=1e-7).fit(K, labels)
    assert model.decision(xy) == pytest.approx(peer.decision_function(K), abs=2e-3, rel=2e-3)
    assert list(model.predict(xy)) == list(peer.predict(K))
    assert list(model.support) == sorted(peer.support_)


@pytest.mark.parametrize("kernel", MERCER)
def test_regression_agrees_with_scikit_learn(kernel):
    x, targets = CURVE_SETS["wave"](150).xy.T
    model = core.fit_svr(x, targets, kernel, C=3, epsilon=0.2)
    K = gram(model.kernel, x[:, None])
    peer = SVR(kernel="precomputed", C=3, epsilon=0.2, tol=1e-7).fit(K, targets)
    assert model.predict(x) == pytest.approx(peer.predict(K), abs=1e-3)
    assert list(model.support) == list(peer.support_)


@pytest.mark.parametrize("kernel", [*MERCER, core.Kernel("rbf", gamma=20)])
@pytest.mark.parametrize("C", [1, 1e4])
def test_a_thousand_points_meet_the_kkt_conditions(kernel, C):
    assert_kkt(core.fit_svm(*noisy(size=1000), kernel, C), tolerance=1e-5)


def test_primal_and_dual_values_follow_their_definitions():
    model = core.fit_svm(*noisy(), "rbf", C=5)
    beta = model.alpha * model.y
    squared_norm = beta @ gram(model.kernel, model.xy) @ beta
    assert model.slack == pytest.approx(np.maximum(0, 1 - model.margins), abs=1e-9)
    assert model.primal == pytest.approx(squared_norm / 2 + 5 * model.slack.sum())
    assert model.dual == pytest.approx(model.alpha.sum() - squared_norm / 2)


def test_a_line_through_circles_where_nearly_every_alpha_is_at_c():
    xy, labels = noisy("circles", 2000)
    for x in np.linspace(-1, 1, 20):
        xy[0] = x, 0.3
        assert core.fit_svm(xy, labels, "linear").optimal


@pytest.mark.parametrize("name", ["circles", "xor", "spirals"])
def test_the_active_set_method_gets_there_from_any_corner_of_the_box(name):
    xy, labels = noisy(name, 200)
    best = core.fit_svm(xy, labels, "linear")
    for pairs in range(0, 101, 10):
        search = ActiveSet(best.problem, 1.0 * (np.arange(200) < 2 * pairs))
        assert finish(search.run(rounds=500))
        assert search.w == pytest.approx(best.weights, abs=1e-9)


@pytest.mark.parametrize("C", [1, 1e4, math.inf])
def test_a_warm_start_gives_the_cold_answer(C):
    xy, labels = noisy("moons", 150, noise=0.3)
    warm = json.loads(json.dumps(core.fit_svm(xy, labels, C=C).warm))
    xy[0] += 0.2
    for rows in (np.arange(150), np.arange(1, 150), np.r_[:150, :150:3]):
        cold = core.fit_svm(xy[rows], labels[rows], C=C)
        model = core.fit_svm(xy[rows], labels[rows], C=C, warm=warm)
        assert list(model.support) == list(cold.support)
        assert model.alpha == pytest.approx(cold.alpha, rel=1e-6)


@pytest.mark.parametrize("C", [1, math.inf])
@pytest.mark.parametrize(
    "warm",
    ["text", {"a": 1}, [], [[1, 2]], ["a"], [None], [math.nan], [10**400], [-3, 1e300] * 99],
    ids=range(9),
)
def test_a_nonsensical_warm_start_is_harmless(warm, C):
    xy, labels = noisy("blobs", 40, noise=0.3)
    expected = core.fit_svm(xy, labels, C=C).alpha
    assert core.fit_svm(xy, labels, C=C, warm=warm).alpha == pytest.approx(expected)


@pytest.mark.parametrize("C", [100, math.inf])
def test_a_fit_that_runs_out_of_time_says_so(C):
    model = core.fit_svm(*noisy(size=400), C=C, time_limit=0)
    assert not model.optimal
    assert model.gap > 1e-6
    assert np.isfinite(model.field([0, 1], [0])).all()


def test_a_narrow_kernel_with_more_free_multipliers_than_one_block():
    model = core.fit_svm(*noisy(size=900), C=10, gamma=3000)
    assert len(model.support) - len(model.bound) > 800
    assert_kkt(model)


def test_ten_thousand_points_never_form_their_gram_matrix():
    xy, labels = noisy(size=10_000)
    tracemalloc.start()
    try:
        assert core.fit_svm(xy, labels).optimal
        narrow = core.fit_svm(xy, labels, gamma=1000, time_limit=1)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 300e6
    assert 0 <= narrow.alpha.min() <= narrow.alpha.max() <= narrow.C
    assert narrow.alpha @ narrow.y == pytest.approx(0, abs=1e-9)
    assert narrow.dual <= narrow.primal * (1 + 1e-9)
