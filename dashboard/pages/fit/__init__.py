"""Fit: drawn points make the error surface, from a straight line to a neural network."""

from dashboard.page import Page
from dashboard.pages.fit.drawing import draw
from dashboard.pages.fit.exports import measures, script, steps
from dashboard.pages.fit.fit import solve
from dashboard.pages.fit.layout import layout
from dashboard.pages.fit.scene import FitScene

PAGE = Page(
    "Fit",
    "fit",
    FitScene,
    solve,
    draw,
    layout,
    {"Points": lambda fit: fit.scene.data.to_core(fit.scene.kind.labelled), "Steps": steps},
    script,
    measures,
)
