"""Plain functions as surfaces: their derivatives, their grids and their failures."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize

import core
from core import GALLERY, Formula, Function, InputError, minimize

GRID = np.stack(np.meshgrid(np.linspace(-2, 2, 60), np.linspace(-1, 3, 50)), axis=-1)


def valley(w):
    return (w[0] - 1) ** 2 + 3 * w[1] ** 2


def assert_close(found, exact, share):
    assert_allclose(found, exact, rtol=0, atol=share * abs(exact).max())


@pytest.mark.parametrize("name", GALLERY)
def test_differences_agree_with_exact_derivatives(name):
    formula = GALLERY[name].objective
    for w in np.random.default_rng(0).uniform(-1.5, 1.5, (20, 2)):
        assert_close(Function(formula.error).gradient(w), formula.gradient(w), 1e-8)
        assert_close(Function(formula.error).hessian(w), formula.hessian(w), 1e-5)
        assert_close(Function(formula.error, formula.gradient).hessian(w), formula.hessian(w), 1e-8)


@pytest.mark.parametrize(
    ("text", "w"),
    [
        ("sin(1e6 x) + cos(2e6 y)", (1e-6, 2e-6)),
        ("sin(x/1e6) + cos(y/1e6 + 1)", (0.5, 0)),
        ("1e9 + x^2 + 3xy", (0.3, 0.4)),
        ("ln(x) + y^2", (1e-9, 1)),
        ("|x - 1| + y^2", (1 + 1e-7, 1)),
        ("1/(x^2 + y^2)", (1e-6, 0)),
    ],
)
def test_the_step_suits_the_scale_and_keeps_clear_of_kinks(text, w):
    formula = Formula(text)
    w = np.array(w, dtype=float)
    assert_close(Function(formula.error).gradient(w), formula.gradient(w), 1e-5)
    assert_close(Function(formula.error).hessian(w), formula.hessian(w), 1e-3)


@pytest.mark.parametrize("method", ["cg", "bfgs", "newton"])
def test_a_function_has_the_dimension_of_its_start(method):
    run = minimize(optimize.rosen, [1.3, 0.7, 0.8, 1.9, 1.2], method, max_steps=1000)
    assert run.outcome == "converged"
    assert_allclose(run.path[-1], 1, atol=2e-6)
    assert run.objective.size == 5


@pytest.mark.parametrize("wrap", [float, np.float64, np.array])
def test_a_function_may_change_its_argument(wrap):
    def careless(w):
        w -= (1, 0)
        return wrap(w[0] ** 2 + 3 * w[1] ** 2)

    assert_allclose(minimize(careless, [3, 1], "gd").path, minimize(valley, [3, 1], "gd").path)
    grid = GRID.copy()
    assert_allclose(Function(careless).errors(grid), Function(valley).errors(GRID))
    assert np.array_equal(grid, GRID)


@pytest.mark.parametrize("log", [np.log, math.log])
@pytest.mark.parametrize(("method", "settings"), [("cg", {}), ("gd", {"eta": 5})])
def test_outside_its_domain_a_function_is_like_a_formula(log, method, settings):
    run = minimize(lambda w: w[0] - log(w[0]) + w[1] ** 2, [3, 1], method, **settings)
    assert run.reason == minimize(Formula("x - ln(x) + y^2"), [3, 1], method, **settings).reason


@pytest.mark.parametrize(
    "function",
    [
        valley,
        lambda w: np.sum(w**2),
        lambda w: w[0] + np.max(w),
        lambda w: w[0] if w[1] > 0 else 0,
        lambda w: np.sqrt(w[0]) * w[1],
    ],
)
def test_a_grid_equals_single_calls(function):
    surface = Function(function)
    assert_allclose(surface.errors(GRID), np.apply_along_axis(surface.error, -1, GRID))


@pytest.mark.parametrize(
    ("surface", "message"),
    [
        (lambda w: w, r"lambda \(line \d+ of test_function.py\) gave an array of shape \(2,\)"),
        (lambda w: None, "gave None"),
        (lambda w: w[2], "raised IndexError"),
        (lambda w: np.log(-w[0]), "lambda .* gave NaN at the start"),
        (lambda w: math.log(-w[0]), "lambda .* raised ValueError"),
        (lambda w: 1 / 0, "raised ZeroDivisionError"),
        (
            Function(valley, gradient=lambda w: 1.0),
            r"gave one number, not an array of shape \(2,\)",
        ),
        (Function(valley, hessian=lambda w: w), r"not an array of shape \(2, 2\)"),
        (Function(valley, gradient=lambda w: w * np.nan), "lambda .* gave NaN at the start"),
        ("x^2", "must be a function"),
    ],
)
def test_failures_name_the_function(surface, message):
    with pytest.raises(InputError, match=message):
        minimize(surface, [3, 1], "newton")


@pytest.mark.parametrize(
    ("text", "start", "method", "reason"),
    [
        ("x^4 - x^2", 2, "gd", "to a local minimum"),
        ("(y - 1)^2", 2, "lm", "to a local minimum"),
        ("x^4", 1, "newton", "to a local minimum"),
        ("|x - 1|", 3, "bfgs", "to a sharp minimum"),
        ("x^3", 1, "newton", "E is lower nearby"),
        ("cos(x)", 0.1, "newton", "Maximum"),
    ],
)
def test_one_weight(text, start, method, reason):
    run = minimize(Formula(text), [start], method)
    assert reason in run.reason
    assert run.path.shape[1] == 1
    if method != "lm":
        assert reason in minimize(run.objective.error, start, method).reason


def test_a_kink_in_many_dimensions_is_no_saddle():
    run = minimize(lambda w: abs(w).sum(), [1, 2, 3.3], "bfgs")
    assert abs(run.path[-1]).max() < 1e-9
    assert "at a kink" in run.reason


def test_a_function_makes_a_gallery_entry():
    entry = core.Surface.of(valley)
    assert (entry.title, entry.start, entry.window, entry.minima) == ("valley", None, None, ())
    assert repr(entry.objective) == "Function(valley)"
