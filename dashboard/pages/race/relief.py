"""The surface in three dimensions, with the paths on it. Plotly draws and turns it."""

import numpy as np
from dash.development.base_component import Component

import core
from dashboard.racing.heat import Heat
from dashboard.racing.maps import Plane
from dashboard.ui.solid import Solid

MOST_VERTICES = 400


def relief(heat: Heat, plane: Plane) -> Component:
    window = heat.scene.view or plane.window
    xs, ys, errors = core.heights(plane.objective, window, 3500)
    known = errors[~np.isnan(errors)]
    low, high = np.quantile(known, [0, 0.85]) if known.size else (0, 1)
    high = max(high, np.nan_to_num(plane.objective.error(plane.project(heat.start)), nan=high))
    figure = Solid(
        (*plane.names, "E"), window, (low, low + 1.05 * (high - low or 1)), heat.ask.theme
    )
    figure.surface(xs, ys, errors)
    for entry, run in heat.runs:
        places = plane.project(run.path[: heat.row_of(run) + 1])
        draped = core.subdivided(places, MOST_VERTICES)
        figure.line(draped, plane.objective.errors(draped) + 0.012 * (high - low), entry.colour)
    return figure.component()
