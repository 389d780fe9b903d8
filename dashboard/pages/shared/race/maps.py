"""What a map of a race needs of E besides the runs: contours, and the values under the pointer."""

from collections.abc import Callable

import numpy as np

from core import Window
from core.arrays import Array
from core.formatting import number
from core.landscape import COARSE, FINE
from core.objectives.base import Objective
from core.objectives.slice import Slice
from core.user_code import UserCodeError
from dashboard.drawing.contours import contour_map
from dashboard.drawing.drawing import Layer
from dashboard.drawing.marks import Mark
from dashboard.drawing.numbers import vector
from dashboard.pages.shared.race.solve import RaceResult

KEEP_CONTOURS = frozenset({"start", "grip", "racers", "max_steps", "probe", "along"})
"""Fields that can be dragged without changing the contours."""


class MapView:
    """The plane in which a race is shown. Making one evaluates E, so only `solve` does that.

    Args:
        race: The race.
        window: The part of the plane to show, unless the scene has its own view.
        detail: The share of the usual grid that its contours are drawn from, where E is costly.
        aspect: 1 for equal axes, or None to fill the stage.
        cut: The plane, if it is not that of the weights.
        names: Those of its axes.
        handle: The scene's field that a press sets.
        objective: E in the plane, if there is a simpler form of it than `cut`.
    """

    def __init__(
        self,
        race: RaceResult,
        window: Window,
        detail: float = 1.0,
        aspect: float | None = 1.0,
        cut: Slice | None = None,
        names: tuple[str, str] | None = None,
        handle: str | None = "start",
        objective: Objective | None = None,
    ) -> None:
        problem = race.problem
        viewport = race.viewport
        self.window = window
        self.aspect = aspect
        self.names = names or problem.names
        self.handle = handle
        self.objective = objective or cut or (problem.exact and problem.bowl) or problem.objective
        self.project: Callable[[Array], Array] = cut.project if cut else np.asarray
        self.lift: Callable[[Array], Array] = cut.lift if cut else np.asarray
        self.visible = viewport.cover("panel-0", race.scene.view or window, aspect)
        self.tip = hover_tip(race, self.lift)
        self.backdrop: list[Mark | Layer] = []
        """The contours, and whatever a page lays over them."""
        self.fault = ""
        reshaping = viewport.moving and not viewport.changed <= KEEP_CONTOURS
        grid = max(150, round(detail * (COARSE if reshaping else FINE)))
        try:
            self.backdrop.append(contour_map(self.objective, self.visible, grid))
        except UserCodeError as error:
            self.fault = f"No contours: {error}"


def hover_tip(race: RaceResult, lift: Callable[[Array], Array]) -> dict[str, str]:
    """w, E and g at the place under the pointer, which `lift` turns into weights."""
    hover = race.viewport.hover
    if not (hover and hover.at and hover.stage.startswith("panel")):
        return {}
    w = lift(np.array(hover.at))
    try:
        error, g = race.problem.objective.error_and_gradient(w)
    except UserCodeError as fault:
        return {"tip": str(fault)}
    lines = f"w = {vector(w)}", f"g = {vector(g)}"
    if len(w) == 1:
        lines = f"{race.problem.names[0]} = {number(w[0])}", f"slope = {number(g[0])}"
    return {"tip": f"\nE = {number(error, 4)}\n".join(lines)}
