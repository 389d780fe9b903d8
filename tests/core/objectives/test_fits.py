import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

from core import InputError, LineFit, LogisticFit, SineFit, TanhFit, minimize

CURVES = [LineFit, TanhFit, SineFit]
MODELS = [*CURVES, LogisticFit]


def example(model, count=40, x_scale=1.0, t_scale=1.0):
    random = np.random.default_rng(0)
    x, noise = random.uniform(-2, 3, (count, 2)), random.normal(size=count)
    if model is LogisticFit:
        return model(x * [x_scale, t_scale], x @ [1, -2] + noise > 0)
    f = {LineFit: np.positive, TanhFit: np.tanh, SineFit: np.sin}[model]
    return model(x[:, 0] * x_scale, (1.5 * f(2 * x[:, 0]) + noise / 10) * t_scale)


def in_window(fit, w):
    x0, x1, y0, y1 = fit.window
    return x0 < w[0] < x1 and y0 < w[1] < y1


@pytest.mark.parametrize("model", MODELS)
def test_contract(model, check_contract):
    fit = example(model)
    check_contract(fit, fit.start)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("zoom", [1, 30, 1e4])
def test_a_grid_equals_its_points(model, zoom, grid_over):
    fit = example(model)
    grid = zoom * grid_over(fit.window, 9, 7)
    assert_allclose(fit.errors(grid), np.apply_along_axis(fit.error, -1, grid), rtol=1e-10)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("scales", [(1, 1), (1e-9, 1e6), (1e7, 1e-3)])
def test_the_window_holds_the_start_and_the_best_fit_at_any_scale(model, scales, grid_over):
    fit, plain = example(model, 40, *scales), example(model)
    errors = fit.errors(grid_over(fit.window))
    unit = 1 if model is LogisticFit else scales[1] ** 2
    assert in_window(fit, fit.start)
    assert errors[3:-3, 3:-3].min() == errors.min()
    assert_allclose(errors / unit, plain.errors(grid_over(plain.window)), rtol=1e-4)


@pytest.mark.parametrize("model", MODELS)
def test_a_grid_over_many_points_takes_little_memory(model, grid_over):
    fit = example(model, 10_000)
    grid = grid_over(fit.window, 40, 30)
    tracemalloc.start()
    fit.errors(grid)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5e6


@pytest.mark.parametrize("model", CURVES)
def test_many_curves_at_once(model):
    fit, ws = example(model), np.random.default_rng(1).normal(size=(3, 4, 2))
    assert_allclose(((fit.predict(ws, fit.x) - fit.targets) ** 2).sum(-1) / 2, fit.errors(ws))


@pytest.mark.parametrize("model", CURVES)
@pytest.mark.parametrize(("x", "t"), [([2], [3]), ([0.1] * 3, [1, 2, 4]), ([1, 2], [0, 0])])
def test_degenerate_points_still_give_a_picture(model, x, t, grid_over):
    fit = model(x, t)
    assert in_window(fit, fit.start)
    assert np.isfinite(fit.errors(grid_over(fit.window))).all()


@pytest.mark.parametrize(
    ("model", "first", "second", "cause"),
    [
        *((model, [], [], "no points") for model in MODELS),
        (LineFit, [[1, 2]], [1], "one input"),
        (SineFit, [0, 0], [1, 2], "Every x is 0"),
        (LogisticFit, [[1, 2]], ["a"], "two classes, and these have 1"),
        (LogisticFit, [1, 2], ["a", "b"], "two coordinates"),
        (LogisticFit, [[0, 0], [0, 0]], ["a", "b"], "origin"),
    ],
)
def test_refusals(model, first, second, cause):
    with pytest.raises(InputError, match=cause):
        model(first, second)


def test_the_line_is_its_bowl_plus_a_floor():
    line, w = LineFit([0, 1, 2], [1, 3, 2]), np.array([4.0, -1.0])
    assert [part.tolist() for part in line.normal_equations] == [[[3, 3], [3, 5]], [6, 7]]
    assert_allclose(line.solution, [1.5, 0.5])
    assert (line.floor, line.rank_deficient) == (0.75, False)
    assert line.bowl.error(w) + line.floor == pytest.approx(line.error(w))


def test_equal_x_gives_a_trough():
    line = LineFit([0.1] * 3, [1, 2, 6])
    assert line.rank_deficient
    assert_allclose(line.solution, np.array([1, 0.1]) * 3 / 1.01)
    assert line.error(line.solution + np.array([-1, 10])) == pytest.approx(line.floor)


