"""The SVM page's picture, and what each fit came to in words."""

import math
from dataclasses import replace

from core.formatting import number
from dashboard.drawing.drawing import Drawing
from dashboard.drawing.marks import Mark
from dashboard.drawing.numbers import counted
from dashboard.drawing.picture import Picture, StatusText
from dashboard.pages.shared.editor.draw import point_drawing
from dashboard.pages.shared.editor.layout import class_name
from dashboard.pages.svm.plot import SvmPlot
from dashboard.pages.svm.solve import Panel, SvmResult
from dashboard.pages.svm.tabs.tab import SvmTab

NONE = "–"


def draw(result: SvmResult, tab: SvmTab) -> Picture:
    ghosts = [ghost.line for ghost in result.scene.ghosts]
    main = stage_drawing(tab.plot, [*tab.backdrop(), *ghosts], [*tab.marks(), *tab.numbers()])
    stages = {plot.panel.stage: stage_drawing(plot, plot.marks, []) for plot in tab.plots[1:]}
    stages = {result.main.stage: replace(main, handles=tab.handles(), hover=tab.hover), **stages}
    verdicts = {f"verdict-{plot.panel.index}": verdict(plot) for plot in tab.plots}
    if tab.verdict and not tab.plot.failure:
        verdicts["verdict-0"] = tab.verdict
    hover = result.viewport.hover
    under = next((p for p in result.panels[1:] if hover and hover.stage == p.stage), tab.panel)
    return Picture(stages, {**_facts(tab.panel), **verdicts, "tip": _tip(result, under)})


def stage_drawing(plot: SvmPlot, backdrop: list[Mark], marks: list[Mark]) -> Drawing:
    """The scene's points, between these two sets of marks."""
    scene = plot.result.scene
    point = plot.result.hovered
    marks = marks if point is None else [*marks, plot.halo(point)]
    labelled = not scene.regresses
    drawing = point_drawing(scene, marks, backdrop, labelled=labelled, aspect=plot.aspect)
    return replace(drawing, hover="points")


def _facts(panel: Panel) -> dict[str, str]:
    if not panel.models:
        return dict.fromkeys(("width", "support", "bound", "errors"), NONE)
    return {
        "width": number(panel.margin_width, 4) if panel.margin_width else NONE,
        "support": f"{len(panel.support):,}",
        "bound": f"{len(panel.bound):,}",
        "errors": f"{panel.errors:,}",
    }


def verdict(plot: SvmPlot) -> StatusText:
    """The sentence under a plot."""
    result, panel = plot.result, plot.panel
    if not panel.models:
        is_refused = len(result.present) > 1 and not panel.working
        return StatusText(panel.cause, "bad" if is_refused else "plain")
    if plot.failure:
        return StatusText(f"The fit cannot be drawn over this view. {plot.failure}", "bad")
    return StatusText(_described(result, panel), "plain")


def counts(result: SvmResult, panel: Panel) -> str:
    """The facts as a sentence, where there is no room for a row of them."""
    wrong = "outside the tube" if result.scene.regresses else "misclassified"
    width = panel.margin_width
    margin = f"Margin width {number(width)}{result.units}. " if width else ""
    return f"{margin}{counted(len(panel.support), 'support vector')}, {panel.errors:,} {wrong}."


def _described(result: SvmResult, panel: Panel) -> str:
    if not all(one.model.optimal for one in panel.models):
        return "Stopped before the optimum."
    if panel.margin_width == math.inf:
        return "The optimum is w = 0: no boundary of this kernel lowers the cost."
    if result.scene.rivals:
        return ("An indefinite kernel. " if panel.indefinite else "") + counts(result, panel)
    if panel.indefinite:
        return "This kernel is indefinite here, so the fit need not be the optimum."
    if panel.margin_width and panel.focus and len({*panel.focus.is_positive.tolist()}) == 1:
        return "Optimal, yet it takes every point for one class. Raise C, or try another kernel."
    if panel.models[0].model.problem.is_hard:
        return "Optimal: no margin is wider."
    return f"Optimal: no {'curve' if result.scene.regresses else 'boundary'} has a lower cost."


def _tip(result: SvmResult, panel: Panel) -> str:
    """About the point under the pointer."""
    if (point := result.hovered) is None:
        return ""
    data = result.scene.data
    name = class_name(data.labels[data.classes[point]])
    label = "" if result.scene.regresses else f", class {name}"
    lines = [f"Point {point}{label}{', held out' if point in result.held_out else ''}"]
    if (focus := panel.focus) and (i := focus.index_of(point)) is not None:
        words = {"slack": "slack ", "distance": "distance "}
        for key, (heading, values, has_units) in focus.columns.items():
            units = result.units if has_units else ""
            lines.append(f"{words.get(key, '')}{heading} = {number(values[i], 4)}{units}")
    return "\n".join(lines)
