"""The Race page's exports: its steps as a table, its numbers by name, and Python that reruns it."""

from core import InputError
from dashboard.components.page import Sheet
from dashboard.pages.race.solve import SurfaceResult
from dashboard.pages.race.surfaces import THREE
from dashboard.pages.shared.race.exports import race_measures, race_script, steps_sheet


def steps(result: SurfaceResult, tab: object) -> Sheet:
    return steps_sheet(result.race)


def measures(result: SurfaceResult, tab: object) -> dict[str, float]:
    """With three Hessians, those of the first two bowls have a prefix: `round_steps_1`."""
    if result.fault and not result.scene.lesson:
        raise InputError(result.fault)
    found = race_measures(result.race)
    for name, other in zip(THREE, result.beside, strict=False):
        found |= {f"{name}_{key}": value for key, value in race_measures(other.race).items()}
    return found


def script(result: SurfaceResult) -> str:
    if result.fault:
        raise InputError(result.fault)
    races = [
        f"\nsurface = {one.surface.source}\n{race_script(one.race)}\n"
        for one in (*result.beside, result)
    ]
    return "import sys\n\nimport core\n" + "".join(races)
