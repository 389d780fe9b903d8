"""Test splits, error measures, the VC bound and shattering."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.svm import SVC

import core
from core.points.labels import class_indices
from core.resumable import finish
from core.svm.risk import enclosing_radius, labellings, vc_bound
from core.svm.validation import confusion, iter_cross_validated_error, roc, split_test


def test_a_split_is_seeded_and_stratified():
    classes = np.repeat([0, 1, 2], [70, 30, 1])
    is_test = split_test(classes, 0.6, seed=1)
    assert np.bincount(classes[is_test], minlength=3).tolist() == [42, 18, 0]
    assert (split_test(classes, 0.6, seed=1) == is_test).all()
    assert (split_test(classes, 0.6, seed=2) != is_test).any()


def test_confusion_has_a_row_for_each_true_class():
    classes, counts = confusion(np.array([3, 3, 1, 1]), np.array([3, 1, 1, 1]))
    assert (classes.tolist(), counts.tolist()) == ([1, 3], [[2, 0], [1, 1]])


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(-4, 4))))
def test_roc_agrees_with_scikit_learn(cases):
    labels, g = zip((0, 0), (1, 0), *cases, strict=True)
    curve = roc(np.equal(labels, 1), np.array(g))
    assert np.allclose(curve[:3], metrics.roc_curve(labels, g, drop_intermediate=False))
    assert curve.area == pytest.approx(metrics.roc_auc_score(labels, g))


def test_a_fold_for_each_point_is_leave_one_out():
    points = core.CLASS_SETS["overlap"](30, 1.0)
    right = cross_val_score(SVC(C=3, gamma=1), points.xy, points.labels, cv=LeaveOneOut())
    error = finish(
        iter_cross_validated_error(
            points.xy, class_indices(points.labels), core.Kernel("rbf"), 3, folds=30
        )
    )
    assert 0 < error == pytest.approx(1 - right.mean())


@pytest.mark.parametrize("shift", [0, 1e6])
def test_the_radius_is_that_of_the_least_ball(shift):
    acute = np.array([[0.1, 0.2], [5, 0], [-3, 4], [-3, -4], [1, 1]]) + shift
    assert enclosing_radius(core.Kernel("linear"), acute) == pytest.approx(5)
    far_apart = np.column_stack([np.arange(4.0) * 50, np.zeros(4)]) + shift
    assert enclosing_radius(core.Kernel("rbf"), far_apart) == pytest.approx(math.sqrt(3 / 4))


def test_the_vc_bound_by_margin_and_by_dimension():
    two_heaps = core.fit_svm([[-1, 0], [1, 0]] * 50, [-1, 1] * 50, "linear", math.inf)
    root = math.sqrt((2 * (math.log(100) + 1) + math.log(80)) / 100)
    assert vc_bound(two_heaps) == pytest.approx((1, 2, root))
    moons = core.CLASS_SETS["moons"](40)
    for kernel, h in [("linear", 3), ("poly", 10)]:
        assert vc_bound(core.fit_svm(moons.xy, moons.labels, kernel, C=100)).h == h


def test_where_the_bound_says_nothing():
    noise = np.random.default_rng(0).normal(size=(20, 2)), [0, 1] * 10
    assert vc_bound(core.fit_svm(*noise, "rbf", C=1e4)).confidence == math.inf
    with pytest.raises(core.InputError, match="indefinite"):
        vc_bound(core.fit_svm(*noise, "sigmoid"))


@pytest.mark.parametrize(
    ("xy", "impossible"),
    [
        ([[0, 0], [1, 0], [0, 1]], []),
        ([[0, 0], [1, 1], [2, 2]], [(-1, 1, -1), (1, -1, 1)]),
        ([[0, 0], [1, 0], [1, 1], [0, 1]], [(-1, 1, -1, 1), (1, -1, 1, -1)]),
        ([[0, 0], [4, 0], [0, 4], [1, 1]], [(-1, -1, -1, 1), (1, 1, 1, -1)]),
    ],
)
def test_a_line_shatters_three_points_and_no_four(xy, impossible):
    found = labellings(np.array(xy))
    assert len(found) == 2 ** len(xy)
    assert [y for y, line in found.items() if line is None] == impossible
    for y, line in found.items():
        assert line is None or tuple(np.sign(xy @ line[:2] + line[2])) == y
