"""The tab "Compare": the classic training methods on the present data, from many seeded starts."""

import numpy as np
from dash import html
from pydantic import TypeAdapter

import core
from core import METHODS, Window
from core.compare import CLASSIC_METHODS, Summary, Trial, summarize, trial
from core.formatting import number
from core.resumable import Resumable
from dashboard.components import parts
from dashboard.components.controls import Content, button, control
from dashboard.components.parts import Part
from dashboard.drawing.charts import curve, span
from dashboard.drawing.drawing import Drawing
from dashboard.drawing.marks import Dots, Label, Line, Mark
from dashboard.drawing.picture import Picture
from dashboard.drawing.theme import method_colour
from dashboard.jobs.budget import Budget
from dashboard.pages.fit.scene import FitScene
from dashboard.pages.fit.solve import FitResult
from dashboard.pages.fit.tabs.tab import FitTab

_TRIALS = TypeAdapter(list[Trial])
NAMES = 0.8
"""The width of the column of names, against that of the dots."""


def draw_comparison(trials: list[Trial]) -> Picture:
    """A row for each method: a dot for each start that reached the target, and their median."""
    marks: list[Mark] = []
    times = {
        method: [1000 * t["seconds"] for t in trials if t["method"] == method and t["reached"]]
        for method in CLASSIC_METHODS
    }
    left, right = span(np.log10([1, 100, *(ms for each in times.values() for ms in each)]))
    for row, (method, ms) in enumerate(times.items()):
        colour, x = method_colour(method), np.log10(ms)
        marks.append(Label((left, -row), METHODS[method].title, colour, "right", (-0.3, 0)))
        marks.append(Dots(curve(x, np.full_like(x, -row)), colour, 3, opacity=0.5))
        if ms:
            middle = np.log10(np.median(ms))
            marks.append(Line([(middle, -row - 0.3), (middle, -row + 0.3)], "ink", 2))
    foot = 0.5 - len(times)
    window = Window(left - NAMES * (right - left), right + 0.2, foot - 1, 0.5)
    return Picture({"trials": Drawing(window, [*_scale(left, right, foot), *marks], axes=None)})


def _scale(left: float, right: float, foot: float) -> list[Mark]:
    """A rule at each power of ten. An axis would run on under the names."""
    marks: list[Mark] = [Label((left, foot - 0.5), "ms to the target", "muted", "right", (-1, 0))]
    for x in np.arange(np.ceil(left), right):
        marks.append(Line([(x, foot), (x, 0.5)], "rule", 1))
        marks.append(Label((x, foot - 0.5), number(10**x), "muted"))
    return marks


def comparison_tab(fit: FitResult, trials: list[Trial]) -> list[Part]:
    scene, rows = fit.scene, summarize(trials)
    classic = button("Use the classic 1-5-1 sine", action="use_classic", style="link")
    header = ["Method", "Reached", "Steps", "Evals", "ms", "Ratio"]
    results = [
        html.Div(parts.table(header, map(_cells, rows)), className="standings"),
        parts.chart("trials", "Each start's time to the target"),
        parts.note(_caption(rows)),
    ]
    about = "Six methods train this network from the same seeded starts to a mean squared error. "
    return [
        parts.note([about, classic]),
        control(scene, "target"),
        control(scene, "starts"),
        _switch(fit, trials),
        *(results if rows else []),
    ]


def _switch(fit: FitResult, trials: list[Trial]) -> Part:
    """Starts the trials, shows their progress and stops them. It is gone once they are done."""
    done, total = len(trials), fit.scene.starts * len(CLASSIC_METHODS)
    if fit.scene.comparing or done == total:
        stop = button("Cancel", path="comparing", value=False, style="link")
        return parts.progress(done, total, stop)
    label = f"Go on from trial {done} of {total}" if done else "Compare the methods"
    return button(label, path="comparing", value=True, style="button strong")


def _cells(row: Summary) -> list[Content]:
    method, seconds = row["method"], row["seconds"]
    costs = row["steps"], row["evaluations"], seconds and 1000 * seconds, row["ratio"]
    return [
        METHODS[method].title,
        f"{row['reached']}/{row['trials']}",
        *("–" if cost is None else number(cost, 2) for cost in costs),
    ]


def _caption(rows: list[Summary]) -> str:
    said = "Medians of the starts that reached the target. Ratio is time against the quickest."
    if not any(row["reached"] for row in rows):
        said = "No start has reached the target. Raise it, or add hidden units."
    return said


class CompareTab(FitTab):
    name, title = "compare", "Compare"

    @classmethod
    def applies(cls, scene: FitScene) -> bool:
        return not scene.kind.two_weights

    def layout(self) -> list[Part]:
        return comparison_tab(self.result, self.trials)

    def solve(self, budget: Budget) -> None:
        """The methods take turns, so that a part of the comparison is a fair sample."""
        super().solve(budget)
        scene, problem, methods = self.result.scene, self.problem, list(CLASSIC_METHODS)

        def nth_trial(i: int) -> Resumable[Trial]:
            assert isinstance(problem.objective, core.Network)
            seed, turn = divmod(i, len(methods))
            yield
            return trial(problem.objective, methods[turn], seed, scene.target)

        inputs = problem.inputs, problem.targets, scene.hidden, scene.target
        wanted = scene.starts * len(methods)
        if not scene.comparing:
            wanted = min(wanted, len(budget.carry.load_state("trials", _TRIALS, inputs) or []))
        done = budget.series("trials", _TRIALS, inputs, wanted, nth_trial)
        self.trials = [record for record in done if record["method"] in methods]

    def draw(self) -> Picture:
        return draw_comparison(self.trials)
