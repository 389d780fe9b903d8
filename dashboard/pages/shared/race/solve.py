"""A race: every racer of a scene, run on one surface from one start."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import cycle
from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import TTLCache, cached

import core
from core import InputError, Window
from core.arrays import Array
from core.objectives.base import Objective
from core.optimizers.convergence import KnownMinima
from core.optimizers.counting import Counted
from core.optimizers.driver import iter_run
from core.optimizers.scale import ScaleEstimate
from core.optimizers.settings import Values
from core.optimizers.verdict import Outcome
from core.theory.minima import bowl_at, minimum_of, same_minimum, with_minima_reached
from core.theory.rates import best_eta
from core.theory.workings import spectrum
from core.user_code import UserCodeError
from dashboard.drawing.marks import Dash, Marker
from dashboard.drawing.numbers import counted
from dashboard.drawing.theme import DASHES, method_colour, shape_of, spare_colours
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget, Unfinished
from dashboard.jobs.job import Cache
from dashboard.pages.shared.race.methods import is_built_in, method_named
from dashboard.pages.shared.race.scene import Racer, RaceSettings
from dashboard.pages.shared.race.titles import racer_title

ARRIVED = Outcome.CONVERGED, Outcome.REACHED_TARGET
TRIAL_STEPS = 60
"""How far a run at the best η is followed before that η is marked."""


@dataclass(frozen=True, eq=False)
class RaceProblem:
    """A surface to race on, with what is known about it beforehand."""

    objective: Objective
    start: Array
    """The default start. Default settings suit it, so they stay fixed while a start is dragged."""
    window: Window
    minima: Array = field(default_factory=lambda: np.empty((0, 2)))
    floor: float | None = None
    """The lowest E that is known."""
    bowl: core.Quadratic | None = None
    """The quadratic that E is, or that it is close to near its first minimum."""
    exact: bool = False
    """Whether E is that quadratic everywhere, but for a constant."""
    names: tuple[str, str] = ("w₁", "w₂")
    smoothed: Objective | None = None
    """A stand-in that gives the defaults, if E has creases, which no quadratic describes."""

    @cached_property
    def defaults(self) -> Callable[..., Values]:
        """A method's settings, from those that are given. All methods share one look at E."""
        scale = ScaleEstimate(Counted(self.smoothed or self.objective), self.start)
        return lru_cache(32, typed=True)(lambda method, /, **given: method.resolve(scale, given))

    @cached_property
    def known_minima(self) -> KnownMinima:
        return KnownMinima(self.objective, self.minima)


FLAT = RaceProblem(core.Quadratic(np.zeros((2, 2))), np.zeros(2), Window(-1, 1, -1, 1))


class RateScale(NamedTuple):
    """The range of a racer's slider for η, and the values that are marked on it."""

    low: float
    high: float
    log: bool = True
    limit: float | None = None
    best: float | None = None


@dataclass(eq=False)
class RacerResult:
    """One racer's result and style. `run` is None if it was refused or is still in progress."""

    index: int
    racer: Racer
    method: core.Method
    settings: Values = field(default_factory=dict)
    run: core.Run | None = None
    title: str = ""
    colour: str = ""
    dash: Dash = "solid"
    verdict: str = ""
    """How the run ended, why it was refused, or how far it has come."""
    in_progress: bool = False
    bowl: core.Quadratic | None = None
    """`bowl_for` its run, if the theory of rates covers it. It is left out during a drag."""
    rate_scale: RateScale | None = None
    """This too is left out during a drag."""

    @property
    def shape(self) -> Marker:
        return shape_of(self.index)

    @property
    def mu(self) -> float:
        return float(self.settings.get("mu", 0))


