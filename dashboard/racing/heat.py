"""A heat: every racer of a scene, run on one course."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock

import numpy as np
from cachetools import TTLCache, cached

import core
from core import InputError, Window
from core.arrays import Array
from core.objectives.base import Objective
from core.optimizers.settings import Value, Values
from core.optimizers.verdict import TOLERANCE
from dashboard.drawing.marks import Dash, Marker
from dashboard.exchange.ask import Ask
from dashboard.racing.scene import Contest, Racer
from dashboard.theme import DASHES, method_colour, shape_of
from dashboard.wording import number

Given = tuple[tuple[str, Value], ...]


@dataclass(frozen=True, eq=False)
class Course:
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


def _told(setting: core.Setting, value: Value) -> str:
    if isinstance(setting, core.Choice):
        return setting.options[str(value)]
    if isinstance(setting, core.Switch):
        return ("" if value else "not ") + setting.label.lower()
    return f"{setting.label} = {number(float(value))}"


@dataclass(frozen=True, eq=False)
class Heat:
    scene: Contest
    course: Course
    start: Array
    entries: list[Entry]
    ask: Ask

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
        course = self.course
        if course.exact or not entry.run or not len(course.minima):
            return course.bowl
        nearest = np.linalg.norm(course.minima - entry.run.path[-1], axis=1).argmin()
        return core.bowl_at(course.objective, course.minima[nearest])

    def row_of(self, run: core.Run) -> int:
        """The row of a run's path at which the player stands."""
        return len(run.steps) if self.scene.step is None else min(self.scene.step, len(run.steps))


def run_heat(
    scene: Contest, course: Course, ask: Ask, start: Array | None = None, reserve: float = 0
) -> Heat:
    """Run the racers from `start`, or the scene's. They share the time, less a `reserve`."""
    if start is None:
        start = np.array(scene.start) if scene.start and len(course.start) == 2 else course.start
    entries = []
    for i, racer in enumerate(scene.racers):
        given = tuple(racer.settings.items())
        left = max(ask.time_left - reserve, 0.05)
        share = 0.7 * left / (len(scene.racers) - i)  # the rest is for drawing the paths
        settings, run, verdict = _attempt(
            course, tuple(start), racer.method, given, scene.max_steps, share
        )
        entries.append(Entry(i, racer, _twins(scene, racer), settings, run, verdict))
    return Heat(scene, course, start, entries, ask)


def idle_heat(scene: Contest, ask: Ask) -> Heat:
    """The racers with nothing to race on, so that their panels keep their places."""
    flat = Course(core.Quadratic(np.zeros((2, 2))), np.zeros(2), Window(-1, 1, -1, 1))
    entries = [Entry(i, r, _twins(scene, r), {}, None, "") for i, r in enumerate(scene.racers)]
    return Heat(scene, flat, flat.start, entries, ask)


def _twins(scene: Contest, racer: Racer) -> dict[int, Racer]:
    return {i: other for i, other in enumerate(scene.racers) if other.method == racer.method}


Attempt = tuple[Values, core.Run | None, str]


def _weight(attempt: Attempt) -> int:
    """Roughly the bytes that a run holds, with the course that its key keeps alive."""
    _, run, _ = attempt
    probes = sum(len(step.probes) for step in run.steps) if run else 0
    return 500_000 + (len(run.path) * (800 + 4 * run.path[0].nbytes) + 400 * probes if run else 0)


@cached(TTLCache(40_000_000, 60, getsizeof=_weight), key=lambda *args: args[:-1], lock=Lock())
def _attempt(
    course: Course, start: tuple[float, ...], method: str, given: Given, steps: int, seconds: float
) -> Attempt:
    """One run. It is kept for a while, since hovering and stepping ask for the same runs again."""
    settings: Values = {}
    try:
        settings = defaults_on(course, method, given)
        run = core.minimize(
            course.objective, start, method, steps, seconds, None, TOLERANCE, **settings
        )
    except InputError as refusal:
        return settings, None, str(refusal)
    return settings, run, run.reason


@cached(TTLCache(64, 60), lock=Lock())
def defaults_on(course: Course, method: str, given: Given = ()) -> Values:
    return core.default_settings(course.objective, course.start, method, **dict(given))
