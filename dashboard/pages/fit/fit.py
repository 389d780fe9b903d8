"""The Fit page's result: a heat on the error that the points make, and the plane that shows it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pydantic import TypeAdapter

import core
from core import Window
from dashboard.drawing.contours import FINE
from dashboard.drawing.drawing import Drawing, Layer
from dashboard.drawing.marks import Mark
from dashboard.editing.plot import point_drawing, shown_window
from dashboard.exchange.ask import Ask
from dashboard.pages.fit.problem import Problem
from dashboard.pages.fit.scene import FitScene
from dashboard.racing.heat import Heat, idle_heat, run_heat
from dashboard.racing.maps import Plane, weight_plane

LOOKING = frozenset({"step", "probe", "view", "data_view", "starts", "target"})
"""Fields that can be dragged without changing any run."""
MOST_UNEVEN = 8
"""A window whose sides differ by more than this shows next to nothing on equal axes."""
FRAME_WORK, STEP_WORK = 5e5, 100
"""The multiplications that fit in one frame of a drag, and what a step costs besides its own."""
MAP_WORK = 6e7
"""The multiplications that a map at rest may take."""
PANEL_DETAIL = 0.5
"""The maps share the page with the points, so they need less of a grid than a race's."""
MOST_WEIGHTS_KEPT = 600_000
"""In all the paths together. With the workings of their steps, that is about 20 MB."""
RESERVE = 0.8
"""Seconds of a request that the racers leave for their verdicts, the fits and the maps."""
TRIAL_SECONDS = 0.4

_TRIALS = TypeAdapter(list[core.Trial])


@dataclass(frozen=True)
class Fit:
    scene: FitScene
    heat: Heat
    problem: Problem | None = None
    refusal: str = ""
    """Why there is no problem."""
    trials: Sequence[core.Trial] = ()
    """Those of the tab "Compare" that have been run."""

    @property
    def hurried(self) -> bool:
        return _is_hurried(self.heat.ask)

    @cached_property
    def plane(self) -> Plane | None:
        """The plane of a model's two weights."""
        home = self.scene.weight_home
        if not (self.problem and home and self.scene.kind.two_weights):
            return None
        plane = weight_plane(self.heat)
        logistic = self.scene.model == "logistic"  # the others sum over points once a row
        detail = min(PANEL_DETAIL, detail_for(self.problem.work // (4 if logistic else 30)))
        return replace(plane, window=home, aspect=aspect_for(home), detail=detail)

    @property
    def data_aspect(self) -> float | None:
        """A boundary's margin needs equal axes."""
        return aspect_for(self.scene.window) if self.scene.kind.labelled else None

    def visible(self, stage: str) -> Window:
        """The part of the data's plane that a stage shows."""
        return self.heat.ask.cover(stage, shown_window(self.scene), self.data_aspect)

    def among_points(self, marks: Sequence[Layer] = (), backdrop: Sequence[Mark] = ()) -> Drawing:
        labelled = self.scene.kind.labelled
        return point_drawing(
            self.scene, marks, backdrop, labelled=labelled, aspect=self.data_aspect
        )


def aspect_for(window: Window) -> float | None:
    shape = (window.x1 - window.x0) / (window.y1 - window.y0)
    return 1.0 if 1 / MOST_UNEVEN < shape < MOST_UNEVEN else None


def detail_for(work: int) -> float:
    """The share of the usual grid that a map can afford, at this much work for each place."""
    return min(1.0, MAP_WORK / FINE / max(work, 1))


def _is_hurried(ask: Ask) -> bool:
    """Whether the runs are changing under the hand, so that another request will follow."""
    return ask.moving and not ask.fields <= LOOKING


def solve(scene: FitScene, ask: Ask) -> Fit:
    problem = scene.problem()
    if isinstance(problem, str):
        return Fit(scene, idle_heat(scene, ask), refusal=problem)
    trials = _trials(scene, problem, ask)  # first, so that the heat gets the time that is left
    contest = scene.but(max_steps=min(scene.max_steps, _affordable_steps(scene, problem, ask)))
    return Fit(
        scene, run_heat(contest, problem.course, ask, reserve=RESERVE), problem, trials=trials
    )


def _affordable_steps(scene: FitScene, problem: Problem, ask: Ask) -> int:
    """As many as memory allows, and under a moving hand as many as fit in a frame."""
    steps = MOST_WEIGHTS_KEPT / problem.objective.size / len(scene.racers)
    if _is_hurried(ask):
        steps = min(steps, FRAME_WORK / (problem.work + STEP_WORK) / len(scene.racers))
    return max(10, int(steps))


def _trials(scene: FitScene, problem: Problem, ask: Ask) -> list[core.Trial]:
    """The comparison so far. The methods take turns, so that a part of it is a fair sample."""
    network, methods = problem.objective, list(core.CLASSIC_METHODS)
    if not isinstance(network, core.Network):
        return []

    def trial(i: int) -> core.Trial:
        seed, turn = divmod(i, len(methods))
        return core.trial(network, methods[turn], seed, scene.target, time_limit=TRIAL_SECONDS)

    about = problem.inputs, problem.targets, scene.hidden, scene.target
    wanted = scene.starts * len(methods)
    if not (scene.comparing and scene.tab == "compare"):
        wanted = min(wanted, len(ask.recall("trials", _TRIALS, about) or []))
    done = ask.progress("trials", _TRIALS, about, wanted, trial)
    return [record for record in done if record["method"] in methods]
