"""The side view of a step: E(w + t·d) as a function of t, with a record of every look at it."""

import math

from core.arrays import Array
from core.curvature import EPSILON
from core.optimizers.counting import Counted
from core.optimizers.plane import dot, error_along, length
from core.optimizers.step import Bracket, Fit, Look, Sample

MAX_PROBES = 100
"""The most that any one stage of a search may take."""


def rounding(error: float) -> float:
    """Return a change in E that may be nothing but rounding, where E is `error`."""
    return 4 * EPSILON * abs(error)


class SearchLine:
    """The line from w along d. At t = 0 its height is `error` and its derivative `slope`."""

    def __init__(self, f: Counted, w: Array, g: Array, d: Array) -> None:
        self.f = f
        self.w = w
        self.d = d
        self.error = f.error(w)
        self.slope = dot(g, d)
        self.noise = rounding(self.error)
        self.probes: list[Look] = []
        self.error_at = error_along(f.objective, w, d)
        self.errors: dict[float, float] = {}

    def probe(
        self, t: float, kind: str, bracket: Bracket | None = None, parabola: Fit | None = None
    ) -> float:
        """Return E at `t`, infinite where it is undefined, and record it as a `Probe` of `kind`."""
        error = self.error_at(t)
        if math.isnan(error):
            error = math.inf
        self.errors[t] = error
        self.probes.append((t, error, kind, bracket, parabola))
        return error

    def slope_at(self, t: float) -> float:
        """Return dE/dt at a `t` that has been probed."""
        return dot(self.f.gradient(self.w + t * self.d), self.d)

    def move(self, t: float) -> Array:
        """Return the point at a `t` that has been probed."""
        w = self.w + t * self.d
        self.f.error.keep(w, self.errors[t])
        return w

    def resolves(self, t: float) -> bool:
        """Return whether the fall that the slope promises by `t` would show in E."""
        return -self.slope * t > self.noise

    def unit_step(self) -> float:
        """A first t for when nothing is known: one that does not depend on the scale of E."""
        return max(1.0, 1e-3 * length(self.w)) / length(self.d)  # 1, unless that is lost beside w


def growth(probes: int) -> float:
    """Return the factor for t after so many `probes`: 2 at first, then 10 to reach far."""
    return 2.0 if probes < 6 else 10.0


def interpolate(near: Sample, slope: float, far: Sample) -> float:
    """Return the lowest t of the parabola with `slope` at `near`, 10% to 90% towards `far`."""
    span = far[0] - near[0]
    rise = far[1] - near[1] - slope * span
    share = -slope * span / (2 * rise) if rise > 0 else 0.5
    return near[0] + span * min(0.9, max(0.1, share))
