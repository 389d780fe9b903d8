"""Hulls: the two classes' convex hulls, with their closest pair or their overlap."""

import math

import core
from dashboard.drawing.marks import Area, Dots, Line, Mark
from dashboard.page import Picture, Toned
from dashboard.pages.svm.study import Study
from dashboard.pages.svm.tabs.tab import Tab, required_pair, setter
from dashboard.theme import class_colour
from dashboard.ui import parts
from dashboard.ui.icons import glyph
from dashboard.ui.parts import Part
from dashboard.wording import number


class HullsTab(Tab):
    hint = "Drag a point into the other hull, and watch the last separating line vanish."
    key = ((glyph("good", "line"), "closest pair"), (glyph("bad", "patch"), "overlap"))

    def __init__(self, study: Study) -> None:
        super().__init__(study)
        self.kinds, problem = required_pair(study), study.problem
        self.hulls = core.compare_hulls(*(problem.xy[problem.kinds == k] for k in self.kinds))

    def marks(self) -> list[Mark]:
        hulls, back, marks = self.hulls, self.study.scaler.back, list[Mark]()
        for hull, k in zip((hulls.first, hulls.second), self.kinds, strict=True):
            outline, colour = back([*hull, hull[0]]), class_colour(k)
            marks += [Area(outline, colour, 0.14), Line(outline, colour, 1.2)]
        if hulls.overlap is not None:
            outline = back([*hulls.overlap, hulls.overlap[0]])
            marks += [Area(outline, "bad", 0.35), Line(outline, "bad", 1.8)]
        if hulls.closest is not None:
            marks += [
                Line(back(hulls.closest), "good", 2.6),
                Dots(back(hulls.closest), "good", 3.5),
            ]
        return marks

    def picture(self) -> Picture:
        said = Toned("The hulls overlap, so no line separates the classes.", "bad")
        if self.hulls.closest is not None:
            apart = number(math.dist(*self.hulls.closest), 4)
            said = Toned(f"The hulls are {apart} apart, so a line separates the classes.", "good")
        return Picture(texts={"hulls": said})

    def parts(self) -> list[Part]:
        scene, remedy = self.scene, None
        if scene.kernel != "linear":
            remedy = setter("Use the linear kernel", kernel="linear")
        elif scene.margin == "soft" and self.hulls.closest is not None:
            remedy = setter("Use a hard margin", margin="hard")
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
            remedy,
        ]
