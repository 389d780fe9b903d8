"""Solving a Fit scene: the model on its points, and the race on the error that they make."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Any

from cachetools import TTLCache, cached
from pydantic import TypeAdapter

from core import InputError, Window
from core.compare import Trial
from core.optimizers.verdict import Outcome
from dashboard.drawing.marks import Mark
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.pages.fit.batches import fans
from dashboard.pages.fit.models.base import FitModel
from dashboard.pages.fit.scene import FitScene
from dashboard.pages.fit.view import FitView
from dashboard.pages.shared.editor.draw import shown_window
from dashboard.pages.shared.race.maps import MapView
from dashboard.pages.shared.race.solve import RaceProblem, RacerResult, idle_race, run_race

VIEW_FIELDS = frozenset({"step", "probe", "view", "data_view", "starts", "target", "along"})
"""Fields that can be dragged without changing any run."""
FRAME_WORK = 5e5
"""The multiplications that fit in one frame of a drag."""
MOST_WEIGHTS_KEPT = 600_000
"""In all the paths together. With the workings of their steps, that is about 20 MB."""
OUTGROWN = 4
"""The weights' window is chosen anew once it is this many times too large or too small."""
TRIALS = TypeAdapter(list[Trial])


@dataclass(frozen=True)
class FitResult(FitView):
    scene: FitScene
    problem: FitModel[Any] | None = None
    """The scene's model on the scene's points. None if it cannot be fitted to them."""
    fits: Sequence[Sequence[Mark]] = ()
    """Each racer's curve or boundary among the points."""
    fans: Mapping[RacerResult, Sequence[Mark]] = field(default_factory=dict)
    texts: Mapping[str, str] = field(default_factory=dict)

    def require_model(self) -> FitModel[Any]:
        """The `problem`. Without one, this raises `InputError` with the reason."""
        if not self.problem:
            raise InputError(self.finding)
        return self.problem

    @property
    def plane(self) -> MapView | None:
        """The map, if it shows all the weights."""
        return None if self.scene.kind.sliced else self.map


def solve(scene: FitScene, viewport: Viewport, budget: Budget) -> FitResult:
    model = _model_on_points(scene)
    window = viewport.cover("data", shown_window(scene), scene.aspect)
    if isinstance(model, str):
        return FitResult(scene, idle_race(scene, viewport), window, finding=model)
    dragging = viewport.moving and not viewport.changed <= VIEW_FIELDS
    steps = _affordable_steps(scene, MOST_WEIGHTS_KEPT / model.objective.size)
    in_a_frame = _affordable_steps(scene, FRAME_WORK / (model.work + model.step_work))
    now = min(steps, in_a_frame) if dragging else steps
    limited = scene.model_copy(update={"max_steps": now})
    race = run_race(limited, model.race_problem, viewport, budget)
    carried_trials(scene, budget)
    stopped = [entry for entry, run in race.runs if run.outcome is Outcome.OUT_OF_STEPS]
    status = ""
    if not budget.solved:
        status = "Not every method has finished yet."
    elif stopped and now < steps:
        status = f"Only the first {now:,} steps while you drag. The rest come as you pause."
        entries = [replace(e, verdict="So far…") if e in stopped else e for e in race.entries]
        race = replace(race, entries=entries)
        budget.solved = False  # so that a lesson's goal waits for the whole runs
    elif stopped and steps < scene.max_steps:
        status = f"Memory holds only {steps:,} steps of these weights. Use fewer units or methods."
    fit = FitResult(scene, race, window, dragging, provisional=not budget.solved, problem=model)
    fit = replace(fit, map=model.map(fit))
    return replace(
        fit,
        finding=status or model.finding(fit),
        backdrop=model.backdrop(fit),
        fits=[model.racer_marks(fit, entry, run) for entry, run in race.runs],
        fans=fans(fit, model.objective, fit.plane.window) if fit.plane else {},
        texts=model.texts(fit),
    )


def adjust(scene: FitScene, at_rest: bool) -> FitScene:
    """Store the window and the start of two weights in the scene, so that a drag leaves them still.

    After a drag they follow a minimum that has left the window, unless the user chose the view.
    """
    model = _model_on_points(scene)
    if isinstance(model, str) or model.objective.size != 2:
        return scene
    own = model.race_problem
    home = scene.weight_home
    unchecked = not scene.weight_home_checked
    # Older links centred every scaled model, so a zoom on an uncentred one has lost its place.
    rescaled = unchecked and scene.standardise and not model.scaler.mean.any()
    free = rescaled or (at_rest and not scene.view)
    if home and free and _has_outgrown(own, home):
        scene = scene.replace(weight_home=None, view=None, start=None)
    if scene.weight_home and scene.start and not unchecked:
        return scene
    return scene.replace(
        weight_home=scene.weight_home or own.window,
        weight_home_checked=True,
        start=scene.start or tuple(own.start.tolist()),
    )


def trial_inputs(scene: FitScene) -> object:
    """All that decides the trials of Compare."""
    return scene.points, scene.standardise, scene.model, scene.hidden, scene.target


def carried_trials(scene: FitScene, budget: Budget) -> list[Trial]:
    """Compare's finished trials, which this hands on to the next request, whatever tab is open."""
    trials = budget.carry.load_state("trials", TRIALS, trial_inputs(scene))
    if trials:
        budget.carry.save_state("trials", trials, trial_inputs(scene))
    return trials or []


def _has_outgrown(problem: RaceProblem, home: Window) -> bool:
    own = problem.window
    lost = len(problem.minima) > 0 and not any(home.holds(*w) for w in problem.minima[:2])
    ratios = (own.x1 - own.x0) / (home.x1 - home.x0), (own.y1 - own.y0) / (home.y1 - home.y0)
    return lost or not all(1 / OUTGROWN < ratio < OUTGROWN for ratio in ratios)


def _model_key(scene: FitScene) -> tuple[object, ...]:
    points = scene.data.places.tobytes(), scene.data.kinds.tobytes(), scene.data.names
    return *points, scene.kind, scene.standardise, *scene.model_settings().items()


@cached(TTLCache(16, 60), key=_model_key, lock=Lock())
def _model_on_points(scene: FitScene) -> FitModel[Any] | str:
    """The scene's model on the scene's points, or the reason that it cannot be fitted to them."""
    try:
        return scene.kind(scene.data, scene.standardise, scene.model_settings())
    except InputError as refusal:
        return str(refusal)


def _affordable_steps(scene: FitScene, total: float) -> int:
    """Each racer's steps, where all together may take so many."""
    return min(scene.max_steps, max(10, int(total / len(scene.racers))))
