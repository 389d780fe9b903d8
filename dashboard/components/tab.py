"""What a tab is. Every tab of every page is one subclass of `Tab`."""

from typing import Any, ClassVar, Generic, TypeVar

from dash.development.base_component import Component

from core import InputError
from dashboard.components.parts import Part
from dashboard.drawing.picture import Picture
from dashboard.jobs.budget import Budget

R = TypeVar("R")


class TabUnavailable(InputError):
    """A tab cannot show this scene. `remedy` is a button that mends that."""

    def __init__(self, cause: str, remedy: Component) -> None:
        super().__init__(cause)
        self.remedy = remedy


class Tab(Generic[R]):
    """A closer look at a page's result, of type R. This base class stands for no open tab."""

    name: ClassVar[str] = ""
    """The value of the scene's `tab` that opens it."""
    title: ClassVar[str] = ""

    def __init__(self, result: R, budget: Budget) -> None:
        self.result = result
        self.solve(budget)

    @classmethod
    def applies(cls, scene: Any) -> bool:
        """Whether this scene offers the tab."""
        return True

    @classmethod
    def controls(cls, result: R) -> list[Part]:
        """Controls at its top, which are shown even when `solve` refuses."""
        return []

    def solve(self, budget: Budget) -> None:
        """Do the tab's own mathematics. An `InputError` is shown in place of the tab."""

    def draw(self) -> Picture:
        """Its charts and live text."""
        return Picture()

    def layout(self) -> list[Part]:
        return []

    def measures(self) -> dict[str, float]:
        """Its numbers that a lesson can quote."""
        return {}
