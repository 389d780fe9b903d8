"""The band of a narrow kernel, and the solver that works on it."""

import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import pairwise_kernels

import core
from core.resumable import finish
from core.svm import narrow
from core.svm.active_set import ActiveSet
from core.svm.dual import Dual
from core.svm.narrow import NarrowSpace, is_narrow
from core.svm.spaces import feature_space


def classification(xy, y, kernel, C):
    return Dual(feature_space(kernel, xy), y, C, 1.0, 0 * y)


def regression(xy, targets, kernel, C, epsilon):
    return core.fit_svr(xy, targets, kernel, C, epsilon, time_limit=0).problem


def problem_of(seed, C):
    rng = np.random.default_rng(seed)
    points = core.CLASS_SETS[rng.choice(["moons", "overlap", "xor"])](300, 0.9, seed)
    xy = points.xy.round(rng.choice([1, 3]))  # one decimal gives duplicates
    kernel = core.Kernel(rng.choice(["rbf", "laplacian"]), 10 ** rng.uniform(1.3, 3))
    if seed % 3 == 2:
        return regression(xy, np.sin(3 * xy[:, 0]) + rng.normal(size=300), kernel, C, 0.1)
    return classification(xy, (-1.0) ** np.arange(300), kernel, C)


def assert_settles(problem):
    """The search alone meets the KKT conditions, on scikit-learn's Gram matrix."""
    space = NarrowSpace(problem.space.kernel, problem.space.xy)
    search = ActiveSet(replace(problem, space=space), np.zeros(len(problem.y)))
    assert finish(search.run(rounds=40))
    alpha, y, kernel = problem.snapped(search.beta), problem.y, problem.space.kernel
    K = pairwise_kernels(problem.space.xy, metric=kernel.name, gamma=kernel.gamma)
    wanted = y * problem.p - K @ (y * alpha)
    low, high = problem.box
    assert wanted[y * alpha < high].max() <= wanted[y * alpha > low].min() + 1e-7
    assert abs(alpha @ y) <= 1e-12 * alpha.sum()
    assert 0 <= alpha.min() <= alpha.max() <= problem.C


@pytest.mark.parametrize("C", [1e-3, 1, 100])
@pytest.mark.parametrize("seed", range(9))
def test_the_search_meets_the_kkt_conditions(seed, C):
    assert_settles(problem_of(seed, C))


@pytest.mark.parametrize("C", [1, math.inf])
def test_a_band_too_large_to_keep_is_computed_as_it_is_needed(C, monkeypatch):
    xy = core.CLASS_SETS["moons"](600, 0.5).xy
    problem = classification(xy, (-1.0) ** np.arange(600), core.Kernel("rbf", 30), C)
    monkeypatch.setattr(narrow, "MAX_ENTRIES", 1000)
    assert NarrowSpace(problem.space.kernel, xy).K is None
    assert_settles(problem)


def test_a_band_and_its_part_act_as_the_gram_matrix():
    rng = np.random.default_rng(0)
    xy = rng.normal(size=(200, 2)) + 9 * rng.integers(2, size=(200, 1))
    kernel = core.Kernel("rbf", 20)
    space = NarrowSpace(kernel, xy)
    K, v = kernel(xy, xy), rng.normal(size=200)
    assert len(space.K.diagonals) < 100
    assert space.outputs(v, v, 0 * v) == pytest.approx(K @ v, abs=1e-11)
    chosen, band = space.band(np.flatnonzero(v > 0), neglected=0)
    every_other, ones = np.arange(0, len(chosen), 2), np.ones(len(chosen))
    solve = band.inverse_root(every_other, ridge=ones, size=ones)
    chosen = chosen[every_other]
    damped = K[np.ix_(chosen, chosen)] + np.eye(len(chosen))
    assert damped @ solve(solve(v[chosen]), trans=True) == pytest.approx(v[chosen], abs=1e-10)


@pytest.mark.parametrize("share", [0.5, 0.3])
def test_a_small_c_fills_the_smaller_class_in_a_few_rounds(share):
    xy = core.CLASS_SETS["moons"](2000, 0.8).xy
    y = np.where(np.arange(2000) < share * 2000, 1.0, -1.0)
    problem = classification(xy, y, core.Kernel("rbf", 60), 1e-3)
    search = ActiveSet(replace(problem, space=NarrowSpace(problem.space.kernel, xy)), 0 * y)
    assert finish(search.run(rounds=30))
    assert (search.beta[y > 0] == 1e-3).mean() > 0.99


@pytest.mark.parametrize("seed", range(3))
def test_a_kernel_whose_sampled_rows_mislead_still_gives_the_optimum(seed):
    """A few points have a long reach, and at the origin the kernel vanishes."""

    def uneven(A, B):
        wide = 30 * np.outer(A[:, 1] > 1.7, B[:, 1] > 1.7)
        return (np.exp(-40 * cdist(A, B, "sqeuclidean")) + wide) * np.outer(A.any(1), B.any(1))

    xy = np.random.default_rng(seed).normal(size=(300, 2))
    xy[::51, 1] = -np.abs(xy[::51, 1])
    xy[0] *= seed
    model = core.fit_svm(xy, np.arange(300) % 2, uneven, C=10)
    assert model.optimal
    assert not model.indefinite


def test_only_a_kernel_of_high_rank_is_narrow():
    xy, y = core.CLASS_SETS["moons"](300).xy, (-1.0) ** np.arange(300)
    kernels = core.Kernel("poly"), core.Kernel("rbf", 0.5), core.Kernel("rbf", 50)
    assert [is_narrow(classification(xy, y, k, 1).space, 300) for k in kernels] == [
        False,
        False,
        True,
    ]


def test_a_warm_start_gives_the_cold_answer():
    points = core.CLASS_SETS["moons"](700, 0.8)
    xy = points.xy.copy()
    warm = core.fit_svm(xy, points.labels, gamma=40).warm
    xy[0] += 0.4
    cold = core.fit_svm(xy, points.labels, gamma=40)
    model = core.fit_svm(xy, points.labels, gamma=40, warm=warm)
    assert list(model.support) == list(cold.support)
    assert model.alpha == pytest.approx(cold.alpha, abs=1e-7)
