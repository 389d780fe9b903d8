"""The base of the Fit page's own tabs."""

from core import InputError
from dashboard.jobs.budget import Budget
from dashboard.pages.fit.solve import FitResult
from dashboard.pages.shared.race.tabs.tab import RaceTab


class FitTab(RaceTab[FitResult]):
    def solve(self, budget: Budget) -> None:
        if not self.result.problem:
            raise InputError(self.result.refusal)
        self.problem = self.result.problem
