"""Functions that a formula may name, and that are written out with the tree's operations."""

from collections.abc import Callable

from core.objectives.formula.tree import Node, apply, number

COMPOUNDS: dict[str, Callable[..., Node]] = {
    "square": lambda u: u ** number(2),
    "hypot": lambda u, v: apply("sqrt", u ** number(2) + v ** number(2)),
    "log1p": lambda u: apply("ln", number(1) + u),
    "expm1": lambda u: apply("exp", u) - number(1),
    "sec": lambda u: number(1) / apply("cos", u),
    "csc": lambda u: number(1) / apply("sin", u),
    "cot": lambda u: apply("cos", u) / apply("sin", u),
}


def call_of(name: str, arguments: list[Node]) -> Node:
    """The tree of a function of these arguments. A name such as "log3" gives a base."""
    if name in COMPOUNDS:
        return COMPOUNDS[name](*arguments)
    if name.startswith("log") and name not in ("log2", "log10"):
        base = name.removeprefix("log")
        ln = apply("ln", *arguments)
        return ln if base == "e" else ln / apply("ln", number(float(base)))
    return apply(name, *arguments)


def root_of(radicand: Node, degree: Node) -> Node:
    """The tree of a root of any degree. An odd root of a negative number is real."""
    if degree.value == 3:
        return apply("cbrt", radicand)
    if degree.value is not None and degree.value % 2 == 1:
        return apply("sign", radicand) * apply("abs", radicand) ** (number(1) / degree)
    return radicand ** (number(1) / degree)
