"""What a tab is. It does its mathematics as it is made, and raises `InputError` if it cannot."""

from typing import Literal

from dash.development.base_component import Component

from core import InputError
from core.svm.models import Classifier
from core.svm.multiclass import OneAgainstOne
from dashboard.components.controls import Content, button
from dashboard.components.tab import Tab, TabUnavailable
from dashboard.drawing.drawing import Handle
from dashboard.drawing.marks import Mark
from dashboard.drawing.picture import StatusText
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.plot import SvmPlot
from dashboard.pages.svm.scene import SvmScene
from dashboard.pages.svm.solve import BinaryModel, SvmResult


class SvmTab(Tab[SvmResult]):
    """A tab that can also change the main stage. As it stands, it is the page with no tab open."""

    hint = "Drag a ringed point, then a plain one. Only support vectors move the boundary."
    hover: Literal["points", "anywhere"] = "points"
    key: tuple[tuple[Component, Content], ...] = ()
    """Its entries in the legend."""

    def solve(self, budget: Budget) -> None:
        result, self.scene = self.result, self.result.scene
        self.plot = SvmPlot(result, result.main)
        self.focus = result.main.focus
        """The machine that the main stage shows."""
        self.verdict: StatusText | None = None
        """Said under the main stage, in place of the fit's own."""

    def backdrop(self) -> list[Mark]:
        return self.plot.marks(self.focus)

    def marks(self) -> list[Mark]:
        """Laid over the main stage."""
        return []

    def handles(self) -> list[Handle]:
        return []


class ClassifierTab(SvmTab):
    """A tab that a regression does not have."""

    @classmethod
    def applies(cls, scene: SvmScene) -> bool:
        return not scene.regresses


def setter(label: str, **change: object) -> Component:
    """A button that sets one field of the scene."""
    ((path, value),) = change.items()
    return button(label, path=path, value=value)


def require_classes(result: SvmResult) -> None:
    if len(result.present) < 2:
        raise InputError(result.main.fit.cause)


def require_optimum(model: Classifier | OneAgainstOne) -> None:
    if not model.optimal:
        raise InputError("The fit ran out of time, and this tab needs the optimum.")


def required_pair(result: SvmResult) -> tuple[int, int]:
    require_classes(result)
    if not result.pair:
        cause = "Each pair of classes has an SVM of its own, and this tab shows one."
        raise TabUnavailable(cause, setter("Show the first pair", pair=result.present[:2]))
    return result.pair


def required_focus(result: SvmResult) -> BinaryModel:
    if not result.scene.regresses:
        required_pair(result)
    if not result.main.focus:
        raise InputError(result.main.fit.cause)
    return result.main.focus


def required_classifier(result: SvmResult) -> tuple[Classifier, BinaryModel]:
    require_classes(result)
    focus = required_focus(result)
    assert isinstance(focus.model, Classifier)
    return focus.model, focus
