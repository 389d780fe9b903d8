"""Choosing t along a line: the inexact searches, and what all three searches share.

The conditions and their constants c₁ and c₂ are those of Nocedal and Wright, chapter 3.
"""

import math
from dataclasses import dataclass

from core.optimizers.line import MAX_PROBES, SearchLine, growth, interpolate
from core.optimizers.parabolic import parabolic

C1 = 1e-4


@dataclass(frozen=True)
class Search:
    """A line search, as the settings describe it."""

    search: str = "parabolic"
    miss: float = 0.0
    c2: float = 0.1

    def __call__(self, line: SearchLine, guess: float | None) -> float | None:
        """A t that has been probed, or None if the line offers no way down."""
        if not -math.inf < line.slope < 0:
            return None
        t = guess if guess and guess < math.inf else line.unit_step()
        found = self._by_error(line, t) if line.resolves(t / 100) else None
        found = found or by_slope(line, t) or self._from_afar(line, t)
        line.f.error.charge(len(line.probes))
        return found

    def bolder(self, guess: float | None) -> float | None:
        """Return the `guess` of t, doubled for Armijo's search, which can only shorten it."""
        return 2 * guess if guess and self.search == "armijo" else guess

    def _by_error(self, line: SearchLine, t: float) -> float | None:
        if self.search == "armijo":
            return armijo(line, t)
        if self.search == "wolfe":
            return wolfe(line, t, self.c2)
        best = parabolic(line, t)
        return missed(line, best, self.miss) if best and self.miss else best

    def _from_afar(self, line: SearchLine, t: float) -> float | None:
        """A guess can be too short to change w or E at all, so try a long one before giving up."""
        fresh = line.unit_step()
        line.f.error.charge(len(line.probes))
        line.probes.clear()  # The search begins again, with its full allowance of probes.
        return self._by_error(line, fresh) if fresh > t else None


def missed(line: SearchLine, best: float, miss: float) -> float:
    """Return the `best` t on `line`, off by the share `miss`, unless that would raise E."""
    t = best * (1 + miss)
    return t if line.probe(t, "miss") <= line.error + line.noise else best


def falls_enough(line: SearchLine, t: float, error: float) -> bool:
    """Return whether `error`, at `t` on `line`, meets Armijo's E(t) ≤ E(0) + c₁ t E′(0)."""
    return error - line.error <= C1 * t * line.slope and error < line.error


def armijo(line: SearchLine, t: float) -> float | None:
    """Halve t until E falls enough.

    Args:
        line: The line to search along.
        t: The first t to try.

    Returns:
        The t found, or None if there is none.
    """
    kind = "trial"
    while not falls_enough(line, t, line.probe(t, kind)):
        if not line.resolves(t) or len(line.probes) >= MAX_PROBES:
            return None
        t = t / 2
        kind = "shrink"
    return t


def wolfe(line: SearchLine, t: float, c2: float) -> float | None:
    """Find a t where E has fallen enough and the line has levelled: |E′(t)| ≤ c₂ |E′(0)|.

    `low` is the best sample so far. Once there is a `high`, such a t lies between the two.

    Args:
        line: The line to search along.
        t: The first t to try.
        c2: The constant of the curvature condition.

    Returns:
        The t found, or None if there is none.
    """
    low = (0.0, line.error)
    low_slope = line.slope
    high = None
    kind = "trial"
    for probes in range(MAX_PROBES):
        error = line.probe(t, kind)
        if error >= low[1] or not falls_enough(line, t, error):
            high = t, error
        else:
            slope = line.slope_at(t)
            if abs(slope) <= -c2 * line.slope:
                return t
            if slope * (t - low[0]) > 0:
                high = low
            low = (t, error)
            low_slope = slope
        if high is None:
            t = t * extrapolate(line.slope, low_slope, probes)
            kind = "grow"
        else:
            t = interpolate(low, low_slope, high)
            kind = "zoom"
            if t == low[0] or not line.resolves(abs(high[0] - low[0])):
                break
    return low[0] or None


def extrapolate(first: float, slope: float, probes: int) -> float:
    """Return the factor for t that takes E′, now `slope` and at 0 `first`, to zero."""
    return min(10.0, first / (first - slope)) if slope > first else growth(probes)


def by_slope(line: SearchLine, t: float) -> float | None:
    """Where E is too coarse to show a fall, as on top of a large offset, find E′(t) = 0 instead.

    Args:
        line: The line to search along.
        t: The first t to try.

    Returns:
        The t found, or None if there is none.
    """
    for _ in range(4):
        error = line.probe(t, "secant")
        slope = line.slope_at(t)
        if abs(slope) <= -0.01 * line.slope:
            return t if error <= line.error + line.noise else None
        if not line.slope < slope < math.inf:
            break
        t *= line.slope / (line.slope - slope)
    return None
