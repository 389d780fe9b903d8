"""Stepped SMO, the tanh kernel and the definiteness of a Gram matrix."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVC

import core
from core.svm.gram import least_eigenvalue

XOR = np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]]), [-1, -1, 1, 1]
MOONS = core.CLASS_SETS["moons"](60, 0.6)


def test_two_points_take_one_step():
    trace = core.trace_smo(core.fit_svm([[3, 3], [1, 1]], [1, -1], "linear", math.inf))
    assert trace.pairs.tolist() == [[0, 1]]
    assert trace.alphas.tolist() == [[0.25, 0.25]]
    assert trace.biases.tolist() == [0, -2]
    assert trace.duals.tolist() == [0, 0.25]


def test_xor_ends_with_every_alpha_at_an_eighth():
    trace = core.trace_smo(core.fit_svm(*XOR, "poly", math.inf, gamma=1, degree=2))
    assert trace.model.alpha == pytest.approx([1 / 8] * 4, abs=1e-6)
    assert trace.duals[-1] == pytest.approx(0.25)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
def test_q_rises_to_the_solution_and_any_step_can_be_rebuilt(kernel):
    model = core.fit_svm(MOONS.xy, MOONS.labels, kernel, C=2)
    trace = core.trace_smo(model, max_steps=20_000, time_limit=math.inf)
    assert trace.model.optimal
    assert trace.duals[-1] == pytest.approx(model.dual, rel=1e-6)
    assert np.diff(trace.duals).min() > -1e-12
    for step in (0, 1, 7, trace.steps // 2, trace.steps):
        rebuilt = trace.model_at(step)
        assert (rebuilt.dual, rebuilt.bias) == pytest.approx(
            (trace.duals[step], trace.biases[step])
        )
        assert rebuilt.alpha @ rebuilt.y == pytest.approx(0, abs=1e-12)
    changed = np.flatnonzero(trace.alpha_at(7) != trace.alpha_at(6))
    assert set(changed) == set(trace.pairs[6])


def test_budgets_end_a_run_that_is_then_not_called_optimal():
    model = core.fit_svm(MOONS.xy, MOONS.labels)
    for trace, steps in [(core.trace_smo(model, 3), 3), (core.trace_smo(model, time_limit=0), 1)]:
        assert (trace.steps, trace.model.optimal) == (steps, False)
        with pytest.raises(core.InputError, match="no step 4"):
            trace.model_at(4)


@given(st.integers(0, 999), st.sampled_from([0.01, 1, 100]), st.floats(0.05, 5), st.floats(-2, 2))
def test_tanh_reaches_a_kkt_point(seed, C, gamma, coef0):
    points = core.CLASS_SETS["overlap"](24, 0.5, seed)
    model = core.fit_svm(points.xy, points.labels, "sigmoid", C, gamma, coef0=coef0)
    K = np.tanh(gamma * points.xy @ points.xy.T + coef0)
    margins = model.y * (K @ (model.alpha * model.y) + model.bias)
    assert model.optimal
    assert (margins[model.alpha < C] > 1 - 1e-3).all()
    assert (margins[model.alpha > 0] < 1 + 1e-3).all()


def test_a_mild_tanh_agrees_with_scikit_learn():
    settings = {"kernel": "sigmoid", "C": 1.0, "gamma": 0.1, "coef0": -1.0}
    reference = SVC(**settings, tol=1e-8).fit(MOONS.xy, np.array(MOONS.labels, dtype=float))
    ours = core.fit_svm(MOONS.xy, MOONS.labels, **settings)
    assert ours.decision(MOONS.xy) == pytest.approx(reference.decision_function(MOONS.xy), abs=1e-3)


def test_an_indefinite_gram_matrix_refuses_a_hard_margin():
    least = least_eigenvalue(core.Kernel("sigmoid"), XOR[0])
    assert least == (pytest.approx(-1.2897, abs=1e-4), True, True)
    with pytest.raises(core.InputError, match=r"eigenvalue of −1\.2897"):
        core.fit_svm(*XOR, "sigmoid", math.inf, gamma=1)


def test_a_definite_tanh_takes_a_hard_margin_unless_the_classes_share_a_point():
    model = core.fit_svm([[1, 0], [-1, 0]], [1, -1], "sigmoid", math.inf, gamma=1)
    assert model.margins == pytest.approx([1, 1])
    with pytest.raises(core.NotSeparable):
        core.fit_svm([[1, 0], [1, 0]], [1, -1], "sigmoid", math.inf, gamma=1)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
def test_only_tanh_is_indefinite_on_many_points(kernel):
    least = least_eigenvalue(core.Kernel(kernel), core.CLASS_SETS["xor"](10_000).xy)
    assert (least.indefinite, least.exact) == (kernel == "sigmoid", False)


def test_smo_takes_the_same_steps_at_any_scale():
    points = core.CLASS_SETS["blobs"](30)
    usual, tiny = (
        core.trace_smo(core.fit_svm(scale * points.xy, points.labels, "linear", math.inf))
        for scale in (1, 2.0**-30)
    )
    assert tiny.pairs.tolist() == usual.pairs.tolist()


def test_only_a_classifier_can_be_traced():
    with pytest.raises(core.InputError, match="two classes"):
        core.trace_smo(core.fit_svr([0, 1], [0, 1]))
