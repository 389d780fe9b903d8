"""The numbers that a lesson can quote. One that the scene does not have is left out."""

from dashboard.pages.svm.solve import Panel, SvmResult
from dashboard.pages.svm.tabs.tab import SvmTab

Measures = dict[str, float | None]


def measures(result: SvmResult, tab: SvmTab) -> dict[str, float]:
    """The first panel's are plain, and a rival's have its place as a suffix: `margin_width_2`."""
    found: Measures = {"points": len(result.whole.xy)}
    for panel in tab.panel, *result.panels[1:]:
        params = panel.params
        own: Measures = {
            "c": params.effective_C,
            "gamma": params.gamma,
            "epsilon": result.problem.epsilon,
            "degree": params.degree if params.uses("degree") else None,
        }
        if panel.models and (not panel.focus or panel.focus.model.optimal):
            own |= _solution(result, result.panels[panel.index])
        suffix = f"_{panel.index + 1}" if panel.index else ""
        found |= {name + suffix: value for name, value in own.items()}
    return {name: n for name, n in found.items() if n is not None}


def _solution(result: SvmResult, panel: Panel) -> Measures:
    found: Measures = {
        "support_vectors": len(panel.support),
        "at_bound": len(panel.bound),
        "outside" if result.scene.regresses else "misclassified": panel.errors,
        "margin_width": panel.margin_width,
        "norm": 2 / panel.margin_width if panel.margin_width else None,
        "gap": 0.0,  # what is left of it at the optimum is rounding error
    }
    if focus := panel.focus:
        if (w := focus.weights) is not None:
            found |= {"w1": w[0], "w2": w[1]}
        found |= {"b": focus.bias, "primal": focus.model.primal, "dual": focus.model.dual}
    return found
