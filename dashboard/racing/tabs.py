"""Whichever of the race's tabs is open."""

from dashboard.page import Picture
from dashboard.racing.convergence import convergence_tab, draw_convergence
from dashboard.racing.heat import Heat
from dashboard.racing.maps import Plane
from dashboard.racing.theory import draw_theory, theory_tab
from dashboard.racing.this_step import draw_step, step_tab
from dashboard.ui.parts import Part


def draw_tab(heat: Heat, plane: Plane | None) -> Picture:
    match heat.scene.tab:
        case "convergence":
            return draw_convergence(heat)
        case "step":
            return draw_step(heat, plane)
        case "theory":
            return draw_theory(heat)
    return Picture()


def open_tab(heat: Heat, has_map: bool = True) -> Part:
    match heat.scene.tab:
        case "convergence":
            return convergence_tab(heat)
        case "step":
            return step_tab(heat, has_map)
        case "theory":
            return theory_tab(heat)
    return None
