"""Your line: a separator that the user places, scored against the best one."""

import math

import numpy as np

from core.formatting import number
from core.svm.own_line import LineScore, score_line
from dashboard.components import parts
from dashboard.components.controls import control
from dashboard.components.icons import glyph
from dashboard.components.parts import Part
from dashboard.components.tab import TabUnavailable
from dashboard.drawing.drawing import Handle
from dashboard.drawing.marks import Area, Line, Mark
from dashboard.drawing.numbers import counted, percent
from dashboard.drawing.picture import Picture, StatusText
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.tabs.tab import ClassifierTab, required_classifier, setter

NEAR_ENOUGH = 0.95


class LineTab(ClassifierTab):
    name, title = "line", "Your line"
    hint = "Drag the two green handles. How close can you come to the best line?"
    key = ((glyph("good", "line"), "your line"), (glyph("bad", "ring"), "its errors"))

    def solve(self, budget: Budget) -> None:
        result = self.result
        if not self.scene.kernel_class.is_linear:
            cause = "A straight line is scored against the linear kernel's SVM."
            raise TabUnavailable(cause, setter("Use the linear kernel", kernel="linear"))
        self.best, self.binary = required_classifier(result)
        x0, x1, y0, y1 = self.scene.window
        self.ends = (
            self.scene.line_from or (0.6 * x0 + 0.4 * x1, 0.9 * y0 + 0.1 * y1),
            self.scene.line_to or (0.4 * x0 + 0.6 * x1, 0.1 * y0 + 0.9 * y1),
        )
        self.start, end = result.scaler.forward(self.ends)
        apart = (self.start != end).any()  # if not, the handles must stay, to be pulled apart
        self.score = score_line(self.best, list(self.start), list(end)) if apart else None
        if not self.scene.show_best:
            self.verdict = StatusText("The best line is hidden.", "plain")

    def handles(self) -> list[Handle]:
        fields = zip(("line_from", "line_to"), self.ends, strict=True)
        return [Handle((path,), at, anywhere=False, colour="good") for path, at in fields]

    def backdrop(self) -> list[Mark]:
        return super().backdrop() if self.scene.show_best else []

    def marks(self) -> list[Mark]:
        if not (score := self.score):
            return []
        low, line, high = (
            self.plot.straight(score.normal, side * score.margin_width - score.normal @ self.start)
            for side in (-0.5, 0, 0.5)
        )
        return [
            Area(np.vstack([low, high[::-1]]), "good", 0.16),
            Line(line, "good", 2.2),
            self.plot.rings(self.binary.members[score.errors], "bad", wider=3),
        ]

    def draw(self) -> Picture:
        if not (score := self.score):
            return Picture(texts={"line-verdict": "Pull the two handles apart."})
        hard = math.isinf(self.best.C)
        texts = {
            "line-own": number(score.margin_width if hard else score.cost, 4),
            "line-best": number(self.best.margin_width if hard else self.best.primal, 4),
            "line-errors": f"{len(score.errors):,}",
            "line-share": percent(score.share, 1),
        }
        return Picture(texts={**texts, "line-verdict": _judgement(score, self.result.units)})

    def layout(self) -> list[Part]:
        if math.isinf(self.best.C):
            measure = "width"
            formula = r"\text{score} = \text{your width} \,/\, \text{best width}"
            rule = "The width is that of the widest empty band around a line."
        else:
            measure = "cost"
            formula = r"P = \tfrac12\|\mathbf{w}\|^2 + C\sum_i \xi_i"
            rule = (
                "A soft margin is judged by its cost P. Your line is given the ‖w‖ that suits it "
                "best, and its score is the best cost over yours."
            )
        names = {f"Your {measure}": "line-own", f"Best {measure}": "line-best"}
        return [
            parts.facts({"Score": "line-share", **names, "Your errors": "line-errors"}),
            parts.live("line-verdict", "note two-lines"),
            self.units_note("Widths and costs are"),
            control(self.scene, "show_best"),
            parts.maths(formula),
            parts.note(rule),
        ]

    def measures(self) -> dict[str, float]:
        if not (score := self.score):
            return {}
        errors = len(score.errors)
        return {"line_share": score.share, "line_width": score.margin_width, "line_errors": errors}


def _judgement(score: LineScore, units: str) -> StatusText:
    if score.share >= NEAR_ENOUGH:
        return StatusText(f"Within {percent(1 - NEAR_ENOUGH)} of the best line.", "good")
    if len(score.errors):
        return StatusText(
            f"It puts {counted(len(score.errors), 'point')} on the wrong side.", "bad"
        )
    return StatusText(
        f"It separates the classes, with a margin {number(score.margin_width)} wide{units}.",
        "plain",
    )
