"""The SVM page's numbers: as tables, and as a lesson can quote them."""

from core import InputError
from core.points.points import Points
from dashboard.components.page import Sheet
from dashboard.pages.svm.solve import Panel, SvmResult
from dashboard.pages.svm.tabs.tab import SvmTab

Measures = dict[str, float | None]


def points_sheet(result: SvmResult, tab: SvmTab) -> Points:
    scene = result.scene
    return scene.data.to_core(labelled=not scene.regresses)


def alpha_sheet(result: SvmResult, tab: SvmTab) -> Sheet:
    """A row for each point of each binary model, which names the class that it is set against."""
    data = result.scene.data
    labelled = not result.scene.regresses
    if not (models := tab.panel.models):
        raise InputError(result.main.cause)
    titles = {
        name: column.heading + (result.units if column.has_units else "")
        for model in models
        for name, column in model.columns.items()
    }
    rows = list[list[str | float | None]]()
    for model in models:
        for i, point in enumerate(model.members.tolist()):
            own = data.classes[point]
            classes = [data.labels[k] for k in (own, sum(model.classes) - own) if labelled]
            values = {name: float(f"{c.values[i]:.10g}") for name, c in model.columns.items()}
            rows.append([point, *data.xy[point], *classes, *map(values.get, titles)])
    classes = [data.names[2], "against"] if labelled else []
    return Sheet(["point", *data.names[:2], *classes, *titles.values()], rows)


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
