"""One against one."""

import math

import numpy as np
import pytest
from sklearn.svm import SVC

import core
from core.svm.outlines import regions

XS, YS = np.linspace(-3, 3, 41), np.linspace(-2, 2, 31)
GRID = np.stack(np.meshgrid(XS, YS), axis=-1).reshape(-1, 2)


@pytest.mark.parametrize(("count", "kernel"), [(2, "poly"), (3, "rbf"), (8, "linear"), (8, "rbf")])
def test_it_agrees_with_scikit_learn_even_on_ties(count, kernel):
    # At a small C some b is any value in an interval, and LIBSVM's rounding may pick its end.
    rng = np.random.default_rng(count)
    k = np.arange(160) % count
    xy = rng.normal(size=(count, 2))[k] + rng.normal(size=(160, 2))
    model = core.fit_multiclass(xy, k, kernel, C=10, gamma=0.5)
    reference = SVC(kernel=kernel, C=10, gamma=0.5, coef0=1, tol=1e-9).fit(xy, k)
    assert (model.predict(GRID) == reference.predict(GRID)).all()
    assert (regions(model, XS, YS)[0].ravel() == model.predict(GRID)).all()
    assert model.support.tolist() == sorted(reference.support_)
    votes = np.sort(model.votes(GRID))
    assert count < 8 or (votes[:, -1] == votes[:, -2]).any()


def test_each_pair_knows_its_points_and_shares_the_kernel():
    points = core.CLASS_SETS["three"](30)
    model = core.fit_multiclass(points.xy, points.labels)
    pair = model.pair(2, 0)
    assert pair.model.classes == ("A", "C")
    assert (pair.model.xy == points.xy[pair.members]).all()
    assert {p.model.kernel.gamma for p in model.pairs} == {core.Kernel.default_gamma(points.xy)}
    again = core.fit_multiclass(points.xy, points.labels, warm=model.warm)
    assert again.optimal
    assert tuple(again.predict(points.xy)) == points.labels


def test_refusals_name_their_cause():
    line = np.arange(9.0)
    with pytest.raises(core.InputError, match="2 to 8 classes, not 9"):
        core.fit_multiclass(line, range(9))
    with pytest.raises(core.NotSeparable, match="b against c"):
        core.fit_multiclass(line[:4], list("abcb"), "linear", math.inf)


def test_no_pair_is_begun_after_the_deadline():
    points = core.CLASS_SETS["three"](60, 0.7)
    model = core.fit_multiclass(points.xy, points.labels, time_limit=0)
    assert not model.optimal
    assert len(model.support) == 0
