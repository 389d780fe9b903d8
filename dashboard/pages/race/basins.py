"""Basins of attraction under each panel. They fill in over many requests, between drags."""

from typing import Annotated

import numpy as np
from pydantic import Field, TypeAdapter

from core.landscape import cell_centres
from core.optimizers.convergence import KnownMinima
from core.resumable import Resumable
from core.theory.basins import (
    CELLS,
    COLUMNS,
    NO_MINIMUM,
    OTHER_MINIMUM,
    ROWS,
    basin_grid,
    iter_cell_basin,
)
from dashboard.drawing.marks import Mark, shaded
from dashboard.drawing.numbers import percent
from dashboard.drawing.picture import StatusText
from dashboard.drawing.theme import class_colour
from dashboard.jobs.budget import Budget
from dashboard.pages.race.scene import RaceScene
from dashboard.pages.shared.race.maps import MapView
from dashboard.pages.shared.race.solve import RaceResult, RacerResult

COLOURS = 7
PALETTE = [*map(class_colour, range(COLOURS)), "faint"]
_BASINS = TypeAdapter(list[Annotated[int, Field(ge=OTHER_MINIMUM, lt=1000)]])


class Basins:
    """The maps of one request. The racers take turns, so that all their maps sharpen together."""

    def __init__(
        self, scene: RaceScene, source: str, race: RaceResult, plane: MapView, budget: Budget
    ) -> None:
        shown = race.entries if scene.arrangement == "panels" else [race.chosen]
        self.race = race
        self.entries = [entry for entry in shown if entry.settings and len(race.minima)]
        self.window = plane.visible
        starts = plane.lift(cell_centres(self.window, COLUMNS, ROWS))

        known = KnownMinima(race.problem.objective, race.minima)

        def basin_of(i: int) -> Resumable[int]:
            cell, turn = divmod(i, len(self.entries))
            entry = self.entries[turn]
            return iter_cell_basin(
                known, starts, cell, entry.method, entry.settings, scene.max_steps
            )

        racers = [entry.racer for entry in self.entries]
        minima = (race.minima.round(4) + 0.0).tolist()
        inputs = source, scene.frame, self.window, racers, scene.max_steps, minima
        self.found = budget.series("basins", _BASINS, inputs, CELLS * len(racers), basin_of)
        self.out_of_time = budget.out_of_time

    def marks(self, entry: RacerResult) -> list[Mark]:
        if entry not in self.entries:
            return []
        grid = basin_grid(self.found[self.entries.index(entry) :: len(self.entries)])
        colours = np.where(grid == OTHER_MINIMUM, COLOURS, grid % COLOURS)
        shares = np.where(grid == NO_MINIMUM, np.nan, colours / COLOURS)
        return [shaded(shares, self.window, PALETTE, smooth=False, opacity=0.3)]

    def status(self) -> StatusText:
        share = len(self.found) / (CELLS * len(self.entries)) if self.entries else 0
        if self.out_of_time and share < 1:
            return StatusText(f"Out of time at {percent(share)}. Try fewer steps.", "bad")
        if self.race.in_progress:
            text = "Waiting for the runs to finish."
        elif not len(self.race.minima):
            text = "No minimum is known here, so there are no basins."
        elif not self.entries:
            text = "This method cannot run here, so it has no basins."
        elif share < 1:
            text = f"Trying every start: {percent(share)}. Switch it off to stop."
        else:
            grey = ", and grey for those with no cross" * (OTHER_MINIMUM in self.found)
            text = f"A colour for each minimum{grey}. Blank starts reach none within the steps."
        return StatusText(text, "plain")
