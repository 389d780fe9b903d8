"""The Fit page's tabs, in the order of their buttons."""

from typing import Any

from dashboard.pages.fit.tabs.compare import CompareTab
from dashboard.pages.fit.tabs.network import NetworkTab
from dashboard.pages.fit.tabs.tab import FitTab, SolutionTab
from dashboard.pages.shared.race.tabs.convergence import ConvergenceTab
from dashboard.pages.shared.race.tabs.tab import RaceTab
from dashboard.pages.shared.race.tabs.theory import TheoryTab
from dashboard.pages.shared.race.tabs.this_step import StepTab


class FitTheoryTab(FitTab, TheoryTab):
    """Only some models have a theory."""


TABS: list[type[RaceTab[Any]]] = [SolutionTab, NetworkTab, CompareTab]
TABS += ConvergenceTab, StepTab, FitTheoryTab
