"""A user's generator as a method: its defaults become settings, and what it yields is checked."""

import inspect
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.errors import InputError
from core.optimizers.counting import Counted
from core.optimizers.settings import FreeNumber, Setting, Switch, Value
from core.optimizers.step import VECTORS, Step, Steps
from core.user_code import blame, checked_array, name_of, refusal

MOST_CALLS = 20_000
"""A method that calls `f` more often than this for one step has forgotten to yield."""
MOST_PAUSES = 100
"""A method that yields the same w more often than this has come to a stop."""

_LABELS = {"eta": "Learning rate η", "mu": "Momentum μ"}
_RATE = re.compile(r"eta|lr|alpha|step(_?size)?|(\w+_)?rate")
_SHARE = re.compile(r"mu|momentum|beta\w*|rho|gamma|decay")


def settings_of(function: Callable[..., object]) -> tuple[Setting, ...]:
    """Return a setting for each parameter of `function` whose default is a number or a bool."""
    try:
        signature = inspect.signature(function)
        given = signature.bind("f", "w").arguments
    except (TypeError, ValueError) as error:
        fault = f"must take (f, w), with a default for any other parameter: {error}."
        raise refusal(function, fault) from None
    settings: list[Setting] = []
    for name, parameter in signature.parameters.items():
        default = parameter.default
        tip = f"The {name} of {name_of(function)}"
        if name in given:
            continue
        if isinstance(default, bool | np.bool_):
            settings.append(Switch(name, name, tip, bool(default)))
        elif isinstance(default, Real) and math.isfinite(default):
            whole = isinstance(default, Integral) and parameter.annotation not in (float, "float")
            dial = _dial(name, tip, int(float(default)) if whole else float(default))
            settings.append(replace(dial, primary=len(settings) < 3))
    return tuple(settings)


def _dial(name: str, tip: str, default: float) -> FreeNumber:
    """A range that suits the name and the default."""
    dial = FreeNumber(name, _LABELS.get(name, name), tip, default, 0, 1)
    if default > 0 and _RATE.fullmatch(name):
        return replace(dial, low=default / 100, high=default * 30, log=True)
    if 0.5 <= default < 1 or (0 <= default < 1 and _SHARE.fullmatch(name)):
        return replace(dial, high=max(0.999, default))
    if isinstance(default, int) and default >= 0:
        return replace(dial, low=min(default, 1), high=max(10, 5 * default), integer=True)
    if default < 0:
        return replace(dial, low=3 * default, high=-3 * default)
    return replace(dial, low=default / 100, high=default * 100, log=True) if default else dial


class UserView:
    """The `f` of a user's method: `f(w)` or `f.error(w)`, `f.gradient(w)` and `f.hessian(w)`."""

    def __init__(self, counted: Counted) -> None:
        self._counted = counted
        self.calls = 0
        """Since the last step."""
        self.gave_nonfinite = False

    def error(self, w: ArrayLike) -> float:
        """Return E at `w`."""
        return float(self._ask(self._counted.error, w))

    __call__ = error

    def gradient(self, w: ArrayLike) -> Array:
        """Return g at `w`."""
        return np.asarray(self._ask(self._counted.gradient, w))

    def hessian(self, w: ArrayLike) -> Array:
        """Return H at `w`."""
        return np.asarray(self._ask(self._counted.hessian, w))

    def _ask(self, meter: Callable[[Array], Any], w: ArrayLike) -> Any:
        point = np.asarray(w, dtype=float)
        shape = (self._counted.objective.size,)
        if point.shape != shape:
            raise InputError(f"f takes a w of shape {shape}, not {point.shape}.")
        self.calls += 1
        if self.calls > MOST_CALLS:
            raise InputError(f"f was called {MOST_CALLS:,} times in one step. Yield each new w.")
        value = meter(point)
        if not np.isfinite(value).all() and not np.isnan(point).any():
            self.gave_nonfinite = True
        return value


def checked_steps(function: Callable[..., object]) -> Callable[..., Steps]:
    """Return a generator function that runs the user's `function`, and yields whole Steps."""

    def steps(f: Counted, w: Array, /, **settings: Value) -> Steps:
        view = UserView(f)
        with blame(function):
            source = function(view, w.copy(), **settings)
        if not isinstance(source, Iterator):
            raise refusal(function, "returns, but a method must `yield w` after each step.")
        g = f.gradient.peek(w)
        pauses: list[Step] = []
        while True:
            with blame(function):
                try:
                    given = next(source)
                except StopIteration:
                    return f"{name_of(function)} takes no more steps"
            step = _as_step(function, given, w, g)
            if np.isnan(step.w).any() and not view.gave_nonfinite:
                raise refusal(function, "gave NaN.", _place_of(source))
            view.calls = 0
            if not step.rejected and (step.w == w).all() and len(pauses) < MOST_PAUSES:
                # Only a later move shows that this was a rejected step, and not the end.
                if f.cost():  # To yield the start before any work is no step at all.
                    step.rejected = True
                pauses.append(step)
                continue
            if len(pauses) < MOST_PAUSES:
                yield from (pause for pause in pauses if pause.rejected)
            pauses.clear()
            yield step
            w = step.w
            g = f.gradient.peek(w)

    return steps


def _as_step(function: object, given: object, w: Array, g: Array) -> Step:
    """What was yielded, as a Step from `w` that shares no array with the user's code."""

    def checked(value: object) -> Array:
        return checked_array(function, value, w.shape, finite=False)

    if not isinstance(given, Step):
        end = checked(given)
        return Step(end, g, end - w, 1.0, bare=True)
    step = replace(given)
    step.rate = float(checked_array(function, given.rate, (), finite=False))
    for name in VECTORS:
        if (value := getattr(given, name)) is not None or name in VECTORS[:3]:
            setattr(step, name, checked(value))
    return step


def _place_of(source: object) -> tuple[str, int] | None:
    """The file and line of the `yield` at which a generator waits."""
    frame = getattr(source, "gi_frame", None)
    return (frame.f_code.co_filename, frame.f_lineno) if frame else None
