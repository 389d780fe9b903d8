"""The SVM page's tabs, in the order of their buttons."""

from dashboard.pages.svm.tabs.dual import PlaneTab, Saddle3DTab, SaddleTab
from dashboard.pages.svm.tabs.hulls import HullsTab
from dashboard.pages.svm.tabs.lift import LiftTab
from dashboard.pages.svm.tabs.line import LineTab
from dashboard.pages.svm.tabs.machine import MachineTab
from dashboard.pages.svm.tabs.margin import MarginTab
from dashboard.pages.svm.tabs.points import PointsTab
from dashboard.pages.svm.tabs.risk import ErrorsTab
from dashboard.pages.svm.tabs.shatter import ShatterTab
from dashboard.pages.svm.tabs.smo import SmoTab
from dashboard.pages.svm.tabs.tab import SvmTab
from dashboard.pages.svm.tabs.tuning import CurveTab, MapTab

TABS: list[type[SvmTab]] = [
    LineTab,
    MarginTab,
    HullsTab,
    PointsTab,
    PlaneTab,
    SaddleTab,
    Saddle3DTab,
    SmoTab,
    MachineTab,
    LiftTab,
    ErrorsTab,
    CurveTab,
    MapTab,
    ShatterTab,
]
