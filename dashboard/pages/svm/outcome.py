"""What a fit came to, in words."""

from core.formatting import number
from dashboard.drawing.numbers import counted
from dashboard.drawing.picture import StatusText
from dashboard.pages.shared.editor.layout import class_name
from dashboard.pages.svm.binary import BinaryModel
from dashboard.pages.svm.plot import SvmPlot
from dashboard.pages.svm.solve import FitSummary, Panel, SvmResult

NONE = "–"


def facts(summary: FitSummary | None) -> dict[str, str]:
    if not summary:
        return dict.fromkeys(("width", "support", "bound", "errors"), NONE)
    return {
        "width": NONE if summary.margin_width is None else number(summary.margin_width, 4),
        "support": f"{len(summary.support):,}",
        "bound": f"{len(summary.bound):,}",
        "errors": f"{summary.errors:,}",
    }


def verdict(plot: SvmPlot) -> StatusText:
    """The sentence under a plot, once its marks have been made."""
    result, panel = plot.result, plot.panel
    if not panel.summary:
        is_refused = len(result.present) > 1 and not panel.fit.working
        return StatusText(panel.fit.cause, "bad" if is_refused else "plain")
    if plot.failure:
        return StatusText(f"The fit cannot be drawn over this view. {plot.failure}", "bad")
    return StatusText(_described(result, panel, panel.summary), "plain")


def counts(result: SvmResult, panel: Panel) -> str:
    """The facts as a sentence, where there is no room for a row of them."""
    if not (summary := panel.summary):
        return ""
    wrong = "outside the tube" if result.scene.regresses else "misclassified"
    width = summary.margin_width
    margin = f"Margin width {number(width)}{result.units}. " if width else ""
    return f"{margin}{counted(len(summary.support), 'support vector')}, {summary.errors:,} {wrong}."


def _described(result: SvmResult, panel: Panel, summary: FitSummary) -> str:
    models = panel.fit.binary_models
    if not all(model.optimal for model in models):
        return "Stopped before the optimum."
    if summary.is_constant and not panel.fit.indefinite:
        return "The optimum is w = 0: no boundary of this kernel lowers the cost."
    if result.scene.rivals:
        return ("An indefinite kernel. " if panel.fit.indefinite else "") + counts(result, panel)
    if panel.fit.indefinite:
        return "This kernel is indefinite here, so the fit need not be the optimum."
    if summary.one_sided:
        return "Optimal, yet it takes every point for one class. Raise C, or try another kernel."
    if models[0].problem.is_hard:
        return "Optimal: no margin is wider."
    return f"Optimal: no {'curve' if result.scene.regresses else 'boundary'} has a lower cost."


def tip(result: SvmResult, focus: BinaryModel | None) -> str:
    """About the point under the pointer."""
    if (point := result.hovered) is None:
        return ""
    data = result.scene.data
    name = class_name(data.labels[data.classes[point]])
    label = "" if result.scene.regresses else f", class {name}"
    lines = [f"Point {point}{label}{', held out' if point in result.held_out else ''}"]
    if focus and (i := focus.index_of(point)) is not None:
        words = {"slack": "slack ", "distance": "distance "}
        for key, (heading, values, has_units) in focus.columns.items():
            units = result.units if has_units else ""
            lines.append(f"{words.get(key, '')}{heading} = {number(values[i], 4)}{units}")
    return "\n".join(lines)
