"""The SVM page's result: the fits, and the tab that is open on them."""

from dataclasses import dataclass
from functools import cached_property

from core import InputError
from dashboard.exchange.ask import Ask
from dashboard.pages.svm.outcome import Tally, tally
from dashboard.pages.svm.scene import SvmScene
from dashboard.pages.svm.study import Study
from dashboard.pages.svm.tabs.hulls import HullsTab
from dashboard.pages.svm.tabs.lift import LiftTab
from dashboard.pages.svm.tabs.line import LineTab
from dashboard.pages.svm.tabs.machine import MachineTab
from dashboard.pages.svm.tabs.points import PointsTab
from dashboard.pages.svm.tabs.risk import ErrorsTab
from dashboard.pages.svm.tabs.risk_curve import CurveTab
from dashboard.pages.svm.tabs.risk_map import MapTab
from dashboard.pages.svm.tabs.shatter import ShatterTab
from dashboard.pages.svm.tabs.smo import SmoTab
from dashboard.pages.svm.tabs.tab import Blocked, Tab

TABS: dict[str, type[Tab]] = {
    "": Tab,
    "points": PointsTab,
    "line": LineTab,
    "hulls": HullsTab,
    "smo": SmoTab,
    "machine": MachineTab,
    "lift": LiftTab,
}
RISK_VIEWS: dict[str, type[Tab]] = {
    "errors": ErrorsTab,
    "curve": CurveTab,
    "map": MapTab,
    "shatter": ShatterTab,
}


@dataclass(frozen=True)
class Lecture:
    study: Study
    tab: Tab

    @cached_property
    def tally(self) -> Tally | None:
        """Of the machine on the main stage."""
        return tally(self.study, self.study.main, self.tab.focus)


def solve(scene: SvmScene, ask: Ask) -> Lecture:
    study = Study(scene, ask)
    tab = RISK_VIEWS[scene.risk_view] if scene.tab == "risk" else TABS[scene.tab]
    try:
        return Lecture(study, tab(study))
    except InputError as cause:
        return Lecture(study, Blocked(study, cause))
