"""Race: optimizers side by side on a bowl, a classic surface or a typed formula."""

from functools import partial

from dashboard.components.page import Page
from dashboard.pages.race.draw import draw
from dashboard.pages.race.exports import measures, script, steps
from dashboard.pages.race.layout import layout
from dashboard.pages.race.scene import RaceScene
from dashboard.pages.race.solve import adjust, solve
from dashboard.pages.race.tabs import TABS
from dashboard.pages.shared.race.ghosts import keep_paths
from dashboard.pages.shared.race.scipy_script import scipy_script
from dashboard.pages.shared.race.tabs.tab import RaceTab

PAGE = Page(
    "Race",
    "",
    RaceScene,
    solve,
    draw,
    layout,
    RaceTab,
    TABS,
    {"Steps": steps},
    {"Python": script, "SciPy": scipy_script},
    measures,
    adjust,
    actions={"keep_paths": partial(keep_paths, solve)},
)
