"""What the tabs of the SVM page share."""

from functools import cached_property
from typing import ClassVar, Literal

import numpy as np
from dash.development.base_component import Component

from core import InputError, Window
from core.arrays import Array
from core.svm.models import Classifier
from dashboard.components import parts
from dashboard.components.controls import Content, button, control
from dashboard.components.figure3d import Figure3D
from dashboard.components.parts import Part
from dashboard.components.tab import Tab, TabUnavailable
from dashboard.drawing.drawing import Handle
from dashboard.drawing.marks import Label, Mark, Place
from dashboard.drawing.picture import StatusText
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.plot import SvmPlot
from dashboard.pages.svm.scene import SvmScene
from dashboard.pages.svm.solve import SvmResult

MAX_NUMBERED = 12
USE_LINEAR = button("Use the linear kernel", path="kernel", value="linear")
USE_HARD_MARGIN = button("Use a hard margin", path="margin", value="hard")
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
        self.panel = result.main
        """What the main stage shows. `solve` may replace it, before it uses `plot`."""
        super().__init__(result, budget)
        self.plots = [self.plot, *(SvmPlot(result, panel) for panel in result.panels[1:])]

    @cached_property
    def plot(self) -> SvmPlot:
        return SvmPlot(self.result, self.panel)

    def require_classes(self) -> None:
        if len(self.result.present) < 2:
            raise InputError(self.panel.cause)

    def require_pair(self) -> tuple[int, int]:
        self.require_classes()
        if not self.result.pair:
            cause = "Each pair of classes has an SVM of its own, and this tab shows one."
            first = self.result.present[:2]
            raise TabUnavailable(cause, button("Show the first pair", path="pair", value=first))
        return self.result.pair

    def require_model(self) -> None:
        """Set `binary` to the model in view, or refuse the tab."""
        if not self.scene.regresses:
            self.require_pair()
        if not self.panel.focus:
            raise InputError(self.panel.cause)
        self.binary = self.panel.focus

    def backdrop(self) -> list[Mark]:
        return self.plot.marks if self.shows_fit else []

    def units_note(self, subject: str) -> Part:
        """Says so, if these numbers are not in the units of the axes."""
        return parts.note(f"{subject}{self.result.units}.") if self.result.units else None

    def marks(self) -> list[Mark]:
        """Laid over the main stage."""
        return []

    def numbers(self) -> list[Mark]:
        """The numbers of a few support vectors, where the tab or a file's rows give them a use."""
        is_wanted = self.numbers_points or (self.scene.source and not self.scene.tab)
        if not (is_wanted and self.panel.models and len(self.panel.support) <= MAX_NUMBERED):
            return []
        return self.plot.beside(self.panel.support, [*map(str, self.panel.support)], "muted")

    def handles(self) -> list[Handle]:
        return []


class ClassifierTab(SvmTab):
    """A tab that a regression does not have."""

    view: ClassVar[str] = ""
    """Among tabs that share a name, the value of the scene's `<name>_view` that chooses it."""

    @classmethod
    def applies(cls, scene: SvmScene) -> bool:
        return not scene.regresses and cls.view == getattr(scene, f"{cls.name}_view", "")

    @classmethod
    def controls(cls, result: SvmResult) -> list[Part]:
        return [control(result.scene, f"{cls.name}_view")] if cls.view else []

    def require_model(self) -> None:
        """Set `model` too."""
        super().require_model()
        assert isinstance(self.binary.model, Classifier)
        self.model = self.binary.model

    def figure3d(
        self, titles: tuple[str, str, str], window: Window, heights: tuple[float, float]
    ) -> Figure3D:
        """An empty view, from as near as its card allows. Plotly fits it to the height alone."""
        eye = (0.95 if self.scene.enlarged else 1.1) * np.array([-0.9, -1.75, 0.85])
        return Figure3D(titles, window, heights, self.result.viewport, eye.tolist())

    def require_linear(self, cause: str) -> None:
        if not self.scene.kernel_class.is_linear:
            raise TabUnavailable(cause, USE_LINEAR)


def label_towards(at: Place, text: str, colour: str, direction: Array) -> Label:
    """A bold label that starts about an em from a place, and runs away from it."""
    right, up = direction.tolist()
    if abs(right) < 0.3:
        return Label(at, text, colour, "center", (0, 1.1 * up), bold=True)
    return Label(at, text, colour, "left" if right > 0 else "right", (0.8 * right, up), bold=True)
