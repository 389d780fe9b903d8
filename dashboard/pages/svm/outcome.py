"""What a fit came to, in words."""

from core.formatting import number
from core.svm.dual import GAP
from dashboard.drawing.numbers import counted
from dashboard.drawing.picture import StatusText
from dashboard.pages.shared.editor.layout import class_name
from dashboard.pages.svm.binary import BinaryModel
from dashboard.pages.svm.solve import FitSummary, Panel, SvmResult

MAX_NAMED = 12
NONE = "–"
TOLERANCE = number(GAP).removeprefix("1×")


def facts(summary: FitSummary | None) -> dict[str, str]:
    if not summary:
        return dict.fromkeys(("width", "support", "bound", "errors"), NONE)
    return {
        "width": NONE if summary.margin_width is None else number(summary.margin_width, 4),
        "support": f"{len(summary.support):,}",
        "bound": f"{len(summary.bound):,}",
        "errors": f"{summary.errors:,}",
    }


def verdict(result: SvmResult, panel: Panel) -> StatusText:
    if not panel.summary:
        is_refused = len(result.present) > 1 and not panel.fit.working
        return StatusText(panel.fit.cause, "bad" if is_refused else "plain")
    return StatusText(_described(result, panel, panel.summary), "plain")


def _described(result: SvmResult, panel: Panel, summary: FitSummary) -> str:
    if summary.is_constant and not panel.fit.indefinite:
        return "The optimum is w = 0: no boundary of this kernel lowers the cost."
    if result.scene.rivals:
        wrong = "outside the tube" if result.scene.regresses else "misclassified"
        width = summary.margin_width
        margin = f"Margin width {number(width)}{result.units}. " if width else ""
        support = counted(len(summary.support), "support vector")
        return f"{margin}{support}, {summary.errors:,} {wrong}."
    if panel.fit.indefinite:
        title = panel.params.kernel_class.title
        return f"A KKT point, found by SMO. With {title} it need not be the optimum."
    if summary.one_sided:
        return "Optimal, yet it takes every point for one class. Raise C, or try another kernel."
    if 0 < len(summary.support) <= MAX_NAMED:
        named = ", ".join(map(str, summary.support))
        return f"Optimal. Support vectors: {named} (the first point is 0)."
    return f"Optimal: the duality gap is below {TOLERANCE}."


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
