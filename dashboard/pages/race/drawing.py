"""The Race page's picture."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

import core
from core import Window
from core.objectives.base import Objective
from dashboard.drawing.drawing import Layer
from dashboard.drawing.marks import Arrow, Label, Line, Mark
from dashboard.page import Picture
from dashboard.pages.race.basins import Basins
from dashboard.pages.race.race import Race
from dashboard.racing.convergence import draw_convergence
from dashboard.racing.maps import Plane, draw_maps, draw_outcomes, visible
from dashboard.racing.tabs import draw_tab
from dashboard.racing.this_step import step_marks
from dashboard.wording import number


def draw(race: Race) -> Picture:
    heat, plane = race.heat, race.plane
    picture = draw_outcomes(heat) | draw_tab(heat, plane) | _spectrum(race)
    if not plane:
        return picture | draw_convergence(heat, "panel-0")
    basins = Basins(race, plane)
    over = partial(step_marks, heat, plane=plane, window=visible(heat, plane))
    maps = draw_maps(heat, replace(plane, decor=partial(_decor, race, plane)), over, basins.marks)
    relief = Picture(follows_step=race.scene.arrangement == "relief")
    return picture | maps | basins.status() | relief


def _spectrum(race: Race) -> Picture:
    if not race.bowl:
        return Picture()
    least, greatest = map(number, race.bowl.eigenvalues[[0, -1]])
    return Picture(texts={"λmin": least, "λmax": greatest, "κ": number(race.bowl.condition)})


def _decor(race: Race, plane: Plane, window: Window) -> list[Mark | Layer]:
    marks: list[Mark | Layer] = []
    if race.scene.gradients:
        marks.append(_gradient_field(plane.objective, window))
    if race.scene.eigen_axes and race.bowl:
        marks += _eigen_axes(race.bowl, plane, window)
    return marks


@lru_cache(maxsize=8)
def _gradient_field(objective: Objective, window: Window) -> Layer:
    shape = ((window.x1 - window.x0) / (window.y1 - window.y0)) ** 0.5
    columns, rows = (int(np.clip(16 * side, 4, 40)) for side in (shape, 1 / shape))
    arrows = zip(*core.downhill_field(objective, window, columns, rows), strict=True)
    return Layer(*(Arrow(tail, tip, "muted", width=0.9, opacity=0.75) for tail, tip in arrows))


def _eigen_axes(bowl: core.Quadratic, plane: Plane, window: Window) -> list[Mark]:
    centre, marks = plane.project(bowl.centre), list[Mark]()
    width, height = window.x1 - window.x0, window.y1 - window.y0
    for value, vector in zip(bowl.eigenvalues, bowl.eigenvectors.T, strict=True):
        along = plane.project(bowl.centre + vector) - centre
        along /= np.hypot(*(along / (width, height)))  # as long as the window, in its direction
        marks.append(Line([centre - 2 * along, centre + 2 * along], "ink", 1, "dashed", 0.6))
        marks.append(Label(centre + 0.3 * along, f"λ = {number(value)}", bold=True))
    return marks
