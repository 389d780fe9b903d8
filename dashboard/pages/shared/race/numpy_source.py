"""A surface written out in NumPy, as the functions `error`, `gradient` and any others it has."""

import ast
import math
from collections.abc import Sequence
from functools import singledispatch
from typing import NamedTuple

import core
from core import InputError
from core.objectives.base import Objective
from core.objectives.curve import Curve
from core.objectives.formula.derivatives import derivative
from core.objectives.formula.formula import residuals_of
from core.objectives.formula.parser import parse
from core.objectives.formula.program import OPERATORS
from core.objectives.formula.tree import Node, bottom_up

LONGEST = 60
"""A part of a formula that is longer gets a name, so that derivatives need not repeat it."""
FORMS = OPERATORS | {"pow": "({}) ** ({})"}
NUMPY_NAMES = {
    "ln": "log",
    "min": "minimum",
    "max": "maximum",
    "asin": "arcsin",
    "acos": "arccos",
    "atan": "arctan",
}


class NumpySource(NamedTuple):
    """Lines that set up the data, and the body of each function of w, by name."""

    setup: list[str]
    functions: dict[str, list[str]]

    def text(self) -> str:
        functions = [
            "\n    ".join([f"def {name}(w):", *body]) for name, body in self.functions.items()
        ]
        return "\n\n\n".join(filter(None, ["\n".join(self.setup), *functions]))


@singledispatch
def numpy_source(surface: Objective) -> NumpySource:
    raise InputError("This surface cannot be written out for SciPy. Copy it as Python.")


@numpy_source.register
def _bowl(bowl: core.Quadratic) -> NumpySource:
    setup = [f"H = np.array({bowl.matrix.tolist()})", f"centre = np.array({bowl.centre.tolist()})"]
    functions = {
        "error": ["return (w - centre) @ H @ (w - centre) / 2"],
        "gradient": ["return H @ (w - centre)"],
        "hessian": ["return H"],
    }
    return NumpySource(setup, functions)


@numpy_source.register
def _function(surface: core.Function) -> NumpySource:
    """Its code is never sent to a browser."""
    name = surface.name if surface.name.isidentifier() and surface.name != "lambda" else "surface"
    setup = [f"# Define or import your function {name}(w) here.", f"your_function = {name}"]
    return NumpySource(setup, {"error": ["return your_function(w)"]})


@numpy_source.register
def _line(fit: core.LineFit) -> NumpySource:
    return _curve(fit, "w[0] + w[1] * x", "np.ones_like(x), x")


@numpy_source.register
def _tanh(fit: core.TanhFit) -> NumpySource:
    slopes = "np.tanh(w[1] * x), w[0] * x * (1 - np.tanh(w[1] * x) ** 2)"
    return _curve(fit, "w[0] * np.tanh(w[1] * x)", slopes)


@numpy_source.register
def _sine(fit: core.SineFit) -> NumpySource:
    return _curve(fit, "w[0] * np.sin(w[1] * x)", "np.sin(w[1] * x), w[0] * x * np.cos(w[1] * x)")


def _curve(fit: core.LineFit | core.TanhFit | core.SineFit, y: str, slopes: str) -> NumpySource:
    setup = [f"x = np.array({fit.x.tolist()})", f"t = np.array({fit.targets.tolist()})"]
    return _squares(setup, [f"return {y} - t"], [f"return np.column_stack([{slopes}])"])


def _squares(setup: list[str], residuals: list[str], jacobian: list[str]) -> NumpySource:
    functions = {
        "residuals": residuals,
        "jacobian": jacobian,
        "error": ["return np.sum(residuals(w) ** 2) / 2"],
        "gradient": ["return residuals(w) @ jacobian(w)"],
    }
    return NumpySource(setup, functions)


@numpy_source.register
def _logistic(fit: core.LogisticFit) -> NumpySource:
    setup = [f"X = np.array({fit.xy.tolist()})", f"y = np.array({fit.y.tolist()})"]
    functions = {
        "error": ["return np.logaddexp(0, -y * (X @ w)).sum()"],
        "gradient": ["return -(y * np.exp(-np.logaddexp(0, y * (X @ w)))) @ X"],
    }
    return NumpySource(setup, functions)


@numpy_source.register
def _network(network: core.Network) -> NumpySource:
    setup = [
        f"X = np.insert({network.inputs.tolist()}, 0, 1, axis=1)",
        f"T = np.array({network.targets.tolist()})",
        f"hidden = {network.hidden}",
    ]
    layers = [
        "split = hidden * X.shape[1]",
        "U = w[:split].reshape(hidden, -1)",
        "V = w[split:].reshape(-1, 1 + hidden)",
        "return V, np.insert(np.tanh(X @ U.T), 0, 1, axis=1)",
    ]
    jacobian = [
        "V, Z = forward(w)",
        'by_U = np.einsum("kj,nj,ni->nkji", V[:, 1:], 1 - Z[:, 1:] ** 2, X)',
        'by_V = np.einsum("kl,nj->nklj", np.eye(len(V)), Z)',
        "return np.hstack([by_U.reshape(T.size, -1), by_V.reshape(T.size, -1)])",
    ]
    source = _squares(setup, ["V, Z = forward(w)", "return (Z @ V.T - T).ravel()"], jacobian)
    return NumpySource(setup, {"forward": layers} | source.functions)


@numpy_source.register
def _formula(formula: core.Formula) -> NumpySource:
    return _written_out(formula, "xy")


@numpy_source.register
def _one_variable(curve: Curve) -> NumpySource:
    formula = curve.formula
    return _written_out(formula, "x" if formula.used_variables == formula.variables[:1] else "y")


def _written_out(formula: core.Formula, variables: str) -> NumpySource:
    unpack = "x, y = w" if variables == "xy" else f"{variables} = w[0]"
    matrix = f"np.reshape([{{}}], (-1, {len(variables)}))"

    def slopes(trees: Sequence[Node]) -> list[Node]:
        return [derivative(tree, variable) for tree in trees for variable in variables]

    tree, _ = parse(formula.text)
    gradient = slopes([tree])
    bodies = {
        "error": _body([tree], "{}"),
        "gradient": _body(gradient, "np.array([{}])"),
        "hessian": _body(slopes(gradient), matrix),
    }
    if residuals := residuals_of(tree):
        bodies["residuals"] = _body(residuals, "np.array([{}])")
        bodies["jacobian"] = _body(slopes(residuals), matrix)
    return NumpySource([], {name: [unpack, *body] for name, body in bodies.items()})


def _body(roots: Sequence[Node], wrapper: str) -> list[str]:
    """The lines that work out these trees, and return them inside `wrapper`."""
    lines: list[str] = []
    written: dict[Node, str] = {}
    for node in bottom_up(roots):
        written[node] = text = _expression(node, [written[operand] for operand in node.operands])
        if len(text) > LONGEST and node not in roots:
            written[node] = f"t{len(lines)}"
            lines.append(f"{written[node]} = {text}")
    return [*lines, "return " + wrapper.format(", ".join(written[root] for root in roots))]


def _expression(node: Node, operands: list[str]) -> str:
    """A node as Python, with only the brackets that it needs. None of the typed text is in it."""
    if node.value is not None:
        text = repr(node.value).removesuffix(".0")
        return text if math.isfinite(node.value) else f'float("{text}")'
    if node.op in FORMS:
        return ast.unparse(ast.parse(FORMS[node.op].format(*operands)))
    return f"np.{NUMPY_NAMES.get(node.op, node.op)}({', '.join(operands)})" if operands else node.op
