import math
import pickle
import re

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Formula, FormulaError, InputError, minimize
from core.objectives.base import SumOfSquares
from core.objectives.formula import program
from core.objectives.formula.derivatives import PARTIALS
from core.objectives.formula.tree import ON_ARRAYS

POINT = np.array([0.7, 0.4])
X, Y = sympy.symbols("x y", real=True)

MEANINGS = {
    "x^2 + y**2": "x**2 + y**2",
    "2x + xy + 3(x+1)(y-1)": "2*x + x*y + 3*(x+1)*(y-1)",
    "1e-3x + 2e3 + 2E+1y + .5 + 2.": "x/1000 + 2000 + 20*y + 2.5",
    "2e + 2e-x + 2e^x + 2exp(y)": "4*E - x + 2*exp(x) + 2*exp(y)",
    "x² − y⁻¹ + x¹⁰y": "x**2 - 1/y + x**10*y",
    "-x^2 + -2^2 - -y": "-x**2 - 4 + y",
    "x^y^2 + x^-y*2": "x**(y**2) + 2*x**(-y)",
    "e^-x^2": "exp(-x**2)",
    "x^2y + xe^y + e^x sin y + e^(2)x": "x**2*y + x*exp(y) + exp(x)*sin(y) + exp(2)*x",
    "x/y/2 + x/y*2": "x/y/2 + x/y*2",
    "1/2 x^2 + 1/2(x+y) + ½y": "x**2/2 + (x+y)/2 + y/2",
    "sin x + sin 2x cos y + sinx^2": "sin(x) + sin(2*x)*cos(y) + sin(x**2)",
    "sin 2 pi x + sin xy + sin x / x": "sin(2*pi*x) + sin(x*y) + sin(x)/x",
    "sin^2(x) + cos²y + tan(x)^2 + sin^2 x": "2*sin(x)**2 + cos(y)**2 + tan(x)**2",
    "|x-1| + 2|y||x| + ||x|-3| + |(2|y|)|": "1 - x + 2*x*y + 3 - x + 2*y",
    "√x + √(x+y) + √2 y + cbrt(x)": "sqrt(x) + sqrt(x+y) + sqrt(2)*y + x**(1/3)",
    "2·x × π ÷ y": "2*x*pi/y",
    "ln x + log(y) + log10(x) + log_2 y + log₂(x)": "log(x*y) + log(x, 10) + log(x*y, 2)",
    "log2x": "log(2*x)",
    "asin(x) + arccos(y) + atan(xy)": "asin(x) + acos(y) + atan(x*y)",
    "sinh x + cosh y + tanh(x y)": "sinh(x) + cosh(y) + tanh(x*y)",
    "max(x, y)^2 + min(x, y)^3 + pow(x, y) + sign(x)": "x**2 + y**3 + x**y + 1",
    "f(x,y) = SIN(X) + Y^{2} + [x]": "sin(x) + y**2 + x",
    "E(w) = w1^2 + w_2 w₁ + w_{2}": "x**2 + x*y + y",
    "z = x1 + 2x_2": "x + 2*y",
    "np.exp(x) * math.pi": "exp(x)*pi",
    "|x-1|^2 + |y-1|^3 + (x-2)^-3 + cbrt(x-1)": "(1-x)**2 + (1-y)**3 + (x-2)**-3 - (1-x)**(1/3)",
    "tanh(-x) + max(-x, -y) + min(-x, y)": "-tanh(x) - y - x",
    "y": "y",
    "7": "7",
}


@pytest.mark.parametrize(("text", "meaning"), MEANINGS.items())
def test_value_and_derivatives_equal_sympy(text, meaning, check_contract):
    f, exact = Formula(text), sympy.sympify(meaning, {"x": X, "y": Y})
    at = {X: POINT[0], Y: POINT[1]}
    g = [exact.diff(v) for v in (X, Y)]
    expected = [exact, *g, *(d.diff(v) for d in g for v in (X, Y))]
    found = [f.error(POINT), *f.gradient(POINT), *f.hessian(POINT).flat]
    assert found == pytest.approx([float(e.subs(at)) for e in expected], rel=1e-12, abs=1e-13)
    check_contract(f, POINT)


def test_every_operation_has_a_derivative():
    assert PARTIALS.keys() == ON_ARRAYS.keys()


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("100*(y - x^2)^2 + (1-x)**2", "100 (y - x^{2})^{2} + (1 - x)^{2}"),
        ("-x/2 - (y+1) + (-x)^2", r"-\frac{x}{2} - (y + 1) + (-x)^{2}"),
        ("2*3*x*-y", r"2 \cdot 3 x (-y)"),
        ("2(1/3)w_1", r"2 \cdot \frac{1}{3} w_1"),
        ("1e-3x + 2e + (2e-7)^x", r"0.001 x + 2 e + (2{\times}10^{-7})^{x}"),
        ("w[0] + w[1]^2", "w_1 + w_2^{2}"),
        ("sin(x)^2 + sin x^2 + (x^2)^3", r"\sin^{2}(x) + \sin(x^{2}) + (x^{2})^{3}"),
        ("√|x| + log10(πy)", r"\sqrt{|x|} + \log_{10}(\pi y)"),
    ],
)
def test_latex_keeps_the_typed_order(text, latex):
    assert re.sub(r"\\left|\\right", "", Formula(text).latex) == latex


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("‸", "missing"),
        ("x + ‸", "missing"),
        ("x + ‸* y", "does not belong"),
        ("2‸(x + y", "never closed"),
        ("(x + y‸]", "does not belong"),
        ("x + y‸)", "does not belong"),
        ("0‸,5x", "decimals"),
        ("x + ‸cosec(y)", "“cosec” is not a known name"),
        ("f(x,y) = x + ‸z", "not a known name"),
        ("y ‸= x^2", "before “=”"),
        ("x ‸$ y", "no meaning"),
        ("‸__import__('os')", "no meaning"),
        ("x + ‸w2", "one pair"),
        ("‸max(x)", "two arguments"),
        ("x‸/(1-1)", "divides by zero"),
        ("x + ‸sqrt(-1)", "not a real number"),
        ("9^9‸^9^9", "too large"),
        ("‸1e999x", "too large"),
        ("1/2‸x", "two ways"),
        ("x/2 ‸y", "two ways"),
        ("e^2‸x", "two ways"),
        ("2^x‸y", "two ways"),
        ("y‸2", "two ways"),
        ("1.2‸.3", "two ways"),
        ("sin‸^-1(x)", "two ways"),
        ("sin x‸/2", "two ways"),
        ("sin x ‸y", "two ways"),
        ("log3‸(x)", "two ways"),
        ("√2‸x", "two ways"),
        ("|1-2|x‸|+y|", "two ways"),
        ("(" * 40 + "‸(x" + ")" * 41, "nested"),
        ("-" * 40 + "‸-x", "nested"),
        ("x+" * 250 + "‸x", "500 characters"),
    ],
)
def test_a_mistake_is_pointed_at(marked, cause):
    with pytest.raises(FormulaError, match=cause) as caught:
        Formula(marked.replace("‸", ""))
    assert caught.value.position == marked.index("‸")
    assert f"position {caught.value.position + 1}:" in str(caught.value)


