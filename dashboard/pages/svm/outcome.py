"""What a fit came to, in numbers and in words."""

from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.formatting import number
from core.svm.models import Regressor
from core.svm.multiclass import OneAgainstOne
from dashboard.drawing.numbers import counted
from dashboard.drawing.picture import StatusText
from dashboard.pages.shared.editor.layout import class_name
from dashboard.pages.svm.solve import BinaryModel, Panel, SvmResult

MOST_NAMED = 12
NONE = "–"


class Tally(NamedTuple):
    """`errors` are training points on the wrong side, or in a regression outside the tube."""

    support: tuple[int, ...]
    bound: tuple[int, ...]
    errors: int | None
    """None for a vote of unfinished fits, which would be slow to count and mean little."""
    margin_width: float | None
    gap: float
    optimal: bool
    one_sided: bool = False
    """Whether all the points lie on one side of the boundary, which is then seldom in view."""


def tally(result: SvmResult, panel: Panel, focus: BinaryModel | None) -> Tally | None:
    """Of the machine in focus, or else of all the pairs together."""
    if not (model := focus.model if focus else panel.fit.model):
        return None
    support, bound = (tuple(points.tolist()) for points in result.support_of(panel, focus))
    if isinstance(model, OneAgainstOne):
        gap, problem = max(pair.model.gap for pair in model.pairs), result.problem
        errors = None
        if model.optimal:
            errors = int(np.sum(result.predicted(model, problem.xy) != problem.kinds))
        return Tally(support, bound, errors, None, gap, model.optimal)
    if isinstance(model, Regressor):
        outside = int(np.sum(model.slack > 1e-9 * model.epsilon))
        return Tally(support, bound, outside, None, model.gap, model.optimal)
    positive = model.y * model.margins > 0
    wrong, one_sided = int(np.sum(positive != (model.y > 0))), positive.min() == positive.max()
    width = None if model.kernel.name == "sigmoid" else model.margin_width
    return Tally(support, bound, wrong, width, model.gap, model.optimal, one_sided)


def facts(found: Tally | None) -> dict[str, str]:
    if not found:
        return dict.fromkeys(("width", "support", "bound", "errors"), NONE)
    return {
        "width": NONE if found.margin_width is None else number(found.margin_width, 4),
        "support": f"{len(found.support):,}",
        "bound": f"{len(found.bound):,}",
        "errors": NONE if found.errors is None else f"{found.errors:,}",
    }


def verdict(result: SvmResult, panel: Panel, found: Tally | None) -> StatusText:
    if not found:
        return StatusText(
            panel.fit.cause, "bad" if len(result.present) > 1 and not panel.fit.working else "plain"
        )
    if not found.optimal:
        gap = f"a duality gap of {number(found.gap, 2)}"
        return StatusText(f"Out of time at {gap}: not the optimum. Try a smaller C or γ.", "bad")
    if found.margin_width == np.inf:
        return StatusText(
            "The optimum is w = 0: no boundary of this kernel lowers the cost.", "plain"
        )
    if result.scene.rivals:
        wrong = "outside the tube" if result.scene.regresses else "misclassified"
        width = f"Margin width {number(found.margin_width)}. " if found.margin_width else ""
        support = counted(len(found.support), "support vector")
        return StatusText(f"{width}{support}, {found.errors:,} {wrong}.", "plain")
    if panel.params.kernel == "sigmoid":
        return StatusText(
            "A KKT point, found by SMO. With tanh it need not be the optimum.", "plain"
        )
    if found.one_sided:
        advice = "Raise C, or try another kernel."
        return StatusText(f"Optimal, yet it takes every point for one class. {advice}", "plain")
    if 0 < len(found.support) <= MOST_NAMED:
        named = ", ".join(map(str, found.support))
        return StatusText(f"Optimal. Support vectors: {named} (the first point is 0).", "plain")
    return StatusText(f"Optimal, to a duality gap of {number(found.gap, 1)}.", "plain")


def readings(focus: BinaryModel) -> dict[str, tuple[str, Array]]:
    """What is known of each of the machine's points, with its heading, by the name to sort by."""
    model = focus.model
    if isinstance(model, Regressor):
        return {
            "alpha": ("α − α*", model.coefficients),
            "margin": ("t − g", -model.margins[: len(focus.members)]),
            "slack": ("ξ", model.slack.reshape(2, -1).sum(axis=0)),
        }
    columns = {"alpha": ("α", model.alpha), "margin": ("y·g", model.margins)}
    distances = {} if model.kernel.name == "sigmoid" else {"distance": ("g/‖w‖", model.distances)}
    return columns | {"slack": ("ξ", model.slack)} | distances


def tip(result: SvmResult, focus: BinaryModel | None) -> str:
    """About the point under the pointer."""
    if (point := result.hovered) is None:
        return ""
    data = result.scene.data
    name = class_name(data.labels[data.classes[point]])
    label = "" if result.scene.regresses else f", class {name}"
    lines = [f"Point {point}{label}{', held out' if point in result.held_out else ''}"]
    if focus and (i := focus.place_of(point)) is not None:
        words = {"slack": "slack ", "distance": "distance "}
        lines += [
            f"{words.get(name, '')}{heading} = {number(values[i], 4)}"
            for name, (heading, values) in readings(focus).items()
        ]
    return "\n".join(lines)
