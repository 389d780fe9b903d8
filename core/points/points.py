"""A set of points in the plane, with the labels and names that came with it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.errors import InputError

MAX_POINTS = 10_000


class Names(NamedTuple):
    """What the two axes and the label are called."""

    x: str = "x"
    y: str = "y"
    label: str = "label"


@dataclass(frozen=True, eq=False)
class Points:
    """`xy` has a row per point.

    `left_out` counts a file's rows that lacked a chosen value, and `lacking` names the columns in
    which they lacked it.
    """

    xy: Array
    labels: tuple[str, ...] | None = None
    names: Names = field(default_factory=Names)
    left_out: int = 0
    lacking: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.xy.ndim != 2 or self.xy.shape[1] != 2 or not np.isfinite(self.xy).all():
            raise InputError("Each point needs two finite coordinates.")
        if self.labels is not None and len(self.labels) != len(self):
            raise InputError(f"There are {len(self)} points but {len(self.labels)} labels.")

    def __len__(self) -> int:
        return len(self.xy)

    def sample(self, n: int = MAX_POINTS, seed: int = 0) -> "Points":
        """At most `n` of the points, drawn without replacement and kept in their order."""
        if n < 0:
            raise InputError("A sample cannot have fewer than 0 points.")
        kept = np.sort(np.random.default_rng(seed).permutation(len(self))[:n])
        labels = None if self.labels is None else tuple(self.labels[i] for i in kept)
        return replace(self, xy=self.xy[kept], labels=labels)
