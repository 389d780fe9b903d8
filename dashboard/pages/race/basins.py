"""Basins of attraction under each panel, filled in a slice at a time while the hand is off."""

from typing import Annotated

import numpy as np
from pydantic import Field, TypeAdapter

from core.theory.atlas import CELLS, NOWHERE, Atlas, basin_grid
from dashboard.drawing.marks import Mark, shaded
from dashboard.exchange.ask import SLICE
from dashboard.page import Picture
from dashboard.pages.race.race import Race
from dashboard.racing.heat import Entry
from dashboard.racing.maps import Plane, visible
from dashboard.theme import class_colour
from dashboard.wording import percent

PALETTE = [class_colour(k) for k in range(7)]
_FOUND = TypeAdapter(list[Annotated[int, Field(ge=NOWHERE, lt=1000)]])


class Basins:
    """The maps of one request. The racers take turns, so that all their maps sharpen together."""

    def __init__(self, race: Race, plane: Plane) -> None:
        heat, scene = race.heat, race.scene
        shown = heat.entries if scene.arrangement == "panels" else [heat.chosen]
        wanted = scene.basins and len(heat.course.minima)
        self.entries = [entry for entry in shown if entry.settings and wanted]
        self.window, self.found = visible(heat, plane), list[int]()
        if not self.entries:
            return
        atlas = Atlas(heat.course.objective, self.window, heat.course.minima, plane.lift)

        def survey(i: int) -> int:
            cell, turn = divmod(i, len(self.entries))
            entry = self.entries[turn]
            limit = min(25 * SLICE, heat.ask.time_left)
            return atlas.survey(cell, entry.racer.method, entry.settings, scene.max_steps, limit)

        racers = [entry.racer for entry in self.entries]
        about = race.terrain.source, scene.frame, self.window, racers, scene.max_steps
        self.found = heat.ask.progress("basins", _FOUND, about, CELLS * len(racers), survey)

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
