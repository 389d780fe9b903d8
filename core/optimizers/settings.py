"""The kinds of setting that a method can have. Each gives both its validation and its control."""

import math
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass

import numpy as np

from core.errors import InputError
from core.optimizers.scale import ScaleEstimate

Value = float | int | str | bool
Values = Mapping[str, Value]


@dataclass(frozen=True)
class Placed:
    name: str
    label: str
    help: str
    _: KW_ONLY
    primary: bool = False
    """Whether it belongs on the method's panel, or one click deeper."""
    when: tuple[str, tuple[str, ...] | None] | None = None
    """Another setting, and the values of it under which this one has any effect: None for all
    but zero."""

    @property
    def symbol(self) -> str:
        """The short form for a title: "η" of "Learning rate η", or else the whole label."""
        last = self.label.rpartition(" ")[2]
        return self.label if last.isascii() else last

    def applies(self, values: Values) -> bool:
        """Return whether this setting has any effect, given the `values` of the others."""
        if self.when is None:
            return True
        other, options = self.when
        return bool(values.get(other)) if options is None else values.get(other) in options


@dataclass(frozen=True)
class Number(Placed):
    default: float | Callable[[ScaleEstimate, Values], float]
    """A number, or a rule that suits it to the surface, given the settings that have none."""
    low: float
    high: float
    log: bool = False
    integer: bool = False
    unbounded: bool = False
    """Any positive number is valid, as surfaces have any scale; low and high suit a usual one."""

    def check(self, value: object) -> float:
        """Return the `value` if it is valid for this setting, or raise `InputError`."""
        number = _finite(value)
        if self.unbounded and not (number > 0 or number == self.low == 0):
            raise InputError(
                f"{self.label} must be {'' if self.low else '0 or '}a positive number."
            )
        if not self.unbounded and not self.low <= number <= self.high:
            raise InputError(f"{self.label} must be a number from {self.low:g} to {self.high:g}.")
        if self.integer and not number.is_integer():
            raise InputError(f"{self.label} must be a whole number.")
        return int(number) if self.integer else number


class FreeNumber(Number):
    """A number of a user's method. Its range is a guess, which serves only the dial."""

    def check(self, value: object) -> float:
        """Return the `value` if it is a finite number, or raise `InputError`."""
        number = _finite(value)
        if math.isnan(number):
            raise InputError(f"{self.label} must be a number.")
        return int(number) if isinstance(self.default, int) and number.is_integer() else number


@dataclass(frozen=True)
class Choice(Placed):
    default: str
    options: Mapping[str, str]
    """The title of each value."""

    def check(self, value: object) -> str:
        """Return the `value` if it is valid for this setting, or raise `InputError`."""
        if not isinstance(value, str) or value not in self.options:
            raise InputError(f"{self.label} must be one of: {', '.join(self.options)}.")
        return value


@dataclass(frozen=True)
class Switch(Placed):
    default: bool

    def check(self, value: object) -> bool:
        """Return the `value` if it is valid for this setting, or raise `InputError`."""
        if not isinstance(value, bool):
            raise InputError(f"{self.label} must be true or false.")
        return value


Setting = Number | Choice | Switch


@dataclass(frozen=True)
class Bundle:
    """Settings that reach a method as one argument, such as a schedule or a line search."""

    name: str
    build: Callable[..., object]
    settings: tuple[Setting, ...]


def _finite(value: object) -> float:
    """The value as a float, or NaN if it is anything but a finite number."""
    number = value.item() if isinstance(value, np.generic) else value
    if isinstance(number, bool) or not isinstance(number, int | float):
        return math.nan
    return float(number) if abs(number) < 1e308 else math.nan
