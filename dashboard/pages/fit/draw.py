"""The Fit page's picture."""

from dataclasses import replace
from typing import Any

from core import Window
from dashboard.drawing.drawing import Drawing, Layer
from dashboard.drawing.marks import Label
from dashboard.drawing.picture import Picture, StatusText
from dashboard.pages.fit.batches import halos
from dashboard.pages.fit.solve import FitResult
from dashboard.pages.shared.editor.draw import point_drawing
from dashboard.pages.shared.race.draw import draw_maps, draw_outcomes, stage_names
from dashboard.pages.shared.race.tabs.convergence import draw_convergence
from dashboard.pages.shared.race.tabs.tab import RaceTab

BLANK = Drawing(Window(-1, 1, -1, 1), [Label((0, 0), "Nothing to fit", "faint")], axes=None)


def draw(fit: FitResult, tab: RaceTab[Any]) -> Picture:
    scene, kind = fit.scene, fit.scene.kind
    fits = [Layer(*marks) for marks in fit.fits]
    lit = halos(fit)
    below = [*fit.backdrop, *lit]
    points = point_drawing(scene, fits, below, labelled=kind.labelled, aspect=scene.aspect)
    finding = fit.finding if fit.problem else StatusText(fit.finding, "bad")
    texts = {"least": "none", "κ": "none", "slice": "", **fit.texts, "finding": finding}
    follows_step = kind.follows_step or bool(lit)
    picture = Picture({"data": points}, texts, follows_step=follows_step)
    return draw_outcomes(fit.race) | picture | _draw_race(fit, tab)


def _draw_race(fit: FitResult, tab: RaceTab[Any]) -> Picture:
    """The paths on a map, or else E by epoch, whose axis says so if E is scaled."""
    if not fit.problem:
        return Picture(dict.fromkeys([*stage_names(fit.race), "epochs"], BLANK))
    if fit.map:
        return draw_maps(fit.race, fit.map, lambda e: [*fit.fans.get(e, ()), *tab.marks(e)])
    chart = draw_convergence(fit.race, "epochs", fit.problem.objective.patterns).drawings["epochs"]
    if chart.axes and fit.problem.error_unit != 1:
        x, y = chart.axes
        chart = replace(chart, axes=(x, replace(y, title=fit.problem.scaled(y.title))))
    return Picture({"epochs": chart})
