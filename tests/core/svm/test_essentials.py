import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core.points.generators import CURVE_SETS

SEEDS, PRICES = st.integers(0, 999), st.sampled_from([1e-3, 0.02, 1, 100])
KERNELS = st.sampled_from([core.Kernel("linear"), core.Kernel("rbf", 0.5)])


def test_a_point_that_only_limits_the_bias_is_kept():
    model = core.fit_svm([(0, 0), (2, 0), (3, 0), (9, 0)], [-1, 1, 1, 1], "linear", C=0.1)
    assert model.support.tolist() == [0, 1]
    assert model.essential.tolist() == [0, 1, 2]


@given(SEEDS, st.integers(2, 25), KERNELS, PRICES)
def test_a_classifier_needs_no_other_point(seed, size, kernel, C):
    points = core.CLASS_SETS["overlap"](size, 0.6, seed)
    model = core.fit_svm(points.xy, points.labels, kernel, C)
    kept = model.essential
    again = core.fit_svm(points.xy[kept], np.array(points.labels)[kept], kernel, C)
    assert len(kept) <= len(model.support) + 2
    assert again.decision(points.xy) == pytest.approx(model.decision(points.xy), abs=1e-5)


@given(SEEDS, KERNELS, PRICES, st.sampled_from([0.1, 1, 5]))
def test_a_regression_needs_no_other_point(seed, kernel, C, epsilon):
    x, t = CURVE_SETS["sine"](15, 0.6, seed).xy.T
    model = core.fit_svr(x, t, kernel, C, epsilon)
    kept = model.essential
    again = core.fit_svr(x[kept], t[kept], kernel, C, epsilon)
    assert again.predict(x) == pytest.approx(model.predict(x), abs=1e-5)
