"""The race as seen from above: paths on contours, in a panel each or all in one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from core import Window
from core.arrays import Array
from core.formatting import number
from core.landscape import COARSE, FINE
from core.objectives.base import Objective
from core.optimizers.verdict import Outcome
from core.user_code import UserCodeError
from dashboard.drawing.contours import contour_map
from dashboard.drawing.drawing import Axis, Drawing, Handle, Layer
from dashboard.drawing.marks import Dots, Line, Mark, Trail
from dashboard.drawing.numbers import vector
from dashboard.drawing.picture import Picture, StatusText
from dashboard.pages.shared.race.solve import ARRIVED, RaceResult, RacerResult

KEEP_CONTOURS = frozenset({"start", "grip", "racers", "max_steps", "probe", "along"})
"""Fields that can be dragged without changing the contours."""


@dataclass(frozen=True)
class MapView:
    """The plane in which a race is shown. It need not be that of the weights."""

    objective: Objective
    window: Window
    names: tuple[str, str]
    project: Callable[[Array], Array] = lambda ws: ws
    """From weights to places in the plane."""
    to_weights: Callable[[Array], Array] = lambda places: places
    handle: str | None = "start"
    """The scene's field that a press sets."""
    aspect: float | None = 1.0
    detail: float = 1.0
    """The share of the usual grid that its contours are drawn from, where E is costly."""
    overlay: Callable[[Window], Sequence[Mark | Layer]] = field(default=lambda window: ())
    """Marks to lay over the contours, for the part of the plane that is visible."""

    def grid(self, usual: int) -> int:
        return max(150, round(self.detail * usual))


def weight_plane(race: RaceResult) -> MapView:
    problem = race.problem
    surface = problem.bowl if problem.exact and problem.bowl else problem.objective
    return MapView(surface, problem.window, problem.names)


def stage_names(race: RaceResult) -> dict[str, list[RacerResult]]:
    """The stages of a race, and who is shown on each."""
    if race.scene.arrangement == "panels":
        return {f"panel-{entry.index}": [entry] for entry in race.entries}
    return {"panel-0": race.entries}


def visible(race: RaceResult, plane: MapView) -> Window:
    return race.viewport.cover("panel-0", race.scene.view or plane.window, plane.aspect)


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
    window = visible(race, plane)
    reshaping = race.viewport.moving and not race.viewport.changed <= KEEP_CONTOURS
    grid = plane.grid(COARSE if reshaping else FINE)
    backdrop: list[Mark | Layer] = [
        Dots(plane.project(race.minima), "ink", 4.5, "cross", opacity=0.8)
    ]
    fault = ""
    try:
        backdrop[:0] = [contour_map(plane.objective, window, grid), *plane.overlay(window)]
    except UserCodeError as error:
        fault = f"No contours: {error}"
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
    return Picture(
        drawings, {"map-fault": StatusText(fault, "bad")} | hover_tip(race, plane.to_weights)
    )


def hover_tip(race: RaceResult, to_weights: Callable[[Array], Array]) -> dict[str, str]:
    """w, E and g at the place under the pointer."""
    hover = race.viewport.hover
    if not (hover and hover.at and hover.stage.startswith("panel")):
        return {}
    objective = race.problem.objective
    w = to_weights(np.array(hover.at))
    try:
        error = number(objective.error(w), 4)
        g = objective.gradient(w)
    except UserCodeError as fault:
        return {"tip": str(fault)}
    if len(w) == 1:
        return {
            "tip": f"{race.problem.names[0]} = {number(w[0])}\nE = {error}\nslope = {number(g[0])}"
        }
    return {"tip": f"w = {vector(w)}\nE = {error}\ng = {vector(g)}"}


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
