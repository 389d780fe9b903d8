"""Seeded Gaussian noise on the gradients that a method sees. The verdict uses the true ones."""

from typing import Any, cast

import numpy as np

from core.arrays import Array, Indices
from core.optimizers.counting import Counted


def with_noise(f: Counted, deviation: float, seed: int) -> Counted:
    """Return a view of `f` that adds noise of this `deviation`, drawn from `seed`, to each g."""
    return cast(Counted, _Noisy(f, deviation, np.random.default_rng(seed)))


class _Noisy:
    def __init__(self, f: Counted, deviation: float, random: np.random.Generator) -> None:
        self.f = f
        self.deviation = deviation
        self.random = random

    def __getattr__(self, name: str) -> Any:
        return getattr(self.f, name)

    def gradient(self, w: Array) -> Array:
        return self.f.gradient(w) + self.random.normal(0, self.deviation, len(w))

    def pattern_gradients(self, w: Array, batch: Indices) -> Array:
        """The rows share one draw, so that their sum has the given deviation."""
        noise = self.random.normal(0, self.deviation, len(w))
        return self.f.pattern_gradients(w, batch) + noise / len(batch)