@dataclass(eq=False)
class RaceResult:
    scene: RaceSettings
    problem: RaceProblem
    start: Array
    entries: list[RacerResult]
    viewport: Viewport
    minima: Array
    """Those of the problem, and then any others that a racer has reached."""
    lowest: Array | None = None
    """The lowest of them. None if there is none, or if a run has gone lower."""
    floor: float | None = None
    """E*: the lowest E that is known. None if a run has gone lower."""
    bowl: core.Quadratic | None = None
    """The quadratic that E is, or that it is close to near `lowest`."""

    @cached_property
    def runs(self) -> list[tuple[RacerResult, core.Run]]:
        """The finished runs."""
        return [(entry, entry.run) for entry in self.entries if entry.run]

    @property
    def in_progress(self) -> bool:
        return any(entry.in_progress for entry in self.entries)

    @property
    def last_step(self) -> int:
        return max((len(run.steps) for _, run in self.runs), default=0)

    @property
    def chosen(self) -> RacerResult:
        return self.entries[self.scene.chosen]

    def row_of(self, run: core.Run) -> int:
        """The row of a run's path that the player shows."""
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
    race = RaceResult(scene, problem, start, _entries(scene), viewport, problem.minima)
    for entry in race.entries:
        try:
            entry.settings = problem.defaults(entry.method, **entry.racer.settings)
            _add_run(race, entry, budget)
        except InputError as refusal:
            entry.verdict = str(refusal)
    style_racers(race.entries)
    if not viewport.moving or scene.lesson:  # only sliders and lessons need the theory
        for entry in race.entries:
            with suppress(UserCodeError):  # a surface may fail off the paths, which still stand
                _add_theory(entry, problem, budget)
    with suppress(UserCodeError):
        _add_minima(race)
    return race


def idle_race(scene: RaceSettings, viewport: Viewport, why: str = "") -> RaceResult:
    """The racers with nothing to race on, so that their panels keep their places."""
    entries = _entries(scene, why)
    style_racers(entries)
    return RaceResult(scene, FLAT, FLAT.start, entries, viewport, FLAT.minima)


def _entries(scene: RaceSettings, verdict: str = "") -> list[RacerResult]:
    racers = enumerate(scene.racers)
    return [RacerResult(i, one, method_named(one.method), verdict=verdict) for i, one in racers]


def style_racers(entries: list[RacerResult]) -> None:
    """Give each racer its style. The first to want a colour has it, and others get spare ones."""
    wanted = [method_colour(entry.racer.method) for entry in entries]
    spare = cycle(spare_colours(wanted) or wanted)
    for i, entry in enumerate(entries):
        copies = [other for other in entries if other.racer.method == entry.racer.method]
        copy = copies.index(entry)
        entry.title = racer_title(entry.method, [other.settings for other in copies], copy)
        entry.colour = next(spare) if wanted[i] in wanted[:i] else wanted[i]
        entry.dash = DASHES[copy % len(DASHES)]


def _add_run(race: RaceResult, entry: RacerResult, budget: Budget) -> None:
    problem = race.problem
    run = _run(problem, race.start, entry.method, entry.settings, race.scene.max_steps, budget)
    if isinstance(run, Unfinished):
        entry.verdict = run.status
        entry.in_progress = not budget.out_of_time
        return
    entry.run = run
    entry.verdict = run.reason
    if problem.exact and len(problem.minima) and run.outcome is Outcome.CONVERGED and run.steps:
        entry.verdict = f"Converged in {counted(len(run.steps), 'step')}."  # a bowl has one minimum


def _add_minima(race: RaceResult) -> None:
    problem = race.problem
    best = next(iter(problem.minima), None), problem.floor, problem.bowl
    floor = problem.floor
    if not (problem.exact or problem.objective.size > 2):
        runs = [run for _, run in race.runs]
        race.minima = with_minima_reached(problem.objective, problem.minima, runs)
        for w in race.minima[len(problem.minima) :]:
            error = problem.objective.error(w)
            if floor is None or error < floor - 1e-12 * abs(floor):
                floor = error
                best = w, error, bowl_at(problem.objective, w)
        if floor is None or any(_goes_below(run, floor) for run in runs):
            return
    race.lowest, race.floor, race.bowl = best


def _goes_below(run: core.Run, floor: float) -> bool:
    rounding = 1e-9 * (abs(floor) + abs(run.errors[0] - floor))
    return bool(run.errors.min() < floor - rounding)


