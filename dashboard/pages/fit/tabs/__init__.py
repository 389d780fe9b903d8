"""The Fit page's tabs, in the order of their buttons."""

from typing import Any

from dashboard.pages.fit.scene import FitScene
from dashboard.pages.fit.tabs.compare import CompareTab
from dashboard.pages.fit.tabs.network import NetworkTab
from dashboard.pages.fit.tabs.solution import SolutionTab
from dashboard.pages.shared.race.tabs.convergence import ConvergenceTab
from dashboard.pages.shared.race.tabs.tab import RaceTab
from dashboard.pages.shared.race.tabs.theory import TheoryTab
from dashboard.pages.shared.race.tabs.this_step import StepTab


class FitTheoryTab(TheoryTab):
    @classmethod
    def applies(cls, scene: FitScene) -> bool:
        return cls.name in scene.kind.tabs


TABS: list[type[RaceTab[Any]]] = [
    SolutionTab,
    NetworkTab,
    CompareTab,
    ConvergenceTab,
    StepTab,
    FitTheoryTab,
]
