"""Basins of attraction: which minimum a method reaches from a start, and a map of them."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from core.arrays import Array, Indices
from core.errors import InputError
from core.optimizers.convergence import KnownMinima
from core.optimizers.counting import Counted
from core.optimizers.driver import Run, iter_run
from core.optimizers.method import Method
from core.optimizers.settings import Values
from core.optimizers.verdict import Outcome
from core.resumable import Resumable

COLUMNS, ROWS = 64, 40
CELLS = COLUMNS * ROWS
NO_MINIMUM = -1
"""The basin of a start from which the method reaches no minimum."""
OTHER_MINIMUM = -2
"""The basin of a start from which it converges, but to none of the given minima."""

_COARSEST = 8


def basin(run: Run, minima: Iterable[Sequence[float]], radius: float = 1e-2) -> int | None:
    """Find the minimum at which a run ends.

    Args:
        run: A finished run. One that has used up its steps counts too.
        minima: A row for each minimum.
        radius: How near to a minimum the run must end.

    Returns:
        The index of that row, or None if the run ends at none.
    """
    if run.outcome in (Outcome.DIVERGED, Outcome.SADDLE, Outcome.MAXIMUM):
        return None
    distances = [math.dist(run.path[-1].tolist(), minimum) for minimum in minima]
    return distances.index(min(distances)) if min(distances, default=math.inf) <= radius else None


def iter_cell_basin(
    known: KnownMinima, starts: Array, cell: int, method: Method, settings: Values, max_steps: int
) -> Resumable[int]:
    """Run a method from one cell of a map. Cells are numbered coarse to fine.

    Args:
        known: The surface, with its minima.
        starts: The weights at each cell, with shape (ROWS, COLUMNS, W).
        cell: From 0 to CELLS − 1.
        method: The method.
        settings: A value for each of its settings.
        max_steps: The most steps to take.

    Returns:
        The index of the minimum reached, or NO_MINIMUM or OTHER_MINIMUM.
    """
    rows, columns, _ = _order()
    arguments = Counted(known.objective), starts[rows[cell], columns[cell]], method, settings
    try:
        run = yield from iter_run(*arguments, max_steps, tolerance=1e-5, known=known)
    except InputError:  # E is undefined here
        return NO_MINIMUM
    found = basin(run, known.minima, radius=math.dist(starts[0, 0], starts[1, 1]))
    if found is not None:
        return found
    return OTHER_MINIMUM if run.outcome is Outcome.CONVERGED else NO_MINIMUM


def basin_grid(basins: list[int]) -> Indices:
    """Lay out a map that may be incomplete. A cell fills its block until finer cells are known.

    Args:
        basins: The results of `iter_cell_basin` for the first cells.

    Returns:
        A basin for each cell, with shape (ROWS, COLUMNS).
    """
    grid = np.full((ROWS, COLUMNS), NO_MINIMUM)
    rows, columns, sides = (part[: len(basins)] for part in _order())
    for side in np.unique(sides)[::-1]:
        mine = sides == side
        blocks = grid.reshape(ROWS // side, side, COLUMNS // side, side)
        blocks[rows[mine] // side, :, columns[mine] // side] = np.array(basins)[mine, None, None]
    return grid


@cache
def _order() -> tuple[Indices, Indices, Indices]:
    """Each cell's row, column and the side of the block that it fills, coarse blocks first."""
    rows, columns = np.divmod(np.arange(CELLS), COLUMNS)
    sides = np.gcd(np.gcd(rows, columns), _COARSEST)
    order = np.argsort(-sides, kind="stable")
    return rows[order], columns[order], sides[order]
