"""The SVM page's numbers to take away: as tables, and as Python."""

import math
import textwrap

from core import InputError
from core.points.points import Points
from dashboard.components.page import Sheet
from dashboard.pages.svm.outcome import readings
from dashboard.pages.svm.params import SvmParams
from dashboard.pages.svm.solve import SvmResult
from dashboard.pages.svm.tabs.tab import SvmTab

_SETTINGS_OF = {"linear": (), "rbf": ("gamma",), "sigmoid": ("gamma", "coef0")}


def points_sheet(result: SvmResult, tab: SvmTab) -> Points:
    scene = result.scene
    return scene.data.to_core(labelled=not scene.regresses)


def alpha_sheet(result: SvmResult, tab: SvmTab) -> Sheet:
    """A row for each point of each machine. With many classes, it says against which other."""
    data = result.scene.data
    model, labelled = result.main.fit.model, not result.scene.regresses
    if not (model and model.optimal):
        raise InputError(result.main.fit.cause or "The fit ran out of time, so α is not known.")
    machines, rows = result.machines(model), list[list[str | float | None]]()
    for focus in machines:
        columns = [values.tolist() for _, values in readings(focus).values()]
        for point, *values in zip(focus.members.tolist(), *columns, strict=True):
            own = data.classes[point]
            classes = [data.labels[k] for k in (own, sum(focus.kinds) - own) if labelled]
            rows.append([point, *data.xy[point], *classes, *values])
    classes = [data.names[2], "against"] if labelled else []
    titles = [title for title, _ in readings(machines[0]).values()]
    return Sheet(["point", *data.names[:2], *classes, *titles], rows)


def script(result: SvmResult) -> str:
    """Python that fits each panel's machine again, to the points that the page trains on."""
    scaler = result.scaler
    lines = [
        "import numpy as np\n\nimport core\n",
        _wrapped(f"xy = np.array({result.scene.data.places[result.training].tolist()})"),
    ]
    if not result.scene.regresses:
        lines.append("labels = [\n" + _rows_of(result.problem.names) + "]")
    if result.scene.standardise:
        lines.append(f"xy = (xy - {scaler.mean.tolist()}) / {scaler.spread.tolist()}")
    calls = "".join(f"    {_call(result, panel.params)},\n" for panel in result.panels)
    return "\n".join([*lines, f"models = [\n{calls}]", "for model in models:", _report(result), ""])


def _wrapped(numbers: str) -> str:
    return textwrap.fill(numbers, 100, subsequent_indent="    ", break_on_hyphens=False)


def _rows_of(labels: list[str]) -> str:
    rows = (", ".join(map(repr, labels[i : i + 10])) for i in range(0, len(labels), 10))
    return "".join(f"    {row},\n" for row in rows)


def _call(result: SvmResult, params: SvmParams) -> str:
    C = "np.inf" if math.isinf(params.price) else repr(params.C)
    used = _SETTINGS_OF.get(params.kernel, ("gamma", "degree", "coef0"))
    given = {name: value for name in used if (value := getattr(params, name)) is not None}
    settings = f"{params.kernel!r}, C={C}" + "".join(f", {k}={v!r}" for k, v in given.items())
    if result.scene.regresses:
        return f"core.fit_svr(xy[:, 0], xy[:, 1], {settings}, epsilon={result.scene.epsilon!r})"
    return (
        f"core.{'fit_multiclass' if len(result.present) > 2 else 'fit_svm'}(xy, labels, {settings})"
    )


def _report(result: SvmResult) -> str:
    support = '    print("support vectors", model.support.tolist())'
    if result.scene.regresses:
        return f'{support}\n    print("b", model.bias, "gap", model.gap)'
    if len(result.present) > 2:
        return f'{support}\n    print("misclassified", np.sum(model.predict(xy) != labels))'
    return f'{support}\n    print("b", model.bias, "margin width", model.margin_width)'
