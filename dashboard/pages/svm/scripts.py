"""Programs that repeat the page's fits: one with `core`, and one with scikit-learn."""

import keyword
import math
from collections.abc import Sequence

from core import InputError
from core.svm.kernels import KERNELS
from core.svm.kernels.base import FunctionKernel
from dashboard.pages.shared.console import ANY_CONSOLE
from dashboard.pages.svm.params import SvmParams
from dashboard.pages.svm.solve import Panel, SvmResult
from dashboard.scenes.registry import current_registry

LIBSVM_KERNELS = "linear", "poly", "rbf", "sigmoid"
"""scikit-learn has the other built-in kernels among its pairwise metrics."""


def python_script(result: SvmResult) -> str:
    """Python that repeats each panel's fit, and numbers the points as the page does."""
    names = [result.whole.labels[k] for k in result.whole.classes.tolist()]
    settings = "".join(f"    {_settings(panel.params)},\n" for panel in result.panels)
    lines = [
        "import sys\n\nimport numpy as np\n\nimport core\n",
        *_reminders(result),
        *_points(result, f"labels = {_array(names, 10)}"),
        f"panels = [\n{settings}]",
        ANY_CONSOLE,
        _loop(result),
    ]
    return "\n".join(lines)


def sklearn_script(result: SvmResult) -> str:
    """The same fits by scikit-learn, with every setting spelt out, since its defaults differ."""
    if not any(panel.fit for panel in result.panels):
        raise InputError(result.main.cause)
    estimator = "SVR" if result.scene.regresses else "SVC"
    labels = f"labels = {_array(result.whole.classes.tolist(), 30)}"
    meaning = f"# Each label is a place in {list(result.whole.labels)!r}."
    fits = [line for panel in result.panels for line in _sklearn_fit(result, panel, estimator)]
    imports = {
        "sys.": "import sys",
        "partial(": "from functools import partial\n",
        "": "import numpy as np",
        "pairwise_kernels": "from sklearn.metrics.pairwise import pairwise_kernels",
        estimator: f"from sklearn.svm import {estimator}",
    }
    used = [line for name, line in imports.items() if any(name in fit for fit in fits)]
    points = _points(result, f"{meaning}\n{labels}")
    return "\n".join([*used, "", *_reminders(result), *points, *_sklearn_data(result), *fits, ""])


def _points(result: SvmResult, labels: str) -> list[str]:
    """Statements that leave the training points in `xy`, in fitted units, and in `labels`."""
    scene, scaler = result.scene, result.scaler
    lines = [f"xy = {_array(scene.data.xy, 4)}.reshape(-1, 2)"]
    if not scene.regresses:
        lines.append(labels)
    if scene.standardise:
        lines.append(f"xy = (xy - {scaler.mean.tolist()}) / {scaler.spread.tolist()}")
    if len(result.held_out):
        lines += [
            f"training = {_array(result.training.tolist(), 15)}",
            "test_xy, test_labels = np.delete(xy, training, axis=0), np.delete(labels, training)",
            "xy, labels = xy[training], labels[training]",
        ]
    return lines


def _array(values: Sequence[object], per_row: int) -> str:
    rows = (", ".join(map(repr, values[i : i + per_row])) for i in range(0, len(values), per_row))
    return "np.array([\n" + "".join(f"    {row},\n" for row in rows) + "])"


def _own_name(params: SvmParams) -> str | None:
    """The variable that must hold this kernel, if it was added to the app."""
    name = params.kernel
    if current_registry().kernels.get(name) is KERNELS.get(name):
        return None
    is_function = issubclass(params.kernel_class, FunctionKernel)
    name = name if is_function else params.kernel_class.__name__
    return name if name.isidentifier() and not keyword.iskeyword(name) else "own_kernel"


def _reminders(result: SvmResult) -> list[str]:
    """An added kernel's code stays with whoever added it."""
    names = dict.fromkeys(filter(None, map(_own_name, result.scene.all_params)))
    return [
        f"# The kernel {name} is not part of Slopelab. Define or import it here.\n"
        for name in names
    ]


def _settings(params: SvmParams) -> str:
    C = "np.inf" if params.margin == "hard" else repr(params.C)
    values = {name: getattr(params, name) for name in params.kernel_class.settings}
    given = "".join(f", {name}={value!r}" for name, value in values.items() if value is not None)
    return f"dict(kernel={_own_name(params) or repr(params.kernel)}, C={C}{given})"


def _sklearn_data(result: SvmResult) -> list[str]:
    """Statements that set X and y, and `numbers` to the page's number for each of their rows."""
    numbers = f"numbers = {'training' if len(result.held_out) else 'np.arange(len(xy))'}"
    if result.scene.regresses:
        return ["X, y = xy[:, :1], xy[:, 1]", numbers]
    if result.pair and len(result.present) > 2:
        pair = f"pair = np.isin(labels, {result.pair})"
        return [pair, "X, y = xy[pair], labels[pair]", f"{numbers}[pair]"]
    return ["X, y = xy, labels", numbers]


def _sklearn_fit(result: SvmResult, panel: Panel, estimator: str) -> list[str]:
    params = panel.params
    if not panel.fit:
        return ["", ANY_CONSOLE, f"print({f'{params.title}: {panel.cause}'!r})"]
    lines = [""]
    C = params.C
    if params.margin == "hard":
        largest = max(one.model.alpha.max() for one in panel.models)
        C = 10.0 ** math.ceil(math.log10(largest) + 1)
        lines.append("# scikit-learn has no hard margin. Any C above the largest α gives the same.")
    if panel.indefinite:
        lines.append(
            "# This kernel is indefinite, so scikit-learn may end at another local optimum."
        )
    settings = f"{_sklearn_kernel(result, params)}, C={C!r}, tol=1e-8"
    values = 'print("g", model.decision_function(X))'
    if result.scene.regresses:
        settings += f", epsilon={result.scene.epsilon!r}"
        values = 'print("g", model.predict(X))'
    elif not result.pair:
        settings += ', decision_function_shape="ovo"'
        values = 'print("g", -model.decision_function(X))  # a column for each pair of classes'
    lines += [
        f"model = {estimator}({settings})",
        "model.fit(X, y)",
        'print("support vectors", sorted(numbers[model.support_].tolist()))',
        values,
    ]
    if len(result.held_out) and (len(result.present) == 2 or not result.pair):
        lines.append('print("test error", 1 - model.score(test_xy, test_labels))')
    return lines


def _sklearn_kernel(result: SvmResult, params: SvmParams) -> str:
    kernel = params.kernel_on(result.problem.inputs)
    settings = "".join(f", {name}={getattr(kernel, name)!r}" for name in kernel.settings)
    if not (own := _own_name(params)):
        if params.kernel in LIBSVM_KERNELS:
            return f"kernel={params.kernel!r}{settings}"
        return f"kernel=partial(pairwise_kernels, metric={params.kernel!r}{settings})"
    if isinstance(kernel, FunctionKernel):
        return f"kernel=partial({own}{settings})" if settings else f"kernel={own}"
    return f"kernel={own}({settings.removeprefix(', ')})"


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
