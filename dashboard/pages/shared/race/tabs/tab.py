"""The base of the tabs about a race."""

from typing import Generic, Protocol, TypeVar

from dash import html

from dashboard.components.controls import control
from dashboard.components.parts import Part
from dashboard.components.tab import Tab
from dashboard.drawing.marks import Mark
from dashboard.pages.shared.race.layout import racer_chips
from dashboard.pages.shared.race.maps import MapView
from dashboard.pages.shared.race.solve import RaceResult, RacerResult


class HasRace(Protocol):
    """The result of a page with a race on it."""

    @property
    def race(self) -> RaceResult: ...

    @property
    def plane(self) -> MapView | None:
        """None where the race has no map."""


R = TypeVar("R", bound=HasRace)


class RaceTab(Tab[R], Generic[R]):
    @property
    def race(self) -> RaceResult:
        return self.result.race

    def marks(self, entry: RacerResult) -> list[Mark]:
        """The marks that the tab adds to a racer's own map."""
        return []

    def chips(self) -> Part:
        """Chooses the racer that the tab is about, if there is a choice."""
        return racer_chips(self.race) if len(self.race.entries) > 1 else None

    def options(self, *others: Part) -> Part:
        """The tab's last row: the switch for its numbers, and any others."""
        return html.Div([control(self.race.scene, "numbers"), *others], className="options")
