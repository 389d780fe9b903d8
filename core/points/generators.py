"""Ready-made point sets: classes to separate and curves to fit.

Point i depends only on i and the seed, so a larger size extends a set and more noise moves the
same points further from where they would lie without it.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array
from core.errors import InputError
from core.points.points import MAX_POINTS, Points

DEFAULT_NOISE = 0.3
GOLDEN_RATIO = (1 + 5**0.5) / 2

Classes = NDArray[np.int_]


@dataclass(frozen=True)
class ClassSet:
    """`shape(k, t)` places a point of class k at t ∈ [0, 1); `scatter` is σ at full noise."""

    title: str
    shape: Callable[[Classes, Array], Array]
    scatter: float
    classes: tuple[str, ...] = ("-1", "+1")

    def __call__(self, size: int = 80, noise: float = DEFAULT_NOISE, seed: int = 0) -> Points:
        jitter = self.scatter * _jitter(size, noise, seed)
        rank, k = np.divmod(np.arange(size), len(self.classes))
        xy = self.shape(k, _evenly(rank, seed)) + jitter
        return Points(_rounded(xy), tuple(self.classes[i] for i in k))


@dataclass(frozen=True)
class CurveSet:
    """Points on y = `curve(x)` for x in `span`; `scatter` is the σ of y at full noise."""

    title: str
    curve: Callable[[Array], Array]
    span: tuple[float, float] = (-3.0, 3.0)
    scatter: float = 0.5

    def __call__(self, size: int = 30, noise: float = DEFAULT_NOISE, seed: int = 0) -> Points:
        jitter = self.scatter * _jitter(size, noise, seed)[:, 0]
        x = np.interp(_evenly(np.arange(size), seed), (0, 1), self.span)
        return Points(_rounded(np.column_stack([x, self.curve(x) + jitter])))


def _jitter(size: int, noise: float, seed: int) -> Array:
    """Gaussian offsets of deviation `noise`, cut off at 2.5σ so that none leaves the view."""
    if not 0 <= size <= MAX_POINTS:
        raise InputError(f"A set has from 0 to {MAX_POINTS:,} points, not {size:,}.")
    if not 0 <= noise <= 1:
        raise InputError(f"Noise runs from 0 to 1, and {noise} is outside that.")
    if seed < 0:
        raise InputError("A seed cannot be negative.")
    u, turn = np.random.default_rng(seed).random((size, 2)).T
    radius = np.sqrt(-2 * np.log1p(u * np.expm1(-(2.5**2) / 2)))  # Box and Muller
    return _polar(noise * radius, turn)


def _evenly(rank: NDArray[np.int_], seed: int) -> Array:
    """Places in [0, 1) that leave no large gap, however many are taken."""
    return (np.random.default_rng([seed, 1]).random() + rank * GOLDEN_RATIO) % 1


def _rounded(xy: Array) -> Array:
    return xy.round(3) + 0.0  # adding zero turns −0.0 into 0.0


def _polar(radius: Array | float, turn: Array) -> Array:
    angle = 2 * np.pi * turn
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _disc(t: Array, radius: float) -> Array:
    """Fill a disc along a tight spiral, which is densest at the centre."""
    return _polar(radius * t**0.6, 89.5 * t + 1000 * t**2)


def _sign(k: Classes) -> Array:
    return (2.0 * k - 1)[:, None]


def _blobs(k: Classes, t: Array) -> Array:
    return _sign(k) * (1.4, 0.7) + _disc(t + k / 7 * (1 - t), 0.75)


def _overlap(k: Classes, t: Array) -> Array:
    return _sign(k) * (0.7, 0.3) + _disc(t + k / 7 * (1 - t), 1.2) * (1.3, 1.0)


def _moons(k: Classes, t: Array) -> Array:
    return _sign(k) * (_polar(1.6, t / 2) - (0.8, 0.35))


def _circles(k: Classes, t: Array) -> Array:
    return np.where(k[:, None] == 1, _disc(t, 0.65), _polar(1.6, t))


def _xor(k: Classes, t: Array) -> Array:
    """Four clusters, labelled by the sign of −x₁x₂."""
    half, t = np.divmod(2 * t, 1)
    side = 2 * half[:, None] - 1
    return side * (np.where(k[:, None] == 1, (1.1, -1.1), 1.1) + _disc(t, 0.65))


def _spirals(k: Classes, t: Array) -> Array:
    along = np.sqrt(0.02 + 0.98 * t)  # equal steps of t are equal lengths of the arm
    return _sign(k) * _polar(1.9 * along, 1.5 * along)


def _three(k: Classes, t: Array) -> Array:
    return _polar(1.3, 0.25 + k / 3) * (1.3, 1.0) - (0, 0.3) + _disc(t + k / 7 * (1 - t), 0.7)


CLASS_SETS = {
    "blobs": ClassSet("Blobs", _blobs, scatter=0.7),
    "overlap": ClassSet("Overlap", _overlap, scatter=0.7),
    "moons": ClassSet("Moons", _moons, scatter=0.5),
    "circles": ClassSet("Circles", _circles, scatter=0.4),
    "xor": ClassSet("XOR", _xor, scatter=0.5),
    "spirals": ClassSet("Spirals", _spirals, scatter=0.2),
    "three": ClassSet("Three classes", _three, scatter=0.6, classes=("A", "B", "C")),
}

CURVE_SETS = {
    "line": CurveSet("Line", lambda x: 0.7 * x - 0.6, span=(-0.6, 3.0), scatter=0.8),
    "step": CurveSet("Step", lambda x: 1.2 * np.tanh(2 * x)),
    "sine": CurveSet("Sine", lambda x: 1.3 * np.sin(np.pi * x / 3)),
    "bump": CurveSet("Bump", lambda x: 2.4 * np.exp(-(x**2)) - 1),
    "wave": CurveSet("Wave", lambda x: 1.4 * np.sin(2.5 * x) * np.exp(-(x**2) / 10)),
}
