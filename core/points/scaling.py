"""Standardising: z = (x − mean) / spread, a column at a time. The spread is the deviation σ."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array

UNEVEN_SPREADS = 5.0


def needs_standardising(xy: ArrayLike) -> bool:
    """Whether one column spreads over five times as far as another that varies at all."""
    spreads = _spreads(np.asarray(xy, dtype=float))
    varying = spreads[spreads > 0]
    return len(varying) > 1 and bool(varying.max() / UNEVEN_SPREADS > varying.min())


@dataclass(frozen=True, eq=False)
class Standardiser:
    """The map that gives each column mean 0 and spread 1. A constant column is only centred."""

    mean: Array
    spread: Array

    @classmethod
    def of(cls, values: ArrayLike) -> "Standardiser":
        """The standardiser of `values`, which have a row per point."""
        x = np.asarray(values, dtype=float)
        spreads = _spreads(x)
        return cls((x / max(len(x), 1)).sum(axis=0), np.where(spreads > 0, spreads, 1.0))

    def forward(self, x: ArrayLike) -> Array:
        return np.asarray(np.subtract(x, self.mean) / self.spread)

    def back(self, z: ArrayLike) -> Array:
        return np.asarray(np.multiply(z, self.spread) + self.mean)


def _spreads(x: Array) -> Array:
    """σ of each column: exactly 0 where it is constant, and with no overflow in the squares."""
    if len(x) == 0:
        return np.zeros(x.shape[1:])
    size = np.abs(x).max(axis=0)
    return np.asarray(size * (x / np.where(size > 0, size, 1.0)).std(axis=0))
