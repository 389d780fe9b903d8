"""Exact derivatives by the chain rule: for f(u, v), df = ∂f/∂u du + ∂f/∂v dv."""

import math
from collections.abc import Callable

from core.objectives.formula.tree import Node, apply, bottom_up, number

ZERO = number(0)
HALF = number(0.5)
ONE = number(1)
TWO = number(2)


def _step(u: Node) -> Node:
    return HALF + HALF * apply("sign", u)


def _sech(u: Node) -> Node:
    """1 − tanh² would round to zero on a plateau, and 1/cosh would overflow."""
    decay = apply("exp", -apply("abs", u))
    return TWO * decay / (ONE + decay * decay)


PARTIALS: dict[str, Callable[..., tuple[Node, ...]]] = {
    "+": lambda f, u, v: (ONE, ONE),
    "-": lambda f, u, v: (ONE, -ONE),
    "*": lambda f, u, v: (v, u),
    "/": lambda f, u, v: (ONE / v, -f / v),
    "pow": lambda f, u, v: (v * u ** (v - ONE), f * apply("ln", u)),
    "neg": lambda f, u: (-ONE,),
    "ln": lambda f, u: (ONE / u,),
    "log2": lambda f, u: (number(1 / math.log(2)) / u,),
    "log10": lambda f, u: (number(1 / math.log(10)) / u,),
    "exp": lambda f, u: (f,),
    "sqrt": lambda f, u: (HALF / f,),
    "cbrt": lambda f, u: (number(1 / 3) / (f * f),),
    "sin": lambda f, u: (apply("cos", u),),
    "cos": lambda f, u: (-apply("sin", u),),
    "tan": lambda f, u: (ONE + f * f,),
    "asin": lambda f, u: (ONE / apply("sqrt", ONE - u * u),),
    "acos": lambda f, u: (-ONE / apply("sqrt", ONE - u * u),),
    "atan": lambda f, u: (ONE / (ONE + u * u),),
    "sinh": lambda f, u: (apply("cosh", u),),
    "cosh": lambda f, u: (apply("sinh", u),),
    "tanh": lambda f, u: (_sech(u) ** TWO,),
    "abs": lambda f, u: (apply("sign", u),),
    "sign": lambda f, u: (ZERO,),
    "min": lambda f, u, v: (_step(v - u), _step(u - v)),
    "max": lambda f, u, v: (_step(u - v), _step(v - u)),
}
"""At a kink, the mean of the slopes on its two sides."""


def derivative(root: Node, variable: str) -> Node:
    d: dict[Node, Node] = {}
    for f in bottom_up([root]):
        d[f] = ONE if f.op == variable else ZERO
        operands = _smooth_operands(f)
        if any(d[u].value != 0 for u in operands):
            for partial, u in zip(PARTIALS[f.op](f, *operands), operands, strict=True):
                d[f] += partial * d[u]
    return d[root]


def _smooth_operands(f: Node) -> tuple[Node, ...]:
    """|u|² is u², which is smooth at zero though |u| is not."""
    match f:
        case Node("pow", (Node("abs", (u,)), Node(value=float(n)) as exponent)) if n % 2 == 0:
            return u, exponent
    return f.operands


def gradient(root: Node) -> tuple[Node, Node]:
    return derivative(root, "x"), derivative(root, "y")
