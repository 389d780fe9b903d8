"""The base of the Fit page's own tabs, and the tab "Solution", whose body the model gives."""

from dashboard.components.parts import Part
from dashboard.jobs.budget import Budget
from dashboard.pages.fit.scene import FitScene
from dashboard.pages.fit.solve import FitResult
from dashboard.pages.shared.race.tabs.tab import RaceTab


class FitTab(RaceTab[FitResult]):
    """A tab that is offered with the models that list its name in their `tabs`."""

    @classmethod
    def applies(cls, scene: FitScene) -> bool:
        return cls.name in scene.kind.tabs


class SolutionTab(FitTab):
    name, title = "solution", "Solution"

    def solve(self, budget: Budget) -> None:
        self.rows = self.result.require_model().rows(self.result)

    def layout(self) -> list[Part]:
        return self.result.require_model().solution(self.result, self.rows)
