"""The Race page's controls, and where its stages stand."""

from dash import html
from dash.development.base_component import Component

from dashboard.components import parts
from dashboard.components.controls import Content, control, number_box, select, text_box
from dashboard.components.icons import glyph
from dashboard.components.page import Workspace
from dashboard.components.parts import Part
from dashboard.pages.race.relief import relief
from dashboard.pages.race.scene import SURFACES, RaceScene
from dashboard.pages.race.solve import SurfaceResult
from dashboard.pages.race.surfaces import frame_of
from dashboard.pages.shared.race.layout import methods_section, panels, racer_chips, with_roster


def layout(result: SurfaceResult, tab: object) -> Workspace:
    race, has_map = result.race, result.plane is not None
    return Workspace(
        [
            _surface_section(result),
            methods_section(race),
            _view_section(result) if has_map else None,
        ],
        [_caption(result), _stages(result)],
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
    rows: list[list[Content]] = [
        [[glyph(e.colour, e.shape), e.title], str(len(run.steps)), e.method.storage, e.method.work]
        for e, run in result.race.runs
    ]
    table = parts.table(["Method", "Steps", "Storage", "Work a step"], rows)
    beyond = parts.note("Work is counted beyond evaluating E and its derivatives.")
    return html.Div([table, beyond], className="aside")


def _surface_section(result: SurfaceResult) -> Component:
    surface = result.surface
    spectrum = parts.facts({name: name for name in ("λmin", "λmax", "κ")})
    return parts.section(
        "Surface",
        select("Surface", SURFACES, result.scene.surface, path="surface", labelled=False),
        *_surface_settings(result.scene),
        spectrum if surface.problem.exact else None,
        parts.note(surface.note) if surface.note else None,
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
    problem, frame = result.surface.problem, result.scene.frame
    if frame == "weights" or not result.bowl:
        return None
    if not frame_of(problem, frame):
        return parts.note("Only a bowl can be whitened: every eigenvalue must be positive.")
    meaning = {
        "eigen": "Along the eigenvectors of H, each coordinate moves on its own.",
        "whitened": "Stretched by √λ, contours are circles and conjugate steps meet at 90°.",
    }
    return parts.note(
        meaning[frame] + ("" if problem.exact else " H is that of the lowest minimum.")
    )
