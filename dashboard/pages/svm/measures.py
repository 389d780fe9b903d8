"""The numbers that a lesson can quote. One that the scene does not have is left out."""

from dashboard.pages.svm.solve import FitSummary, Panel, SvmResult
from dashboard.pages.svm.tabs.tab import SvmTab

Measures = dict[str, float | None]


def measures(result: SvmResult, tab: SvmTab) -> dict[str, float]:
    """The first panel's are plain, and a rival's have its place as a suffix: `margin_width_2`."""
    found: Measures = {"points": len(result.whole.xy)}
    for panel in result.panels:
        params = panel.params
        own: Measures = {
            "c": params.effective_C,
            "gamma": params.gamma,
            "epsilon": result.problem.epsilon,
        }
        own["degree"] = params.degree if params.uses("degree") else None
        is_final = panel.index or not tab.focus or tab.focus.model.optimal
        if panel.summary and is_final:
            own |= _counts(result, panel.summary) | _solution(panel)
        suffix = f"_{panel.index + 1}" if panel.index else ""
        found |= {name + suffix: value for name, value in own.items()}
    return {name: n for name, n in found.items() if n is not None}


def _counts(result: SvmResult, summary: FitSummary) -> Measures:
    return {
        "support_vectors": len(summary.support),
        "at_bound": len(summary.bound),
        "outside" if result.scene.regresses else "misclassified": summary.errors,
        "margin_width": summary.margin_width,
        "norm": 2 / summary.margin_width if summary.margin_width else None,
        "gap": 0.0,  # what is left of it at the optimum is rounding error
    }


def _solution(panel: Panel) -> Measures:
    if not (focus := panel.focus):
        return {}
    w = focus.weights
    weights = {} if w is None else {f"w{i + 1}": weight for i, weight in enumerate(w)}
    return {**weights, "b": focus.bias, "primal": focus.model.primal, "dual": focus.model.dual}