@cached(WeakKeyDictionary(), key=lambda problem, run: run, lock=Lock())
def bowl_for(problem: RaceProblem, run: core.Run) -> core.Quadratic | None:
    """The quadratic whose theory applies to a run: E itself, or that at the run's own minimum."""
    if problem.exact or problem.objective.size > 2:
        return problem.bowl
    try:
        minimum = minimum_of(run, problem.known_minima)
    except InputError:  # the run ended too far out to go on from
        return None
    return None if minimum is None else _bowl_at(problem, *minimum.tolist())


@cached(TTLCache(32, 60), lock=Lock())
def _bowl_at(problem: RaceProblem, *minimum: float) -> core.Quadratic | None:
    return bowl_at(problem.objective, np.array(minimum))


def _add_theory(entry: RacerResult, problem: RaceProblem, budget: Budget) -> None:
    if not (is_built_in(entry.method) and "eta" in entry.settings):
        return
    usual = float(problem.defaults(entry.method)["eta"])
    entry.rate_scale = scale = RateScale(usual / 100, usual * 30)
    if not (theory := entry.method.theory) or problem.smoothed:
        return
    run = entry.run
    if problem.exact:
        entry.bowl = problem.bowl
        if problem.bowl and (stiffest := float(problem.bowl.eigenvalues[-1])) > 0:
            top = 1.3 * max(theory.limit(stiffest, 0), theory.limit(stiffest, 0.7))
            best = best_eta(theory, problem.bowl.eigenvalues, entry.mu)
            entry.rate_scale = RateScale(
                top / 1000, top, False, theory.limit(stiffest, entry.mu), best
            )
    elif run and problem.objective.size <= 2:
        entry.bowl = bowl = bowl_for(problem, run)
        # The limit at the run's minimum, unless its verdict blames that at its lowest point.
        values = spectrum(problem.objective, run.path[run.errors.argmin()])
        limit = theory.limit(float(values.max(initial=0)), entry.mu)
        if run.outcome is Outcome.CONVERGED or float(entry.settings["eta"]) < limit:
            limit = theory.limit(float(bowl.eigenvalues[-1]), entry.mu) if bowl else math.inf
        best = best_eta(theory, bowl.eigenvalues, entry.mu) if bowl else None
        if not (best and best < limit and _leads_to_its_bowl(entry, best, problem, budget)):
            best = None
        entry.rate_scale = scale._replace(limit=limit if limit < math.inf else None, best=best)


def _leads_to_its_bowl(
    entry: RacerResult, eta: float, problem: RaceProblem, budget: Budget
) -> bool:
    """Whether a racer reaches the same minimum with this η."""
    assert entry.run
    assert entry.bowl
    centre = entry.bowl.centre
    floor = problem.objective.error(centre)
    arrived = floor + 1e-5 * abs(entry.run.errors[0] - floor)
    settings = {**entry.settings, "eta": eta}
    trial = _run(problem, entry.run.path[0], entry.method, settings, TRIAL_STEPS, budget, arrived)
    if isinstance(trial, Unfinished):
        return False
    if trial.outcome in ARRIVED:
        return same_minimum(problem.objective, trial.path[-1], centre)
    falling = trial.outcome is Outcome.OUT_OF_STEPS and trial.errors[-1] == trial.errors.min()
    reached = bowl_for(problem, trial) if falling else None
    return reached is not None and same_minimum(problem.objective, reached.centre, centre)


def _run(
    problem: RaceProblem,
    start: Array,
    method: core.Method,
    settings: Values,
    steps: int,
    budget: Budget,
    target: float = -math.inf,
) -> core.Run | Unfinished:
    key = problem, start.tobytes(), method, frozenset(settings.items()), steps, target
    f = Counted(problem.objective)
    begin = partial(iter_run, f, start, method, settings, steps, target, known=problem.known_minima)
    return budget.run(_RUNS, key, begin)


def _size(run: core.Run) -> int:
    """Roughly the bytes that a run holds, with the problem that its key keeps alive."""
    probes = int(run.evaluations.error) if run.steps and run.steps.taken[0].probes else 0
    return 500_000 + len(run.path) * (800 + 32 * len(run.path[0])) + 400 * probes


_RUNS = Cache(40_000_000, _size)
"""Hovering and stepping ask for the same runs again."""
