"""Awkward data, separability, labels and refusals."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

import core

MERCER = ["linear", "poly", "rbf"]
LABELS = np.arange(60) % 2
CLOUD = np.random.default_rng(0).normal(size=(60, 2))
OVERLAPPING, APART = CLOUD + 1.5 * LABELS[:, None], CLOUD / 2 + 4 * LABELS[:, None]
AXIS = np.linspace(-2, 4, 7)
AWKWARD = {
    "duplicates": (np.round(OVERLAPPING), LABELS),
    "one place": (np.full((5, 2), 0.1), [0, 1, 0, 1, 1]),
    "collinear": (OVERLAPPING[:, :1] * (1, 2), LABELS),
    "one a class": ([(0, 0), (1, 1)], [0, 1]),
    "1 against 500": (np.random.default_rng(1).normal(size=(501, 2)), np.arange(501) == 0),
    "apart": (APART, LABELS),
    "huge": (OVERLAPPING * 1e5, LABELS),
    "tiny": (OVERLAPPING * 1e-5, LABELS),
    "far": (OVERLAPPING + 1e5, LABELS),
}


@pytest.mark.parametrize("kernel", MERCER)
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_is_solved_at_any_c(name, kernel):
    for C in (1e-4, 1, 1e4, 1e8):
        model = core.fit_svm(*AWKWARD[name], kernel, C)
        assert model.gap <= 1e-6
        assert model.alpha @ model.y == pytest.approx(0, abs=1e-12 * model.alpha.sum())
        assert not np.isnan(model.distances).any()


@pytest.mark.parametrize("degree", range(1, 11))
def test_every_degree_is_solved(degree):
    assert core.fit_svm(OVERLAPPING, LABELS, "poly", C=100, degree=degree).gap <= 1e-6


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize(("scale", "offset"), [(1e5, 0), (1e-5, 0), (1, 1e5), (1, -1e8)])
def test_the_picture_moves_and_scales_with_the_points(kernel, scale, offset):
    C = scale**-2 if kernel == "linear" else 1
    plain = core.fit_svm(OVERLAPPING, LABELS, kernel)
    moved = core.fit_svm(OVERLAPPING * scale + offset, LABELS, kernel, C)
    axis = AXIS * scale + offset
    assert list(moved.support) == list(plain.support)
    assert moved.field(axis, axis) == pytest.approx(plain.field(AXIS, AXIS), abs=1e-6)


def test_unscaled_incomes_give_the_line_of_a_very_large_c():
    huge = core.fit_svm(OVERLAPPING * 1e5, LABELS, "linear", C=1e4)
    plain = core.fit_svm(OVERLAPPING, LABELS, "linear", C=1e5)
    assert huge.weights * 1e5 == pytest.approx(plain.weights)
    assert huge.bias == pytest.approx(plain.bias)


@pytest.mark.parametrize("C", [1, math.inf])
def test_two_close_points_far_from_the_origin(C):
    xy = [(1, 100_000), (2, 100_000)]
    model = core.fit_svm(xy, [0, 1], "poly", C, gamma=1, degree=2)
    assert model.decision(xy) == pytest.approx([-1, 1])
    assert model.field([1, 2], [100_000])[0] == pytest.approx([-1, 1])


def test_regression_far_from_the_origin():
    x, targets = OVERLAPPING.T
    moved = core.fit_svr(x + 1e5, targets + 1e6).predict(AXIS + 1e5)
    assert moved - 1e6 == pytest.approx(core.fit_svr(x, targets).predict(AXIS), abs=1e-6)


def test_regression_without_a_tube_at_a_large_c():
    assert core.fit_svr([0, 1], [2, 3], C=1e6, epsilon=0).predict([0, 1]) == pytest.approx([2, 3])


@pytest.mark.parametrize("kernel", MERCER)
@pytest.mark.parametrize("epsilon", [0, 0.1, 0.15])
@pytest.mark.parametrize("level", [0, 0.7, 100.3])
def test_targets_that_just_fit_the_tube_need_no_support_vector(level, epsilon, kernel):
    targets = level + 2 * epsilon * (np.arange(5) % 2)
    model = core.fit_svr(range(5), targets, kernel, C=1000, epsilon=epsilon)
    assert (len(model.support), model.gap) == (0, 0)
    assert model.predict([-1, 9]) == pytest.approx(level + epsilon)


def test_duplicates_share_their_load():
    model = core.fit_svm([(1, 0), (1, 0), (-1, 0)], [1, 1, 0], "linear", math.inf)
    assert model.alpha == pytest.approx([0.25, 0.25, 0.5])


def test_where_no_line_helps_the_margin_is_endless():
    model = core.fit_svm([(0, 0), (1, 0), (-1, 1), (-1, -1)], [1, 0, 0, 0], "linear")
    assert model.margin_width == math.inf
    assert model.decision([(5, 5)]) == pytest.approx(-1)


lattice = st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=1, max_size=7)


@settings(max_examples=200)
@given(lattice, lattice, st.integers(1, 3), st.sampled_from([0.0, 1.0]))
def test_separability_agrees_with_a_linear_program(plus, minus, degree, coef0):
    xy, y = np.array(plus + minus), np.repeat([1, -1], [len(plus), len(minus)])
    kernel = core.Kernel("poly", 1.0, degree, coef0)
    rows = y[:, None] * np.column_stack([kernel(xy, xy), np.ones(len(y))])
    if linprog(np.zeros(len(y) + 1), -rows, -np.ones(len(y)), bounds=(None, None)).success:
        assert core.fit_svm(xy, y, kernel, math.inf).margins.min() == pytest.approx(1)
    else:
        with pytest.raises(core.NotSeparable):
            core.fit_svm(xy, y, kernel, math.inf)


@pytest.mark.parametrize("kernel", MERCER)
def test_a_point_in_both_classes_is_named(kernel):
    with pytest.raises(core.NotSeparable, match=r"\(1, 2\) is in both"):
        core.fit_svm([(1, 2), (0, 0), (1, 2)], [0, 0, 1], kernel, math.inf)


@pytest.mark.parametrize("offset", [0, 1e5])
def test_a_hair_decides_separability(offset):
    def fit(height):
        xy = np.array([(-1, 0), (1, 0), (0, -1), (0, height), (0, 1)]) + offset
        return core.fit_svm(xy, [0, 0, 0, 1, 1], "linear", math.inf)

    assert fit(2**-14).margin_width == pytest.approx(2**-14)
    for height in (0, -(2**-14)):
        with pytest.raises(core.NotSeparable, match="no straight line"):
            fit(height)


@pytest.mark.parametrize(
    "arguments",
    [
        {"kernel": "rbf", "C": math.inf, "gamma": 0.001},
        {"kernel": "poly", "C": 1e8, "gamma": 1000, "degree": 10},
        {"kernel": "poly", "gamma": 1e300},
    ],
)
def test_beyond_float64_is_not_called_inseparable(arguments):
    xy = np.random.default_rng(2).normal(size=(200, 2))
    with pytest.raises(core.InputError, match="beyond float64") as refusal:
        core.fit_svm(xy, np.arange(200) % 2, **arguments)
    assert not isinstance(refusal.value, core.NotSeparable)


@pytest.mark.parametrize("labels", [(-1, 1), ("9", "10"), ("cat", "dog"), (False, True)])
def test_the_larger_label_is_positive(labels):
    model = core.fit_svm([(1, 0), (0, 0)], labels[::-1])
    assert model.classes == labels
    assert list(model.y) == [1, -1]
    assert tuple(model.predict([(0, 0), (1, 0)])) == labels


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"xy": [], "labels": []}, "no points"),
        ({"xy": np.zeros((10_001, 2))}, "at most 10,000"),
        ({"xy": [(0, 0), (math.nan, 1)]}, "finite"),
        ({"xy": [(0, 0, 0), (1, 1, 1)]}, "two coordinates"),
        ({"xy": [(0, 0), (1e200, 1)]}, "beyond float64"),
        ({"labels": [1, 1]}, "two classes"),
        ({"labels": [0, 1, 1]}, "3 labels"),
        ({"labels": None}, "flat list"),
        ({"kernel": "cubic"}, "must be one of"),
        ({"C": 0}, "C must"),
        ({"C": math.nan}, "C must"),
        ({"C": "1"}, "C must"),
        ({"gamma": -1}, "γ must"),
        ({"degree": 11}, "degree must"),
        ({"degree": 2.5}, "degree must"),
        ({"kernel": "poly", "coef0": -1}, "Mercer"),
        ({"time_limit": -1}, "time limit"),
    ],
)
def test_bad_input_is_refused_with_its_cause(change, cause):
    with pytest.raises(core.InputError, match=cause):
        core.fit_svm(**{"xy": [(0, 0), (1, 1)], "labels": [0, 1], **change})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"targets": [1]}, "one target"),
        ({"epsilon": -1}, "ε must"),
        ({"C": math.inf}, "finite"),
        ({"kernel": "sigmoid", "coef0": -1}, "Mercer"),
    ],
)
def test_bad_regression_input_is_refused_with_its_cause(change, cause):
    with pytest.raises(core.InputError, match=cause):
        core.fit_svr(**{"x": [0, 1], "targets": [0, 1], **change})


@pytest.mark.parametrize("kernel", [*MERCER, "sigmoid"])
def test_feet_lie_on_their_own_margin_line(kernel):
    model = core.fit_svm(OVERLAPPING, LABELS, kernel, gamma=0.1)
    violators = np.flatnonzero(model.slack)
    feet = model.feet(violators)
    found = ~np.isnan(feet[:, 0])
    assert found.mean() > 0.8
    assert model.decision(feet[found]) == pytest.approx(model.y[violators][found], abs=1e-3)


def test_a_foot_on_a_line_is_the_nearest_point():
    model = core.fit_svm(OVERLAPPING, LABELS, "linear")
    w, chosen = model.weights, model.bound
    shift = (model.y * model.slack)[chosen, None] * w / (w @ w)
    assert model.feet(chosen) == pytest.approx(model.xy[chosen] + shift)


def test_there_is_no_foot_where_g_never_reaches_the_margin():
    model = core.fit_svm(OVERLAPPING, LABELS, C=1e-3)
    assert np.isnan(model.feet(model.bound)).all()
    assert model.feet(model.bound[:0]).shape == (0, 2)
