"""The SVM page's controls."""

import math
from itertools import combinations

from dash.development.base_component import Component

import core
from core.arrays import Array
from core.formatting import number
from core.optimizers.settings import Number
from core.points.generators import CURVE_SETS
from core.points.scaling import Standardiser
from core.svm.gram import least_eigenvalue
from dashboard.components import parts
from dashboard.components.controls import button, control, select, slider
from dashboard.components.parts import Part
from dashboard.pages.shared.editor.layout import class_name, points_section, standardise_parts
from dashboard.pages.shared.editor.scene import MOST_CLASSES
from dashboard.pages.svm.params import SvmParams
from dashboard.pages.svm.scene import MOST_RIVALS
from dashboard.pages.svm.solve import Panel, SvmResult

C_DECADES = -2, 4
"""What the slider spans. Values beyond can be typed."""


def controls(result: SvmResult) -> list[Part]:
    scene = result.scene
    sets = CURVE_SETS if scene.regresses else core.CLASS_SETS
    titles = {name: ready.title for name, ready in sets.items()}
    held = parts.note("The means and spreads are held as they were with all the points.")
    scaling = [*standardise_parts(scene), held if scene.standardise and scene.scaling else None]
    return [_machine_section(result), points_section(scene, titles, *scaling), _try_section(result)]


def _machine_section(result: SvmResult) -> Component:
    scene, tube = result.scene, None
    if scene.regresses:
        spread = float(Standardiser.of(result.problem.xy).spread[1])
        tube = control(scene, "epsilon", high=10.0 ** round(math.log10(spread)))
    params = params_controls(result, result.main)
    return parts.section("Machine", control(scene, "task"), *params, tube, _pair_choice(result))


def params_controls(result: SvmResult, panel: Panel) -> list[Part]:
    params, within = panel.params, panel.path.rstrip(".")
    kernel, (low, high) = params.kernel, (10.0**power for power in C_DECADES)
    shown = [control(params, "kernel", within)]
    if kernel != "linear":
        shown += _gamma_controls(params, panel.path, result.problem.inputs)
    if kernel == "poly":
        shown += [control(params, "degree", within), control(params, "coef0", within, low=0)]
    if kernel == "sigmoid":
        shown += [control(params, "coef0", within), _mercer_note(params, result.problem.inputs)]
    return [
        *shown,
        None if result.scene.regresses else control(params, "margin", within),
        control(params, "C", within, low=low, high=high) if params.margin == "soft" else None,
    ]


def gamma_decades(kernel: str, inputs: Array) -> tuple[int, int]:
    """Two either side of the γ that suits the points."""
    middle = round(math.log10(_sound_gamma(SvmParams(kernel=kernel), inputs)))
    return middle - 2, middle + 2


def _sound_gamma(params: SvmParams, inputs: Array) -> float:
    try:
        return params.gamma_on(inputs)
    except core.InputError:  # the points are beyond float64, as the verdict says
        return 1.0


def _gamma_controls(params: SvmParams, path: str, inputs: Array) -> list[Component]:
    low, high = (10.0**power for power in gamma_decades(params.kernel, inputs))
    setting = Number("", "γ", "The larger, the narrower the kernel", low, low, high, log=True)
    release = button("Let γ follow the scale of the points", path=f"{path}gamma", style="link")
    return [
        slider(setting, f"{path}gamma", float(f"{_sound_gamma(params, inputs):.3g}")),
        parts.note(release if params.gamma else "γ follows the scale of the points."),
    ]


def _mercer_note(params: SvmParams, inputs: Array) -> Component:
    try:
        least = least_eigenvalue(params.kernel_on(inputs), inputs)
    except core.InputError as cause:
        return parts.note(str(cause))
    if not least.indefinite:
        return parts.note("No negative eigenvalue of the Gram matrix was found here.")
    value = number(least.value, 5) + ("" if least.exact else " or less")
    return parts.note(
        f"The Gram matrix is indefinite, with an eigenvalue of {value}: Q is not concave."
    )


def _pair_choice(result: SvmResult) -> Part:
    if len(result.present) < 3 or result.scene.regresses:
        return None
    names = [class_name(label) for label in result.problem.labels]
    pairs = {(a, b): f"{names[a]} against {names[b]}" for a, b in combinations(result.present, 2)}
    vote: dict[tuple[int, int] | None, str] = {None: "The vote of all pairs"}
    return select("Show", vote | pairs, result.pair, path="pair")


def _try_section(result: SvmResult) -> Component:
    scene = result.scene
    has_room = len(scene.data.labels) < MOST_CLASSES and not scene.regresses
    keep = button("Keep only the support vectors", action="keep_support")
    compare = button("Compare another kernel", action="add_rival")
    return parts.section(
        "Try",
        None if len(result.held_out) else keep,
        compare if len(scene.rivals) < MOST_RIVALS else None,
        button("Add a class", action="add_class") if has_room else None,
    )
