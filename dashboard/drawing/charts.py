"""Ranges and curves for charts."""

import numpy as np
from numpy.typing import ArrayLike

from core import Window
from core.arrays import Array, Indices


def span(values: ArrayLike, margin: float = 0.06) -> tuple[float, float]:
    """A range that holds the finite values with room to spare, and is never empty."""
    array = np.asarray(values, dtype=float)
    finite = array[abs(array) < 1e99]
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 0.0)
    room = margin * (high - low)
    if high - low <= max(1e-11 * abs(low), 1e-97):
        room = 1e-3 * abs(low) if abs(low) > 1e-90 else 1.0
    return low - room, high + room


def window_over(xy: ArrayLike, margin: float = 0.06) -> Window:
    x, y = np.reshape(np.asarray(xy, dtype=float), (-1, 2)).T
    return Window(*span(x, margin), *span(y, margin))


def curve(x: ArrayLike, y: ArrayLike) -> Array:
    return np.column_stack([np.asarray(x, dtype=float), np.asarray(y, dtype=float)])


def thinned(count: int, most: int) -> Indices:
    """At most `most` of the steps from 0 to `count` − 1, ever further apart: most happens early."""
    kept = min(count, most)
    skipped = np.linspace(0, 1, kept) ** 3 * (count - kept)
    return np.arange(kept) + skipped.round().astype(np.intp)
