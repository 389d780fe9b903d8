"""SVM: a support vector machine on points that the user edits, with tabs that explain it."""

from dashboard.components.page import Page
from dashboard.pages.svm import actions
from dashboard.pages.svm.draw import draw
from dashboard.pages.svm.exports import alpha_sheet, measures, points_sheet
from dashboard.pages.svm.layout import layout
from dashboard.pages.svm.scene import SvmScene
from dashboard.pages.svm.scripts import python_script, sklearn_script
from dashboard.pages.svm.solve import SvmResult
from dashboard.pages.svm.tabs import TABS
from dashboard.pages.svm.tabs.tab import SvmTab

PAGE = Page(
    "SVM",
    "svm",
    SvmScene,
    SvmResult,
    draw,
    layout,
    SvmTab,
    TABS,
    {"Points": points_sheet, "Table of α": alpha_sheet},
    {"Python": python_script, "scikit-learn": sklearn_script},
    measures,
    adjust=actions.with_split_recorded,
    after_file=actions.with_suitable_kernel,
    actions={"keep_boundary": actions.keep_boundary, "keep_support": actions.keep_support},
)
