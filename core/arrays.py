"""Array types, and the one gate through which a caller's numbers enter."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.errors import InputError

Array: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]


def finite_array(values: ArrayLike, name: str) -> Array:
    """A float64 copy of `values`, or a refusal that calls them `name`."""
    try:
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must hold numbers only, in rows of equal length.") from None
    if not np.isfinite(array).all():
        raise InputError(f"{name} must hold finite numbers, not NaN or infinity.")
    return array
