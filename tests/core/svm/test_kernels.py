"""Kernels, and the quick ways to sum them, against their plain formulas."""

import numpy as np
import pytest
from sklearn.metrics.pairwise import pairwise_kernels

import core
from core.svm.kernels import KERNELS

RANDOM = np.random.default_rng(0)
CENTRES, POINTS = RANDOM.normal(size=(900, 2)), RANDOM.normal(size=(1100, 2))
WEIGHTS = RANDOM.normal(size=900)


@pytest.mark.parametrize("name", KERNELS)
def test_gram_matrices_match_scikit_learn(name):
    settings = {"gamma": 0.7, "degree": 4, "coef0": 0.3}
    expected = pairwise_kernels(CENTRES[:9], POINTS[:7], name, filter_params=True, **settings)
    assert core.Kernel(name, **settings)(CENTRES[:9], POINTS[:7]) == pytest.approx(expected)


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.parametrize(("degree", "coef0"), [(1, 1.0), (3, 0.0), (10, 2.0)])
def test_a_field_is_the_sum_at_each_node(name, degree, coef0):
    kernel, xs, ys = core.Kernel(name, 0.7, degree, coef0), [-2, 0, 1, 3], [-1, 0.5, 2]
    expected = WEIGHTS @ kernel(CENTRES, [(x, y) for y in ys for x in xs])
    field = kernel.sum_on_grid(CENTRES, WEIGHTS, np.array(xs), np.array(ys))
    assert field == pytest.approx(expected.reshape(3, 4))


@pytest.mark.parametrize("gamma", [1e-6, 0.5, 5, 1e4])
@pytest.mark.parametrize("offset", [0, 1e8])
def test_quick_sums_of_gaussians_are_exact_to_rounding(gamma, offset):
    kernel, centres, points = core.Kernel("rbf", gamma), CENTRES + offset, 2 * POINTS + offset
    squares = ((centres[:, None] - points) ** 2).sum(axis=2)
    expected = WEIGHTS @ np.exp(-gamma * squares)
    assert np.abs(kernel.sum(centres, WEIGHTS, points) - expected).max() < 2e-13


def test_default_gamma_follows_the_spread_and_not_the_place():
    default_gamma = KERNELS["rbf"].default_gamma
    gamma = default_gamma(POINTS)
    assert gamma == pytest.approx(1 / POINTS.var(axis=0).sum())
    assert default_gamma(10 * POINTS + 1e6) == pytest.approx(gamma / 100)
    assert KERNELS["poly"].default_gamma(np.array([(3.0, 4.0)])) == 1 / 25
    assert default_gamma(np.full((3, 2), 0.1)) == default_gamma(np.empty((0, 2))) == 1


def test_equal_kernels_are_one_key():
    assert len({core.Kernel("rbf", 2), core.Kernel("rbf", 2.0), core.Kernel("rbf", 3)}) == 2


@pytest.mark.parametrize(
    ("kernel", "ending"),
    [
        (core.Kernel("poly", 1, 2), r"= (\mathbf{x}^\top\mathbf{x}' + 1)^{2}"),
        (core.Kernel("rbf", 2e-7), r"\exp(-2{\times}10^{-7}\,\|\mathbf{x} - \mathbf{x}'\|^2)"),
        (core.Kernel("sigmoid", 0.5, coef0=-1), r"\tanh(0.5\,\mathbf{x}^\top\mathbf{x}' - 1)"),
    ],
)
def test_latex_shows_the_numbers(kernel, ending):
    assert kernel.latex.endswith(ending)
