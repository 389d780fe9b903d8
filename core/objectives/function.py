"""An error surface written as a plain Python function of w."""

import math
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from typing import Any

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.objectives import differences
from core.objectives.base import Objective
from core.user_code import blame, checked_array, name_of, refusal

MANY = 2000
"""From this many points on, it is worth finding out whether the function takes them all at once."""
DOMAIN_ERRORS = "math domain error", "expected a positive", "expected a nonneg", "expected a number"
"""How the `math` module words the ValueError that stands for NumPy's NaN."""


class Function(Objective):
    """E as a function of a NumPy vector w, of any length.

    Args:
        function: Returns E at w, or NaN where it is undefined.
        gradient: Returns g at w. By default g is found by differences.
        hessian: Returns H at w. By default H is found by differences.
    """

    size = 2

    def __init__(
        self,
        function: Callable[[Array], object],
        gradient: Callable[[Array], object] | None = None,
        hessian: Callable[[Array], object] | None = None,
    ) -> None:
        if not callable(function):
            kind = type(function).__name__
            raise InputError(f"A surface must be a function of w, not a {kind}.")
        if not all(given is None or callable(given) for given in (gradient, hessian)):
            raise InputError("The gradient and the Hessian must be functions of w, or None.")
        self.function = function
        self.name = name_of(function)
        self._gradient = gradient
        self._hessian = hessian
        self.derivative_error = 0.0 if gradient and hessian else 1e-8

    def __repr__(self) -> str:
        given = {"gradient": self._gradient, "hessian": self._hessian}
        named = [f"{role}={name_of(function)}" for role, function in given.items() if function]
        return f"Function({', '.join([self.name, *named])})"

    def with_size(self, size: int) -> "Function":
        """Return this function as a surface of `size` weights."""
        if size == self.size:
            return self
        resized = copy(self)
        resized.size = size
        return resized

    def check_start(self, w: Array) -> None:
        """Raise `InputError`, naming the function, if E or a given g is undefined at `w`."""
        with blame(self.function):
            error = self._checked(self.function, self.function(w.copy()), ())
        if not np.isfinite(error):
            value = "NaN" if np.isnan(error) else "infinity"
            raise refusal(self.function, f"gave {value} at the start.")
        if self._gradient and np.isnan(self.gradient(w)).any():
            raise refusal(self._gradient, "gave NaN at the start.")

    @np.errstate(all="ignore")
    def error(self, w: Array) -> float:
        return self._error(w.copy())

    @np.errstate(all="ignore")
    def gradient(self, w: Array) -> Array:
        if self._gradient is None:
            return differences.gradient(self._error, w)
        return self._given(self._gradient, w, (len(w),))

    def error_and_gradient(self, w: Array) -> tuple[float, Array]:
        """A given gradient is not called outside the domain of E."""
        error = self.error(w)
        return error, self.gradient(w) if math.isfinite(error) else w * math.nan

    @np.errstate(all="ignore")
    def hessian(self, w: Array) -> Array:
        if self._hessian is not None:
            return self._given(self._hessian, w, (len(w), len(w)))
        if self._gradient is not None:
            return differences.hessian_from_gradient(self._error, self.gradient, w)
        return differences.hessian(self._error, w)

    @np.errstate(all="ignore")
    def errors(self, ws: Array) -> Array:
        rows = ws.reshape(-1, ws.shape[-1])
        errors = self._all_at_once(rows) if len(rows) >= MANY else None
        return (self._one_by_one(rows) if errors is None else errors).reshape(ws.shape[:-1])

    def _one_by_one(self, rows: Array) -> Array:
        return np.fromiter(map(self._error, rows.astype(float)), float, len(rows))

    def _all_at_once(self, rows: Array) -> Array | None:
        """E with w[0], w[1], … as arrays, if that agrees with E point by point wherever tried."""
        with suppress(Exception):  # A real fault shows again point by point.
            errors = checked_array(
                self.function, self.function(rows.T.copy()), (len(rows),), finite=False
            )
            by_height = errors.argsort()[np.linspace(0, len(rows) - 1, 64).astype(int)]
            if np.allclose(errors[by_height], self._one_by_one(rows[by_height]), 1e-9, 0, True):
                return errors
        return None

    def _error(self, w: Array) -> float:
        """E at a `w` that the function is free to change."""
        value = _call(self.function, w)
        return float(value if isinstance(value, float) else self._checked(self.function, value, ()))

    def _given(
        self, derivative: Callable[[Array], object], w: Array, shape: tuple[int, ...]
    ) -> Array:
        value = _call(derivative, w.copy())
        if isinstance(value, float) and not math.isfinite(value):
            return np.full(shape, math.nan)
        return self._checked(derivative, value, shape)

    def _checked(self, function: object, value: Any, shape: tuple[int, ...]) -> Array:
        if self.size == 1 and isinstance(value, float | np.ndarray) and np.size(value) == 1:
            value = np.reshape(value, shape)  # With one weight, w**2 and 2 * w[0] both do.
        return checked_array(function, value, shape, finite=False)


def _call(function: Callable[[Array], object], w: Array) -> object:
    """What `function` returns. Where Python's arithmetic raises, it is what NumPy's would give."""
    try:
        return function(w)
    except OverflowError:
        return math.inf
    except ZeroDivisionError:
        return math.nan
    except (Exception, SystemExit) as error:
        if isinstance(error, ValueError) and str(error).startswith(DOMAIN_ERRORS):
            return math.nan
        with blame(function):
            raise
