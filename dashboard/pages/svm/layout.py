"""The SVM page's controls, and where its parts stand."""

import math
from itertools import combinations

from dash import html
from dash.development.base_component import Component

import core
from core.formatting import number
from core.optimizers.settings import Number
from core.points.generators import CURVE_SETS
from core.points.labels import MAX_CLASSES
from core.points.scaling import Standardiser
from core.svm.gram import LeastEigenvalue
from dashboard.components import parts
from dashboard.components.controls import Content, button, control, segmented, select, slider
from dashboard.components.icons import glyph
from dashboard.components.page import Workspace
from dashboard.components.parts import Part
from dashboard.pages.shared.editor import layout as editor
from dashboard.pages.svm.params import C_DECADES
from dashboard.pages.svm.scene import MAX_RIVALS
from dashboard.pages.svm.solve import Panel, SvmResult
from dashboard.pages.svm.tabs.tab import SvmTab
from dashboard.scenes.registry import current_registry

MAX_KERNEL_BUTTONS = 5
TUBE_HINT = "Widen ε. Points inside the tube cost nothing, and do not shape the curve."


def layout(result: SvmResult, tab: SvmTab) -> Workspace:
    scene = result.scene
    cards = parts.card_grid([_card(result, panel, tab.shows_fit) for panel in result.panels])
    key = parts.legend([*(_key(result) if tab.shows_fit else []), *tab.key])
    legend = html.Div(key, id="legend", className="svm-legend")
    hint = parts.hint(TUBE_HINT if scene.regresses and scene.tab != "machine" else tab.hint)
    tools = html.Div([editor.toolbar(scene, not scene.regresses), hint], className="svm-tools")
    bar = [legend, parts.player() if tab.has_player else None]
    return Workspace(_controls(result), [tools, html.Div(cards, className="svm")], bar)


def _card(result: SvmResult, panel: Panel, has_facts: bool) -> Component:
    stage = editor.point_stage(panel.stage, "The points, with the SVM that is fitted to them")
    path = f"{panel.path}margin"
    soften = button("Use a soft margin", path=path, value="soft", style="button strong")
    is_refused = len(result.present) > 1 and not (panel.fit or panel.working)
    mendable = panel.params.margin == "hard" and is_refused
    said = [parts.live(f"verdict-{panel.index}", "verdict"), soften if mendable else None]
    if result.scene.rivals:
        return parts.card(_head(result, panel), stage, said, panel.stage)
    foot = [_facts(result) if has_facts else None, html.Div(said, className="said")]
    return parts.card([], stage, foot, panel.stage)


def _head(result: SvmResult, panel: Panel) -> list[Part]:
    title = html.H2(panel.params.title)
    if not panel.index:
        return [title]
    settings = html.Div(_params_controls(result, panel), className="stack", id=f"of-{panel.stage}")
    rival = panel.index - 1
    remove = button("Remove", action="remove_rival", value=rival, symbol="close", style="icon")
    return [title, parts.menu("Settings", "settings", settings, bare=True), remove]


def _shows_vote(result: SvmResult) -> bool:
    """Many classes together have borders, but no one margin."""
    return len(result.present) > 2 and not (result.pair or result.scene.regresses)


def _facts(result: SvmResult) -> Component:
    regresses = result.scene.regresses
    params = result.main.params
    has_width = not (regresses or _shows_vote(result) or result.main.indefinite)
    return parts.facts(
        ({f"Margin width{result.units}": "width"} if has_width else {})
        | {"Support vectors": "support"}
        | ({"At the limit α = C": "bound"} if params.margin == "soft" else {})
        | {"Outside the tube" if regresses else "Misclassified": "errors"}
    )


def _key(result: SvmResult) -> list[tuple[Component, Content]]:
    """What the plot can show. A file's classes are named, for a picture that is taken away."""
    scene = result.scene
    has_fit = any(panel.fit or panel.working for panel in result.panels)
    margin = not _shows_vote(result)
    soft = any(params.margin == "soft" for params in scene.all_params)
    line, dashes = ("fit g", "tube g ± ε") if scene.regresses else ("boundary", "margins")
    named = result.present if scene.source and not scene.regresses else []
    entries = [
        (True, glyph("ink", "line"), line if margin else "border of the vote"),
        (margin, glyph("muted", "dashed"), dashes),
        (True, glyph("ink", "ring"), "support vector"),
        (soft, glyph("ink", "disc"), "at the limit α = C"),
        (soft and margin, glyph("muted", "stroke"), "slack"),
    ]
    return [
        *(editor.class_key(k, scene.data.labels[k]) for k in named),
        *((key, meaning) for applies, key, meaning in entries if applies and has_fit),
        *((glyph(ghost.line.colour, "ghost"), f"kept: {ghost.label}") for ghost in scene.ghosts),
    ]


