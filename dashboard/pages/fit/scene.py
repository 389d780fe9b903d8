"""What the Fit page shows."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, Self

import core
from core.compare import SINE_TARGET_MSE, sine_period
from core.objectives.network import MAX_HIDDEN
from core.points.generators import CURVE_SETS
from core.points.points import Points
from dashboard.pages.fit.models import MODELS, FitModel
from dashboard.pages.shared.editor.scene import Generator, PointScene, Sample, Source
from dashboard.pages.shared.race.scene import RaceSettings
from dashboard.scenes.scene import View, action, choice, slider, switch

CLASSIC = Sample(preset="period", size=41, noise=0)


class FitScene(PointScene, RaceSettings):
    page: Literal["fit"] = "fit"
    model: Annotated[str, choice("Model", {name: m.title for name, m in MODELS.items()})] = "line"
    weight_home: View | None = None
    """The window on two weights. It keeps still while points move, so that the surface moves."""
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

    passive: ClassVar[tuple[str, ...]] = (*PointScene.passive, *RaceSettings.passive, "comparing")
    presets: ClassVar[Mapping[str, Generator]] = {
        **CURVE_SETS,
        **core.CLASS_SETS,
        CLASSIC.preset: sine_period,
    }

    @property
    def kind(self) -> FitModel:
        return MODELS[self.model]

    def follow(self, changed: frozenset[str]) -> Self:
        scene = self._with_suitable_points() if "model" in changed else self
        if scene.points is None and scene.sample is None:
            scene = scene.replace(sample=scene.kind.sample)
        scene = super(FitScene, scene).follow(changed)
        if changed & {"model", "standardise"}:
            scene = scene._afresh()
        return scene

    def _afresh(self) -> Self:
        """Without what was about another error surface."""
        scene = self.with_default_settings("eta")
        return scene.replace(weight_home=None, view=None, start=None, step=None, comparing=False)

    def _with_suitable_points(self) -> Self:
        """The model's own ready-made points, unless the present ones are the user's."""
        return self._drawn(self.kind.sample).with_new_points() if self.is_ready_made else self

    def with_new_points(self) -> Self:
        return super().with_new_points()._afresh()

    def with_file(self, points: Points, source: Source) -> Self:
        """A file of two classes calls for a model of classes, and any other for a curve."""
        scene = super().with_file(points, source)
        labelled = len(set(scene.data.classes)) == 2
        if labelled == self.kind.labelled:
            return scene
        curve, classes = (
            ("line", "logistic") if self.kind.two_weights else ("network", "classifier")
        )
        return scene.replace(model=classes if labelled else curve)

    @action
    def use_classic(self) -> Self:
        """The published comparison: a 1-5-1 network on one period of a sine."""
        scene = self.replace(model="network", standardise=False)._drawn(CLASSIC).with_new_points()
        window = core.Window(-1.15, 1.15, -1.35, 1.35)
        return scene.replace(hidden=5, target=SINE_TARGET_MSE, home=window, comparing=True)
