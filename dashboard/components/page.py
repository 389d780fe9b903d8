"""What a page is: a scene, the mathematics that it calls for, and how the result is shown."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from dash.development.base_component import Component

from core import InputError
from core.points.points import Points
from dashboard.components import parts
from dashboard.components.enlarge import WHOLE_TAB
from dashboard.components.parts import Part
from dashboard.components.tab import Tab, TabUnavailable
from dashboard.drawing.picture import Picture
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.jobs.carry import Carry
from dashboard.scenes.scene import Scene

S = TypeVar("S", bound=Scene)
R = TypeVar("R")
T = TypeVar("T", bound=Tab[Any])


class Sheet(NamedTuple):
    """A table to export."""

    header: Sequence[str]
    rows: Iterable[Sequence[str | float | None]]


class Workspace(NamedTuple):
    """A page's controls, its main pictures, and the bar below them. Its tabs are added to these."""

    controls: Sequence[Part]
    main: Sequence[Part]
    bar: Sequence[Part]


@dataclass(frozen=True)
class Page(Generic[S, R, T]):
    """A page with scenes of type S, results of type R and tabs of type T."""

    title: str
    path: str
    scene: type[S]
    solve: Callable[[S, Viewport, Budget], R]
    """Calls `core`. Whatever the other functions need is in its result."""
    draw: Callable[[R, T], Picture]
    """Called for every request, so on every frame of a drag."""
    layout: Callable[[R, T], Workspace | Component]
    """The controls and typeset text. Called only when nothing is being dragged."""
    no_tab: type[T]
    """Stands in when no tab is open."""
    tabs: Sequence[type[T]] = ()
    sheets: Mapping[str, Callable[[R, T], Sheet | Points]] = field(default_factory=dict)
    """The tables that can be exported, by title."""
    scripts: Mapping[str, Callable[[R], str]] = field(default_factory=dict)
    """Code that reproduces the numbers, by title. One that does not apply raises `InputError`."""
    measures: Callable[[R, T], Mapping[str, float]] = lambda result, tab: {}
    """The numbers that a lesson can quote or set a goal on, by name."""
    adjust: Callable[[S, bool], S] = lambda scene, at_rest: scene
    """Fills in the fields that need mathematics. It is told whether a drag has ended."""
    after_file: Callable[[S], S] = lambda scene: scene
    """Suits the settings to the points of a file that has just been opened."""
    actions: Mapping[str, Callable[[S], S]] = field(default_factory=dict)
    """The buttons that need a solver, by name. The others are methods of the scene."""

    def completed(self, scene: S, changed: Iterable[str] = (), at_rest: bool = False) -> S:
        """The scene with its blanks filled, and whatever follows from a change to these fields."""
        fields = frozenset(changed)
        stays_enlarged = "enlarged" in fields or (scene.tab and scene.enlarged == WHOLE_TAB)
        if "tab" in fields and scene.enlarged and not stays_enlarged:
            scene = scene.replace(enlarged="")
        return self.adjust(scene.follow(fields), at_rest)

    def tabs_for(self, scene: S) -> dict[str, type[T]]:
        return {tab.name: tab for tab in self.tabs if tab.applies(scene)}

    def solved(self, scene: S, viewport: Viewport, budget: Budget) -> "SolvedPage[S, R, T]":
        result = self.solve(scene, viewport, budget)
        tab = self.tabs_for(scene).get(scene.tab, self.no_tab)
        try:
            return SolvedPage(self, scene, result, tab(result, budget))
        except InputError as refusal:
            return SolvedPage(self, scene, result, self.no_tab(result, budget), refusal)

    def finished(
        self, scene: S, viewport: Viewport, carry: Carry, series: bool = True
    ) -> "SolvedPage[S, R, T]":
        """The scene solved to the end, for an export. Raises `InputError` if it is out of time.

        Without `series`, one such as a map of basins is run only if other results wait on it.
        """
        budget = Budget(carry=carry)
        if series:
            budget.allow_series(to_the_end=True)
        solved = self.solved(scene, viewport, budget)
        if budget.unfinished and not (budget.solved or series):
            return self.finished(scene, viewport, carry)
        budget.require_finished()
        return solved


@dataclass(frozen=True)
class SolvedPage(Generic[S, R, T]):
    """A scene with all its mathematics done. What is left is to show it."""

    page: Page[S, R, T]
    scene: S
    result: R
    tab: T
    tab_refusal: InputError | None = None

    def picture(self) -> Picture:
        return self.page.draw(self.result, self.tab) | self.tab.draw()

    def measures(self) -> dict[str, float]:
        return {**self.page.measures(self.result, self.tab), **self.tab.measures()}

    def has_script(self, title: str) -> bool:
        try:
            self.page.scripts[title](self.result)
        except InputError:
            return False
        return True

    def layout(self) -> Component:
        own = self.page.layout(self.result, self.tab)
        if not isinstance(own, Workspace):
            return own
        tabs = self.page.tabs_for(self.scene)
        titles = {name: tab.title for name, tab in tabs.items()}
        tab_bar = parts.tab_bar(titles, self.scene.tab, self.scene.enlarged == WHOLE_TAB)
        chosen = tabs.get(self.scene.tab)
        inspector = self._inspector(chosen) if chosen else None
        return parts.workspace(own.controls, own.main, own.bar, tab_bar, inspector)

    def _inspector(self, chosen: type[T]) -> Component:
        body, refusal = self.tab.layout(), self.tab_refusal
        if refusal:
            remedy = refusal.remedy if isinstance(refusal, TabUnavailable) else None
            body = [parts.note(str(refusal)), remedy]
        return parts.inspector(chosen.title, *chosen.controls(self.result), *body)


AnyPage = Page[Any, Any, Any]
Pages = Mapping[str, AnyPage]
"""By the name that their scenes carry."""
