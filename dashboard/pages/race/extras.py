"""More that the Race page can show of a map: its gradient field, its eigen-axes and its relief."""

import math
from functools import lru_cache

import numpy as np

import core
from core import Window
from core.formatting import number
from core.landscape import downhill_field, heights, subdivided
from core.objectives.base import Objective
from core.theory.geometry import Frame
from dashboard.components.figure3d import Figure3D
from dashboard.drawing.drawing import Layer
from dashboard.drawing.marks import Arrow, Label, Line, Mark
from dashboard.pages.shared.race.maps import MapView
from dashboard.pages.shared.race.solve import RaceResult

MOST_VERTICES = 400


@lru_cache(maxsize=8)
def gradient_field(objective: Objective, window: Window, frame: Frame | None) -> Layer:
    """Arrows along the −g that descent follows, which in a stretched frame cuts the contours."""
    shape = ((window.x1 - window.x0) / (window.y1 - window.y0)) ** 0.5
    columns, rows = (int(np.clip(16 * side, 4, 40)) for side in (shape, 1 / shape))
    tails, tips = downhill_field(objective, window, columns, rows)
    middles = (tails + tips) / 2
    halves = frame.descent_directions(tips - middles) if frame else tips - middles
    arrows = zip(middles - halves, middles + halves, strict=True)
    return Layer(*(Arrow(tail, tip, "muted", width=0.9, opacity=0.75) for tail, tip in arrows))


def eigen_axes(bowl: core.Quadratic, plane: MapView, home: Window) -> list[Mark]:
    """The gentle axis and the steep one, coloured as in Theory. Their labels stay within `home`."""
    centre = plane.project(bowl.centre)
    size = plane.visible.x1 - plane.visible.x0, plane.visible.y1 - plane.visible.y0
    marks: list[Mark] = []
    colours = ("ink", "ink") if math.isclose(*bowl.eigenvalues) else ("accent", "bad")
    for value, vector, colour in zip(bowl.eigenvalues, bowl.eigenvectors.T, colours, strict=True):
        along = plane.project(bowl.centre + vector) - centre
        along /= np.hypot(*(along / size))  # as long as the window, in its direction
        marks.append(Line([centre - 2 * along, centre + 2 * along], colour, 1.3, "dashed", 0.75))
        inside = 0.3 * along / np.hypot(*(along / (home.x1 - home.x0, home.y1 - home.y0)))
        marks.append(
            Label(centre + inside, f"λ = {number(value)}", colour, shift=(0, 0.8), bold=True)
        )
    return marks


def relief(race: RaceResult, plane: MapView) -> Figure3D:
    """The surface in three dimensions, with the paths on it. Plotly draws and turns it."""
    window = race.scene.view or plane.window
    xs, ys, errors = heights(plane.objective, window, 3500)
    known = errors[~np.isnan(errors)]
    low, high = np.quantile(known, [0, 0.85]) if known.size else (0, 1)
    high = max(high, np.nan_to_num(plane.objective.error(plane.project(race.start)), nan=high))
    figure = Figure3D(
        (*plane.names, "E"), window, (low, low + 1.05 * (high - low or 1)), race.viewport
    )
    figure.surface((xs, ys, errors))
    for entry, run in race.runs:
        places = plane.project(run.path[: race.row_of(run) + 1])
        draped = subdivided(places, MOST_VERTICES)
        # A segment as long as the window cannot follow the surface, so the line breaks there.
        leaps = np.hypot(*np.diff(draped, axis=0).T) > window.x1 - window.x0
        draped = np.insert(draped, np.flatnonzero(leaps) + 1, np.nan, axis=0)
        figure.line(draped, plane.objective.errors(draped) + 0.012 * (high - low), entry.colour)
    return figure