def test_a_formula_must_be_text():
    with pytest.raises(InputError, match="must be text"):
        Formula(None)


@pytest.mark.parametrize(
    "text", ["ln(x)", "ln(y)", "sqrt(x)", "x^0.5", "1/y", "y^-2", "asin(2x)", "ln(x)^0", "0ln(x)"]
)
def test_undefined_is_nan_for_every_derivative(text):
    f, w = Formula(text), np.array([-1.0, 0.0])
    assert np.isnan([f.error(w), f.errors(w), *f.gradient(w), *f.hessian(w).flat]).all()


def test_overflow_is_infinite_and_can_cancel():
    w = np.array([1000.0, 0.0])
    assert Formula("-exp(x)").error(w) == -math.inf
    assert Formula("1/(1 + exp(x))").error(w) == 0


def test_kinks_and_powers_at_zero():
    origin = np.zeros(2)
    assert Formula("|x| + |y|").gradient(origin).tolist() == [0, 0]
    assert Formula("|x|^2 + y^1 + y^2").hessian(origin).tolist() == [[2, 0], [0, 2]]


def test_tanh_keeps_its_slope_far_out():
    slope = Formula("tanh(x)").gradient(np.array([30.0, 0.0]))[0]
    assert slope == pytest.approx(4 * math.exp(-60), rel=1e-12, abs=0)


def test_a_typed_sum_of_squares_runs_levenberg_marquardt():
    f = Formula("100(y - x^2)^2 + ((1 - x)^2 + (x - y)^2)/2")
    assert minimize(f, [-1.2, 1], "lm").path[-1] == pytest.approx([1, 1])
    for text in ("x^2 - y^2", "x^2 + (-2)y^2", "x^2 + y"):
        assert not isinstance(Formula(text), SumOfSquares)


def test_a_formula_survives_pickling():
    f = Formula("x^2 + y^2")
    assert f.error(POINT) == pickle.loads(pickle.dumps(f)).error(POINT)


def test_no_typed_text_reaches_python(monkeypatch):
    compiled = []

    def watched(source, *how):
        compiled.append(source)
        return compile(source, *how)

    monkeypatch.setattr(program, "compile", watched, raising=False)
    Formula("12345x").error(POINT)
    assert compiled
    assert "12345" not in str(compiled)


@pytest.mark.parametrize(
    "text",
    [
        "xy" * 250,
        "x/y" + "/x" * 248,
        "x^" * 39 + "y",
        "sin" * 39 + "x",
        "(x+y)" * 100,
        "x^999999999",
        "+".join(["tan(xy)^y"] * 50),
    ],
    ids=lambda text: text[:12],
)
def test_the_longest_and_deepest_formulas_have_derivatives(text):
    assert np.isfinite(Formula(text).hessian(POINT)).all()


WORDS = [*"xy2e()|^-+*/,.²√ ", "sin", "ln", "max", "1e308", "0", "w1", "pi", "9^9", "=", "_"]
SOUP = st.lists(st.sampled_from(WORDS), max_size=12).map("".join)
WELL_FORMED = st.recursive(
    st.sampled_from(["x", "y", "0", "2", "0.5", "1e300", "e"]),
    lambda inner: (
        st.builds("({}){}({})".format, inner, st.sampled_from("+-*/^"), inner)
        | st.builds("{}({})".format, st.sampled_from(["-", "ln", "√", "exp", "abs", "tan"]), inner)
        | st.builds("{}({},{})".format, st.sampled_from(["min", "max"]), inner, inner)
    ),
    max_leaves=8,
)


@settings(max_examples=400)
@given(SOUP | WELL_FORMED | st.text(max_size=20), st.sampled_from([0.0, -1.5, 0.3, 800.0]))
def test_any_text_gives_a_surface_or_a_position(text, x):
    try:
        f, position = Formula(text), 0
    except FormulaError as mistake:
        f, position = Formula("x"), mistake.position
    w = np.array([x, 0.6])
    assert 0 <= position <= len(text)
    assert f.error(w) == pytest.approx(float(f.errors(w)), nan_ok=True)
    assert (f.gradient(w).shape, f.hessian(w).shape) == ((2,), (2, 2))
    assert f.latex.count("{") == f.latex.count("}")
