"""The race as seen from above: paths on contours, in a panel each or all in one."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from core.arrays import Array
from core.optimizers.verdict import Outcome
from dashboard.drawing.drawing import Axis, Drawing, Handle, Layer
from dashboard.drawing.marks import Dots, Line, Mark, Trail
from dashboard.drawing.picture import Picture, StatusText
from dashboard.pages.shared.race.maps import MapView
from dashboard.pages.shared.race.solve import ARRIVED, RaceResult, RacerResult


def stage_names(race: RaceResult) -> dict[str, list[RacerResult]]:
    """The stages of a race, and who is shown on each."""
    if race.scene.arrangement == "panels":
        return {f"panel-{entry.index}": [entry] for entry in race.entries}
    return {"panel-0": race.entries}


def trail(entry: RacerResult, places: Array, opacity: float = 1.0) -> Trail:
    return Trail(
        places, entry.colour, dash=entry.dash, shape=entry.shape, opacity=opacity, name=entry.title
    )


def ghosts_beside(race: RaceResult, entries: Sequence[RacerResult]) -> list[Line]:
    """The kept paths of a stage: all but those in the colour of a racer on another stage."""
    elsewhere = {entry.colour for entry in race.entries if entry not in entries}
    return [ghost.line for ghost in race.scene.ghosts if ghost.colour not in elsewhere]


def draw_maps(
    race: RaceResult,
    plane: MapView,
    over: Callable[[RacerResult], Sequence[Mark]] = lambda entry: (),
    under: Callable[[RacerResult], Sequence[Mark]] = lambda entry: (),
) -> Picture:
    """`over` and `under` add marks of one racer's own, above its path and below the contours."""
    minima = Dots(plane.project(race.minima), "ink", 4.5, "cross", opacity=0.8)
    backdrop = [*plane.backdrop, Layer(minima)]
    x, y = plane.project(race.start)

    def drawing(entries: list[RacerResult]) -> Drawing:
        paths = [Layer(trail(e, plane.project(e.run.path))) for e in entries if e.run]
        ghosts = [
            replace(line, xy=plane.project(np.asarray(line.xy)))
            for line in (ghosts_beside(race, entries) if len(race.start) == 2 else [])
        ]
        return Drawing(
            plane.window,
            marks=[*ghosts, *paths, *(mark for entry in entries for mark in over(entry))],
            backdrop=[*under(race.chosen if len(entries) > 1 else entries[0]), *backdrop],
            axes=(Axis(plane.names[0]), Axis(plane.names[1])),
            aspect=plane.aspect,
            view="view",
            handles=[Handle((plane.handle,), (x, y))] if plane.handle else [],
            hover="anywhere",
        )

    drawings = {name: drawing(entries) for name, entries in stage_names(race).items()}
    return Picture(drawings, {"map-fault": StatusText(plane.fault, "bad")} | plane.tip)


def draw_outcomes(race: RaceResult) -> Picture:
    """Each racer's title and verdict, and the length of the race."""
    texts: dict[str, str | StatusText] = {}
    for entry in race.entries:
        texts[f"title-{entry.index}"] = entry.title
        texts[f"verdict-{entry.index}"] = verdict_of(entry)
    return Picture(texts=texts, steps=race.last_step)


def verdict_of(entry: RacerResult) -> StatusText:
    if not entry.run:
        return StatusText(entry.verdict, "plain" if entry.in_progress else "bad")
    outcome = entry.run.outcome
    if outcome in (Outcome.OUT_OF_STEPS, Outcome.FLAT):
        return StatusText(entry.verdict, "plain")
    return StatusText(entry.verdict, "good" if outcome in ARRIVED else "bad")
