"""Fit: drawn points make the error surface, from a straight line to a neural network."""

from functools import partial

from dashboard.components.page import Page
from dashboard.pages.fit.draw import draw
from dashboard.pages.fit.exports import measures, points, script, steps
from dashboard.pages.fit.layout import layout
from dashboard.pages.fit.scene import FitScene
from dashboard.pages.fit.solve import adjust, solve
from dashboard.pages.fit.tabs import TABS
from dashboard.pages.shared.race.ghosts import keep_paths
from dashboard.pages.shared.race.scipy_script import scipy_script
from dashboard.pages.shared.race.tabs.tab import RaceTab

PAGE = Page(
    "Fit",
    "fit",
    FitScene,
    solve,
    draw,
    layout,
    RaceTab,
    TABS,
    {"Points": points, "Steps": steps},
    {"Python": script, "SciPy": scipy_script},
    measures,
    adjust,
    actions={"keep_paths": partial(keep_paths, solve)},
)
