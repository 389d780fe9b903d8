"""An error surface as a map: nested bands that deepen towards the valleys."""

from functools import lru_cache

import numpy as np

from core import Window
from core.landscape import COARSE, FINE, Heights, heights, sublevel_sets
from core.objectives.base import Objective
from dashboard.drawing.drawing import Layer
from dashboard.drawing.marks import Area, Image, Line, rounded, shaded


@lru_cache(maxsize=24)
def contour_map(objective: Objective, window: Window, detail: int = FINE) -> Layer:
    regions = sublevel_sets(objective, window, detail)
    if not regions:
        return Layer(_shading(objective, window, detail))
    *valleys, defined = regions
    bands = [Area(rounded(rings, window), "terrain", 0.032, edge=0.42) for rings in valleys]
    return Layer(Area(rounded(defined, window), "terrain", 0.025), *bands)


def _shading(objective: Objective, window: Window, detail: int) -> Image:
    """A surface too fine for contours: each point of the grid is shaded by the rank of its E."""
    errors = heights(objective, window, detail)[2]
    ranked = np.sort(errors[~np.isnan(errors)])
    shares = np.where(np.isnan(errors), np.nan, np.searchsorted(ranked, errors) / len(ranked))
    return shaded(shares, window, ["terrain", "paper"], opacity=0.4)


def contour_lines(objective: Heights, window: Window, colour: str) -> list[Line]:
    """A few bare contours, to lay over another surface's map."""
    valleys = sublevel_sets(objective, window, COARSE // 2, count=6)[:-1]
    return [Line(rounded(rings, window), colour, 1.1, "dashed", 0.8) for rings in valleys]
