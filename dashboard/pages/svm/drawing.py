"""The SVM page's picture."""

from dataclasses import replace

from dashboard.drawing.drawing import Drawing
from dashboard.drawing.marks import Mark
from dashboard.editing.plot import point_drawing
from dashboard.page import Picture
from dashboard.pages.svm.lecture import Lecture
from dashboard.pages.svm.outcome import facts, tally, tip, verdict
from dashboard.pages.svm.plane import Plane
from dashboard.pages.svm.study import Panel, Study


def draw(lecture: Lecture) -> Picture:
    study, tab, main = lecture.study, lecture.tab, lecture.study.main
    stage = replace(
        _stage(tab.plane, tab.backdrop(), tab.marks()), handles=tab.handles(), hover=tab.hover
    )
    said = tab.verdict or verdict(study, main, lecture.tally)
    picture = Picture(
        {main.stage: stage},
        {**facts(lecture.tally), "verdict-0": said, "tip": tip(study, tab.focus)},
    )
    for panel in study.panels[1:]:
        picture |= _rival(study, panel)
    return picture | tab.picture()


def _rival(study: Study, panel: Panel) -> Picture:
    plane, hover = Plane(study, panel), study.ask.hover
    said = verdict(study, panel, tally(study, panel, panel.focus))
    own_tip = {"tip": tip(study, panel.focus)} if hover and hover.stage == panel.stage else {}
    stage = _stage(plane, plane.marks(panel.focus), [])
    return Picture({panel.stage: stage}, {f"verdict-{panel.index}": said, **own_tip})


def _stage(plane: Plane, backdrop: list[Mark], marks: list[Mark]) -> Drawing:
    scene, point = plane.study.scene, plane.study.hovered
    marks = marks if point is None else [*marks, plane.halo(point)]
    labelled = not scene.regresses
    drawing = point_drawing(scene, marks, backdrop, labelled=labelled, aspect=plane.aspect)
    return replace(drawing, hover="points")