def _controls(result: SvmResult) -> list[Part]:
    scene = result.scene
    sets = CURVE_SETS if scene.regresses else core.CLASS_SETS
    titles = {name: ready.title for name, ready in sets.items()}
    held = parts.note("The means and spreads are held as they were with all the points.")
    note = held if scene.standardise and scene.scaling else None
    points = editor.points_section(scene, titles, *editor.standardise_parts(scene), note)
    return [_machine_section(result), points, _try_section(result)]


def _machine_section(result: SvmResult) -> Component:
    scene, tube = result.scene, None
    if scene.regresses:
        spread = float(Standardiser.of(result.problem.xy).spread[1])
        tube = control(scene, "epsilon", high=10.0 ** round(math.log10(spread)))
    params = _params_controls(result, result.main)
    units = parts.note(f"These settings are{result.units}.") if result.units else None
    task = control(scene, "task")
    return parts.section("Machine", task, *params, tube, units, _pair_choice(result))


def _params_controls(result: SvmResult, panel: Panel) -> list[Part]:
    params = panel.params
    within = panel.path.rstrip(".")
    low, high = (10.0**power for power in C_DECADES)
    least_coef0 = max(params.kernel_class.min_coef0, -5)
    return [
        _kernel_choice(panel),
        *(_gamma_controls(result, panel) if params.uses("gamma") else []),
        control(params, "degree", within) if params.uses("degree") else None,
        control(params, "coef0", within, low=least_coef0) if params.uses("coef0") else None,
        _mercer_note(panel.least_eigenvalue) if panel.least_eigenvalue else None,
        None if result.scene.regresses else control(params, "margin", within),
        control(params, "C", within, low=low, high=high) if params.margin == "soft" else None,
    ]


def _kernel_choice(panel: Panel) -> Component:
    """Buttons for the built-in kernels, and a list once there are more."""
    params = panel.params
    titles = {name: kernel.title for name, kernel in current_registry().kernels.items()}
    titles.setdefault(params.kernel, f"{params.kernel} (not in this app)")
    path = f"{panel.path}kernel"
    if len(titles) <= MAX_KERNEL_BUTTONS:
        return segmented("Kernel", path, titles, params.kernel)
    return select("Kernel", titles, params.kernel, path=path)


def _gamma_controls(result: SvmResult, panel: Panel) -> list[Component]:
    params = panel.params
    inputs = result.problem.inputs
    path = f"{panel.path}gamma"
    low, high = (10.0**power for power in params.gamma_decades(inputs))
    setting = Number(
        "", "Sharpness γ", "The larger, the faster the kernel changes", low, low, high, log=True
    )
    release = button("Let γ follow the scale of the points", path=path, style="link")
    return [
        slider(setting, path, params.gamma or float(f"{params.gamma_on(inputs):.3g}")),
        parts.note(release if params.gamma else "γ follows the scale of the points."),
    ]


def _mercer_note(least: LeastEigenvalue) -> Component:
    if not least.indefinite:
        return parts.note("Its matrix of values on these points shows no negative eigenvalue.")
    value = number(least.value, 4) + ("" if least.exact else " or less")
    return parts.note(
        f"Its matrix of values on these points is indefinite, with an eigenvalue of {value}. "
        "So the dual can have several peaks."
    )


def _pair_choice(result: SvmResult) -> Part:
    if len(result.present) < 3 or result.scene.regresses:
        return None
    names = [editor.class_name(label) for label in result.problem.labels]
    pairs = {(a, b): f"{names[a]} against {names[b]}" for a, b in combinations(result.present, 2)}
    vote: dict[tuple[int, int] | None, str] = {None: "The vote of all pairs"}
    return select("Show", vote | pairs, result.pair, path="pair")


def _try_section(result: SvmResult) -> Component:
    scene = result.scene
    has_room = len(scene.data.labels) < MAX_CLASSES and not scene.regresses
    is_working = any(panel.working for panel in result.panels)
    keep = button("Keep only the support vectors", action="keep_support")
    forget = button("Remove the kept boundaries", path="ghosts", value=[], style="link")
    compare = button("Compare another kernel", action="add_rival")
    return parts.section(
        "Try",
        button("Keep for comparison", action="keep_boundary") if result.main.models else None,
        parts.note(forget) if scene.ghosts else None,
        None if len(result.held_out) or is_working else keep,
        compare if len(scene.rivals) < MAX_RIVALS else None,
        button("Add a class", action="add_class") if has_room else None,
    )
