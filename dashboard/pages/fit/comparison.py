"""The tab "Compare": the classic training methods on the present data, from many seeded starts."""

import numpy as np
from dash import html
from dash.development.base_component import Component

import core
from core import CLASSIC_METHODS, METHODS, Window
from dashboard.drawing.charts import curve, span
from dashboard.drawing.drawing import Drawing
from dashboard.drawing.marks import Dots, Label, Line, Mark
from dashboard.page import Picture
from dashboard.pages.fit.fit import TRIAL_SECONDS, Fit
from dashboard.theme import method_colour
from dashboard.ui import parts
from dashboard.ui.controls import Content, button, control
from dashboard.ui.parts import Part
from dashboard.wording import counted, number

NAMES = 0.8
"""The width of the column of names, against that of the dots."""


def draw_comparison(fit: Fit) -> Picture:
    """A row for each method: a dot for each start that reached the target, and their median."""
    marks: list[Mark] = []
    times = {
        method: [1000 * t["seconds"] for t in fit.trials if t["method"] == method and t["reached"]]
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


def comparison_tab(fit: Fit) -> Component:
    scene, rows = fit.scene, core.summarize(fit.trials)
    classic = button("Use the classic 1-5-1 sine", action="use_classic", style="link")
    header = ["Method", "Reached", "Steps", "Evals", "ms", "Ratio"]
    results = [
        html.Div(parts.table(header, map(_cells, rows)), className="standings"),
        parts.chart("trials", "Each start's time to the target"),
        parts.note(_caption(rows)),
    ]
    about = "Six methods train this network from the same seeded starts to a mean squared error. "
    return parts.inspector(
        "Compare",
        parts.note([about, classic]),
        control(scene, "target"),
        control(scene, "starts"),
        _switch(fit),
        *(results if rows else []),
    )


def _switch(fit: Fit) -> Part:
    """Starts the trials, shows their progress and stops them. It is gone once they are done."""
    done, total = len(fit.trials), fit.scene.starts * len(CLASSIC_METHODS)
    if fit.scene.comparing or done == total:
        stop = button("Cancel", path="comparing", value=False, style="link")
        return parts.progress(done, total, stop)
    label = f"Go on from trial {done} of {total}" if done else "Compare the methods"
    return button(label, path="comparing", value=True, style="button strong")


def _cells(row: core.Summary) -> list[Content]:
    method, seconds = row["method"], row["seconds"]
    costs = row["steps"], row["evaluations"], seconds and 1000 * seconds, row["ratio"]
    return [
        METHODS[method].title,
        f"{row['reached']}/{row['trials']}",
        *("–" if cost is None else number(cost, 2) for cost in costs),
    ]


def _caption(rows: list[core.Summary]) -> str:
    said = "Medians of the starts that reached the target. Ratio is time against the quickest."
    if not any(row["reached"] for row in rows):
        said = "No start has reached the target. Raise it, or add hidden units."
    late = sum(row["out_of_time"] for row in rows)
    return said + (f" {counted(late, 'trial')} hit the limit of {TRIAL_SECONDS} s." if late else "")
