"""A formula as a tree of operations, and the whitelist of those operations.

Branches are shared, never copied, and every number is a float. So the size of a derivative is a
fixed multiple of the size of its formula, and no arithmetic can take long.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from core.arrays import Array

_NAMED_AS_IN_NUMPY = "exp sqrt cbrt sin cos tan asin acos atan sinh cosh tanh abs sign"


def _undefined_at_zero(a: Array) -> Array:
    return np.where(a == 0, np.nan, a)


def _power(a: Array, b: Array) -> Array:
    undefined = ((a == 0) & (b < 0)) | np.isnan(a) | np.isnan(b)
    return np.where(undefined, np.nan, np.power(a, b))


ON_ARRAYS: dict[str, Callable[..., Array]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": lambda a, b: a / _undefined_at_zero(b),
    "pow": _power,
    "neg": np.negative,
    "ln": lambda a: np.log(_undefined_at_zero(a)),
    "log2": lambda a: np.log2(_undefined_at_zero(a)),
    "log10": lambda a: np.log10(_undefined_at_zero(a)),
    "min": np.minimum,
    "max": np.maximum,
    **{name: getattr(np, name) for name in _NAMED_AS_IN_NUMPY.split()},
}
"""Each operation gives NaN where it is undefined, and infinity where it overflows."""

ON_FLOATS: dict[str, Callable[..., object]] = {
    **{name: getattr(math, name) for name in ON_ARRAYS if hasattr(math, name)},
    "ln": math.log,
    "abs": abs,
    "sign": lambda a: float((a > 0) - (a < 0)),
    "min": min,
    "max": max,
}
"""Far quicker on one point, but these raise an exception where `ON_ARRAYS` would not."""


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Node:
    """An operation on `operands`; or a leaf, whose `op` is "number", "x" or "y".

    The arithmetic operators build derivatives, so they leave out zeros and ones.
    """

    op: str
    operands: tuple[Node, ...] = ()
    value: float | None = None
    """The value, if it depends on no variable."""
    spelling: str = ""
    """How a leaf was written."""

    def __add__(self, other: Node) -> Node:
        if self.value == 0:
            return other
        return self if other.value == 0 else apply("+", self, other)

    def __sub__(self, other: Node) -> Node:
        return self if other.value == 0 else apply("-", self, other)

    def __neg__(self) -> Node:
        return apply("neg", self)

    def __mul__(self, other: Node) -> Node:
        if self.value == 0 or other.value == 1:
            return self
        return other if other.value == 0 or self.value == 1 else apply("*", self, other)

    def __truediv__(self, other: Node) -> Node:
        return apply("/", self, other)

    def __pow__(self, other: Node) -> Node:
        if other.value == 0:
            return number(1)
        return self if other.value == 1 else apply("pow", self, other)


def number(value: float) -> Node:
    return Node("number", value=float(value))


def apply(op: str, *operands: Node) -> Node:
    """The operation just as it is given, with its value if that is constant."""
    values = [operand.value for operand in operands]
    if None in values:
        return Node(op, operands)
    with np.errstate(all="ignore"):
        return Node(op, operands, float(ON_ARRAYS[op](*values)))


def bottom_up(roots: Iterable[Node]) -> list[Node]:
    """Each node once, after its operands. A long sum is too deep a tree for recursion."""
    done: dict[Node, None] = {}
    waiting = list(roots)
    while waiting:
        if missing := [operand for operand in waiting[-1].operands if operand not in done]:
            waiting += missing
        else:
            done[waiting.pop()] = None
    return list(done)
