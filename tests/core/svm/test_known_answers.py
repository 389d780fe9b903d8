"""SVMs whose answers are known from the textbooks, by hand, or from public point sets."""

import math

import numpy as np
import pytest

import core

HARD = math.inf


def fit(plus, minus, kernel="linear", C=HARD, **settings):
    return core.fit_svm(plus + minus, [1] * len(plus) + [-1] * len(minus), kernel, C, **settings)


def read(data, name, **columns):
    points = core.read_points((data / name).read_bytes(), name, **columns)
    return points.xy, np.array(points.labels)


@pytest.mark.parametrize(
    ("plus", "minus", "C", "w", "b", "alpha"),
    [
        ([(3, 3), (4, 3)], [(1, 1)], HARD, (0.5, 0.5), -2, (0.25, 0, 0.25)),
        ([(1, 2), (2, 3), (3, 3)], [(2, 1), (3, 2)], HARD, (-1, 2), -2, (0.5, 0, 2, 0, 2.5)),
        ([(6, 0)], [(1, 0), (4, 0)], HARD, (1, 0), -5, (0.5, 0, 0.5)),
        ([(2, 0)], [(0, 0)], 0.1, (0.2, 0), -0.2, (0.1, 0.1)),
    ],
    ids=["three points", "five points", "a vertical boundary", "every α at C"],
)
def test_lines_worked_by_hand(plus, minus, C, w, b, alpha):
    model = fit(plus, minus, C=C)
    assert model.weights == pytest.approx(w)
    assert model.bias == pytest.approx(b)
    assert model.alpha == pytest.approx(alpha)
    assert list(model.support) == list(np.flatnonzero(alpha))
    assert list(model.bound) == [i for i, value in enumerate(alpha) if value == C]
    assert model.margin_width == pytest.approx(2 / math.hypot(*w))
    assert model.distances == pytest.approx((model.xy @ w + b) / math.hypot(*w))


@pytest.mark.parametrize("C", [HARD, 10, 1e8])
def test_a_point_on_the_margin_that_bears_no_load_is_no_support_vector(C):
    assert list(fit([(1, 0), (1, 1)], [(-1, 0)], C=C).support) == [0, 2]


def test_xor():
    model = fit([(1, -1), (-1, 1)], [(1, 1), (-1, -1)], "poly", gamma=1, degree=2)
    xs, ys = np.linspace(-2, 2, 5), np.linspace(-1, 3, 4)
    assert model.alpha == pytest.approx([1 / 8] * 4)
    assert model.bias == pytest.approx(0)
    assert model.dual == pytest.approx(1 / 4)
    assert model.field(xs, ys) == pytest.approx(-np.outer(ys, xs))


def test_a_tube_around_two_points():
    model = core.fit_svr([0, 2], [0, 4], "linear", C=100, epsilon=1)
    assert model.predict([0, 1, 2]) == pytest.approx([1, 2, 3])
    assert model.coefficients == pytest.approx([-0.5, 0.5])


def test_test_set(data):
    model = core.fit_svm(*read(data, "testSet.txt"), "linear", HARD)
    assert model.weights == pytest.approx([0.814396, -0.272499], abs=1e-6)
    assert model.bias == pytest.approx(-3.837850, abs=1e-6)
    assert list(model.support) == [17, 29, 55]


def test_penguins(data):
    xy, species = read(data, "penguins.csv")
    kept = species != "Chinstrap"
    model = core.fit_svm(xy[kept], species[kept], "linear", HARD)
    assert (len(model.y), model.classes) == (274, ("Adelie", "Gentoo"))
    assert model.xy[model.support].tolist() == [[44.1, 18.0], [44.4, 17.3]]
    assert model.margin_width == pytest.approx(math.sqrt(0.58), rel=1e-10)


def test_mixture(data):
    xy, labels = read(data, "mixture.csv")
    models = [
        core.fit_svm(xy, labels, "linear", C=0.01),
        core.fit_svm(xy, labels, "rbf", C=1, gamma=1),
        core.fit_svm(xy, labels, "poly", C=1, gamma=1, degree=4),
    ]
    assert [(model.predict(xy) != labels).sum() for model in models] == [52, 32, 36]
    assert [len(model.support) for model in models[:2]] == [168, 116]


def test_ripley(data):
    sets = [read(data, "synth.tr"), read(data, "synth.te")]
    model = core.fit_svm(*sets[0], "rbf", C=1, gamma=4)
    assert [(model.predict(xy) != labels).sum() for xy, labels in sets] == [28, 96]
    assert model.bias == pytest.approx(-0.246488, abs=1e-6)


def test_motorcycle(data):
    xy, _ = read(data, "mcycle.csv")
    model = core.fit_svr(*xy.T, "rbf", C=100, epsilon=10, gamma=0.02)
    assert model.predict([10, 20, 30, 40]) == pytest.approx(
        [3.659, -120.625, 31.668, -0.833], abs=1e-3
    )
