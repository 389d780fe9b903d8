"""What the tabs of the SVM page share."""

from typing import Literal

from dash.development.base_component import Component

from core import InputError
from core.svm.models import Classifier
from dashboard.components import parts
from dashboard.components.controls import Content, button
from dashboard.components.parts import Part
from dashboard.components.tab import Tab, TabUnavailable
from dashboard.drawing.drawing import Handle
from dashboard.drawing.marks import Mark
from dashboard.drawing.picture import StatusText
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.binary import BinaryModel
from dashboard.pages.svm.plot import SvmPlot
from dashboard.pages.svm.scene import SvmScene
from dashboard.pages.svm.solve import SvmResult

MAX_NUMBERED = 12
Key = tuple[tuple[Component, Content], ...]


class SvmTab(Tab[SvmResult]):
    """A tab that can also change the main stage. As it stands, it is the page with no tab open."""

    hint = "Drag a ringed point, then a plain one. Only support vectors move the boundary."
    hover: Literal["points", "anywhere"] = "points"
    key: Key = ()
    """Its entries in the legend."""
    has_player = False
    shows_fit = True
    """Whether the main stage shows the SVM, so that its legend and numbers apply."""
    numbers_points = False
    """Whether its text refers to the support vectors by their numbers."""
    verdict: StatusText | None = None
    """Shown under the main stage, in place of the fit's own."""

    def __init__(self, result: SvmResult, budget: Budget) -> None:
        self.scene = result.scene
        self.plot = SvmPlot(result, result.main)
        self.focus = result.main.focus
        """The model that the main stage shows."""
        self.summary = result.main.summary
        super().__init__(result, budget)

    def backdrop(self) -> list[Mark]:
        return self.plot.marks(self.focus, self.summary)

    def exported_models(self) -> list[BinaryModel]:
        """Those whose α are exported."""
        return self.result.main.models

    def units_note(self, subject: str) -> Part:
        """Says so, if these numbers are not in the units of the axes."""
        return parts.note(f"{subject}{self.result.units}.") if self.result.units else None

    def marks(self) -> list[Mark]:
        """Laid over the main stage."""
        return []

    def numbers(self) -> list[Mark]:
        """The numbers of a few support vectors, where the tab or a file's rows give them a use."""
        is_wanted = self.numbers_points or (self.scene.source and not self.scene.tab)
        if not (is_wanted and self.summary and len(self.summary.support) <= MAX_NUMBERED):
            return []
        support = self.summary.support
        return self.plot.beside(support, [*map(str, support)], "muted")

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


def require_linear(result: SvmResult, cause: str) -> None:
    if not result.scene.kernel_class.is_linear:
        raise TabUnavailable(cause, setter("Use the linear kernel", kernel="linear"))


def required_classifier(result: SvmResult) -> tuple[Classifier, BinaryModel]:
    require_classes(result)
    focus = required_focus(result)
    assert isinstance(focus.model, Classifier)
    return focus.model, focus
