"""Which points are held out for testing, remembered so that an edit moves no other point."""

from collections import defaultdict, deque
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from core.arrays import Array, Indices, Mask
from core.points.points import MAX_POINTS
from core.svm.validation import split_test
from dashboard.pages.shared.editor.scene import PointSet
from dashboard.scenes.scene import Model

_HASH_BITS = 23
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ over the golden ratio, as in Fibonacci hashing


class Split(Model):
    """The side of each point, at one share and seed."""

    share: float
    seed: Annotated[int, Field(ge=0, lt=2**31)]
    codes: Annotated[
        tuple[Annotated[int, Field(ge=0, lt=2 << _HASH_BITS)], ...], Field(max_length=MAX_POINTS)
    ] = ()
    """For each point, twice a hash of its place, plus 1 if it is held out."""

    def recording(self, points: PointSet) -> Self:
        """The same split, with the points as they are now."""
        codes = 2 * _hashes(points.places) + self.held_out(points)
        return self.replace(codes=codes.tolist())

    def held_out(self, points: PointSet) -> Mask:
        """Whether each point is held out. Points that are mostly unknown are split afresh."""
        if not points.xy:
            return np.zeros(0, dtype=bool)
        if (held := self._remembered(_hashes(points.places))) is None:
            return split_test(points.kinds, self.share, self.seed)
        classes = points.kinds
        for k in np.setdiff1d(classes, classes[~held]):  # each class keeps a training point
            held[np.argmax(classes == k)] = False
        return held

    def _remembered(self, hashes: Indices) -> Mask | None:
        known, sides = np.divmod(np.array(self.codes, dtype=np.intp), 2)
        if len(known) == len(hashes) and np.count_nonzero(known != hashes) <= 1:  # a drag
            return np.asarray(sides == 1)
        if 2 * np.isin(hashes, known).sum() <= min(len(known), len(hashes)):
            return None
        sides_at = defaultdict[int, deque[int]](deque)
        for place, side in zip(known.tolist(), sides.tolist(), strict=True):
            sides_at[place].append(side)
        held = np.random.default_rng(self.seed).random(len(hashes)) < self.share
        for i, place in enumerate(hashes.tolist()):
            if sides_at[place]:
                held[i] = sides_at[place].popleft()
        return held


def _hashes(xy: Array) -> Indices:
    """A short hash of each point's coordinates, the same on every machine."""
    mixed = np.zeros(len(xy), dtype=np.uint64)
    for bits in (xy + 0.0).view(np.uint64).T:  # adding zero turns −0.0 into 0.0
        mixed = (mixed ^ (mixed >> 32) ^ bits ^ (bits >> 32)) * _MULTIPLIER
    return (mixed >> (64 - _HASH_BITS)).astype(np.intp)
