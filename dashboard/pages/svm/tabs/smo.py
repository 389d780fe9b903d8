"""Solver: the problem solved again by SMO from α = 0, two multipliers at a time."""

from dataclasses import replace

import numpy as np

from core import InputError, Window
from core.formatting import number
from core.svm.smo import SmoTrace, iter_trace_smo
from dashboard.components import parts
from dashboard.components.icons import glyph
from dashboard.components.parts import Part
from dashboard.drawing.charts import curve, span
from dashboard.drawing.drawing import Axis, Drawing
from dashboard.drawing.marks import Line, Mark, Trail, segments
from dashboard.drawing.numbers import counted
from dashboard.drawing.picture import Picture, StatusText
from dashboard.drawing.theme import class_colour
from dashboard.jobs.budget import Budget, Unfinished
from dashboard.jobs.job import Cache
from dashboard.pages.svm.tabs.tab import ClassifierTab, Key

PLAYER_STEPS = 2000
_TRACES: Cache[SmoTrace] = Cache(4)


class SmoTab(ClassifierTab):
    name, title = "smo", "Solver"
    hint = "Press play. Each step changes two multipliers, and Q(α) only rises."
    key: Key = ((glyph("good", "ring"), "this step's pair"),)
    has_player = True

    def solve(self, budget: Budget) -> None:
        self.require_model()
        key = self.result.problem.key, self.panel.params, self.model.kernel, self.binary.classes
        trace = budget.run(_TRACES, key, lambda: iter_trace_smo(self.model, PLAYER_STEPS))
        if isinstance(trace, Unfinished):
            raise InputError(trace.status)
        self.trace = trace
        chosen = self.scene.step
        self.step = self.trace.steps if chosen is None else min(chosen, self.trace.steps)
        self.now = self.trace.model_at(self.step)
        self.pair = self.trace.pairs[self.step - 1 : self.step].ravel()
        self.current = now = replace(self.binary, model=self.now)
        self.panel = replace(self.panel, models=[now], focus=now, errors=now.errors)
        self.verdict = self._progress()

    def _progress(self) -> StatusText:
        steps = counted(self.step, "step")
        if self.now.optimal:
            end = "a local optimum" if self.model.indefinite else "the optimum"
            return StatusText(f"The solver has reached {end} in {steps}.", "good")
        if self.step == self.trace.steps:
            is_full = self.step == PLAYER_STEPS
            cause = "the player holds no more" if is_full else "rounding error allows no more"
            said = f"The solver stops after {steps}, as {cause}. This is not the optimum."
            return StatusText(said, "bad")
        return StatusText(f"After {steps}: not yet the optimum.", "plain")

    def marks(self) -> list[Mark]:
        points = self.binary.members[self.pair]
        link = Line(self.plot.places[points], "good", 1.4, "dotted")
        rings = [self.plot.rings(points, "good", wider) for wider in (4, 5)]
        return [link, *rings, *self.plot.beside(points, [*map(str, points)], "good")]

    def draw(self) -> Picture:
        texts = {
            "smo-pair": self._changes(),
            "smo-dual": number(self.trace.duals[self.step], 4),
            "smo-best": number(self.model.dual, 4),
            "smo-bias": number(self.current.bias, 4),
        }
        charts = {"smo-dual": self._dual_chart(), "smo-alpha": self._alpha_chart()}
        return Picture(charts, texts, self.trace.steps, follows_step=True)

    def _changes(self) -> str:
        if not self.step:
            return "Every α starts at 0, which satisfies Σαy = 0."
        before = self.trace.alpha_at(self.step - 1)
        changes = {self.binary.members[i]: _change(before[i], self.now.alpha[i]) for i in self.pair}
        return "\n".join(f"Point {point}: {change}" for point, change in changes.items())

    def _dual_chart(self) -> Drawing:
        duals = self.trace.duals
        last = max(self.trace.steps, 1)
        rising = curve(range(len(duals)), duals)
        top = self.model.dual
        best = Line([(0, top), (last, top)], "muted", 1, "dashed")
        return Drawing(
            Window(*span([0, last], 0.03), *span([*duals, top], 0.22)),
            [Trail(rising, "good", radius=0)],
            [best, Line(rising, "rule")],
            (Axis("step", "count"), Axis("Q(α)", grid=True)),
        )

    def _alpha_chart(self) -> Drawing:
        members = self.binary.members
        alpha = self.now.alpha
        width = float(np.clip(200 / len(members), 1, 6))
        low, high = map(class_colour, self.binary.classes)
        signed = self.now.coefficients
        groups = {low: np.flatnonzero(signed < 0), high: np.flatnonzero(signed > 0)}
        stems = [
            Line(segments(curve(members[i], 0 * i), curve(members[i], alpha[i])), colour, width)
            for colour, i in (groups | {"good": self.pair}).items()
        ]
        top = float(self.trace.alphas.max(initial=0)) or 1.0
        window = Window(*span(members, 0.03), *span([-0.22 * top, 1.25 * top]))
        return Drawing(window, stems, axes=(Axis("point", "count"), Axis("α", grid=True)))

    def layout(self) -> list[Part]:
        goal = "Q at the end" if self.model.indefinite else "Greatest Q"
        return [
            parts.maths(
                r"Q = \sum_i \alpha_i - \tfrac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j "
                r"K(\mathbf{x}_i, \mathbf{x}_j)"
            ),
            parts.facts({"Dual value Q": "smo-dual", goal: "smo-best", "Bias b": "smo-bias"}),
            self.units_note("All"),
            parts.live("smo-pair", "note two-lines verse"),
            parts.chart("smo-dual", "The dual value at each step"),
            parts.chart("smo-alpha", "Each point's multiplier"),
            parts.note(
                "Sequential minimal optimization (SMO) takes the point that is most out of place, "
                "and the partner with which Q gains most while Σαy stays 0."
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
