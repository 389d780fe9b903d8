"""SVM: a support vector machine on points that the hand edits, and the lecture around it."""

from dashboard.page import Page
from dashboard.pages.svm.drawing import draw
from dashboard.pages.svm.exports import alpha_sheet, points_sheet, script
from dashboard.pages.svm.layout import layout
from dashboard.pages.svm.lecture import solve
from dashboard.pages.svm.measures import measures
from dashboard.pages.svm.scene import SvmScene

PAGE = Page(
    "SVM",
    "svm",
    SvmScene,
    solve,
    draw,
    layout,
    {"Points": points_sheet, "Table of α": alpha_sheet},
    script,
    measures,
)
