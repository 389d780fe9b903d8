"""Formulas pasted from NumPy, MATLAB and LaTeX are read as they were meant, or refused."""

import random

import numpy as np
import pytest
import sympy

from core import Formula, FormulaError
from core.objectives.formula.parser import disambiguated

X, Y = sympy.symbols("x y", real=True)
POINTS = np.array([[0.7, 0.4], [1.3, 0.9]])


def values_of(meaning):
    exact = sympy.sympify(meaning, {"x": X, "y": Y})
    return [float(exact.subs({X: x, Y: y})) for x, y in POINTS]


@pytest.mark.parametrize(
    "text",
    [
        "100*(x[1]-x[0]**2)**2+(1-x[0])**2",
        "100*(x[2]-x[1]^2)^2+(1-x[1])^2",
        "f = lambda p: 100*np.power(p[1] - np.square(p[0]), 2) + np.abs(1 - p[0])**2  # banana",
        "def rosen(X):\n    return 100.*(X[:, 1] - X[..., 0]**2.)**2 + \\\n (1 - X[:,0])**2",
        "lambda a, b: 100*(b - a*a)**2 + (1 - a)**2",
        r"{\displaystyle f(x_{1},x_{2})=100\left(x_{2}-x^{2}_{1}\right)^{2}+(1-x_{1})^{2}}",
        "def f(x: float, y: float) -> float: return 100*(y - x**2)**2 + (1 - x)**2",
        "Z = 100*(Y - X.^2).^2 + (1 - X).^2  % the banana",
        "`100(𝑦 − 𝑥²)² + (1 − 𝑥)²`",
        "100(w1 - w0^2)^2 + (1 - w0)^2",
        "fun = @(x) 100*(x(2) - x(1)^2)^2 + ...\n (1 - x(1))^2;",
        "y = 100*(x(:,2) - x(:,1).^2).^2 + (1 - x(:,1)).^2;",
        "@(u,v) 100.*(v - u.^2).^2 + (1 - u).^2./1",
        r"$f(x,y) = 100\left(y - x^{2}\right)^{2} + \bigl(1-x\bigr)^2$.",
        r"\[ J(\theta) = 100\,(\theta_1 - \theta_0^2)^2 + (1-\theta_{0})^2 \]",
        r"$$\mathcal{L}(\mathbf{w}) := 10^2 \cdot \{w_2 - w_1^2\}^2 + \lvert 1 - w_1\rvert^2,$$",
        r"\begin{align} E &= \\frac{(x_2-x_1^2)^2}{0.01} \\ &+ (1-x_1)^2 \end{align}",
    ],
)
def test_rosenbrock_in_many_spellings(text):
    assert Formula(text).errors(POINTS) == pytest.approx(values_of("100*(y-x**2)**2 + (1-x)**2"))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("log10 x + log2 y + log10|x|", "2*log(x, 10) + log(y, 2)"),
        (r"\log_{10} x + \log_3(y) + \log_e x", "log(x, 10) + log(y, 3) + log(x)"),
        ("w[1]", "y"),
        (r"x{1} + \Bigl(\frac{x{2}}{2}\Bigr) + sqrt[3]{x{1}}", "x + y/2 + x**(1/3)"),
        (r"\frac x{2} + e^-y-1", "x/2 + exp(-y) - 1"),
        ("w1", "x"),
        ("√x + y + exp -x - 1", "sqrt(x) + y + exp(-x) - 1"),
        ("x(1-y) + x(2.5)", "x*(1-y) + 2.5*x"),
        (r"\frac12x + \frac y3 + 2\tfrac{x}{y}", "x/2 + y/3 + 2*x/y"),
        (r"\sqrt[3]{-x} + \sqrt[4]{y} + \sqrt[5]{-y}", "-x**(1/3) + y**(1/4) - y**(1/5)"),
        (r"2\mathrm{e}-1 + e^{-x^2/2}y", "2*E - 1 + exp(-x**2/2)*y"),
        (r"\sin^{2}x\cdot\cos 2\pi y + \sin\frac{x}{2}", "sin(x)**2*cos(2*pi*y) + sin(x/2)"),
        (r"\left|1-2\left|x\right|+y\right| + \max\{x, y\}", "Abs(1-2*x+y) + x"),
        (r"f(a,b) = a\sin b + \operatorname{sgn}(a)", "x*sin(y) + 1"),
        ("np.hypot(x, y) + np.log1p(x) + np.expm1(y)", "sqrt(x**2+y**2) + log(1+x) + exp(y) - 1"),
        ("np.maximum(x, y) + sec x + csc y + cot x", "x + sec(x) + csc(y) + cot(x)"),
        ("np.e**-x**2/2 + 2.**y", "exp(-x**2)/2 + 2**y"),
        ("x^2/2 + (x-y)^2/3 + x^3/3 + e^x / 2", "x**2/2 + (x-y)**2/3 + x**3/3 + exp(x)/2"),
        ("e^x/(1+e^x) + e^-x*y", "exp(x)/(1+exp(x)) + exp(-x)*y"),
        ("sin x*cos y + sin x * y + √2*x", "sin(x)*cos(y) + sin(x)*y + sqrt(2)*x"),
    ],
)
def test_pasted_text_has_its_authors_meaning(text, meaning):
    assert Formula(text).errors(POINTS) == pytest.approx(values_of(meaning))


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("x[0] + x[1] + ‸x[2]", "one pair"),
        ("‸x[-1]", "there is no x"),
        ("‸w_3", "there is no w_3"),
        ("(x - ‸x0)^2", "one pair"),
        ("lambda w: np.‸sum(w**2)", "“sum” is not a known name"),
        ("E(w) = |‸w|^2", "“w” is not a known name"),
        (r"$\left(x + ‸\alpha\right)$", "alpha” is not a known name"),
        (r"2‸\x", "not a known name"),
        ("x[0]‸[1]", "one index"),
        ("np.‸arctan2(y, x)", "“arctan2” is not a known name"),
        (r"‸\lVert x\rVert^2", "lVert” is not a known name"),
        (r"\sin{2}‸x", "two ways"),
        ("x ‸% 2", "no meaning"),
        ("x ‸% sin(y)", "no meaning"),
        ("x/‸/2", "does not belong"),
        ("math.log(x‸, 2)", "does not belong"),
        ("sin(x) ‸= y", "before “=”"),
        ("x.^2‸.^y", "two ways"),
        (r"2‸\frac{1}{2}x", "two ways"),
        (r"\sin{x}‸^2", "two ways"),
        (r"\sin‸^{-1} x", "two ways"),
        (r"\frac{x}‸", "missing"),
        (r"‸\frac{x}{0}", "divides by zero"),
        (r"‸\left|x", "never closed"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_place(marked, cause):
    text = marked.replace("‸", "")
    with pytest.raises(FormulaError, match=cause) as caught:
        Formula(text)
    assert caught.value.position == marked.index("‸")


@pytest.mark.parametrize(
    ("marked", "saved_meaning"),
    [
        ("sin 2‸*x", "sin(2)*x"),
        ("cos pi ‸* x + sin x*y", "-x + sin(x)*y"),
        ("sin 2 ‸(x+y)", "sin(2)*(x+y)"),
        ("sin 2‸|x|", "sin(2)*x"),
        ("sqrt x‸/2", "sqrt(x)/2"),
        ("√x²‸+y²", "x + y**2"),
        ("exp -x^2 ‸- y^2", "exp(-x**2) - y**2"),
        ("log‸10x", "log(10*x)"),
        ("log‸3 x", "log(3*x)"),
        ("e^-x^2‸/2", "exp(-x**2)/2"),
        ("e^-(x^2+y^2)‸/2", "exp(-x**2-y**2)/2"),
        ("e^-0.5‸*x", "exp(-0.5)*x"),
        ("e^-x^2‸-y^2", "exp(-x**2) - y**2"),
        ("x‸^{(2)}", "x**2"),
        ("2^x‸/y", "2**x/y"),
        ("(x^2+y^2)^1‸/2", "(x**2+y**2)/2"),
        ("(x^2+y^2)^3‸/2", "(x**2+y**2)**3/2"),
        ("x**-1‸/2", "1/(2*x)"),
        ("x(2) + ‸y", "2*x + y"),
    ],
)
def test_two_readings_are_refused_when_typed_and_keep_the_old_one_when_saved(marked, saved_meaning):
    text = marked.replace("‸", "")
    with pytest.raises(FormulaError) as caught:
        Formula(text)
    assert caught.value.position == marked.index("‸")
    assert Formula(disambiguated(text)).errors(POINTS) == pytest.approx(values_of(saved_meaning))


def random_expression(rng, depth):
    """Real and smooth wherever x and y are positive."""
    if depth == 0:
        return rng.choice(
            [X, Y, X, Y, sympy.pi, sympy.Rational(rng.randint(1, 9), rng.randint(1, 3))]
        )
    u = random_expression(rng, depth - 1)
    v = random_expression(rng, rng.randrange(depth))
    forms = [
        lambda: u + v,
        lambda: u - v,
        lambda: u * v,
        lambda: u / (1 + v**2),
        lambda: u ** rng.choice([2, 3]),
        lambda: rng.choice([X, Y, 2]) ** sympy.sin(u),
        lambda: sympy.exp(-(u**2)),
        lambda: sympy.Abs(u - Y, evaluate=False),
        lambda: rng.choice([sympy.sqrt, sympy.log, sympy.cbrt])(1 + u**2),
        lambda: rng.choice([sympy.sin, sympy.cos, sympy.tanh, sympy.atan])(u),
    ]
    return rng.choice(forms)()


def numpy_code(expression):
    return sympy.printing.numpy.NumPyPrinter().doprint(expression).replace("numpy.", "np.")


def latex(expression):
    return sympy.latex(expression, inv_trig_style="full")


def latex_with_dots(expression):
    return sympy.latex(expression, mul_symbol="dot", ln_notation=True)


SPELLINGS = [
    ("{}", sympy.sstr, "x", "y"),
    ("{}", sympy.sstr, "w0", "w1"),
    ("lambda w: {}", numpy_code, "w[0]", "w[1]"),
    ("def f(a, b): return {}", numpy_code, "a", "b"),
    ("f = @(x) {};", sympy.octave_code, "x(1)", "x(2)"),
    ("@(x,y) {}", sympy.octave_code, "x", "y"),
    ("$f(x, y) = {}$", latex, "x", "y"),
    (r"\[{}\]", latex_with_dots, "x_1", "x_2"),
]


@pytest.mark.parametrize(("frame", "printer", "first", "second"), SPELLINGS)
def test_random_expressions_printed_by_sympy_are_read_back(frame, printer, first, second):
    rng = random.Random(frame + first)
    names = {X: sympy.Symbol(first, real=True), Y: sympy.Symbol(second, real=True)}
    for _ in range(30):
        expression = random_expression(rng, 3) + X / 11
        formula = Formula(frame.format(printer(expression.xreplace(names))))
        expected = pytest.approx(values_of(expression), rel=1e-9)
        assert formula.errors(POINTS) == expected, formula.text
        assert Formula(formula.latex).errors(POINTS) == expected, formula.latex


@pytest.mark.parametrize(
    ("text", "used"),
    [("exp(x)", ("x",)), ("y^2", ("y",)), ("x + 0y", ("x", "y")), ("w[0]", ("w1",)), ("pi", ())],
)
def test_a_formula_tells_which_variables_it_uses(text, used):
    assert Formula(text).used_variables == used
