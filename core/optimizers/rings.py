"""E on rings around a point of the plane, for where H cannot tell what kind of point it is.

Each ring is ten times as wide as the one before. If the lowest E on a ring is above E at the
centre, the ring encloses a minimum. How fast E changes from ring to ring shows a kink or a pole.
With one weight, a ring is the two points at that distance.
"""

import math
from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property

import numpy as np

from core.arrays import Array
from core.curvature import EPSILON
from core.optimizers.counting import Counted
from core.optimizers.quadratic_model import weight_rounding

ANGLES = 0.01 + np.arange(32) * np.pi / 16 - np.pi / 4
ZOOM = np.linspace(-1, 1, 17)


class Trend(Enum):
    """What the lowest E on a ring does as the rings widen."""

    RISES = auto()
    LEVEL = auto()
    SLOPES = auto()
    """It falls in proportion to the radius."""
    BENDS = auto()
    """It falls from a level start, as x³ and −x² do."""


def lowest_on_rings(
    errors: Callable[[Array], Array], centres: Array, radii: Array, noise: float, zooms: int = 18
) -> tuple[Array, Array, Array]:
    """Find the lowest point of each ring, even in a valley far narrower than the gap of ANGLES.

    Args:
        errors: E at an array of points.
        centres: A row for each ring, or one point for all.
        radii: The radius of each ring.
        noise: A difference in E that is not worth zooming in on.
        zooms: The most times to zoom in, eightfold, on the lowest angle of each quarter ring.

    Returns:
        For each ring: the point, E there, and the range of E over the last arc around it.
    """
    rings = np.arange(len(radii))
    if centres.shape[-1] == 1:
        points = _points(centres, radii, np.array([0, np.pi]))
        heights = np.fmin(errors(points), np.inf)
        return points[rings, heights.argmin(axis=1)], heights.min(axis=1), 0 * radii
    middle = np.reshape(errors(centres), (-1, 1))
    best = np.tile(np.arange(4) * np.pi / 2 + ANGLES[4], (len(radii), 1))
    for reach in np.pi / 4 / 8.0 ** np.arange(zooms + 1):
        angles = best[..., np.newaxis] + reach * ZOOM
        points = _points(centres, radii, angles.reshape(len(radii), -1))
        arcs = errors(points).reshape(angles.shape)
        spread = np.fmax.reduce(arcs, axis=2) - np.fmin.reduce(arcs, axis=2)
        arcs = np.fmin(arcs, np.inf)  # Where E is undefined it counts as infinite.
        best = best + reach * ZOOM[arcs.argmin(axis=2)]
        # An arc is known well enough once it varies by far less than it differs from the centre.
        if not (spread > noise + abs(arcs.min(axis=2) - middle) / 200).any():
            break
    heights = arcs.reshape(len(radii), -1)
    lowest = heights.argmin(axis=1)
    return points[rings, lowest], heights[rings, lowest], spread[rings, lowest // len(ZOOM)]


def rounding_at(f: Counted, points: Array, centre: Array, radii: Array) -> Array:
    """Measure the rounding in E, both from that of w and from cancellation within E.

    Args:
        f: The objective.
        points: Where to measure, a row for each.
        centre: The point that they surround, away from which the samples lead.
        radii: For each point, the radius of the ring whose rounded angle placed it, or 0.

    Returns:
        For each point, a change in E that may be nothing but rounding.
    """
    points = points[:, np.newaxis]
    alternate = (-1.0) ** np.arange(len(centre))
    corners = np.array([alternate, -alternate, abs(alternate), -abs(alternate)])
    sizes = abs(points) + abs(centre) + radii[:, np.newaxis, np.newaxis]
    nudged = f.errors(points + weight_rounding(sizes) * corners)
    outward = f.errors(points + 1e-4 * np.arange(11)[:, np.newaxis] * (points - centre))
    rough = np.diff(outward[:, 1:], n=4)  # Fourth differences take out all that is smooth.
    changes = abs(np.hstack([nudged - outward[:, :1], rough]))
    largest: Array = np.where(np.isfinite(changes), changes, 0.0).max(axis=1)
    return largest


def _points(centres: Array, radii: Array, angles: Array) -> Array:
    """The points at these angles, which have a row for each ring or one row for all."""
    offsets = radii[:, np.newaxis] * np.exp(1j * angles)
    if centres.shape[-1] == 1:
        offsets = np.copysign(radii[:, np.newaxis], offsets.real)
    points: Array = centres[..., np.newaxis, :] + offsets[..., np.newaxis].view(float)
    return points


class Rings:
    """Rings around `centre`, from the radius `inner` out to a tenth of its size, or of 1."""

    def __init__(self, f: Counted, centre: Array, inner: float) -> None:
        self.f = f
        self.centre = centre
        self.error = f.error(centre)
        decades = math.log10(max(1.0, math.hypot(*centre)) / inner)
        self.radii = inner * 10.0 ** np.arange(round(decades))
        self.errors = f.errors(_points(centre, self.radii, ANGLES))
        """A row for each ring, and a column for each angle."""
        self.rises = np.nan_to_num(self.errors - self.error, nan=0.0)
        self.opposite = np.roll(self.rises, len(ANGLES) // 2, axis=1)
        self.noise = 16 * EPSILON * abs(self.error)

    @property
    def level(self) -> bool:
        """Whether E is the same everywhere, to within rounding."""
        return bool(abs(self.rises).max() <= self.noise)

    @property
    def edge(self) -> bool:
        """Whether E is undefined right beside the centre."""
        return bool(np.isnan(self.errors[1]).any())

    @property
    def pole(self) -> bool:
        """Whether E falls towards the centre as fast as a logarithm does, or faster."""
        gaps = np.diff(self.errors[1:5], axis=0)
        visible = gaps[-1] > 16 * EPSILON * abs(self.errors[4])
        return bool((visible & (gaps[:-1] >= 0.98 * gaps[1:]).all(axis=0)).any())

    @property
    def jump(self) -> bool:
        """Whether E differs from the centre's as much on a small ring as on a larger one."""
        return self._grows_less_than(1.01, self.rises)

    @property
    def kink(self) -> bool:
        """Whether the bend in E across the centre grows like the radius, and not its square."""
        return not self.edge and self._grows_less_than(15, self.rises + self.opposite)

    @property
    def ridge(self) -> bool:
        """Whether E falls at once to two opposite sides."""
        return bool((np.maximum(self.rises, self.opposite)[1] < -self.noise).any())

    @property
    def walled(self) -> bool:
        """Whether E rises to two opposite sides, as in a valley but not at a plateau's rim."""
        return bool((np.minimum(self.rises, self.opposite)[:-2] > self.noise).any())

    @property
    def crossings(self) -> int:
        """How often E changes between above and below the centre's, around any one ring."""
        signs = (np.sign(ring[abs(ring) > self.noise]) for ring in self.rises[1:])
        return max(int(np.count_nonzero(ring != np.roll(ring, 1))) for ring in signs)

    @cached_property
    def lowest(self) -> Trend:
        """The trend of the lowest E."""
        return self._trend(1)

    @property
    def peak(self) -> bool:
        """Whether E is lower all the way round."""
        return bool((self.rises.max(axis=1) <= 0).any()) and self._trend(-1) is Trend.RISES

    def _grows_less_than(self, factor: float, changes: Array) -> bool:
        inner, outer = abs(changes[1:3]).max(axis=1)
        # A change in E that is all rounding is as large on the outermost ring as on these.
        real = inner > max(4 * self.noise, 1e-9 * abs(self.rises[:5]).max())
        return bool(real and outer < factor * inner)

    def _trend(self, sign: int) -> Trend:
        """The first ring that differs from both the centre and the innermost ring decides."""
        points, lows, spread = lowest_on_rings(
            lambda ws: sign * self.f.errors(ws), self.centre, self.radii, self.noise
        )
        noise = rounding_at(self.f, points, self.centre, self.radii)
        noise += np.where(np.isfinite(spread), spread, 0)
        noise += noise[0] + 2 * self.noise
        inside = sign * self.error, lows[0]
        falls = min(inside) - lows
        for ring in range(1, len(lows)):
            if lows[ring] > max(inside) + noise[ring]:
                return Trend.RISES
            # A minimum as near as the second ring is still within the tolerance.
            if ring > 1 and falls[ring] > noise[ring]:
                slopes = ring + 1 < len(lows) and 3 < falls[ring + 1] / falls[ring] < 30
                return Trend.SLOPES if slopes else Trend.BENDS
        return Trend.LEVEL
