"""What every fit to data shares: checked patterns, and arithmetic that may overflow."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, finite_array
from core.errors import InputError

SMALLEST, LARGEST = 1e-50, 1e50
"""The sizes of data whose fourth powers, which Hessians hold, float64 can still represent."""

quietly = np.errstate(all="ignore")
"""A decorator that turns NumPy's warnings off, so that overflow just gives ∞ or NaN."""


def as_rows(values: ArrayLike, name: str) -> Array:
    """Return `values` as a row for each pattern, or refuse them by `name`. A list is a column."""
    array = finite_array(values, name)
    if array.ndim not in (1, 2):
        raise InputError(f"{name} must be a list of numbers, or of rows of numbers.")
    if array.size == 0:
        raise InputError("There are no points to fit. Add at least one.")
    rows = array.reshape(len(array), -1)
    for size in np.abs(rows).max(axis=0):
        if size and not SMALLEST <= size <= LARGEST:
            raise InputError(
                f"{name} have size {size:.3g}: rescale them to between {SMALLEST} and {LARGEST}."
            )
    return rows


def as_patterns(inputs: ArrayLike, targets: ArrayLike) -> tuple[Array, Array]:
    """Return `inputs` and `targets`, checked, with shapes (N, I) and (N, K)."""
    x, t = as_rows(inputs, "The inputs"), as_rows(targets, "The targets")
    if len(x) != len(t):
        raise InputError(f"There are {len(x)} inputs but {len(t)} targets: each needs the other.")
    return x, t


def centred(values: Array) -> tuple[Array, Array]:
    """Return `values` less their mean, and that mean. Equal values give exactly zero."""
    shifted = values - values[0]
    mean = shifted.mean(axis=0)
    return shifted - mean, values[0] + mean
