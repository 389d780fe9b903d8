"""The numbers that a lesson can quote. One that the scene does not have is left out."""

from dashboard.pages.svm.outcome import Tally, tally
from dashboard.pages.svm.solve import Panel, SvmResult
from dashboard.pages.svm.tabs.tab import SvmTab


def measures(result: SvmResult, tab: SvmTab) -> dict[str, float]:
    """The first panel's are plain, and a rival's have its place as a suffix: `margin_width_2`."""
    found: dict[str, float | None] = {"points": len(result.whole.xy)}
    for panel in result.panels:
        suffix = f"_{panel.index + 1}" if panel.index else ""
        outcome = tally(result, panel, panel.focus if panel.index else tab.focus)
        own = _settings(result, panel)
        if outcome and outcome.optimal:
            own |= _counts(result, outcome) | _solution(panel)
        found |= {name + suffix: value for name, value in own.items()}
    return {name: n for name, n in found.items() if n is not None}


def _settings(result: SvmResult, panel: Panel) -> dict[str, float | None]:
    return {"c": panel.params.price, "gamma": panel.params.gamma, "epsilon": result.problem.epsilon}


def _counts(result: SvmResult, outcome: Tally) -> dict[str, float | None]:
    return {
        "support_vectors": len(outcome.support),
        "at_bound": len(outcome.bound),
        "outside" if result.scene.regresses else "misclassified": outcome.errors,
        "margin_width": outcome.margin_width,
        "norm": 2 / outcome.margin_width if outcome.margin_width else None,
        "gap": outcome.gap,
    }


def _solution(panel: Panel) -> dict[str, float | None]:
    if not panel.focus:
        return {}
    model = panel.focus.model
    w = model.weights
    weights = {} if w is None else {f"w{i + 1}": weight for i, weight in enumerate(w)}
    return {**weights, "b": model.bias, "primal": model.primal, "dual": model.dual}
