"""The Race page's tabs, in the order of their buttons."""

from dashboard.pages.shared.race.tabs.convergence import ConvergenceTab
from dashboard.pages.shared.race.tabs.theory import TheoryTab
from dashboard.pages.shared.race.tabs.this_step import StepTab

TABS = ConvergenceTab, StepTab, TheoryTab
