"""The SVM page's picture."""

from dataclasses import replace

from dashboard.drawing.drawing import Drawing
from dashboard.drawing.marks import Mark
from dashboard.drawing.picture import Picture
from dashboard.pages.shared.editor.draw import point_drawing
from dashboard.pages.svm.outcome import facts, tip, verdict
from dashboard.pages.svm.plot import SvmPlot
from dashboard.pages.svm.solve import Panel, SvmResult
from dashboard.pages.svm.tabs.tab import SvmTab


def draw(result: SvmResult, tab: SvmTab) -> Picture:
    main = result.main
    stage = replace(
        _stage(tab.plot, tab.backdrop(), tab.marks()), handles=tab.handles(), hover=tab.hover
    )
    said = tab.verdict or verdict(result, main)
    picture = Picture(
        {main.stage: stage},
        {**facts(tab.summary), "verdict-0": said, "tip": tip(result, tab.focus)},
    )
    for panel in result.panels[1:]:
        picture |= _rival(result, panel)
    return picture


def _rival(result: SvmResult, panel: Panel) -> Picture:
    plot = SvmPlot(result, panel)
    hover = result.viewport.hover
    said = verdict(result, panel)
    own_tip = {"tip": tip(result, panel.focus)} if hover and hover.stage == panel.stage else {}
    stage = _stage(plot, plot.marks(panel.focus, panel.summary), [])
    return Picture({panel.stage: stage}, {f"verdict-{panel.index}": said, **own_tip})


def _stage(plot: SvmPlot, backdrop: list[Mark], marks: list[Mark]) -> Drawing:
    scene = plot.result.scene
    point = plot.result.hovered
    marks = marks if point is None else [*marks, plot.halo(point)]
    labelled = not scene.regresses
    drawing = point_drawing(scene, marks, backdrop, labelled=labelled, aspect=plot.aspect)
    return replace(drawing, hover="points")
