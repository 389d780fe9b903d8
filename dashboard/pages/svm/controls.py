"""The SVM page's controls."""

import math
from itertools import combinations

from dash.development.base_component import Component

import core
from core.arrays import Array
from dashboard.editing.scene import MOST_CLASSES
from dashboard.editing.tools import class_name, points_section, standardise_parts
from dashboard.pages.svm.recipe import Recipe
from dashboard.pages.svm.scene import MOST_RIVALS
from dashboard.pages.svm.study import Panel, Study
from dashboard.ui import parts
from dashboard.ui.controls import button, control, select, slider
from dashboard.ui.parts import Part
from dashboard.wording import number

C_DECADES = -2, 4
"""What the slider spans. Values beyond can be typed."""


def controls(study: Study) -> list[Part]:
    scene = study.scene
    sets = core.CURVE_SETS if scene.regresses else core.CLASS_SETS
    titles = {name: ready.title for name, ready in sets.items()}
    held = parts.note("The means and spreads are held as they were with all the points.")
    scaling = [*standardise_parts(scene), held if scene.standardise and scene.scaling else None]
    return [_machine_section(study), points_section(scene, titles, *scaling), _try_section(study)]


def _machine_section(study: Study) -> Component:
    scene, tube = study.scene, None
    if scene.regresses:
        spread = float(core.Standardiser.of(study.problem.xy).spread[1])
        tube = control(scene, "epsilon", high=10.0 ** round(math.log10(spread)))
    recipe = recipe_controls(study, study.main)
    return parts.section("Machine", control(scene, "task"), *recipe, tube, _pair_choice(study))


def recipe_controls(study: Study, panel: Panel) -> list[Part]:
    recipe, within = panel.recipe, panel.path.rstrip(".")
    kernel, (low, high) = recipe.kernel, (10.0**power for power in C_DECADES)
    shown = [control(recipe, "kernel", within)]
    if kernel != "linear":
        shown += _gamma_controls(recipe, panel.path, study.problem.inputs)
    if kernel == "poly":
        shown += [control(recipe, "degree", within), control(recipe, "coef0", within, low=0)]
    if kernel == "sigmoid":
        shown += [control(recipe, "coef0", within), _mercer_note(recipe, study.problem.inputs)]
    return [
        *shown,
        None if study.scene.regresses else control(recipe, "margin", within),
        control(recipe, "C", within, low=low, high=high) if recipe.margin == "soft" else None,
    ]


def gamma_decades(kernel: str, inputs: Array) -> tuple[int, int]:
    """Two either side of the γ that suits the points."""
    middle = round(math.log10(_sound_gamma(Recipe(kernel=kernel), inputs)))
    return middle - 2, middle + 2


def _sound_gamma(recipe: Recipe, inputs: Array) -> float:
    try:
        return recipe.gamma_on(inputs)
    except core.InputError:  # the points are beyond float64, as the verdict says
        return 1.0


def _gamma_controls(recipe: Recipe, path: str, inputs: Array) -> list[Component]:
    low, high = (10.0**power for power in gamma_decades(recipe.kernel, inputs))
    setting = core.Number("", "γ", "The larger, the narrower the kernel", low, low, high, log=True)
    release = button("Let γ follow the scale of the points", path=f"{path}gamma", style="link")
    return [
        slider(setting, f"{path}gamma", float(f"{_sound_gamma(recipe, inputs):.3g}")),
        parts.note(release if recipe.gamma else "γ follows the scale of the points."),
    ]


def _mercer_note(recipe: Recipe, inputs: Array) -> Component:
    try:
        least = core.least_eigenvalue(recipe.kernel_on(inputs), inputs)
    except core.InputError as cause:
        return parts.note(str(cause))
    if not least.indefinite:
        return parts.note("No negative eigenvalue of the Gram matrix was found here.")
    value = number(least.value, 5) + ("" if least.exact else " or less")
    return parts.note(
        f"The Gram matrix is indefinite, with an eigenvalue of {value}: Q is not concave."
    )


def _pair_choice(study: Study) -> Part:
    if len(study.present) < 3 or study.scene.regresses:
        return None
    names = [class_name(label) for label in study.problem.labels]
    pairs = {(a, b): f"{names[a]} against {names[b]}" for a, b in combinations(study.present, 2)}
    vote: dict[tuple[int, int] | None, str] = {None: "The vote of all pairs"}
    return select("Show", vote | pairs, study.pair, path="pair")


def _try_section(study: Study) -> Component:
    scene = study.scene
    has_room = len(scene.data.labels) < MOST_CLASSES and not scene.regresses
    keep = button("Keep only the support vectors", action="keep_support")
    compare = button("Compare another kernel", action="add_rival")
    return parts.section(
        "Try",
        None if len(study.held_out) else keep,
        compare if len(scene.rivals) < MOST_RIVALS else None,
        button("Add a class", action="add_class") if has_room else None,
    )
