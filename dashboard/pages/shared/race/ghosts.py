"""“Keep for comparison”: the present paths stay on the maps as faint ghosts."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from dash import html

from core import InputError
from core.optimizers.settings import Number
from dashboard.components.controls import button
from dashboard.components.icons import glyph
from dashboard.components.parts import Part
from dashboard.drawing.ghost import MOST_GHOSTS, Ghost
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.pages.shared.race.scene import RaceSettings
from dashboard.pages.shared.race.solve import RaceResult, RacerResult
from dashboard.pages.shared.race.tabs.tab import HasRace
from dashboard.pages.shared.race.titles import equation

S = TypeVar("S", bound=RaceSettings)


def keep_paths(solve: Callable[[S, Viewport, Budget], HasRace], scene: S) -> S:
    """A page's action "keep_paths", given its `solve`. The oldest ghosts make room."""
    budget = Budget()
    race = solve(scene, Viewport(), budget).race
    budget.require_finished()
    if not race.runs or race.problem.objective.size > 2:
        raise InputError("There is no path on a map to keep.")
    window = race.problem.window
    ghosts = list(scene.ghosts)
    for entry, run in race.runs:
        places = np.column_stack([run.path, run.errors])[:, :2]  # with one weight, (x, E)
        ghost = Ghost.of(places, window, entry.colour, _label(entry))
        if ghost not in ghosts:
            ghosts.append(ghost)
    return scene.replace(ghosts=ghosts[-MOST_GHOSTS:])


def _label(entry: RacerResult) -> str:
    dials = [s for s in entry.method.settings if s.primary and isinstance(s, Number)]
    values = (equation(s, float(entry.settings[s.name])) for s in dials)
    return ", ".join([entry.method.title, *values])


def ghost_controls(race: RaceResult) -> Sequence[Part]:
    """The button that keeps the paths, and a row for each ghost."""
    if race.problem.objective.size > 2:
        return []
    rows = [
        html.Div(
            [
                glyph(ghost.line.colour, "line"),
                html.Span(ghost.label),
                button("Remove", action="remove_ghost", value=i, symbol="close", style="icon"),
            ],
            className="kept-path",
        )
        for i, ghost in enumerate(race.scene.ghosts)
    ]
    return [button("Keep for comparison", action="keep_paths"), *rows]
