"""What the Fit page shows."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import model_validator

import core
from core import InputError
from core.compare import SINE_TARGET_MSE, sine_period
from core.points.generators import CURVE_SETS
from core.points.points import Points
from dashboard.pages.fit.models import MODELS
from dashboard.pages.fit.models.base import FitModel
from dashboard.pages.fit.problem import is_ill_scaled, is_series
from dashboard.pages.fit.settings import FitSettings
from dashboard.pages.fit.view import aspect_for
from dashboard.pages.shared.editor.scene import PointScene, Sample, Source
from dashboard.pages.shared.race.scene import RaceSettings
from dashboard.scenes.scene import Name, action, slider

CLASSIC = Sample(preset="period", size=41, noise=0)


class FitScene(FitSettings):
    page: Literal["fit"] = "fit"
    model: Name = "line"
    starts: Annotated[int, slider("Starts", 1, 30, whole=True, tip="Seeds for each method")] = 30
    target: Annotated[
        float, slider("Target", 1e-6, 1e4, log=True, tip="The mean squared error to reach")
    ] = 0.03
    comparing: bool = False
    """Whether the tab "Compare" is to go on with its trials."""

    passive: ClassVar[tuple[str, ...]] = (*PointScene.passive, *RaceSettings.passive, "comparing")
    presets: ClassVar = {**CURVE_SETS, **core.CLASS_SETS, CLASSIC.preset: sine_period}

    @model_validator(mode="after")
    def _has_known_model(self) -> Self:
        if self.model not in MODELS:
            raise InputError(f"Model must be one of: {', '.join(MODELS)}.")
        self.model_settings()
        return self

    @property
    def kind(self) -> type[FitModel[Any]]:
        return MODELS[self.model]

    @property
    def needs_labels(self) -> bool:
        return self.kind.labelled

    @property
    def aspect(self) -> float | None:
        """Classes get equal axes, so that a margin is drawn true."""
        return aspect_for(self.window) if self.kind.labelled else None

    def model_settings(self) -> dict[str, Any]:
        """The values of the fields and parameters that the model depends on."""
        given = self.parameters
        own = {p.name: p.check(given.get(p.name, p.default)) for p in self.kind.parameters}
        return {name: getattr(self, name) for name in self.kind.fields} | own

    def follow(self, changed: frozenset[str]) -> Self:
        scene = self
        if "model" in changed and self.is_ready_made:  # points that are the user's own stay
            scene = scene._drawn(scene.kind.sample).with_new_points()
        if scene.points is None and scene.sample is None:
            scene = scene.replace(sample=scene.kind.sample)
        scene = super(FitScene, scene).follow(changed)
        if changed & {"model", "standardise"}:
            scene = scene._on_new_surface().replace(ghosts=())  # they were in other weights
        return scene

    def _on_new_surface(self) -> Self:
        """The scene without the views, start and learning rates that suited the old surface."""
        scene = self.with_default_settings("eta")
        return scene.replace(weight_home=None, view=None, start=None, step=None, comparing=False)

    def with_new_points(self) -> Self:
        return super().with_new_points()._on_new_surface()

    def with_file(self, points: Points, source: Source) -> Self:
        """Two classes call for a model of classes, unless a curve is being fitted to a series."""
        scene = super().with_file(points, source)
        labelled = len(set(scene.data.classes)) == 2
        if not self.kind.labelled and is_series(points.xy[:, 0]):
            labelled = False
        model = self.model
        if labelled != self.kind.labelled:  # the first that suits them, with as many weights
            wanted = labelled, self.kind.sliced
            model = next(name for name, m in MODELS.items() if (m.labelled, m.sliced) == wanted)
        standardise = scene.standardise or is_ill_scaled(points.xy)
        return scene.replace(model=model, standardise=standardise, ghosts=())

    @action
    def use_classic(self) -> Self:
        """The published comparison: a 1-5-1 network on one period of a sine."""
        scene = self.replace(model="network", standardise=False)._drawn(CLASSIC).with_new_points()
        home = core.Window(-1.15, 1.15, -1.35, 1.35)
        return scene.replace(hidden=5, target=SINE_TARGET_MSE, home=home, comparing=True, ghosts=())
