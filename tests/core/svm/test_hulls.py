"""Convex hulls, and the score of a line drawn by hand."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize_scalar

import core
from core.svm.hulls import compare_hulls
from core.svm.own_line import score_line

SQUARE = np.array([[0, 0], [2, 0], [2, 2], [0, 2], [1, 1]])
THREE = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
lattice = st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=1, max_size=5)


def scored(best, *ends):
    return score_line(best, *np.array(ends, dtype=float))


def corners(hull):
    return sorted(map(tuple, hull.round(9).tolist()))


@pytest.mark.parametrize(
    ("a", "b", "overlap"),
    [
        (SQUARE, SQUARE + 1, [(1, 1), (1, 2), (2, 1), (2, 2)]),
        (SQUARE, np.add(SQUARE, (2, 0)), [(2, 0), (2, 2)]),
        (SQUARE, [[1, 0.5]], [(1, 0.5)]),
        ([[0, 0], [2, 2]], [[0, 2], [2, 0]], [(1, 1)]),
        ([[0, 0], [1, 1], [2, 2]], [[1, 1], [3, 3]], [(1, 1), (2, 2)]),
        ([[5, 5], [5, 5]], [[5, 5]], [(5, 5)]),
    ],
)
def test_overlaps(a, b, overlap):
    for hulls in (compare_hulls(a, b), compare_hulls(b, a)):
        assert hulls.closest is None
        assert corners(hulls.overlap) == overlap


def test_the_closest_pair_can_end_on_a_side():
    assert compare_hulls(SQUARE, [[3, 1], [5, 0]]).closest.tolist() == [[2, 1], [3, 1]]


@settings(max_examples=200)
@given(lattice, lattice, st.sampled_from([(1, 0), (1e-5, 0), (0.1, 0), (1, 1e5)]))
def test_the_hulls_are_as_far_apart_as_the_hard_margin_is_wide(a, b, move):
    scale, shift = move
    hulls = compare_hulls(np.array(a) * scale + shift, np.array(b) * scale + shift)
    problem = a + b, [0] * len(a) + [1] * len(b), "linear", math.inf
    if hulls.closest is None:
        with pytest.raises(core.NotSeparable):
            core.fit_svm(*problem)
    else:
        width = core.fit_svm(*problem).margin_width
        assert math.dist(*hulls.closest) == pytest.approx(width * scale, rel=1e-5)


def test_a_line_under_a_hard_margin():
    best = core.fit_svm(*THREE, "linear", math.inf)
    assert scored(best, (0, 4), (4, 0)).share == pytest.approx(1)
    for ends in [((2, 0), (2, 1)), ((2, 1), (2, 0))]:
        score = scored(best, *ends)
        assert (score.margin_width, score.cost, *score.normal) == (2, 0.5, 1, 0)
        assert score.share == pytest.approx(1 / math.sqrt(2))
    wrong = scored(best, (3.5, 0), (3.5, 1))
    assert (wrong.errors.tolist(), wrong.share, wrong.cost) == ([0], 0, math.inf)


@given(st.floats(-2, 2), st.floats(0, 6), st.sampled_from([0.01, 1, 100]))
def test_a_soft_cost_is_the_least_over_all_lengths_of_w(x, angle, C):
    points = core.CLASS_SETS["overlap"](30)
    best = core.fit_svm(points.xy, points.labels, "linear", C)
    score = scored(best, (x, 0), (x + math.cos(angle), math.sin(angle)))
    least = minimize_scalar(
        lambda w: w**2 / 2 + C * np.maximum(1 - w * score.distances, 0).sum(),
        bounds=(0, 100),
        options={"xatol": 1e-10},
    )
    assert score.cost == pytest.approx(least.fun, rel=1e-6)
    assert score.cost >= best.dual
