"""Rubber bands: the two classes' convex hulls, with their closest pair or their overlap."""

import math

from core.formatting import number
from core.svm.hulls import compare_hulls
from dashboard.components import parts
from dashboard.components.icons import glyph
from dashboard.components.parts import Part
from dashboard.drawing.marks import Area, Dots, Line, Mark
from dashboard.drawing.picture import Picture, StatusText
from dashboard.drawing.theme import class_colour
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.tabs.tab import USE_HARD_MARGIN, USE_LINEAR, ClassifierTab


class HullsTab(ClassifierTab):
    name, title = "hulls", "Rubber bands"
    hint = "Drag a point inside the other band, and watch the last separating line vanish."
    key = ((glyph("good", "line"), "closest pair"), (glyph("bad", "patch"), "overlap"))

    def solve(self, budget: Budget) -> None:
        problem = self.result.problem
        self.classes = self.require_pair()
        self.hulls = compare_hulls(*(problem.xy[problem.classes == k] for k in self.classes))

    def marks(self) -> list[Mark]:
        hulls = self.hulls
        back = self.result.scaler.back
        marks = list[Mark]()
        for hull, k in zip((hulls.first, hulls.second), self.classes, strict=True):
            outline = back([*hull, hull[0]])
            colour = class_colour(k)
            marks += [Area(outline, colour, 0.14), Line(outline, colour, 1.2)]
        if hulls.overlap is not None:
            outline = back([*hulls.overlap, hulls.overlap[0]])
            marks += [Area(outline, "bad", 0.35), Line(outline, "bad", 1.8)]
        if hulls.closest is not None:
            ends = back(hulls.closest)
            marks += [Line(ends, "good", 2.6), Dots(ends, "good", 3.5)]
        return marks

    def draw(self) -> Picture:
        said = StatusText("The hulls overlap, so no line separates the classes.", "bad")
        if self.hulls.closest is not None:
            apart = f"{number(math.dist(*self.hulls.closest), 4)} apart{self.result.units}"
            said = StatusText(f"The hulls are {apart}, so a line separates the classes.", "good")
        return Picture(texts={"hulls": said})

    def layout(self) -> list[Part]:
        could_be_hard = self.scene.margin == "soft" and self.hulls.closest is not None
        remedy = USE_HARD_MARGIN if could_be_hard else None
        return [
            parts.live("hulls", "note two-lines"),
            parts.note(
                "A class's convex hull is the shape that a rubber band takes around it. The best "
                "hard linear boundary cuts the shortest way between the two hulls in half, at a "
                "right angle, and the margin is as wide as that way is long."
            ),
            parts.maths(
                r"\frac{2}{\|\mathbf{w}\|} = \min_{\mathbf{u} \in H_-,\ \mathbf{v} \in H_+}"
                r"\|\mathbf{u} - \mathbf{v}\|"
            ),
            remedy if self.scene.kernel_class.is_linear else USE_LINEAR,
        ]
