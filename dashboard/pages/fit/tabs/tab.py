"""The base of the Fit page's own tabs."""

from core import InputError
from dashboard.jobs.budget import Budget
from dashboard.pages.fit.scene import FitScene
from dashboard.pages.fit.solve import FitResult
from dashboard.pages.shared.race.tabs.tab import RaceTab


class FitTab(RaceTab[FitResult]):
    """A tab that is offered with the models that list its name in their `tabs`."""

    @classmethod
    def applies(cls, scene: FitScene) -> bool:
        return cls.name in scene.kind.tabs

    def solve(self, budget: Budget) -> None:
        if not self.result.problem:
            raise InputError(self.result.finding)
        self.model = self.result.problem
