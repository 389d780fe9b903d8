"""Computations that can be paused.

A long computation is a generator that yields between its iterations and returns its result. It
reads no clock, so its result is the same however often, and for however long, it is paused.
"""

import math
from collections.abc import Generator
from numbers import Real
from time import perf_counter
from typing import TypeAlias, TypeVar

from core.errors import InputError

T = TypeVar("T")
Resumable: TypeAlias = Generator[None, None, T]


def finish(computation: Resumable[T], time_limit: float | None = None) -> T:
    """Run a computation to its end, and return its result.

    After `time_limit` seconds, `TimeoutError` is raised inside it. A solver catches that, and
    returns what it has so far.
    """
    if not (time_limit is None or (isinstance(time_limit, Real) and time_limit >= 0)):
        raise InputError("The time limit must be a number of seconds, 0 or above.")
    deadline = math.inf if time_limit is None else perf_counter() + time_limit
    try:
        next(computation)
        while time_limit is None or perf_counter() < deadline:
            next(computation)
        while True:
            computation.throw(TimeoutError())
    except StopIteration as end:
        result: T = end.value
        return result
