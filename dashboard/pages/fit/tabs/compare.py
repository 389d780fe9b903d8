"""The tab "Compare": the classic training methods on the present data, from many seeded starts."""

import numpy as np
from dash import html

from core import METHODS, Window
from core.compare import CLASSIC_METHODS, Summary, Trial, iter_trial, met_at_start, summarize
from core.formatting import number
from core.resumable import Resumable
from dashboard.components import parts
from dashboard.components.controls import Content, button, control
from dashboard.components.parts import Part
from dashboard.drawing.charts import curve, span
from dashboard.drawing.drawing import Axis, Drawing
from dashboard.drawing.marks import Dots, Label, Line, Mark
from dashboard.drawing.numbers import counted
from dashboard.drawing.picture import Picture
from dashboard.drawing.theme import method_colour
from dashboard.jobs.budget import Budget
from dashboard.pages.fit.solve import TRIALS, carried_trials, trial_inputs
from dashboard.pages.fit.tabs.tab import FitTab

NAMES_WIDTH = 0.8
"""The width of the column of names, as a share of that of the dots."""


class CompareTab(FitTab):
    name, title = "compare", "Compare"

    def solve(self, budget: Budget) -> None:
        """The methods take turns, so that a part of the comparison is a fair sample."""
        self.model = self.result.require_model()
        scene, methods = self.result.scene, list(CLASSIC_METHODS)

        def nth_trial(i: int) -> Resumable[Trial]:
            seed, turn = divmod(i, len(methods))
            return iter_trial(self.model.objective, methods[turn], seed, scene.target)

        self.total = scene.starts * len(methods)
        carried = min(self.total, len(carried_trials(scene, budget)))
        wanted = self.total if scene.comparing else carried
        done = budget.series("trials", TRIALS, trial_inputs(scene), wanted, nth_trial)
        self.trials = [trial for trial in done if trial["method"] in methods]
        self.rows = summarize(self.trials)

    def draw(self) -> Picture:
        """A row for each method: a dot for each start that reached the target, and their median."""
        counted_in = [t for t in self.trials if t["reached"] and not met_at_start(t)]
        left, right = span(np.log10([t["work"] for t in counted_in] or [1e5]), 0.1)
        right += NAMES_WIDTH * max(right - left, 1)
        marks: list[Mark] = []
        for row, method in enumerate(CLASSIC_METHODS):
            colour = method_colour(method)
            work = [t["work"] for t in counted_in if t["method"] == method]
            marks.append(Label((right, -row), METHODS[method].title, colour, "right", (-0.5, 0)))
            marks.append(Dots(curve(np.log10(work), [-row] * len(work)), colour, 3, opacity=0.5))
            if work:
                median = np.log10(np.median(work))
                marks.append(Line([(median, -row - 0.3), (median, -row + 0.3)], "ink", 2))
        window = Window(left, right, -len(CLASSIC_METHODS) - 0.4, 0.5)
        axes = Axis("multiplications", "log"), Axis(scale="none")
        return Picture({"trials": Drawing(window, marks, axes=axes)})

    def layout(self) -> list[Part]:
        scene = self.result.scene
        unit = self.model.error_unit
        about = "Six methods train this network from the same seeded starts to a mean squared error"
        scaled = f"The target is scaled: in the axes' units it is {number(scene.target * unit)}. "
        classic = button("Use the classic 1-5-1 sine", action="use_classic", style="link")
        header = ["Method", "Reached", "Steps", "Calls", "Work"]
        results = [
            html.Div(parts.table(header, map(_cells, self.rows)), className="standings"),
            parts.chart("trials", "Each start's multiplications to the target"),
        ]
        return [
            parts.note([f"{about}. ", scaled if unit != 1 else "", classic]),
            control(scene, "target"),
            control(scene, "starts"),
            self._switch(),
            *(results if self.rows else []),
            parts.note(self._caption()) if self.trials else None,
        ]

    def _switch(self) -> Part:
        """Starts the trials, or shows their progress and stops them."""
        done, total = len(self.trials), self.total
        if self.result.scene.comparing or done == total:
            stop = button("Cancel", path="comparing", value=False, style="link")
            return parts.progress(done, total, stop)
        label = f"Go on from trial {done} of {total}" if done else "Compare the methods"
        return button(label, path="comparing", value=True, style="button strong")

    def _caption(self) -> str:
        so_far = " so far" if len(self.trials) < self.total else ""
        if not self.rows:
            return f"Every start{so_far} meets the target before its first step. Lower the target."
        said = f"No start{so_far} has reached the target. Raise it, or add hidden units."
        if any(row["reached"] for row in self.rows):
            said = (
                f"Medians of the starts{so_far} that reached the target. Each dot is one start. "
                "Calls are of E and g. Work is multiplications, as a multiple of the fewest."
            )
        if met := sum(map(met_at_start, self.trials[:: len(CLASSIC_METHODS)])):
            said += f" Left out: {counted(met, 'start')} that met the target before any step."
        return said


def _cells(row: Summary) -> list[Content]:
    costs = row["steps"], row["evaluations"], row["ratio"]
    return [
        METHODS[row["method"]].title,
        f"{row['reached']}/{row['trials']}",
        *("–" if cost is None else number(cost, 2) for cost in costs),
    ]
