"""A heat: every racer of a scene, run on one course."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from threading import Lock

import numpy as np
from cachetools import TTLCache, cached

import core
from core import InputError, Window
from core.arrays import Array
from core.formatting import number
from core.objectives.base import Objective
from core.optimizers.driver import iter_minimize
from core.optimizers.settings import Choice, Setting, Switch, Value, Values
from core.resumable import Resumable
from core.theory.workings import bowl_at
from dashboard.drawing.marks import Dash, Marker
from dashboard.drawing.theme import DASHES, method_colour, shape_of
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget, Unfinished
from dashboard.jobs.job import Cache
from dashboard.pages.shared.race.scene import Racer, RaceSettings

Given = tuple[tuple[str, Value], ...]


@dataclass(frozen=True, eq=False)
class RaceProblem:
    """A surface to race on, with what is known about it."""

    objective: Objective
    start: Array
    """Its own start. Defaults suit this one, so they hold still while a start is dragged."""
    window: Window
    minima: Array = field(default_factory=lambda: np.empty((0, 2)))
    floor: float | None = None
    """The least E, if that is known."""
    bowl: core.Quadratic | None = None
    """The quadratic that E is, or that it is close to near its first minimum."""
    exact: bool = False
    """Whether E is that quadratic everywhere, but for a constant."""
    names: tuple[str, str] = ("w₁", "w₂")


@dataclass(frozen=True, eq=False)
class Entry:
    """One racer: how it looks, and its run or the reason that it has none."""

    index: int
    racer: Racer
    twins: Mapping[int, Racer]
    """The racers that use this method, by index."""
    settings: Values
    run: core.Run | None
    verdict: str

    @property
    def method(self) -> core.Method:
        return core.METHODS[self.racer.method]

    @property
    def title(self) -> str:
        """The method's name, with whatever tells this racer from its twins."""
        if len(self.twins) == 1:
            return self.method.title
        told = ", ".join(
            _told(setting, self.settings[setting.name])
            for setting in self.method.settings
            if len({twin.settings.get(setting.name) for twin in self.twins.values()}) > 1
            and self.settings
            and setting.applies(self.settings)
        )
        return f"{self.method.title} ({told or self.rank + 1})"

    @property
    def rank(self) -> int:
        """Its place among its twins."""
        return list(self.twins).index(self.index)

    @property
    def colour(self) -> str:
        return method_colour(self.racer.method)

    @property
    def shape(self) -> Marker:
        return shape_of(self.index)

    @property
    def dash(self) -> Dash:
        return DASHES[self.rank % len(DASHES)]


def _told(setting: Setting, value: Value) -> str:
    if isinstance(setting, Choice):
        return setting.options[str(value)]
    if isinstance(setting, Switch):
        return ("" if value else "not ") + setting.label.lower()
    return f"{setting.label} = {number(float(value))}"


@dataclass(frozen=True, eq=False)
class RaceResult:
    scene: RaceSettings
    problem: RaceProblem
    start: Array
    entries: list[Entry]
    viewport: Viewport

    @cached_property
    def runs(self) -> list[tuple[Entry, core.Run]]:
        return [(entry, entry.run) for entry in self.entries if entry.run]

    @property
    def last_step(self) -> int:
        return max((len(run.steps) for _, run in self.runs), default=0)

    @property
    def chosen(self) -> Entry:
        return self.entries[self.scene.chosen]

    def bowl_of(self, entry: Entry) -> core.Quadratic | None:
        """The quadratic that theory has for a racer: that of the minimum nearest to its end."""
        problem = self.problem
        if problem.exact or not entry.run or not len(problem.minima):
            return problem.bowl
        nearest = np.linalg.norm(problem.minima - entry.run.path[-1], axis=1).argmin()
        return bowl_at(problem.objective, problem.minima[nearest])

    def row_of(self, run: core.Run) -> int:
        """The row of a run's path at which the player stands."""
        return len(run.steps) if self.scene.step is None else min(self.scene.step, len(run.steps))


def run_race(
    scene: RaceSettings,
    problem: RaceProblem,
    viewport: Viewport,
    budget: Budget,
    start: Array | None = None,
) -> RaceResult:
    """Run the racers in turn, from `start` or else from the scene's."""
    if start is None:
        start = np.array(scene.start) if scene.start and len(problem.start) == 2 else problem.start
    entries = []
    for i, racer in enumerate(scene.racers):
        given = tuple(racer.settings.items())
        key = problem, tuple(start), racer.method, given, scene.max_steps
        found = budget.run(_ATTEMPTS, key, partial(_attempt, *key))
        if isinstance(found, Unfinished):
            found = _waiting(problem, racer.method, given, found)
        entries.append(Entry(i, racer, _twins(scene, racer), *found))
    return RaceResult(scene, problem, start, entries, viewport)


def idle_race(scene: RaceSettings, viewport: Viewport) -> RaceResult:
    """The racers with nothing to race on, so that their panels keep their places."""
    flat = RaceProblem(core.Quadratic(np.zeros((2, 2))), np.zeros(2), Window(-1, 1, -1, 1))
    entries = [Entry(i, r, _twins(scene, r), {}, None, "") for i, r in enumerate(scene.racers)]
    return RaceResult(scene, flat, flat.start, entries, viewport)


def _twins(scene: RaceSettings, racer: Racer) -> dict[int, Racer]:
    return {i: other for i, other in enumerate(scene.racers) if other.method == racer.method}


Attempt = tuple[Values, core.Run | None, str]


def _weight(attempt: Attempt) -> int:
    """Roughly the bytes that a run holds, with the course that its key keeps alive."""
    _, run, _ = attempt
    probes = sum(len(step.probes) for step in run.steps) if run else 0
    return 500_000 + (len(run.path) * (800 + 4 * run.path[0].nbytes) + 400 * probes if run else 0)


_ATTEMPTS = Cache(40_000_000, _weight)
"""Hovering and stepping ask for the same runs again."""


def _attempt(
    problem: RaceProblem, start: tuple[float, ...], method: str, given: Given, steps: int
) -> Resumable[Attempt]:
    settings: Values = {}
    try:
        settings = defaults_on(problem, method, given)
        run = yield from iter_minimize(problem.objective, start, method, settings, steps)
    except InputError as refusal:
        return settings, None, str(refusal)
    return settings, run, run.reason


def _waiting(problem: RaceProblem, method: str, given: Given, progress: Unfinished) -> Attempt:
    """A racer keeps its dials while its run is being worked out."""
    try:
        return defaults_on(problem, method, given), None, progress.status
    except InputError as refusal:
        return {}, None, str(refusal)


@cached(TTLCache(64, 60), lock=Lock())
def defaults_on(problem: RaceProblem, method: str, given: Given = ()) -> Values:
    return core.default_settings(problem.objective, problem.start, method, **dict(given))
