"""Array types, the check of a caller's numbers, and work in blocks of bounded size."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.errors import InputError

Array: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]

BLOCK = 2**15
"""The numbers in one temporary array: few enough to stay in the processor's cache."""


def finite_array(values: ArrayLike, name: str) -> Array:
    """A float64 copy of `values`, or a refusal that calls them `name`."""
    try:
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must hold numbers only, in rows of equal length.") from None
    if not np.isfinite(array).all():
        raise InputError(f"{name} must hold finite numbers, not NaN or infinity.")
    return array


def in_blocks(
    function: Callable[[Array], Array], rows: Array, cost: int, *, axis: int = 0, at_least: int = 1
) -> Array:
    """Apply a function to a few rows at a time, so that its temporary arrays stay small.

    Args:
        function: Maps some of the rows to one result for each.
        rows: All the rows.
        cost: How many numbers of memory `function` needs for one row.
        axis: The axis of the results that runs over the rows.
        at_least: The fewest rows in a block.

    Returns:
        What `function(rows)` would give.
    """
    step = max(at_least, BLOCK // max(cost, 1))
    blocks = [function(rows[i : i + step]) for i in range(0, len(rows) or 1, step)]
    return np.concatenate(blocks, axis=axis)
