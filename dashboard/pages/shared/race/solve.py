"""A race: every racer of a scene, run on one surface from one start."""

import math
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import TTLCache, cached

import core
from core import InputError, Window
from core.arrays import Array
from core.curvature import Shape
from core.objectives.base import Objective
from core.optimizers.counting import Counted
from core.optimizers.driver import Defaults, iter_run
from core.optimizers.known_minima import KnownMinima
from core.optimizers.settings import Value, Values
from core.optimizers.verdict import Outcome
from core.theory.minima import bowl_at, minimum_of, same_minimum, with_minima_reached
from core.theory.rates import LIMIT_FORMULAS, best_eta
from core.theory.workings import spectrum
from core.user_code import UserCodeError
from dashboard.drawing.marks import Dash, Marker
from dashboard.drawing.numbers import counted
from dashboard.drawing.theme import shape_of
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget, Unfinished
from dashboard.jobs.job import Cache
from dashboard.pages.shared.race.methods import is_built_in, method_named
from dashboard.pages.shared.race.scene import Racer, RaceSettings
from dashboard.pages.shared.race.styles import racer_styles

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
    def defaults(self) -> Defaults:
        return Defaults(self.smoothed or self.objective, self.start)

    @cached_property
    def known_minima(self) -> KnownMinima:
        return KnownMinima(self.objective, self.minima)


class RateScale(NamedTuple):
    """The range of a racer's slider for η, and the values that are marked on it."""

    low: float
    high: float
    log: bool = True
    limit: float | None = None
    best: float | None = None


@dataclass(frozen=True, eq=False)
class RacerResult:
    """One racer's result and style. `run` is None if it was refused or is still in progress."""

    index: int
    racer: Racer
    method: core.Method
    title: str
    colour: str
    dash: Dash
    settings: Values
    run: core.Run | None = None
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


@dataclass(frozen=True, eq=False)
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
    methods = [method_named(racer.method) for racer in scene.racers]
    settings: list[Values] = []
    results: list[core.Run | Unfinished | InputError] = []
    for method, racer in zip(methods, scene.racers, strict=True):
        values: Values = {}
        try:
            values = _defaults(problem, method, tuple(racer.settings.items()))
            results.append(_run(problem, start, method, values, scene.max_steps, budget))
        except InputError as refusal:
            results.append(refusal)
        settings.append(values)
    entries = [
        _with_result(entry, result, problem, budget)
        for entry, result in zip(
            styled_entries(scene.racers, methods, settings), results, strict=True
        )
    ]
    if not viewport.moving or scene.lesson:  # only sliders and lessons need the theory
        with suppress(UserCodeError):  # a surface may fail off the paths, which still stand
            entries = [_with_theory(entry, problem, budget) for entry in entries]
    race = RaceResult(scene, problem, start, entries, viewport, problem.minima)
    with suppress(UserCodeError):
        race = _with_minima(race)
    return race


def idle_race(scene: RaceSettings, viewport: Viewport, why: str = "") -> RaceResult:
    """The racers with nothing to race on, so that their panels keep their places."""
    flat = RaceProblem(core.Quadratic(np.zeros((2, 2))), np.zeros(2), Window(-1, 1, -1, 1))
    methods = [method_named(racer.method) for racer in scene.racers]
    entries = [
        replace(e, verdict=why) for e in styled_entries(scene.racers, methods, [{}] * len(methods))
    ]
    return RaceResult(scene, flat, flat.start, entries, viewport, flat.minima)


def _ends(problem: RaceProblem, run: core.Run) -> Hashable:
    """All that decides a run's minimum. A cache with this key does not keep the run alive."""
    return problem, run.outcome, run.path[[int(run.errors.argmin()), -1]].tobytes()


@cached(TTLCache(32, 60), key=_ends, lock=Lock())
def bowl_for(problem: RaceProblem, run: core.Run) -> core.Quadratic | None:
    """The quadratic whose theory applies to a run: E itself, or that at the run's own minimum."""
    if problem.exact or problem.objective.size > 2:
        return problem.bowl
    if known := _known_bowl_reached(problem, run):
        return known
    try:
        minimum = minimum_of(problem.objective, run)
    except InputError:  # the run ended too far out to go on from
        return None
    return None if minimum is None else bowl_at(problem.objective, minimum)


def _known_bowl_reached(problem: RaceProblem, run: core.Run) -> core.Quadratic | None:
    """The bowl at a minimum that was known beforehand, if the run ends there. It saves a search."""
    if run.outcome not in ARRIVED or not len(problem.minima):
        return None
    end = run.path[-1]
    nearest = int(np.linalg.norm(problem.minima - end, axis=1).argmin())
    bowl = _known_bowl(problem, nearest)
    if not bowl or bowl.shape is not Shape.BOWL:  # along a valley, H differs from place to place
        return None
    near = math.dist(end, bowl.centre) <= 0.01 * math.dist(end, run.path[0])
    return bowl if near and same_minimum(problem.objective, end, bowl.centre) else None


@cached(TTLCache(32, 60), lock=Lock())
def _known_bowl(problem: RaceProblem, index: int) -> core.Quadratic | None:
    return bowl_at(problem.objective, problem.minima[index])


def styled_entries(
    racers: Sequence[Racer], methods: Sequence[core.Method], settings: Sequence[Values]
) -> list[RacerResult]:
    """The racers before they have run."""
    styles = racer_styles([racer.method for racer in racers], methods, settings)
    return [
        RacerResult(i, racers[i], method, *styles[i], settings[i])
        for i, method in enumerate(methods)
    ]


