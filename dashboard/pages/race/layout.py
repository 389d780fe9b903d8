"""The Race page's controls, and the arrangement of its pictures."""

from dash import html
from dash.development.base_component import Component

from dashboard.components import parts
from dashboard.components.controls import Content, button, control, number_box, select, text_box
from dashboard.components.page import Workspace
from dashboard.components.parts import Part
from dashboard.drawing.numbers import vector
from dashboard.pages.race.relief import relief
from dashboard.pages.race.scene import SURFACES, RaceScene
from dashboard.pages.race.solve import SurfaceResult
from dashboard.pages.shared.race.layout import (
    methods_section,
    panels,
    racer_chips,
    racer_key,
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
            _view_section(result) if result.plane else None,
        ],
        [html.Div([_caption(result), toolbar], className="race-head"), _stages(result)],
        [parts.player()],
    )


def _caption(result: SurfaceResult) -> Component:
    if result.surface.latex:
        formula = parts.maths(f"E = {result.surface.latex}")
        return html.Div([formula, parts.hint("Drag to move the start.")], className="caption")
    if result.plane:
        return parts.hint("Drag in a panel to move the start. Then push η past its limit.")
    return parts.hint("Raise W. Conjugate gradient still arrives in about W steps.")


def _stages(result: SurfaceResult) -> Component:
    race = result.race
    if not result.plane:
        return with_roster(race, parts.stage("panel-0", "Convergence", refit=None), _costs(result))
    if result.scene.arrangement == "relief":
        overhead = parts.stage("panel-0", "Every method's path on the contours")
        return with_roster(race, overhead, relief(race, result.plane))
    return panels(race)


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
    note = surface.note
    if not (note or len(race.minima) or race.in_progress):
        note = "No minimum was found near here."
    spectrum = parts.facts({name: name for name in ("λmin", "λmax", "κ")})
    return parts.section(
        "Surface",
        select("Surface", SURFACES, result.scene.surface, path="surface", labelled=False),
        *_surface_settings(result.scene),
        spectrum if surface.problem.exact else None,
        parts.note(note) if note else None,
    )


def _surface_settings(scene: RaceScene) -> list[Component]:
    match scene.surface:
        case "bowl":
            return [control(scene, "condition"), control(scene, "angle")]
        case "wide":
            return [control(scene, "dimensions"), control(scene, "condition")]
        case "matrix":
            cells = zip(("H₁₁", "H₁₂", "H₂₁", "H₂₂"), (0, 1, 1, 2), strict=True)
            boxes = [number_box(name, f"hessian.{i}", scene.hessian[i]) for name, i in cells]
            return [parts.row(html.Span("H ="), html.Div(boxes, className="matrix"))]
        case "formula":
            return [text_box("Formula in x and y", "formula", scene.formula)]
    return []


def _view_section(result: SurfaceResult) -> Component:
    scene = result.scene
    return parts.section(
        "View",
        control(scene, "arrangement"),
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
