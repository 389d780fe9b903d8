"""The SVM page's numbers to take away: as tables, and as Python."""

import textwrap

from core import InputError
from core.points.points import Points
from dashboard.components.page import Sheet
from dashboard.pages.svm.params import SvmParams
from dashboard.pages.svm.solve import SvmResult
from dashboard.pages.svm.tabs.tab import SvmTab


def points_sheet(result: SvmResult, tab: SvmTab) -> Points:
    scene = result.scene
    return scene.data.to_core(labelled=not scene.regresses)


def alpha_sheet(result: SvmResult, tab: SvmTab) -> Sheet:
    """A row for each point of each binary model, which names the class that it is set against."""
    data = result.scene.data
    labelled = not result.scene.regresses
    if not (models := tab.exported_models()):
        raise InputError(result.main.fit.cause)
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


def script(result: SvmResult) -> str:
    """Python that repeats each panel's fit, and numbers the points as the page does."""
    scene, scaler = result.scene, result.scaler
    lines = [
        "import numpy as np\n\nimport core\n",
        _wrapped(f"xy = np.array({scene.data.places.tolist()}).reshape(-1, 2)"),
    ]
    if not scene.regresses:
        lines.append(f"labels = np.array([\n{_rows_of(result.whole.names)}])")
    if scene.standardise:
        lines.append(f"xy = (xy - {scaler.mean.tolist()}) / {scaler.spread.tolist()}")
    if len(result.held_out):
        lines.append(_wrapped(f"training = np.array({result.training.tolist()})"))
        lines.append("xy, labels = xy[training], labels[training]")
    settings = "".join(f"    {_settings(panel.params)},\n" for panel in result.panels)
    return "\n".join([*lines, f"panels = [\n{settings}]", _loop(result)])


def _wrapped(numbers: str) -> str:
    return textwrap.fill(numbers, 100, subsequent_indent="    ", break_on_hyphens=False)


def _rows_of(labels: list[str]) -> str:
    rows = (", ".join(map(repr, labels[i : i + 10])) for i in range(0, len(labels), 10))
    return "".join(f"    {row},\n" for row in rows)


def _settings(params: SvmParams) -> str:
    C = "np.inf" if params.margin == "hard" else repr(params.C)
    values = {name: getattr(params, name) for name in params.kernel_class.settings}
    given = "".join(f", {name}={value!r}" for name, value in values.items() if value is not None)
    return f"dict(kernel={params.kernel!r}, C={C}{given})"


def _loop(result: SvmResult) -> str:
    call = "fit_svm(xy, labels, **settings)"
    support = "model.support"
    report = '"b", model.bias, "margin width", model.margin_width'
    if result.scene.regresses:
        call = f"fit_svr(xy[:, 0], xy[:, 1], epsilon={result.scene.epsilon!r}, **settings)"
        report = '"b", model.bias, "gap", model.gap'
    elif len(result.present) > 2:
        call = "fit_multiclass(xy, labels, **settings)"
        if result.pair:
            call += f".pair{tuple(map(result.present.index, result.pair))}"
            support = "model.members[model.model.support]"
            report = report.replace("model.", "model.model.")
        else:
            report = '"misclassified", np.sum(model.predict(xy) != labels)'
    if len(result.held_out):
        support = f"training[{support}]"
    return f"""for settings in panels:
    try:
        model = core.{call}
    except core.InputError as refusal:
        print(refusal)
    else:
        print("support vectors", {support}.tolist())
        print({report})
"""
