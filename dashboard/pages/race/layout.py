"""The Race page's controls, and where its stages stand."""

from dash import html
from dash.development.base_component import Component

from dashboard.pages.race.race import Race
from dashboard.pages.race.relief import relief
from dashboard.pages.race.scene import SURFACES, RaceScene
from dashboard.pages.race.terrain import frame_of
from dashboard.racing.panels import methods_section, panels, racer_chips, with_roster
from dashboard.racing.scene import TABS
from dashboard.racing.tabs import open_tab
from dashboard.ui import parts
from dashboard.ui.controls import Content, control, number_box, select, text_box
from dashboard.ui.icons import glyph
from dashboard.ui.parts import Part


def layout(race: Race) -> Component:
    heat, has_map = race.heat, race.plane is not None
    return parts.workspace(
        [_surface_section(race), methods_section(heat), _view_section(race) if has_map else None],
        [_caption(race), _stages(race)],
        [parts.player(), parts.tabs(TABS, race.scene.tab)],
        open_tab(heat, has_map),
    )


def _caption(race: Race) -> Component:
    if race.terrain.latex:
        formula = parts.maths(f"E = {race.terrain.latex}")
        return html.Div([formula, parts.hint("Drag to move the start.")], className="caption")
    if race.plane:
        return parts.hint("Drag in a panel to move the start. Then push η past its limit.")
    return parts.hint("Raise W. Conjugate gradient still arrives in about W steps.")


def _stages(race: Race) -> Component:
    heat = race.heat
    if not race.plane:
        return with_roster(heat, parts.stage("panel-0", "Convergence", refit=None), _costs(race))
    if race.scene.arrangement == "relief":
        overhead = parts.stage("panel-0", "Every method's path on the contours")
        return with_roster(heat, overhead, relief(heat, race.plane))
    return panels(heat)


def _costs(race: Race) -> Component:
    rows: list[list[Content]] = [
        [[glyph(e.colour, e.shape), e.title], str(len(run.steps)), e.method.storage, e.method.work]
        for e, run in race.heat.runs
    ]
    table = parts.table(["Method", "Steps", "Storage", "Work a step"], rows)
    beyond = parts.note("Work is counted beyond evaluating E and its derivatives.")
    return html.Div([table, beyond], className="aside")


def _surface_section(race: Race) -> Component:
    terrain = race.terrain
    spectrum = parts.facts({name: name for name in ("λmin", "λmax", "κ")})
    return parts.section(
        "Surface",
        select("Surface", SURFACES, race.scene.surface, path="surface", labelled=False),
        *_surface_settings(race.scene),
        spectrum if terrain.course.exact else None,
        parts.note(terrain.note) if terrain.note else None,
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


def _view_section(race: Race) -> Component:
    scene = race.scene
    return parts.section(
        "View",
        control(scene, "arrangement"),
        parts.folded(
            "More to see",
            control(scene, "frame") if race.bowl else None,
            _frame_note(race),
            control(scene, "eigen_axes") if race.bowl else None,
            control(scene, "gradients"),
            control(scene, "basins"),
            racer_chips(race.heat) if scene.basins and scene.arrangement != "panels" else None,
            parts.live("basins", "note") if scene.basins else None,
        ),
    )


def _frame_note(race: Race) -> Part:
    course, frame = race.terrain.course, race.scene.frame
    if frame == "weights" or not race.bowl:
        return None
    if not frame_of(course, frame):
        return parts.note("Only a bowl can be whitened: every eigenvalue must be positive.")
    meaning = {
        "eigen": "Along the eigenvectors of H, each coordinate moves on its own.",
        "whitened": "Stretched by √λ, contours are circles and conjugate steps meet at 90°.",
    }
    return parts.note(
        meaning[frame] + ("" if course.exact else " H is that of the lowest minimum.")
    )
