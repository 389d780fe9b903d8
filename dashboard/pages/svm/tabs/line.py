"""Your line: a separator that the user places, scored against the best one."""

import math
from typing import NamedTuple

import numpy as np

from core.formatting import number
from core.svm.own_line import LineScore, score_line
from dashboard.components import parts
from dashboard.components.controls import button, control
from dashboard.components.icons import glyph
from dashboard.components.parts import Part
from dashboard.drawing.drawing import Handle
from dashboard.drawing.marks import Area, Line, Mark
from dashboard.drawing.numbers import counted, percent
from dashboard.drawing.picture import Picture, StatusText
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.plot import kept_colour
from dashboard.pages.svm.scene import MAX_CANDIDATES
from dashboard.pages.svm.tabs.tab import ClassifierTab, label_towards
from dashboard.scenes.scene import Point

NEAR_ENOUGH = 0.95


class Candidate(NamedTuple):
    ends: tuple[Point, Point]
    paths: tuple[str, str]
    """Where the scene holds its ends."""
    colour: str
    score: LineScore | None
    """None while its ends coincide."""


class LineTab(ClassifierTab):
    name, title = "line", "Your line"
    hint = "Drag the two green handles. How close can you come to the best line?"
    key = ((glyph("good", "line"), "your line"), (glyph("bad", "ring"), "its errors"))

    def solve(self, budget: Budget) -> None:
        self.require_linear("A straight line is scored against the linear kernel's SVM.")
        self.require_model()
        scene = self.scene
        self.lines = [self._scored(scene.line_ends, ("line_from", "line_to"), "good")]
        for i, ends in enumerate(scene.candidates):
            paths = f"candidates.{i}.0", f"candidates.{i}.1"
            self.lines.append(self._scored(ends, paths, kept_colour(i)))
        self.score = self.lines[0].score
        if not scene.show_best:
            self.shows_fit = False
            self.verdict = StatusText("The best line is hidden.", "plain")

    def _scored(self, ends: tuple[Point, Point], paths: tuple[str, str], colour: str) -> Candidate:
        start, end = self.result.scaler.forward(ends)
        score = score_line(self.model, start, end) if (start != end).any() else None
        return Candidate(ends, paths, colour, score)

    def handles(self) -> list[Handle]:
        return [
            Handle((path,), at, anywhere=False, colour=line.colour)
            for line in self.lines
            for path, at in zip(line.paths, line.ends, strict=True)
        ]

    def marks(self) -> list[Mark]:
        bands = [mark for line in reversed(self.lines) for mark in self._band(line)]
        errors = self.binary.members[self.score.errors if self.score else []]
        return [*bands, self.plot.rings(errors, "bad", wider=3)]

    def _band(self, line: Candidate) -> list[Mark]:
        if not (score := line.score):
            return []
        offset = float(score.normal @ self.result.scaler.forward(line.ends[0]))
        offsets = np.array([-0.5, 0, 0.5]) * score.margin_width - offset
        low, middle, high = self.plot.straight(score.normal, offsets)
        wrong = len(score.errors)
        said = counted(wrong, "error") if wrong else f"width {number(score.margin_width)}"
        return [
            Area(np.vstack([low, high[::-1]]), line.colour, 0.16),
            Line(middle, line.colour, 2.2),
            label_towards(line.ends[0], said, line.colour, 1.4 * score.normal),
        ]

    def draw(self) -> Picture:
        if not (score := self.score):
            return Picture(texts={"line-verdict": "Pull the two handles apart."})
        hard = math.isinf(self.model.C)
        texts = {
            "line-own": number(score.margin_width if hard else score.cost, 4),
            "line-best": number(self.model.margin_width if hard else self.model.primal, 4),
            "line-errors": f"{len(score.errors):,}",
            "line-share": percent(score.share, 1),
        }
        return Picture(texts={**texts, "line-verdict": _judgement(score, self.result.units)})

    def layout(self) -> list[Part]:
        if math.isinf(self.model.C):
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
        count = len(self.scene.candidates)
        keep = button("Leave a copy of this line", action="add_candidate")
        remove = button("Remove the copies", path="candidates", value=[])
        names = {f"Your {measure}": "line-own", f"Best {measure}": "line-best"}
        return [
            parts.facts({"Score": "line-share", **names, "Your errors": "line-errors"}),
            parts.live("line-verdict", "note two-lines"),
            self.units_note("Widths and costs are"),
            control(self.scene, "show_best"),
            parts.row(keep if count < MAX_CANDIDATES else None, remove if count else None),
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
    if wrong := len(score.errors):
        return StatusText(f"It puts {counted(wrong, 'point')} on the wrong side.", "bad")
    width = number(score.margin_width)
    return StatusText(f"It separates the classes, with a margin {width} wide{units}.", "plain")
