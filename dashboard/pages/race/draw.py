"""The Race page's picture."""

import math
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

import core
from core import Window
from core.formatting import number
from core.landscape import downhill_field
from core.objectives.base import Objective
from core.theory.geometry import Frame
from dashboard.drawing.drawing import Layer
from dashboard.drawing.marks import Arrow, Label, Line, Mark
from dashboard.drawing.picture import Picture
from dashboard.pages.race.solve import SurfaceResult
from dashboard.pages.shared.race.draw import (
    MapView,
    draw_maps,
    draw_outcomes,
    hover_tip,
    stage_names,
    verdict_of,
)
from dashboard.pages.shared.race.tabs.convergence import draw_convergence
from dashboard.pages.shared.race.tabs.tab import RaceTab


def draw(result: SurfaceResult, tab: RaceTab[Any]) -> Picture:
    race = result.race
    picture = draw_outcomes(race) | _bowl_texts(result)
    if result.fault:
        return picture
    if result.beside:
        return picture | _draw_three(result, tab)
    if curve := result.curve:
        drawings = {name: curve.drawing(entries) for name, entries in stage_names(race).items()}
        return picture | Picture(drawings, hover_tip(race, lambda place: place[:1]))
    if not result.plane:
        return picture | draw_convergence(race, "panel-0")
    plane = replace(result.plane, overlay=partial(_overlay, result, result.plane))
    picture |= Picture(follows_step=result.scene.arrangement == "relief")
    if not result.basins:
        return picture | draw_maps(race, plane, tab.marks)
    status = Picture(texts={"basins": result.basins.status()})
    return picture | draw_maps(race, plane, tab.marks, result.basins.marks) | status


def _draw_three(result: SurfaceResult, tab: RaceTab[Any]) -> Picture:
    picture = Picture()
    hover = result.race.viewport.hover
    for stage, one in result.three.items():
        assert one.plane
        plane = replace(one.plane, overlay=partial(_overlay, one, one.plane, eigen_axes=True))
        maps = draw_maps(one.race, plane, tab.marks if one is result else lambda entry: ())
        texts = {f"{stage}-verdict-{e.index}": verdict_of(e) for e in one.race.entries}
        tip = maps.texts if hover and hover.stage == stage else {}
        picture |= Picture({stage: maps.drawings["panel-0"]}, {**texts, **tip}, one.race.last_step)
    return picture


def _bowl_texts(result: SurfaceResult) -> Picture:
    bowl = result.bowl
    if not (bowl and result.surface.problem.exact):
        return Picture()
    least, greatest = map(number, bowl.eigenvalues[[0, -1]])
    spectrum = {"λmin": least, "λmax": greatest, "κ": number(bowl.condition)}
    return Picture(texts=spectrum | {"formula": bowl_formula(bowl)})


def bowl_formula(bowl: core.Quadratic) -> str:
    """E as plain text, which needs no typesetting and so can follow a drag."""
    if bowl.size != 2:
        return "E = ½ wᵀHw"
    a, b = (
        f"({name} {'−' if at > 0 else '+'} {number(abs(at))})" if at else name
        for name, at in zip(("w₁", "w₂"), bowl.centre, strict=True)
    )
    (h11, h12), (_, h22) = bowl.matrix
    if abs(h12) < 1e-13 * min(abs(h11), abs(h22)):  # left over from turning by a right angle
        h12 = 0
    text = ""
    for factor, term in (h11, f"{a}²"), (2 * h12, a + b), (h22, f"{b}²"):
        if factor:
            size = number(abs(factor))
            text += f" {'−' if factor < 0 else '+'} {'' if size == '1' else size + ' '}{term}"
    return f"E = ½ ({text.removeprefix(' + ').strip()})" if text else "E = 0"


def _overlay(
    result: SurfaceResult, plane: MapView, window: Window, eigen_axes: bool = False
) -> list[Mark | Layer]:
    marks: list[Mark | Layer] = []
    if result.scene.gradients:
        marks.append(_gradient_field(plane.objective, window, result.frame))
    if (eigen_axes or result.scene.eigen_axes) and result.bowl:
        marks += _eigen_axes(result.bowl, plane, window, result.race.scene.view or plane.window)
    return marks


@lru_cache(maxsize=8)
def _gradient_field(objective: Objective, window: Window, frame: Frame | None) -> Layer:
    """Arrows along the −g that descent follows, which in a stretched frame cuts the contours."""
    shape = ((window.x1 - window.x0) / (window.y1 - window.y0)) ** 0.5
    columns, rows = (int(np.clip(16 * side, 4, 40)) for side in (shape, 1 / shape))
    tails, tips = downhill_field(objective, window, columns, rows)
    middles = (tails + tips) / 2
    halves = frame.descent_directions(tips - middles) if frame else tips - middles
    arrows = zip(middles - halves, middles + halves, strict=True)
    return Layer(*(Arrow(tail, tip, "muted", width=0.9, opacity=0.75) for tail, tip in arrows))


def _eigen_axes(bowl: core.Quadratic, plane: MapView, window: Window, home: Window) -> list[Mark]:
    """The gentle axis and the steep one, coloured as in Theory. Their labels stay within `home`."""
    centre = plane.project(bowl.centre)
    size = window.x1 - window.x0, window.y1 - window.y0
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
