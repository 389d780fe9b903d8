"""The Race page's tabs, in the order of their buttons."""

from typing import Any

from dashboard.pages.shared.race.tabs.convergence import ConvergenceTab
from dashboard.pages.shared.race.tabs.tab import RaceTab
from dashboard.pages.shared.race.tabs.theory import TheoryTab
from dashboard.pages.shared.race.tabs.this_step import StepTab

TABS: list[type[RaceTab[Any]]] = [ConvergenceTab, StepTab, TheoryTab]
