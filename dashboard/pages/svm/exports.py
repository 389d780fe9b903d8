"""The SVM page's numbers as tables."""

from core import InputError
from core.points.points import Points
from dashboard.components.page import Sheet
from dashboard.pages.svm.solve import SvmResult
from dashboard.pages.svm.tabs.tab import SvmTab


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
