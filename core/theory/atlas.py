"""A map of basins of attraction, filled a cell at a time so that it sharpens as it goes."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from core.arrays import Array, Indices
from core.errors import InputError
from core.landscape import cell_centres
from core.objectives.base import Objective
from core.objectives.window import Window
from core.optimizers.driver import iter_minimize
from core.optimizers.settings import Values
from core.resumable import Resumable
from core.theory.basins import basin

COLUMNS, ROWS = 64, 40
CELLS = COLUMNS * ROWS
NOWHERE = -1
"""The basin of a start from which the method reaches none of the minima."""

_COARSEST = 8


@cache
def _order() -> tuple[Indices, Indices, Indices]:
    """Each cell's row, column and the side of the block that it stands for, coarse blocks first."""
    rows, columns = np.divmod(np.arange(CELLS), COLUMNS)
    sides = np.gcd(np.gcd(rows, columns), _COARSEST)
    order = np.argsort(-sides, kind="stable")
    return rows[order], columns[order], sides[order]


class Atlas:
    """Which of some known minima a method reaches from each cell of a window."""

    def __init__(
        self, objective: Objective, window: Window, minima: Array, lift: Callable[[Array], Array]
    ) -> None:
        """`lift` gives the weights at places in the window."""
        self.objective, self.minima = objective, minima
        self.starts = lift(cell_centres(window, COLUMNS, ROWS))
        self.radius = math.dist(self.starts[0, 0], self.starts[1, 1])

    def basin_of(self, i: int, method: str, settings: Values, max_steps: int) -> Resumable[int]:
        """The basin of the i-th cell to be filled."""
        rows, columns, _ = _order()
        start = self.starts[rows[i], columns[i]]
        try:
            run = yield from iter_minimize(
                self.objective, start, method, settings, max_steps, tolerance=1e-3
            )
        except InputError:  # E is undefined here
            return NOWHERE
        found = basin(run, self.minima, self.radius)
        return NOWHERE if found is None else found


def basin_grid(basins: list[int]) -> Indices:
    """The map from the basins of the first cells. Each stands for its block until refined."""
    grid = np.full((ROWS, COLUMNS), NOWHERE)
    rows, columns, sides = (part[: len(basins)] for part in _order())
    for side in np.unique(sides)[::-1]:
        mine = sides == side
        blocks = grid.reshape(ROWS // side, side, COLUMNS // side, side)
        blocks[rows[mine] // side, :, columns[mine] // side] = np.array(basins)[mine, None, None]
    return grid
