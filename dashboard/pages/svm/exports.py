"""The SVM page's numbers to take away: as tables, and as Python."""

import math
import textwrap

import core
from core import InputError
from dashboard.page import Sheet
from dashboard.pages.svm.lecture import Lecture
from dashboard.pages.svm.outcome import readings
from dashboard.pages.svm.recipe import Recipe
from dashboard.pages.svm.study import Study

_SETTINGS_OF = {"linear": (), "rbf": ("gamma",), "sigmoid": ("gamma", "coef0")}


def points_sheet(lecture: Lecture) -> core.Points:
    scene = lecture.study.scene
    return scene.data.to_core(labelled=not scene.regresses)


def alpha_sheet(lecture: Lecture) -> Sheet:
    """A row for each point of each machine. With many classes, it says against which other."""
    study, data = lecture.study, lecture.study.scene.data
    model, labelled = study.main.fit.model, not study.scene.regresses
    if not (model and model.optimal):
        raise InputError(study.main.fit.cause or "The fit ran out of time, so α is not known.")
    machines, rows = study.machines(model), list[list[str | float | None]]()
    for focus in machines:
        columns = [values.tolist() for _, values in readings(focus).values()]
        for point, *values in zip(focus.members.tolist(), *columns, strict=True):
            own = data.classes[point]
            classes = [data.labels[k] for k in (own, sum(focus.kinds) - own) if labelled]
            rows.append([point, *data.xy[point], *classes, *values])
    classes = [data.names[2], "against"] if labelled else []
    titles = [title for title, _ in readings(machines[0]).values()]
    return Sheet(["point", *data.names[:2], *classes, *titles], rows)


def script(lecture: Lecture) -> str:
    """Python that fits each panel's machine again, to the points that the page trains on."""
    study, scaler = lecture.study, lecture.study.scaler
    lines = [
        "import numpy as np\n\nimport core\n",
        _wrapped(f"xy = np.array({study.scene.data.places[study.training].tolist()})"),
    ]
    if not study.scene.regresses:
        lines.append("labels = [\n" + _rows_of(study.problem.names) + "]")
    if study.scene.standardise:
        lines.append(f"xy = (xy - {scaler.mean.tolist()}) / {scaler.spread.tolist()}")
    calls = "".join(f"    {_call(study, panel.recipe)},\n" for panel in study.panels)
    return "\n".join([*lines, f"models = [\n{calls}]", "for model in models:", _report(study), ""])


def _wrapped(numbers: str) -> str:
    return textwrap.fill(numbers, 100, subsequent_indent="    ", break_on_hyphens=False)


def _rows_of(labels: list[str]) -> str:
    rows = (", ".join(map(repr, labels[i : i + 10])) for i in range(0, len(labels), 10))
    return "".join(f"    {row},\n" for row in rows)


def _call(study: Study, recipe: Recipe) -> str:
    C = "np.inf" if math.isinf(recipe.price) else repr(recipe.C)
    used = _SETTINGS_OF.get(recipe.kernel, ("gamma", "degree", "coef0"))
    given = {name: value for name in used if (value := getattr(recipe, name)) is not None}
    settings = f"{recipe.kernel!r}, C={C}" + "".join(f", {k}={v!r}" for k, v in given.items())
    if study.scene.regresses:
        return f"core.fit_svr(xy[:, 0], xy[:, 1], {settings}, epsilon={study.scene.epsilon!r})"
    return (
        f"core.{'fit_multiclass' if len(study.present) > 2 else 'fit_svm'}(xy, labels, {settings})"
    )


def _report(study: Study) -> str:
    support = '    print("support vectors", model.support.tolist())'
    if study.scene.regresses:
        return f'{support}\n    print("b", model.bias, "gap", model.gap)'
    if len(study.present) > 2:
        return f'{support}\n    print("misclassified", np.sum(model.predict(xy) != labels))'
    return f'{support}\n    print("b", model.bias, "margin width", model.margin_width)'
