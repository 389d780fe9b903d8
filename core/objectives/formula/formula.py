"""An error surface typed as text, with its exact gradient and Hessian."""

import math
from functools import cached_property

import numpy as np

from core.arrays import Array, in_blocks
from core.errors import InputError
from core.objectives.base import Objective, SumOfSquares
from core.objectives.formula.derivatives import derivative, gradient
from core.objectives.formula.latex import to_latex
from core.objectives.formula.parser import parse
from core.objectives.formula.program import Program
from core.objectives.formula.tree import Node, bottom_up, number


class Formula(Objective):
    """E as a formula in two variables. One written as a sum of squares is also `SumOfSquares`.

    `variables` are the names under which the two are shown, and `used_variables` are those of them
    that appear in the text: ("x",) for x⁴ − x².
    """

    size = 2

    def __new__(cls, text: str) -> "Formula":
        if not isinstance(text, str):
            raise InputError("A formula must be text, such as “x^2 + 3y^2”.")
        return super().__new__(_Squares if cls is Formula and residuals_of(parse(text)[0]) else cls)

    def __init__(self, text: str) -> None:
        self.text = text
        self._tree, self.variables = parse(text)
        spellings = {node.spelling for node in bottom_up([self._tree])}
        self.used_variables = tuple(name for name in self.variables if name in spellings)
        self.latex = to_latex(self._tree)
        self._error = Program(self._tree)
        # The two programs are the methods themselves, which saves a call in every inner loop.
        # E leads each program, since the slope 1/x of ln x means nothing where x is negative.
        vars(self)["error_at"] = self._error.at
        vars(self)["error_and_gradient_at"] = Program(self._tree, *gradient(self._tree)).at

    def __reduce__(self) -> tuple[type["Formula"], tuple[str]]:
        return Formula, (self.text,)

    def __repr__(self) -> str:
        return f"Formula({self.text!r})"

    def error(self, w: Array) -> float:
        return self.error_at(*w.tolist())

    def gradient(self, w: Array) -> Array:
        return self.error_and_gradient(w)[1]

    def hessian(self, w: Array) -> Array:
        _, xx, xy, yy = self._hessian.at(*w.tolist())
        return np.array((xx, xy, xy, yy)).reshape(2, 2)

    def errors(self, ws: Array) -> Array:
        errors = in_blocks(lambda block: self._error.over(block)[0], ws.reshape(-1, 2), cost=4)
        return errors.reshape(ws.shape[:-1])

    def error_and_gradient(self, w: Array) -> tuple[float, Array]:
        error, by_x, by_y = self.error_and_gradient_at(*w.tolist())
        return error, np.array((by_x, by_y))

    @cached_property
    def _hessian(self) -> Program:
        by_x, by_y = gradient(self._tree)
        return Program(self._tree, *gradient(by_x), derivative(by_y, "y"))


class _Squares(Formula, SumOfSquares):
    def residuals(self, w: Array) -> Array:
        return np.array(self._residual.at(*w.tolist())[1:])

    def jacobian(self, w: Array) -> Array:
        return np.array(self._jacobian.at(*w.tolist())[1:]).reshape(-1, 2)

    @cached_property
    def _residual(self) -> Program:
        return Program(self._tree, *residuals_of(self._tree))

    @cached_property
    def _jacobian(self) -> Program:
        return Program(self._tree, *(d for r in residuals_of(self._tree) for d in gradient(r)))


def residuals_of(tree: Node) -> list[Node]:
    """Each term c·u² of E as the residual √(2c)·u; none unless every term has that form."""
    residuals, terms = [], [(1.0, tree)]
    while terms:
        c, term = terms.pop()
        match term:
            case Node("+", (a, b)):
                terms += [(c, b), (c, a)]
            case Node("*", (Node(value=float(k)), u) | (u, Node(value=float(k)))) if k > 0:
                terms.append((c * k, u))
            case Node("/", (u, Node(value=float(k)))) if k > 0:
                terms.append((c / k, u))
            case Node("pow", (u, Node(value=2))):
                residuals.append(number(math.sqrt(2 * c)) * u)
            case _:
                return []
    return residuals
