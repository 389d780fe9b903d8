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
    ghosts = [ghost.line for ghost in result.scene.ghosts]
    stage = stage_drawing(tab.plot, [*tab.backdrop(), *ghosts], [*tab.marks(), *tab.numbers()])
    stage = replace(stage, handles=tab.handles(), hover=tab.hover)
    said = tab.verdict if tab.verdict and not tab.plot.failure else verdict(tab.plot)
    picture = Picture(
        {result.main.stage: stage},
        {**facts(tab.summary), "verdict-0": said, "tip": tip(result, tab.focus)},
    )
    for panel in result.panels[1:]:
        picture |= _rival(result, panel)
    return picture


def _rival(result: SvmResult, panel: Panel) -> Picture:
    plot = SvmPlot(result, panel)
    hover = result.viewport.hover
    own_tip = {"tip": tip(result, panel.focus)} if hover and hover.stage == panel.stage else {}
    stage = stage_drawing(plot, plot.marks(panel.focus, panel.summary), [])
    return Picture({panel.stage: stage}, {f"verdict-{panel.index}": verdict(plot), **own_tip})


def stage_drawing(plot: SvmPlot, backdrop: list[Mark], marks: list[Mark]) -> Drawing:
    """The scene's points, between these two sets of marks."""
    scene = plot.result.scene
    point = plot.result.hovered
    marks = marks if point is None else [*marks, plot.halo(point)]
    labelled = not scene.regresses
    drawing = point_drawing(scene, marks, backdrop, labelled=labelled, aspect=plot.aspect)
    return replace(drawing, hover="points")
