"""Basins of attraction under each panel, filled in a slice at a time while the hand is off."""

from typing import Annotated

import numpy as np
from pydantic import Field, TypeAdapter

from core.resumable import Resumable
from core.theory.atlas import CELLS, NOWHERE, Atlas, basin_grid
from dashboard.drawing.marks import Mark, shaded
from dashboard.drawing.numbers import percent
from dashboard.drawing.picture import Picture
from dashboard.drawing.theme import class_colour
from dashboard.jobs.budget import Budget
from dashboard.pages.race.scene import RaceScene
from dashboard.pages.race.surfaces import RaceSurface
from dashboard.pages.shared.race.draw import Plane, visible
from dashboard.pages.shared.race.solve import Entry, RaceResult

PALETTE = [class_colour(k) for k in range(7)]
_FOUND = TypeAdapter(list[Annotated[int, Field(ge=NOWHERE, lt=1000)]])


class Basins:
    """The maps of one request. The racers take turns, so that all their maps sharpen together."""

    def __init__(
        self, scene: RaceScene, surface: RaceSurface, race: RaceResult, plane: Plane, budget: Budget
    ) -> None:
        shown = race.entries if scene.arrangement == "panels" else [race.chosen]
        wanted = scene.basins and len(race.problem.minima)
        self.entries = [entry for entry in shown if entry.settings and wanted]
        self.window, self.found = visible(race, plane), list[int]()
        if not self.entries:
            return
        atlas = Atlas(race.problem.objective, self.window, race.problem.minima, plane.lift)

        def basin_of(i: int) -> Resumable[int]:
            cell, turn = divmod(i, len(self.entries))
            entry = self.entries[turn]
            return atlas.basin_of(cell, entry.racer.method, entry.settings, scene.max_steps)

        racers = [entry.racer for entry in self.entries]
        about = surface.source, scene.frame, self.window, racers, scene.max_steps
        self.found = budget.series("basins", _FOUND, about, CELLS * len(racers), basin_of)

    def marks(self, entry: Entry) -> list[Mark]:
        if entry not in self.entries:
            return []
        grid = basin_grid(self.found[self.entries.index(entry) :: len(self.entries)])
        shares = np.where(grid == NOWHERE, np.nan, grid % len(PALETTE) / (len(PALETTE) - 1))
        return [shaded(shares, self.window, PALETTE, smooth=False, opacity=0.3)]

    def status(self) -> Picture:
        share = len(self.found) / (CELLS * len(self.entries)) if self.entries else None
        if share is None:
            text = "No minimum is known here, so there are no basins."
        elif share < 1:
            text = f"Trying every start: {percent(share)}. Switch it off to stop."
        else:
            text = "A colour for each minimum. Blank starts reach none within the steps."
        return Picture(texts={"basins": text})
