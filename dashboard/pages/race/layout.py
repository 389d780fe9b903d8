"""The Race page's controls, and the arrangement of its pictures."""

from dash import html
from dash.development.base_component import Component

from core.formatting import number
from dashboard.components import parts
from dashboard.components.controls import Content, button, control, number_box, select, text_box
from dashboard.components.page import Workspace
from dashboard.components.parts import Part
from dashboard.drawing.numbers import vector
from dashboard.pages.race.draw import bowl_formula
from dashboard.pages.race.scene import ARRANGEMENTS, surface_groups
from dashboard.pages.race.solve import SurfaceResult
from dashboard.pages.shared.race.ghosts import ghost_controls
from dashboard.pages.shared.race.layout import (
    methods_section,
    panels,
    racer_chips,
    racer_key,
    roster,
    with_roster,
)


def layout(result: SurfaceResult, tab: object) -> Workspace:
    history = [
        button("Undo", command="undo", symbol="undo", style="icon"),
        button("Redo", command="redo", symbol="redo", style="icon"),
    ]
    toolbar = html.Div(history, className="toolbar", id="toolbar")
    return Workspace(
        [
            _surface_section(result),
            methods_section(result.race),
            _view_section(result) if result.plane or result.curve else None,
        ],
        [html.Div([_caption(result), toolbar], className="race-head"), _stages(result)],
        [parts.player()],
    )


def _caption(result: SurfaceResult) -> Component:
    surface = result.surface
    formula = None
    if surface.latex:
        formula = parts.maths(f"E = {surface.latex}")
    elif surface.problem.exact and not (result.beside or result.curve):
        formula = parts.live("formula", "bowl-formula")
    fault = parts.live("map-fault", "map-fault") if result.plane and not result.beside else None
    return html.Div([formula, parts.hint(_hint(result)), fault], className="caption")


def _hint(result: SurfaceResult) -> str:
    if result.fault:
        return "Choose another surface."
    if result.surface.kind == "wide":
        return "Raise W. Conjugate gradient still arrives in about W steps."
    if result.surface.kind == "bowl":
        return "Drag the start. Then push η past its limit."
    if result.plane or result.curve:
        return "Drag to move the start."
    return "With more than two weights there is no map, so this is the error at each step."


def _stages(result: SurfaceResult) -> Component:
    race = result.race
    if result.fault:
        return with_roster(race, html.P(result.fault, className="map-fault no-surface"))
    if result.beside:
        cards = [_hessian_card(stage, one) for stage, one in result.three.items()]
        return html.Div(
            [
                html.Div(cards, className="three", style={"--racers": len(race.entries)}),
                roster(race),
            ],
            className="overlay of-three",
        )
    if result.curve:
        return panels(race, "on the curve")
    if not result.plane:
        return with_roster(race, parts.stage("panel-0", "Convergence", refit=None), _costs(result))
    if relief := result.relief:
        solid = parts.note(relief) if isinstance(relief, str) else relief.component()
        return with_roster(
            race, parts.stage("panel-0", "Every method's path on the contours"), solid
        )
    return panels(race)


def _hessian_card(stage: str, result: SurfaceResult) -> Component:
    bowl = result.bowl
    assert bowl
    race = result.race
    matrix = html.Span([html.Span(number(h)) for h in bowl.matrix.flat], className="brackets")
    formula = bowl_formula(bowl)
    head = [
        html.Span(["H =", matrix], className="hessian"),
        html.Span(formula, className="bowl-formula"),
    ]
    verdicts = [
        html.Div(
            [racer_key(race, e), parts.live(f"{stage}-verdict-{e.index}", "verdict")],
            className="outcome",
        )
        for e in race.entries
    ]
    return parts.card(head, parts.stage(stage, f"The paths on {formula}"), verdicts, stage)


def _costs(result: SurfaceResult) -> Component:
    race = result.race
    rows: list[list[Content]] = []
    for entry in race.entries:
        if entry.run or entry.in_progress:
            steps = str(len(entry.run.steps)) if entry.run else "…"
            name: Content = [racer_key(race, entry), entry.title]
            rows.append([name, steps, entry.method.storage, entry.method.work])
    table = parts.table(["Method", "Steps", "Storage", "Work a step"], rows)
    beyond = parts.note("Work is counted beyond evaluating E and its derivatives.")
    return html.Div([table, beyond], className="aside")


def _surface_section(result: SurfaceResult) -> Component:
    surface = result.surface
    race = result.race
    name = result.scene.surface
    note = surface.note
    if not (note or len(race.minima) or race.in_progress or result.fault):
        note = "No minimum was found near here."
    groups = surface_groups()
    if not any(name in group for group in groups.values()):
        groups["Not in this app"] = {name: name}
    return parts.section(
        "Surface",
        select("Surface", groups, name, path="surface", labelled=False),
        *_surface_settings(result),
        _spectrum(surface.kind) if surface.problem.exact and not result.curve else None,
        parts.note(note) if note else None,
    )


def _spectrum(kind: str) -> Part:
    """The eigenvalues, and κ where no slider shows it."""
    facts = {"Least curvature λmin": "λmin", "Most curvature λmax": "λmax"}
    if kind not in ("bowl", "wide"):
        facts["Condition number κ"] = "κ"
    return None if kind == "three" else html.Div(parts.facts(facts), className="spectrum")


def _surface_settings(result: SurfaceResult) -> list[Component]:
    scene = result.scene
    match result.surface.kind:
        case "bowl":
            return [control(scene, "condition"), control(scene, "angle")]
        case "wide":
            return [control(scene, "dimensions"), control(scene, "condition")]
        case "matrix":
            cells = zip(("H₁₁", "H₁₂", "H₂₁", "H₂₂"), (0, 1, 1, 2), strict=True)
            boxes = [number_box(name, f"hessian.{i}", scene.hessian[i]) for name, i in cells]
            matrix = html.Div(boxes, className="matrix")
            return [html.Div([html.Span("H ="), matrix], className="row named-matrix")]
        case "formula":
            return [
                text_box("Formula in x and y", "formula", scene.formula),
                parts.note("Add + 0y for a map." if result.curve else "In x alone, it is a curve."),
            ]
    return []


def _view_section(result: SurfaceResult) -> Component:
    scene = result.scene
    if result.beside:
        return parts.section("View", control(scene, "gradients"))
    if result.curve:
        flat = {name: ARRANGEMENTS[name] for name in ("panels", "overlay")}
        arrangement = control(scene, "arrangement", options=flat)
        return parts.section("View", arrangement, *ghost_controls(result.race))
    return parts.section(
        "View",
        control(scene, "arrangement"),
        *ghost_controls(result.race),
        parts.folded(
            "More to see",
            control(scene, "frame") if result.bowl else None,
            _frame_note(result),
            control(scene, "eigen_axes") if result.bowl else None,
            control(scene, "gradients"),
            control(scene, "basins"),
            racer_chips(result.race) if scene.basins and scene.arrangement != "panels" else None,
            parts.live("basins", "note") if scene.basins else None,
        ),
    )


def _frame_note(result: SurfaceResult) -> Part:
    frame = result.scene.frame
    if frame == "weights" or not result.bowl:
        return None
    if not result.frame:
        return parts.note("Only a bowl can be whitened: every eigenvalue must be positive.")
    meaning = {
        "eigen": "Along the eigenvectors of H, each coordinate moves on its own.",
        "whitened": "Stretched by √λ, contours are circles and conjugate steps meet at 90°.",
    }
    local = f" H is that of the minimum at {vector(result.bowl.centre.round(9))}."
    return parts.note(meaning[frame] + ("" if result.surface.problem.exact else local))
