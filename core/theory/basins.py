"""Basins of attraction: which minimum a method reaches from a start."""

import numpy as np
from numpy.typing import ArrayLike

from core.optimizers.driver import Run
from core.optimizers.verdict import Outcome


def basin(run: Run, minima: ArrayLike, radius: float = 1e-2) -> int | None:
    """The index of the row of `minima` at which the run ends, or None if it ends at none.

    A run that has used up its steps counts if it is within `radius`.
    """
    known = np.reshape(np.asarray(minima, dtype=float), (-1, run.path.shape[1]))
    if not len(known) or run.outcome in (Outcome.DIVERGED, Outcome.SADDLE, Outcome.MAXIMUM):
        return None
    distances = np.linalg.norm(known - run.path[-1], axis=1)
    return int(distances.argmin()) if distances.min() <= radius else None
