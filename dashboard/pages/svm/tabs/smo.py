"""SMO: the same problem solved from α = 0, two multipliers at a time, under the player."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

import core
from core import Window
from dashboard.drawing.charts import curve, span
from dashboard.drawing.drawing import Axis, Drawing
from dashboard.drawing.marks import Line, Mark, Trail, segments
from dashboard.page import Picture, Toned
from dashboard.pages.svm.study import Study
from dashboard.pages.svm.tabs.tab import Tab, required_classifier
from dashboard.theme import class_colour
from dashboard.ui import parts
from dashboard.ui.icons import glyph
from dashboard.ui.parts import Part
from dashboard.wording import counted, number

MOST_STEPS = 2000
SECONDS = 0.3


@lru_cache(maxsize=4)
def _traced(model: core.Classifier) -> core.SmoTrace:
    return core.trace_smo(model, MOST_STEPS, SECONDS)


class SmoTab(Tab):
    hint = "Press play. Each step changes two multipliers, and Q(α) only rises."
    key = ((glyph("good", "ring"), "this step's pair"),)

    def __init__(self, study: Study) -> None:
        super().__init__(study)
        self.best, self.machine = required_classifier(study)
        self.trace, chosen = _traced(self.best), self.scene.step
        self.step = self.trace.steps if chosen is None else min(chosen, self.trace.steps)
        self.now = self.trace.model_at(self.step)
        self.pair = self.trace.pairs[self.step - 1 : self.step].ravel()
        self.focus = replace(self.machine, model=self.now)
        self.verdict = self._progress()

    def _progress(self) -> Toned:
        steps, gap = counted(self.step, "step"), number(self.now.gap, 2)
        if self.now.optimal:
            end = "a KKT point" if self.scene.kernel == "sigmoid" else "the optimum"
            return Toned(f"SMO has reached {end} in {steps}.", "good")
        if self.step == self.trace.steps:
            return Toned(
                f"SMO was stopped after {steps}, at a gap of {gap}: not the optimum.", "bad"
            )
        return Toned(f"SMO after {steps}, at a gap of {gap}: not yet the optimum.", "plain")

    def marks(self) -> list[Mark]:
        points = self.machine.members[self.pair]
        link = Line(self.plane.places[points], "good", 1.4, "dotted")
        return [link, *(self.plane.rings(points, "good", wider) for wider in (4, 5))]

    def picture(self) -> Picture:
        texts = {
            "smo-pair": self._changes(),
            "smo-dual": number(self.trace.duals[self.step], 6),
            "smo-best": number(self.best.dual, 6) if self.best.optimal else "unknown",
            "smo-bias": number(self.trace.biases[self.step], 4),
        }
        charts = {"smo-dual": self._dual_chart(), "smo-alpha": self._alpha_chart()}
        return Picture(charts, texts, self.trace.steps, follows_step=True)

    def _changes(self) -> str:
        if not self.step:
            return "Every α starts at 0, which satisfies Σαy = 0."
        before, members = self.trace.alpha_at(self.step - 1), self.machine.members
        return "\n".join(
            f"Point {members[i]}: {_change(before[i], self.now.alpha[i])}" for i in self.pair
        )

    def _dual_chart(self) -> Drawing:
        duals, last = self.trace.duals, max(self.trace.steps, 1)
        rising, top = curve(range(len(duals)), duals), self.best.dual
        best = [Line([(0, top), (last, top)], "muted", 1, "dashed")] if self.best.optimal else []
        return Drawing(
            Window(*span([0, last], 0.03), *span([*duals, top], 0.22)),
            [Trail(rising, "good", radius=0)],
            [*best, Line(rising, "rule")],
            (Axis("step", "count"), Axis("Q(α)", grid=True)),
        )

    def _alpha_chart(self) -> Drawing:
        members, alpha = self.machine.members, self.now.alpha
        width = float(np.clip(200 / len(members), 1, 6))
        low, high = map(class_colour, self.machine.kinds)
        signed = self.now.y * alpha
        groups = {low: np.flatnonzero(signed < 0), high: np.flatnonzero(signed > 0)}
        stems = [
            Line(segments(curve(members[i], 0 * i), curve(members[i], alpha[i])), colour, width)
            for colour, i in (groups | {"good": self.pair}).items()
        ]
        top = float(self.trace.alphas.max(initial=0)) or 1.0
        window = Window(*span(members, 0.03), *span([-0.22 * top, 1.25 * top]))
        return Drawing(window, stems, axes=(Axis("point", "count"), Axis("α", grid=True)))

    def parts(self) -> list[Part]:
        goal = "Q at the end" if self.scene.kernel == "sigmoid" else "Greatest Q"
        return [
            parts.maths(
                r"Q = \sum_i \alpha_i - \tfrac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j "
                r"K(\mathbf{x}_i, \mathbf{x}_j)"
            ),
            parts.facts({"Q(α)": "smo-dual", goal: "smo-best", "b": "smo-bias"}),
            parts.live("smo-pair", "note two-lines verse"),
            parts.chart("smo-dual", "The dual value at each step"),
            parts.chart("smo-alpha", "Each point's multiplier"),
            parts.note(
                "One point of the pair breaks the KKT conditions most. Its partner is the one "
                "with which Q gains most, while Σαy stays 0."
            ),
        ]

    def measures(self) -> dict[str, float]:
        return {"smo_steps": self.trace.steps} if self.trace.model.optimal else {}


def _change(old: float, new: float) -> str:
    """The last steps are too small to show in α's first digits."""
    start, end = number(old, 4), number(new, 4)
    if start == end:
        return f"α = {end}, {'up' if new > old else 'down'} by {number(abs(new - old), 2)}"
    return f"α from {start} to {end}"
