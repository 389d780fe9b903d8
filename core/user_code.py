"""Calls to a user's function. Its failures become refusals that name the function and the line.

For example:

    with blame(valley):
        value = valley(w)  # or `next` of a generator that it made
    E = checked_array(valley, value, shape=())
"""

import inspect
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from core.arrays import Array
from core.errors import InputError


class UserCodeError(InputError):
    """A user's function failed. `__cause__` is the exception that it raised, if any."""


@contextmanager
def blame(function: object) -> Iterator[None]:
    """Turn an exception into a `UserCodeError`, at its deepest line in the module of `function`.

    All the cells of a notebook are one module. `TimeoutError` passes through, and so does the
    `UserCodeError` of another function that this one called.
    """
    try:
        yield
    except (TimeoutError, UserCodeError):
        raise
    except (Exception, SystemExit) as error:
        module = getattr(_definition(function), "__globals__", None)
        place = None
        for frame, line in traceback.walk_tb(error.__traceback__):
            if frame.f_globals is module:
                place = frame.f_code.co_filename, line
        cause = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
        raise refusal(function, f"raised {cause}", place) from error


def checked_array(
    function: object, value: object, shape: tuple[int, ...], *, finite: bool = True
) -> Array:
    """What a user's function gave, as a new float64 array, or a `UserCodeError`.

    Args:
        function: The function, which a refusal names.
        value: What it returned or yielded.
        shape: The shape that it must have: `()` for one number.
        finite: Whether to refuse NaN and infinity.

    Returns:
        A copy of `value`.
    """
    try:
        array = np.asarray(value).astype(np.float64, casting="same_kind")
    except (TypeError, ValueError, RuntimeError) as error:
        raise refusal(function, f"gave {_kind(value)}, not {_shape(shape)}.") from error
    if array.shape != shape:
        raise refusal(function, f"gave {_shape(array.shape)}, not {_shape(shape)}.")
    if finite and not np.isfinite(array).all():
        raise refusal(function, f"gave {'NaN' if np.isnan(array).any() else 'infinity'}.")
    return array


def refusal(function: object, fault: str, place: tuple[str, int] | None = None) -> UserCodeError:
    """The error "valley (line 3 of homework.py) gave NaN."

    Args:
        function: The user's function.
        fault: What it did, as the rest of the sentence.
        place: The file and line. By default, those of its definition.

    Returns:
        The error, to be raised.
    """
    if place is None and (code := getattr(_definition(function), "__code__", None)):
        place = code.co_filename, code.co_firstlineno
    where = f" (line {place[1]} of {_file_name(place[0])})" if place else ""
    owner = f"{type(function.__self__).__name__}." if inspect.ismethod(function) else ""
    return UserCodeError(f"{owner}{name_of(function)}{where} {fault}")


def name_of(function: object) -> str:
    """The name of a function, of the one in a `partial`, or of a callable object's class."""
    while isinstance(function, partial) and not hasattr(function, "__name__"):
        function = function.func
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def _definition(function: Any) -> object:
    """The function that holds the code, behind any partial, decorator or callable object."""
    function = inspect.unwrap(function)
    if isinstance(function, partial):
        return _definition(function.func)
    return function if inspect.isroutine(function) else type(function).__call__


def _file_name(filename: str) -> str:
    """A file without its folder. Jupyter compiles each cell under a made-up name."""
    path = Path(filename)
    is_cell = path.parent.name.startswith("ipykernel_") or filename.startswith("<ipython-")
    return "its cell" if is_cell else path.name


def _shape(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "one number"


def _kind(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of {value.dtype}"
    return "None" if value is None else f"a value of type {type(value).__name__}"
