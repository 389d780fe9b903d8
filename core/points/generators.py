"""Ready-made point sets: classes to separate and curves to fit.

Point i depends only on i and the seed, so a larger size extends a set and more noise moves the
same points further from where they would lie without it.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Array, Indices
from core.errors import InputError
from core.points.points import MAX_POINTS, Points

DEFAULT_NOISE = 0.3
GOLDEN_RATIO = (1 + 5**0.5) / 2


@dataclass(frozen=True)
class ClassSet:
    """`shape(k, t, disc)` places points of class k, given places in [0, 1) and in the unit disc.

    `scatter` is the σ of each coordinate at full noise.
    """

    title: str
    shape: Callable[[Indices, Array, Array], Array]
    scatter: float
    classes: tuple[str, ...] = ("-1", "+1")

    def __call__(self, size: int = 80, noise: float = DEFAULT_NOISE, seed: int = 0) -> Points:
        jitter = self.scatter * _jitter(size, noise, seed)
        rank, k = np.divmod(np.arange(size), len(self.classes))
        t = _evenly(rank, seed)
        disc = _polar(_evenly(rank, seed, step=2**0.5) ** 0.6, t + k / 7)  # densest at the centre
        xy = self.shape(k, t, disc) + jitter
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


def _evenly(rank: Indices, seed: int, step: float = GOLDEN_RATIO) -> Array:
    """Places in [0, 1). An irrational step leaves no large gap, however many are taken."""
    return (np.random.default_rng([seed, 1]).random() + rank * step) % 1


def _rounded(xy: Array) -> Array:
    return xy.round(3) + 0.0  # adding zero turns −0.0 into 0.0


def _polar(radius: Array | float, turn: Array) -> Array:
    angle = 2 * np.pi * turn
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _sign(k: Indices) -> Array:
    return (2.0 * k - 1)[:, None]


def _blobs(k: Indices, t: Array, disc: Array) -> Array:
    return _sign(k) * (1.4, 0.7) + 0.75 * disc


def _overlap(k: Indices, t: Array, disc: Array) -> Array:
    return _sign(k) * (0.85, 0.4) + (1.4, 1.15) * disc


def _moons(k: Indices, t: Array, disc: Array) -> Array:
    return _sign(k) * (_polar(1.6, t / 2) - (0.8, 0.35))


def _circles(k: Indices, t: Array, disc: Array) -> Array:
    return np.where(k[:, None] == 1, 0.65 * disc, _polar(1.6, t))


def _xor(k: Indices, t: Array, disc: Array) -> Array:
    """Four clusters, labelled by the sign of −x₁x₂."""
    side = _sign(np.arange(len(k)) // 2 % 2)
    return side * np.where(k[:, None] == 1, (1.1, -1.1), 1.1) + 0.65 * disc


def _spirals(k: Indices, t: Array, disc: Array) -> Array:
    along = np.sqrt(0.02 + 0.98 * t)  # equal steps of t are equal lengths of the arm
    return _sign(k) * _polar(1.9 * along, 1.5 * along)


def _three(k: Indices, t: Array, disc: Array) -> Array:
    return _polar(1.3, 0.25 + k / 3) * (1.3, 1.0) - (0, 0.3) + 0.7 * disc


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
