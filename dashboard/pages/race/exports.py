"""The Race page's exports: its steps as a table, its numbers by name, and Python that reruns it."""

from dashboard.components.page import Sheet
from dashboard.pages.race.solve import SurfaceResult
from dashboard.pages.shared.race.exports import race_measures, race_script, steps_sheet


def steps(result: SurfaceResult, tab: object) -> Sheet:
    return steps_sheet(result.race)


def measures(result: SurfaceResult, tab: object) -> dict[str, float]:
    return race_measures(result.race)


def script(result: SurfaceResult) -> str:
    return f"import core\n\nsurface = {result.surface.source}\n{race_script(result.race)}\n"
