"""What the Fit page shows."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, Self

import core
from core.objectives.network import MAX_HIDDEN
from dashboard.editing.scene import Generator, PointScene, Sample, Source
from dashboard.pages.fit.models import MODELS, Kind
from dashboard.pages.fit.problem import Problem, pose
from dashboard.racing.heat import Course
from dashboard.racing.scene import TABS, Contest
from dashboard.scene import View, action, choice, slider, switch

TWO_WEIGHT_TABS = {"solution": "Solution"} | TABS
NETWORK_TABS = {"network": "Network", "compare": "Compare"} | {
    name: title for name, title in TABS.items() if name != "theory"
}
CLASSIC = Sample(preset="period", size=41, noise=0)
OUTGROWN = 4
"""The weights' window is fitted anew once it is this many times too large or too small."""


class FitScene(PointScene, Contest):
    page: Literal["fit"] = "fit"
    model: Annotated[str, choice("Model", {name: m.title for name, m in MODELS.items()})] = "line"
    weight_home: View | None = None
    """The window on two weights. It keeps still while points move, so that the surface moves."""
    tab: Annotated[str, choice("Tab", TWO_WEIGHT_TABS | NETWORK_TABS)] = ""
    residuals: Annotated[bool, switch("Residuals", "From each point to the best curve")] = True
    max_margin: Annotated[
        bool, switch("Maximum margin", "The widest margin through the same origin")
    ] = True
    fan: Annotated[
        bool, switch("Batch and fan", "Light the batch, and show each point's own pull")
    ] = True

    hidden: Annotated[int, slider("Units", 1, MAX_HIDDEN, whole=True, tip="Hidden tanh units")] = 5
    seed: Annotated[int, slider("Seed", 0, 99, whole=True, tip="Chooses the first weights")] = 0
    starts: Annotated[int, slider("Starts", 1, 30, whole=True, tip="Seeds for each method")] = 30
    target: Annotated[
        float, slider("Target", 1e-6, 1e4, log=True, tip="The mean squared error to reach")
    ] = 0.03
    comparing: bool = False
    """Whether the tab "Compare" is to go on with its trials."""

    passive: ClassVar[tuple[str, ...]] = (*PointScene.passive, *Contest.passive, "comparing")
    presets: ClassVar[Mapping[str, Generator]] = {
        **core.CURVE_SETS,
        **core.CLASS_SETS,
        CLASSIC.preset: core.sine_period,
    }

    @property
    def kind(self) -> Kind:
        return MODELS[self.model]

    @property
    def tabs(self) -> dict[str, str]:
        return TWO_WEIGHT_TABS if self.kind.two_weights else NETWORK_TABS

    def problem(self) -> Problem | str:
        return pose(self, self.model, self.hidden, self.seed)

    def follow(self, changed: frozenset[str]) -> Self:
        scene = self._with_suitable_points() if "model" in changed else self
        if scene.points is None and scene.sample is None:
            scene = scene.but(sample=scene.kind.sample)
        scene = super(FitScene, scene).follow(changed)
        if changed & {"model", "standardise"}:
            scene = scene._afresh()
        if scene.tab not in scene.tabs:
            scene = scene.but(tab="")
        return scene._pinned()

    def settled(self) -> Self:
        """Follow a minimum that has left the window, unless the user has chosen the view."""
        course = self._course()
        if not course or self.view or not self.weight_home:
            return self
        home, own = self.weight_home, course.window
        lost = len(course.minima) and not any(home.holds(*w) for w in course.minima[:2])
        ratios = (own.x1 - own.x0) / (home.x1 - home.x0), (own.y1 - own.y0) / (home.y1 - home.y0)
        if lost or not all(1 / OUTGROWN < ratio < OUTGROWN for ratio in ratios):
            return self.but(weight_home=None, start=None)._pinned()
        return self

    def _course(self) -> Course | None:
        """The course in the plane of two weights, if there is one."""
        problem = self.problem() if self.kind.two_weights else None
        return problem.course if isinstance(problem, Problem) else None

    def _pinned(self) -> Self:
        """With the course's own window and start written down, so that they keep still."""
        if (self.weight_home and self.start) or not (course := self._course()):
            return self
        start = self.start or tuple(course.start.tolist())
        return self.but(weight_home=self.weight_home or course.window, start=start)

    def _afresh(self) -> Self:
        """Without what was about another error surface."""
        scene = self.with_default_settings("eta")
        return scene.but(weight_home=None, view=None, start=None, step=None, comparing=False)

    def _with_suitable_points(self) -> Self:
        """The model's own ready-made points, unless the present ones are the user's."""
        return self._drawn(self.kind.sample).with_new_points() if self.is_ready_made else self

    def with_new_points(self) -> Self:
        return super().with_new_points()._afresh()

    def with_file(self, points: core.Points, source: Source) -> Self:
        """A file of two classes calls for a model of classes, and any other for a curve."""
        scene = super().with_file(points, source)
        labelled = len(set(scene.data.classes)) == 2
        if labelled == self.kind.labelled:
            return scene
        curve, classes = (
            ("line", "logistic") if self.kind.two_weights else ("network", "classifier")
        )
        return scene.but(model=classes if labelled else curve)

    @action
    def use_classic(self) -> Self:
        """The published comparison: a 1-5-1 network on one period of a sine."""
        scene = self.but(model="network", standardise=False)._drawn(CLASSIC).with_new_points()
        window = core.Window(-1.15, 1.15, -1.35, 1.35)
        return scene.but(hidden=5, target=core.SINE_TARGET_MSE, home=window, comparing=True)