def _with_result(
    entry: RacerResult,
    result: core.Run | Unfinished | InputError,
    problem: RaceProblem,
    budget: Budget,
) -> RacerResult:
    if isinstance(result, Unfinished):
        return replace(entry, verdict=result.status, in_progress=not budget.out_of_time)
    if isinstance(result, InputError):
        return replace(entry, verdict=str(result))
    verdict = result.reason
    if (
        problem.exact
        and len(problem.minima)
        and result.outcome is Outcome.CONVERGED
        and result.steps
    ):
        verdict = f"Converged in {counted(len(result.steps), 'step')}."  # a bowl has one minimum
    return replace(entry, run=result, verdict=verdict)


def _with_minima(race: RaceResult) -> RaceResult:
    problem = race.problem
    minima = problem.minima
    lowest = next(iter(minima), None)
    floor = problem.floor
    bowl = problem.bowl
    if problem.exact or problem.objective.size > 2:
        return replace(race, lowest=lowest, floor=floor, bowl=bowl)
    runs = [run for _, run in race.runs]
    minima = with_minima_reached(problem.objective, minima, runs)
    for w in minima[len(problem.minima) :]:
        error = problem.objective.error(w)
        if floor is None or error < floor - 1e-12 * abs(floor):
            lowest = w
            floor = error
            bowl = bowl_at(problem.objective, w)
    if floor is None or any(_goes_below(run, floor) for run in runs):
        return replace(race, minima=minima)
    return replace(race, minima=minima, lowest=lowest, floor=floor, bowl=bowl)


def _goes_below(run: core.Run, floor: float) -> bool:
    rounding = 1e-9 * (abs(floor) + abs(run.errors[0] - floor))
    return bool(run.errors.min() < floor - rounding)


def _with_theory(entry: RacerResult, problem: RaceProblem, budget: Budget) -> RacerResult:
    if not (is_built_in(entry.method) and "eta" in entry.settings):
        return entry
    method = entry.method.theory or ""
    run = entry.run
    usual = float(_defaults(problem, entry.method, ())["eta"])
    scale = RateScale(usual / 100, usual * 30)
    bowl = problem.bowl if problem.exact else None
    if method not in LIMIT_FORMULAS or problem.smoothed:
        return replace(entry, rate_scale=scale)
    if bowl and bowl.eigenvalues[-1] > 0:
        limit_at = partial(core.stability_limit, method, bowl.eigenvalues)
        top = 1.3 * max(limit_at(0), limit_at(0.7))
        best = best_eta(method, bowl.eigenvalues, entry.mu)
        scale = RateScale(top / 1000, top, False, limit_at(entry.mu), best)
    elif run and not problem.exact and problem.objective.size <= 2:
        bowl = bowl_for(problem, run)
        limit = _local_limit(entry, run, problem, bowl)
        best = _local_best(entry, run, problem, bowl, budget) if bowl else None
        scale = scale._replace(limit=limit, best=best if best and limit and best < limit else None)
    return replace(entry, bowl=bowl, rate_scale=scale)


def _local_limit(
    entry: RacerResult, run: core.Run, problem: RaceProblem, bowl: core.Quadratic | None
) -> float | None:
    """The limit at the run's minimum, unless its verdict blames the limit at its lowest point."""
    values = spectrum(problem.objective, run.path[run.errors.argmin()])
    at_lowest = core.stability_limit(run.method, values, entry.mu) if values.size else math.inf
    if run.outcome is not Outcome.CONVERGED and float(entry.settings["eta"]) >= at_lowest:
        return at_lowest
    curved = bowl and bowl.eigenvalues[-1] > 0
    return core.stability_limit(run.method, bowl.eigenvalues, entry.mu) if bowl and curved else None


def _local_best(
    entry: RacerResult, run: core.Run, problem: RaceProblem, bowl: core.Quadratic, budget: Budget
) -> float | None:
    """The best η near a minimum, if a run with it from this start also leads to that minimum."""
    best = best_eta(run.method, bowl.eigenvalues, entry.mu)
    if not best:
        return None
    settings = {**entry.settings, "eta": best}
    floor = problem.objective.error(bowl.centre)
    arrived = floor + 1e-5 * abs(run.errors[0] - floor)
    trial = _run(problem, run.path[0], entry.method, settings, TRIAL_STEPS, budget, arrived)
    if isinstance(trial, Unfinished):
        return None
    falling = trial.outcome is Outcome.OUT_OF_STEPS and trial.errors[-1] == trial.errors.min()
    reached = bowl_for(problem, trial) if falling or trial.outcome in ARRIVED else None
    return (
        best if reached and same_minimum(problem.objective, reached.centre, bowl.centre) else None
    )


def _run(
    problem: RaceProblem,
    start: Array,
    method: core.Method,
    settings: Values,
    steps: int,
    budget: Budget,
    target: float = -math.inf,
) -> core.Run | Unfinished:
    key = problem, start.tobytes(), method, tuple(settings.items()), steps, target
    f = Counted(problem.objective)
    begin = partial(iter_run, f, start, method, settings, steps, target, known=problem.known_minima)
    return budget.run(_RUNS, key, begin)


def _size(run: core.Run) -> int:
    """Roughly the bytes that a run holds, with the problem that its key keeps alive."""
    probes = int(run.evaluations.error) if run.steps and run.steps.taken[0].probes else 0
    return 500_000 + len(run.path) * (800 + 32 * len(run.path[0])) + 400 * probes


_RUNS = Cache(40_000_000, _size)
"""Hovering and stepping ask for the same runs again."""


@cached(TTLCache(64, 60), lock=Lock())
def _defaults(
    problem: RaceProblem, method: core.Method, given: tuple[tuple[str, Value], ...]
) -> Values:
    return problem.defaults.settings(method, dict(given))
