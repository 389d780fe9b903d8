"""What a tab is. It does its mathematics as it is made, and raises `InputError` if it cannot."""

from typing import Literal

from dash.development.base_component import Component

import core
from core import InputError
from dashboard.drawing.drawing import Handle
from dashboard.drawing.marks import Mark
from dashboard.page import Picture, Toned
from dashboard.pages.svm.plane import Plane
from dashboard.pages.svm.study import Focus, Study
from dashboard.ui import parts
from dashboard.ui.controls import Content, button
from dashboard.ui.parts import Part


class Tab:
    """As it stands, the page with no tab open."""

    hint = "Drag a ringed point, then a plain one. Only support vectors move the boundary."
    hover: Literal["points", "anywhere"] = "points"
    key: tuple[tuple[Component, Content], ...] = ()
    """Its entries in the legend."""

    def __init__(self, study: Study) -> None:
        self.study, self.scene = study, study.scene
        self.plane = Plane(study, study.main)
        self.focus = study.main.focus
        """The machine that the main stage shows."""
        self.verdict: Toned | None = None
        """Said under the main stage, in place of the fit's own."""

    def backdrop(self) -> list[Mark]:
        return self.plane.marks(self.focus)

    def marks(self) -> list[Mark]:
        """Laid over the main stage."""
        return []

    def handles(self) -> list[Handle]:
        return []

    def picture(self) -> Picture:
        """Its own charts and live text."""
        return Picture()

    def parts(self) -> list[Part]:
        return []

    def measures(self) -> dict[str, float]:
        return {}


class Needs(InputError):
    """A tab cannot show this scene, and one click would mend that."""

    def __init__(self, cause: str, remedy: Component) -> None:
        super().__init__(cause)
        self.remedy = remedy


def setter(label: str, **change: object) -> Component:
    """A button that sets one field of the scene."""
    ((path, value),) = change.items()
    return button(label, path=path, value=value)


class Blocked(Tab):
    """Stands in for a tab that has nothing to show, and says why."""

    def __init__(self, study: Study, cause: InputError) -> None:
        super().__init__(study)
        self.cause = cause

    def parts(self) -> list[Part]:
        remedy = self.cause.remedy if isinstance(self.cause, Needs) else None
        return [parts.note(str(self.cause)), remedy]


def require_classes(study: Study) -> None:
    if study.scene.regresses:
        raise Needs("This tab is about classes.", setter("Switch to classes", task="classify"))
    if len(study.present) < 2:
        raise InputError(study.main.fit.cause)


def require_optimum(model: core.Classifier | core.OneAgainstOne) -> None:
    if not model.optimal:
        raise InputError("The fit ran out of time, and this tab needs the optimum.")


def required_pair(study: Study) -> tuple[int, int]:
    require_classes(study)
    if not study.pair:
        cause = "Each pair of classes has an SVM of its own, and this tab shows one."
        raise Needs(cause, setter("Show the first pair", pair=study.present[:2]))
    return study.pair


def required_focus(study: Study) -> Focus:
    if not study.scene.regresses:
        required_pair(study)
    if not study.main.focus:
        raise InputError(study.main.fit.cause)
    return study.main.focus


def required_classifier(study: Study) -> tuple[core.Classifier, Focus]:
    require_classes(study)
    focus = required_focus(study)
    assert isinstance(focus.model, core.Classifier)
    return focus.model, focus
