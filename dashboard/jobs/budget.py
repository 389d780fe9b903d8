"""The time that a request may spend. It decides when an answer arrives, and never what it is.

A job that runs out of time is paused, and the browser asks again. The reply carries the position
that was reached, and the next request does not stop before it is past that position. So a scene
finishes even if each request goes to another worker, or no cache can hold its results.
"""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any, TypeVar

from pydantic import TypeAdapter

from core import InputError
from core.resumable import Resumable
from dashboard.jobs.carry import Carry
from dashboard.jobs.job import Cache, Job
from dashboard.scenes.registry import current_registry
from dashboard.scenes.serialization import digest

REQUEST_SECONDS = 1.0
"""Of runs and fits in one request."""
SERIES_SECONDS = 0.04
"""Of a series in one request, so that a drag that begins meanwhile waits no longer."""
TOTAL_SECONDS = 300
"""For a scene's runs and fits, or for one item of a series, over all requests."""
OUT_OF_TIME = (
    f"Out of time: this scene needs over {TOTAL_SECONDS // 60} minutes of this server. "
    "Try fewer points, steps or panels."
)

T = TypeVar("T")
Position = tuple[int, int, int]
"""Which job or series of the request, which item of a series, and how many iterations."""

_PROGRESS = TypeAdapter(tuple[Position, float])
_PAUSED: Cache[Job[Any]] = Cache(4)


@dataclass(frozen=True)
class Unfinished:
    """Stands in for a result that is not known yet. `status` is the sentence to show."""

    status: str


class Budget:
    """Runs the jobs of one request, in order, for about `seconds`. By default it waits for all.

    `inputs` are whatever decides the jobs. Progress that was made on other inputs does not count.
    """

    def __init__(
        self, seconds: float = TOTAL_SECONDS, carry: Carry | None = None, inputs: object = None
    ) -> None:
        self.carry = carry or Carry()
        self.solved = True
        """Whether every call of `run` has given its result."""
        self.unfinished = False
        """Whether another request would get further."""
        self.out_of_time = False
        self._inputs = inputs
        progress = self.carry.load_state("progress", _PROGRESS, inputs)
        self._reached, self._spent = progress or ((0, 0, 0), 0.0)
        self._seconds = seconds
        self._series_seconds = 0.0
        self._began = perf_counter()
        self._deadline = self._began + seconds
        self._jobs = 0

    def allow_series(self, to_the_end: bool = False) -> None:
        """Until this is called, a series gives only the items that were carried."""
        self._series_seconds = TOTAL_SECONDS if to_the_end else SERIES_SECONDS

    def is_spent(self) -> bool:
        """Whether its seconds have passed, for work that is not a job."""
        return perf_counter() > self._deadline

    def require_finished(self) -> None:
        """Raise `InputError` unless every result is there. An export calls this."""
        if self.out_of_time or not self.solved:
            raise InputError(OUT_OF_TIME)

    def run(
        self, cache: Cache[T], key: Hashable, start: Callable[[], Resumable[T]]
    ) -> T | Unfinished:
        """The result of `start()`, which `key` names in the cache, or word that it is to come."""
        self._jobs += 1
        if (known := cache.get(key)) is not None:
            return known
        result = self._work_on((cache, key), start, item=0)
        if isinstance(result, Unfinished):
            self.solved = False
        else:
            cache.put(key, result)
        return result

    def series(
        self,
        name: str,
        kind: TypeAdapter[list[T]],
        inputs: object,
        total: int,
        start: Callable[[int], Resumable[T]],
    ) -> list[T]:
        """The results of `start(0)`, …, `start(total − 1)` so far. The browser carries them."""
        self._jobs += 1
        done = (self.carry.load_state(name, kind, inputs) or [])[:total]
        if self._series_seconds and len(done) < total:
            self._seconds = min(self._seconds, self._series_seconds)
            self._deadline = min(self._deadline, perf_counter() + self._seconds)
            key = name, digest(inputs), current_registry()  # two apps may use one name
            for i in range(len(done), total):
                result = self._work_on((key, i), partial(start, i), item=i)
                if isinstance(result, Unfinished):
                    break
                done.append(result)
                self._spent, self._began = 0.0, perf_counter()
        elif len(done) < total and not (self.unfinished or self.out_of_time):
            self._pause(self._reached)
        self.carry.save_state(name, done, inputs)
        return done

    def _work_on(
        self, key: Hashable, start: Callable[[], Resumable[T]], item: int
    ) -> T | Unfinished:
        if self.unfinished or self.out_of_time:
            return Unfinished(OUT_OF_TIME if self.out_of_time else "Working: waiting its turn…")
        job: Job[T] = _PAUSED.pop(key) or Job(start())
        while not job.done:
            position = self._jobs, item, job.iterations
            if self._must_stop(position):
                _PAUSED.put(key, job)
                self._pause(position)
                working = f"Working: {job.iterations:,} iterations so far…"
                return Unfinished(OUT_OF_TIME if self.out_of_time else working)
            until = min(self._deadline, self._began + TOTAL_SECONDS - self._spent)
            job.advance(until if position > self._reached else -math.inf, perf_counter)
        return job.result

    def _must_stop(self, position: Position) -> bool:
        now = perf_counter()
        elapsed = now - self._began
        if self._spent + elapsed > TOTAL_SECONDS:
            self.out_of_time = True
            return True
        if position <= self._reached:
            # Work that was lost is done again, and then as much that is new.
            self._deadline = now + max(self._seconds, elapsed)
        return now > self._deadline

    def _pause(self, position: Position) -> None:
        self.unfinished = not self.out_of_time
        progress = max(position, self._reached), self._spent + perf_counter() - self._began
        self.carry.save_state("progress", progress, self._inputs)
