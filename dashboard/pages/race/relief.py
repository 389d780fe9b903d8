"""The surface in three dimensions, with the paths on it. Plotly draws and turns it."""

import numpy as np
from dash.development.base_component import Component

from core.landscape import heights, subdivided
from dashboard.components.figure3d import Figure3D
from dashboard.pages.shared.race.draw import MapView
from dashboard.pages.shared.race.solve import RaceResult

MOST_VERTICES = 400


def relief(race: RaceResult, plane: MapView) -> Component:
    window = race.scene.view or plane.window
    xs, ys, errors = heights(plane.objective, window, 3500)
    known = errors[~np.isnan(errors)]
    low, high = np.quantile(known, [0, 0.85]) if known.size else (0, 1)
    high = max(high, np.nan_to_num(plane.objective.error(plane.project(race.start)), nan=high))
    figure = Figure3D(
        (*plane.names, "E"), window, (low, low + 1.05 * (high - low or 1)), race.viewport.theme
    )
    figure.surface(xs, ys, errors)
    for entry, run in race.runs:
        places = plane.project(run.path[: race.row_of(run) + 1])
        draped = subdivided(places, MOST_VERTICES)
        # A segment as long as the window cannot follow the surface, so the line breaks there.
        leaps = np.hypot(*np.diff(draped, axis=0).T) > window.x1 - window.x0
        draped = np.insert(draped, np.flatnonzero(leaps) + 1, np.nan, axis=0)
        figure.line(draped, plane.objective.errors(draped) + 0.012 * (high - low), entry.colour)
    return figure.component()
