"""Stochastic descent, point by point: the batch among the data, and each point's gradient."""

from collections.abc import Iterator

import numpy as np

from core import Window
from core.arrays import Array, Indices
from core.objectives.base import SumOverPatterns
from dashboard.drawing.marks import Arrow, Dots, Line, Mark, segments
from dashboard.pages.fit.view import FitView
from dashboard.pages.shared.editor.draw import point_radius
from dashboard.pages.shared.race.solve import RacerResult

MOST_RAYS = 200


def batches(fit: FitView) -> Iterator[tuple[RacerResult, Array, Indices]]:
    """Each stochastic racer, its w, and the points of its next step, or at its end of its last."""
    for entry, run in fit.race.runs:
        tau = min(fit.race.row_of(run), len(run.steps) - 1)
        if fit.scene.fan and run.steps and (members := run.steps.taken[tau].batch) is not None:
            yield entry, run.path[tau], members


def halos(fit: FitView) -> list[Mark]:
    """A halo on each point of each batch."""
    places = fit.scene.data.places
    radius = 2.2 * point_radius(len(places))
    return [Dots(places[batch], e.colour, radius, opacity=0.45) for e, _, batch in batches(fit)]


def fans(fit: FitView, f: SumOverPatterns, window: Window) -> dict[RacerResult, list[Mark]]:
    """Each −∇Eₙ, with the batch's in colour and the mean of all as an arrow, to one scale.

    The longest spans two fifths of the window.
    """
    marks: dict[RacerResult, list[Mark]] = {}
    for entry, w, members in batches(fit):
        rays = -f.pattern_gradients(w, np.arange(f.patterns))
        rays *= 0.4 / (abs(rays / (window.x1 - window.x0, window.y1 - window.y0)).max() or 1)
        marks[entry] = [
            Line(segments(w, w + rays[:MOST_RAYS]), "ink", 0.8, opacity=0.3),
            Line(segments(w, w + rays[members[:MOST_RAYS]]), entry.colour, 2.4),
            Arrow(w, w + rays.mean(axis=0), "ink", width=2),
        ]
    return marks
