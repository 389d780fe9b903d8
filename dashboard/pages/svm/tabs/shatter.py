"""Every labelling of three points and of four, each with a line that gives it, if any does."""

from functools import cache

import numpy as np

from core import Window
from core.arrays import Array
from core.svm.outlines import straight_line
from core.svm.risk import labellings
from dashboard.components import parts
from dashboard.components.controls import segmented
from dashboard.components.parts import Part
from dashboard.drawing.drawing import Drawing, Layer
from dashboard.drawing.marks import Area, Line, Mark
from dashboard.drawing.picture import Picture
from dashboard.drawing.theme import class_colour
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.tabs.tab import ClassifierTab

POINTS = {
    3: np.array([(-0.43, -0.25), (0.43, -0.25), (0, 0.5)]),
    4: np.array([(-0.36, -0.36), (0.36, -0.36), (0.36, 0.36), (-0.36, 0.36)]),
}
COLUMNS = 4
PITCH = 2.2
"""From one unit disc to the next."""
_TURN = np.linspace(0, 2 * np.pi, 49)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])
_MARKERS = 0.13 * _CIRCLE, 0.18 * _CIRCLE[::16, ::-1]
"""A disc and a triangle, as outlines, so that they grow with the picture."""


class ShatterTab(ClassifierTab):
    name = "risk"
    title = "Risk"
    view = "shatter"
    hint = "A line can give three points any labels. Find the labels of four that it cannot give."

    def solve(self, budget: Budget) -> None:
        self.gallery = _gallery(self.scene.shatter)

    def draw(self) -> Picture:
        return self.gallery

    def layout(self) -> list[Part]:
        counts = {3: "Three points", 4: "Four points"}
        about = "The VC dimension h is the most points that a family of boundaries can shatter."
        answer = " No four points in the plane can be shattered by lines, so for them h = 3."
        return [
            segmented("Points to shatter", "shatter", counts, self.scene.shatter),
            parts.chart("shatter", "Every labelling of the points"),
            parts.live("shatter", "note"),
            parts.note(about + (answer if self.scene.shatter == 4 else "")),
        ]


@cache
def _gallery(count: int) -> Picture:
    found = labellings(POINTS[count])
    marks = list[Mark]()
    for i, (y, line) in enumerate(found.items()):
        centre = PITCH * np.array([i % COLUMNS, -(i // COLUMNS)])
        if line is None:
            marks += [Area(centre + _CIRCLE, "bad", 0.22), Line(centre + _CIRCLE, "bad", 2.4)]
        else:
            marks += [Area(centre + _CIRCLE, "faint", 0.14), Line(centre + _chord(line), "ink", 2)]
        for k in 0, 1:
            own = POINTS[count][np.equal(y, 2 * k - 1)]
            marks += [Area(centre + at + _MARKERS[k], class_colour(k), 1) for at in own]
    rows = len(found) // COLUMNS
    window = Window(-PITCH / 2, PITCH * (COLUMNS - 0.5), -PITCH * (rows - 0.5), PITCH / 2)
    given = sum(line is not None for line in found.values())
    outcome = "they are shattered" if given == len(found) else "the red ones have none"
    said = f"{given} of the {len(found)} labellings have a line: {outcome}."
    chart = Drawing(window, [Layer(*marks)], axes=None, aspect=1)
    return Picture({"shatter": chart}, {"shatter": said})


def _chord(line: Array) -> Array:
    """The part of a line that lies in the unit disc."""
    ends = straight_line(line[:2], line[2], Window(-0.6, 0.6, -0.8, 0.8))  # 2 long
    middle = ends.mean(axis=0)
    return np.asarray(middle + (ends - middle) * np.sqrt(1 - middle @ middle))
