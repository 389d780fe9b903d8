"""Stochastic descent, point by point: the batch among the data, and each point's gradient."""

from dataclasses import dataclass

import numpy as np

import core
from core.arrays import Array, Indices
from core.objectives.base import SumOverPatterns
from dashboard.drawing.marks import Arrow, Dots, Line, Mark, segments
from dashboard.pages.fit.view import FitView
from dashboard.pages.shared.editor.draw import point_radius
from dashboard.pages.shared.race.solve import RacerResult

MOST_RAYS = 200


@dataclass(frozen=True)
class Batch:
    """The points that a racer uses for its next step from `w`."""

    entry: RacerResult
    w: Array
    members: Indices


def batches(fit: FitView) -> list[Batch]:
    """The present batch of each racer that has one. At the end of a run, that is its last."""
    found = []
    for entry, run in fit.race.runs:
        tau = min(fit.race.row_of(run), len(run.steps) - 1)
        if fit.scene.fan and run.steps and (members := run.steps[tau].batch) is not None:
            found.append(Batch(entry, run.path[tau], members))
    return found


def highlight(fit: FitView, batch: Batch) -> Dots:
    """A halo on each point of the batch."""
    places = fit.scene.data.places
    radius = 2.2 * point_radius(len(places))
    return Dots(places[batch.members], batch.entry.colour, radius, opacity=0.45)


def fan(objective: SumOverPatterns, batch: Batch, window: core.Window) -> list[Mark]:
    """Each −∇Eₙ, with the batch's in colour and the mean of all as an arrow, to one scale."""
    rays = -objective.pattern_gradients(batch.w, np.arange(objective.patterns))
    rays *= _scale_into(window, rays)
    w, colour = batch.w, batch.entry.colour
    return [
        Line(segments(w, w + rays[:MOST_RAYS]), "ink", 0.8, opacity=0.3),
        Line(segments(w, w + rays[batch.members[:MOST_RAYS]]), colour, 2.4),
        Arrow(w, w + rays.mean(axis=0), "ink", width=2),
    ]


def _scale_into(window: core.Window, rays: Array) -> float:
    """The factor by which the longest ray spans two fifths of the window."""
    longest = float(abs(rays / (window.x1 - window.x0, window.y1 - window.y0)).max())
    return 0.4 / longest if longest else 1.0
