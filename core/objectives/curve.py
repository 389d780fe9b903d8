"""A formula in one variable, as an error of one weight."""

from typing import cast

import numpy as np

from core.arrays import Array
from core.objectives.base import Objective, SumOfSquares
from core.objectives.formula.formula import Formula


class Curve(Objective):
    """E along the one variable that `formula` uses. A sum of squares stays one."""

    size = 1

    def __new__(cls, formula: Formula) -> "Curve":
        return super().__new__(_SquaresCurve if isinstance(formula, SumOfSquares) else cls)

    def __init__(self, formula: Formula) -> None:
        self.formula = formula
        axis = int(formula.used_variables == formula.variables[1:])
        self._used = slice(axis, axis + 1)

    def __reduce__(self) -> tuple[type["Curve"], tuple[Formula]]:
        return Curve, (self.formula,)

    def __repr__(self) -> str:
        return f"Curve({self.formula!r})"

    # The other variable does not matter, so it is given the same value.
    def error(self, w: Array) -> float:
        return self.formula.error(w.repeat(2))

    def gradient(self, w: Array) -> Array:
        return self.formula.gradient(w.repeat(2))[self._used]

    def hessian(self, w: Array) -> Array:
        return self.formula.hessian(w.repeat(2))[self._used, self._used]

    def errors(self, ws: Array) -> Array:
        return self.formula.errors(np.repeat(ws, 2, axis=-1))


class _SquaresCurve(Curve, SumOfSquares):
    def residuals(self, w: Array) -> Array:
        return cast(SumOfSquares, self.formula).residuals(w.repeat(2))

    def jacobian(self, w: Array) -> Array:
        return cast(SumOfSquares, self.formula).jacobian(w.repeat(2))[:, self._used]
