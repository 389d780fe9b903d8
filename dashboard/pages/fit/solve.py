"""The Fit page's result: a heat on the error that the points make, and the plane that shows it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from core import Window
from dashboard.drawing.contours import FINE
from dashboard.drawing.drawing import Drawing, Layer
from dashboard.drawing.marks import Mark
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.pages.fit.problem import FitProblem, pose
from dashboard.pages.fit.scene import FitScene
from dashboard.pages.shared.editor.draw import point_drawing, shown_window
from dashboard.pages.shared.race.draw import Plane, weight_plane
from dashboard.pages.shared.race.solve import RaceProblem, RaceResult, idle_race, run_race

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
OUTGROWN = 4
"""The weights' window is fitted anew once it is this many times too large or too small."""


@dataclass(frozen=True)
class FitResult:
    scene: FitScene
    race: RaceResult
    problem: FitProblem | None = None
    refusal: str = ""
    """Why there is no problem."""

    @property
    def hurried(self) -> bool:
        return _is_hurried(self.race.viewport)

    @cached_property
    def plane(self) -> Plane | None:
        """The plane of a model's two weights."""
        home = self.scene.weight_home
        if not (self.problem and home and self.scene.kind.two_weights):
            return None
        plane = weight_plane(self.race)
        logistic = self.scene.model == "logistic"  # the others sum over points once a row
        detail = min(PANEL_DETAIL, detail_for(self.problem.work // (4 if logistic else 30)))
        return replace(plane, window=home, aspect=aspect_for(home), detail=detail)

    @property
    def data_aspect(self) -> float | None:
        """A boundary's margin needs equal axes."""
        return aspect_for(self.scene.window) if self.scene.kind.labelled else None

    def visible(self, stage: str) -> Window:
        """The part of the data's plane that a stage shows."""
        return self.race.viewport.cover(stage, shown_window(self.scene), self.data_aspect)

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


def _is_hurried(viewport: Viewport) -> bool:
    """Whether the runs are changing under the hand, so that another request will follow."""
    return viewport.moving and not viewport.changed <= LOOKING


def solve(scene: FitScene, viewport: Viewport, budget: Budget) -> FitResult:
    problem = _problem(scene)
    if isinstance(problem, str):
        return FitResult(scene, idle_race(scene, viewport), refusal=problem)
    steps = min(scene.max_steps, _affordable_steps(scene, problem, viewport))
    race = run_race(scene.replace(max_steps=steps), problem.race_problem, viewport, budget)
    return FitResult(scene, race, problem)


def adjust(scene: FitScene, at_rest: bool) -> FitScene:
    """Write down the window and the start on two weights, so that they keep still under a drag.

    At rest they follow a minimum that has left the window, unless the user has chosen the view.
    """
    problem = _problem(scene) if scene.kind.two_weights else None
    if not isinstance(problem, FitProblem):
        return scene
    own, home, start = problem.race_problem, scene.weight_home, scene.start
    if at_rest and home and not scene.view and _has_outgrown(own, home):
        home = start = None
    if home and start:
        return scene
    return scene.replace(weight_home=home or own.window, start=start or tuple(own.start.tolist()))


def _has_outgrown(problem: RaceProblem, home: Window) -> bool:
    own = problem.window
    lost = len(problem.minima) > 0 and not any(home.holds(*w) for w in problem.minima[:2])
    ratios = (own.x1 - own.x0) / (home.x1 - home.x0), (own.y1 - own.y0) / (home.y1 - home.y0)
    return lost or not all(1 / OUTGROWN < ratio < OUTGROWN for ratio in ratios)


def _problem(scene: FitScene) -> FitProblem | str:
    return pose(scene, scene.model, scene.hidden, scene.seed)


def _affordable_steps(scene: FitScene, problem: FitProblem, viewport: Viewport) -> int:
    """As many as memory allows, and under a moving hand as many as fit in a frame."""
    steps = MOST_WEIGHTS_KEPT / problem.objective.size / len(scene.racers)
    if _is_hurried(viewport):
        steps = min(steps, FRAME_WORK / (problem.work + STEP_WORK) / len(scene.racers))
    return max(10, int(steps))
