"""Race: optimizers side by side on a bowl, a classic surface or a typed formula."""

from dashboard.page import Page
from dashboard.pages.race.drawing import draw
from dashboard.pages.race.layout import layout
from dashboard.pages.race.race import Race, solve
from dashboard.pages.race.scene import RaceScene
from dashboard.racing.exports import race_measures, race_script, steps_sheet


def script(race: Race) -> str:
    return f"import core\n\nsurface = {race.terrain.source}\n{race_script(race.heat)}\n"


PAGE = Page(
    "Race",
    "",
    RaceScene,
    solve,
    draw,
    layout,
    sheets={"Steps": lambda race: steps_sheet(race.heat)},
    script=script,
    measures=lambda race: race_measures(race.heat),
)
