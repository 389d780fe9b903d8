"""The edge of float64, and the refusal for problems that lie past it."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.errors import InputError

EPS = float(np.finfo(np.float64).eps)
ROUNDING = 16 * EPS  # the relative error of a few operations
RESIDUE = 1e-9  # a smaller share of a fit's scale depends on the solver's route


def without_residue(values: ArrayLike, scale: float) -> Array:
    """The `values`, with 0 for each that is only rounding error beside `scale`."""
    return np.where(np.abs(values) <= RESIDUE * scale, 0.0, values)


def beyond_float64(cause: str) -> InputError:
    """The refusal of a problem that float64 cannot solve, for this `cause`."""
    return InputError(f"This problem is beyond float64: {cause}")


@contextmanager
def refusing_overflow() -> Iterator[None]:
    """Turn an overflow, and the NaN that would follow it, into a refusal."""
    try:
        with np.errstate(all="raise", under="ignore"):
            yield
    except FloatingPointError:
        raise beyond_float64("its numbers overflow. Rescale the points, or lower C or γ.") from None
