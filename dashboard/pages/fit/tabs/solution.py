"""The tab "Solution": what the model knows of its best fit."""

from dashboard.components.parts import Part
from dashboard.pages.fit.tabs.tab import FitTab


class SolutionTab(FitTab):
    name, title = "solution", "Solution"

    def layout(self) -> list[Part]:
        return self.model.solution(self.result)