def test_the_line_is_accurate_at_timestamps():
    line = LineFit(1.7e9 + np.arange(10), [0, 2, 1, 4, 3, 5, 8, 7, 7, 9])
    w0, w1 = map(Fraction, line.solution)
    points = zip(map(Fraction, line.x), map(Fraction, line.targets), strict=True)
    exact = sum((w0 + w1 * x - t) ** 2 for x, t in points) / 2
    assert line.error(line.solution) == pytest.approx(float(exact), rel=1e-10)


@pytest.mark.parametrize("model", [TanhFit, SineFit])
def test_mirror_minima(model):
    for truth in ([1.5, 2], [-1.5, -2]):
        run = minimize(example(model), truth, "lm")
        assert run.outcome == "converged"
        assert run.path[-1] == pytest.approx(truth, rel=0.15)


def test_the_logistic_unit_equals_scikit_learn():
    fit = example(LogisticFit)
    reference = LogisticRegression(C=np.inf, fit_intercept=False, tol=1e-12).fit(fit.xy, fit.y)
    assert_allclose(fit.solution, reference.coef_[0], rtol=1e-5)
    assert_allclose(fit.predict(fit.solution, fit.xy), reference.predict_proba(fit.xy)[:, 1], 1e-4)
    assert (fit.separable, fit.max_margin) == (False, None)


def test_the_logistic_loss_keeps_its_digits_at_both_extremes():
    fit, ws = LogisticFit([[1, 0], [-1, 0]], [1, 0]), np.array([[100.0, 0], [-1e4, 0]])
    for w, expected in zip(ws, [2 * np.exp(-100), 2e4], strict=True):
        assert_allclose([fit.error(w), fit.errors(w)], expected, rtol=1e-14)


@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=2, max_size=5))
def test_separable_agrees_with_a_linear_program(points):
    u = np.array([(1, 2), *points], dtype=float)
    y = np.resize([1, -1], len(u))
    fit = LogisticFit(u * y[:, None], y)
    gain = -linprog(-u.sum(axis=0), -u, np.zeros(len(u)), bounds=(-1, 1)).fun
    strictly = linprog([0, 0], -u, -np.ones(len(u)), bounds=(None, None)).success
    assert fit.separable == (gain > 1e-9) == (fit.solution is None)
    assert (fit.max_margin is not None) == strictly
    assert in_window(fit, fit.start)


def test_the_maximum_margin_passes_through_the_origin():
    assert_allclose(LogisticFit([[2, 0], [0, -1], [5, 5]], [1, 0, 1]).max_margin, [0.5, 1])


def test_the_maximum_margin_of_many_points():
    xy = np.random.default_rng(0).normal(size=(10_000, 2))
    fit = LogisticFit(xy, xy[:, 0] > xy[:, 1])
    assert np.sort(fit.y * (xy @ fit.max_margin))[:2] == pytest.approx([1, 1])


@pytest.mark.parametrize(
    ("x", "b"),
    [
        (np.linspace(0, 10, 101), 5),
        (np.linspace(0, 10, 21), 5),
        (np.arange(11.0), 2.5),
        (np.linspace(-50, 50, 3000), 31.7),
        (np.linspace(100, 110, 80), 5),
    ],
)
def test_the_sine_is_found_at_any_frequency_that_the_points_resolve(x, b):
    assert_allclose(SineFit(x, 2 * np.sin(b * x)).minima[0], [2, b], rtol=1e-6)


def test_no_frequency_of_a_fine_scan_beats_the_sine_that_is_found():
    random = np.random.default_rng(0)
    for _ in range(20):
        x, b = random.uniform(random.uniform(-10, 5), 10, 60), random.uniform(0.5, 8)
        t = random.choice([-3, 3]) * np.sin(b * x) + random.normal(0, 0.3, 60)
        waves = np.sin(np.outer(np.arange(0.1, 9, 0.002), x))
        scanned = (t @ t - (waves @ t) ** 2 / (waves**2).sum(axis=1)).min() / 2
        assert SineFit(x, t).floor <= scanned + 1e-9


@pytest.mark.parametrize("reach", [0.1, 0.3, 1, 10, 50, 200, 1000])
def test_the_tanh_is_found_however_much_of_it_the_points_cover(reach):
    x = np.linspace(-0.2 * reach, reach, 1000)
    fit = TanhFit(x, 40 * np.tanh(0.8 * x))
    assert_allclose(fit.minima[0], [40, 0.8], rtol=1e-5)
    assert in_window(fit, fit.minima[0])
