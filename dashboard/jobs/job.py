"""A computation that can be paused between requests, and a cache of those that have finished."""

import weakref
from collections.abc import Callable, Hashable
from contextlib import suppress
from contextvars import copy_context
from threading import Lock
from typing import Generic, TypeVar

from cachetools import TTLCache

from core.resumable import Resumable

T = TypeVar("T")


class Job(Generic[T]):
    """A resumable computation. It has its own context, where NumPy keeps its error settings."""

    result: T

    def __init__(self, computation: Resumable[T]) -> None:
        self._computation = computation
        self._context = copy_context()
        self.iterations = 0
        self.done = False
        weakref.finalize(self, self._context.run, computation.close)

    def advance(self, until: float, clock: Callable[[], float]) -> None:
        """Take iterations until the computation ends, or the `clock` is past `until` after one."""
        try:
            self._context.run(self._iterate, until, clock)
        except StopIteration as end:
            self.result = end.value
            self.done = True

    def _iterate(self, until: float, clock: Callable[[], float]) -> None:
        while True:
            next(self._computation)
            self.iterations += 1
            if clock() > until:
                return


class Cache(Generic[T]):
    """A bounded cache that threads can share. Losing an entry only ever costs time."""

    def __init__(
        self, capacity: int, size: Callable[[T], int] | None = None, seconds: float = 120
    ) -> None:
        self._entries: TTLCache[Hashable, T] = TTLCache(capacity, ttl=seconds, getsizeof=size)
        self._lock = Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            return self._entries.get(key)

    def pop(self, key: Hashable) -> T | None:
        with self._lock:
            return self._entries.pop(key, None)

    def put(self, key: Hashable, value: T) -> None:
        with self._lock, suppress(ValueError):  # it is larger than the whole cache
            self._entries[key] = value
