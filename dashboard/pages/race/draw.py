"""The Race page's picture."""

from typing import Any

import core
from core.formatting import number
from dashboard.drawing.picture import Picture
from dashboard.pages.race.solve import SurfaceResult
from dashboard.pages.shared.race.draw import draw_maps, draw_outcomes, stage_names, verdict_of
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
        return picture | Picture(drawings, curve.tip)
    if not (plane := result.plane):
        return picture | draw_convergence(race, "panel-0")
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
        maps = draw_maps(one.race, one.plane, tab.marks if one is result else lambda entry: ())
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
