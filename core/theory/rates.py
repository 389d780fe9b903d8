"""How fast descent and momentum converge on a bowl with eigenvalues λ.

Along each eigenvector the error obeys x(τ+1) = b·x(τ) − c·x(τ−1), so it shrinks each step by
the larger root of z² − bz + c. The rate of a method is the worst of these; above 1 it diverges.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.errors import InputError

LIMIT_FORMULAS = {
    "gd": "2/λmax",
    "momentum": "2(1+μ)/λmax",
    "nesterov": "2(1+μ)/(1+2μ)λmax",
}
"""The methods that this theory covers, each with its stability limit in words."""


class Tuning(NamedTuple):
    eta: float
    mu: float
    rate: float


def stability_limit(method: str, eigenvalues: ArrayLike, mu: float = 0.0) -> float:
    """The η above which the stiffest direction grows. Infinite if nothing curves upward."""
    stiffest, mu = float(np.max(eigenvalues)), _momentum(method) * mu
    reach = 2 * (1 + mu) / (1 + 2 * mu if method == "nesterov" else 1)
    return reach / stiffest if stiffest > 0 else math.inf


def best_tuning(method: str, eigenvalues: ArrayLike) -> Tuning | None:
    """The η and μ that together converge fastest, or None if the surface is no bowl."""
    low, high = float(np.min(eigenvalues)), float(np.max(eigenvalues))
    if low <= 0:
        return None
    if not _momentum(method):
        return Tuning(2 / (low + high), 0.0, (high - low) / (high + low))
    if method == "momentum":
        a, b = math.sqrt(low), math.sqrt(high)
        return Tuning(4 / (a + b) ** 2, ((b - a) / (b + a)) ** 2, (b - a) / (b + a))
    root = math.sqrt(3 * high / low + 1)
    return Tuning(4 / (3 * high + low), (root - 2) / (root + 2), 1 - 2 / root)


def best_eta(method: str, eigenvalues: ArrayLike, mu: float = 0.0) -> float | None:
    """An η that converges fastest at this μ, or None if the surface is no bowl."""
    low, high = float(np.min(eigenvalues)), float(np.max(eigenvalues))
    if low <= 0:
        return None
    if method != "nesterov":
        return 2 * (1 + _momentum(method) * mu) / (low + high)
    etas = np.linspace(0, stability_limit(method, high, mu), 2001)
    return float(etas[predicted_rate(method, [low, high], etas, mu).argmin()])


def predicted_rate(
    method: str, eigenvalues: ArrayLike, eta: ArrayLike, mu: ArrayLike = 0.0
) -> Array:
    """What each step multiplies the distance by, in the long run. η and μ may be grids."""
    rates = []
    for value in np.min(eigenvalues), np.max(eigenvalues):
        b, c = _recurrence(method, value, eta, mu)
        gap = b * b - 4 * c
        rates.append(np.where(gap < 0, np.sqrt(abs(c)), (abs(b) + np.sqrt(abs(gap))) / 2))
    worst: Array = np.maximum(*rates)
    return worst


def predicted_decay(
    method: str, eigenvalues: ArrayLike, steps: int, eta: float, mu: float = 0.0
) -> Array:
    """Each eigen-coordinate as a share of its start, a row per step: (1 − ηλ)^τ for descent."""
    b, c = _recurrence(method, eigenvalues, eta, mu)
    shares = [np.ones_like(b)] * 2
    with np.errstate(all="ignore"):
        for _ in range(steps):
            shares.append(b * shares[-1] - c * shares[-2])
    return np.array(shares[1:])


def line_search_rate(eigenvalues: ArrayLike) -> float | None:
    """The rate of an exact line search from its worst start: that of descent with the best η."""
    best = best_tuning("gd", eigenvalues)
    return best.rate if best else None


def measured_rate(path: Array, minimum: ArrayLike) -> float | None:
    """What each step multiplied the distance by, fitted over the later half of a path."""
    distances = np.linalg.norm(path - np.asarray(minimum), axis=1)
    if len(path) < 2 or not distances[0]:
        return None
    if not distances[-1]:
        return 0.0
    later = np.arange((len(path) - 1) // 2, len(path))
    logs = np.log(np.maximum(distances[later], np.finfo(float).tiny))
    return math.exp(np.polyfit(later, logs, 1)[0])


def _recurrence(
    method: str, values: ArrayLike, eta: ArrayLike, mu: ArrayLike
) -> tuple[Array, Array]:
    shrink = 1 - np.asarray(eta, float) * np.asarray(values, float)
    push = _momentum(method) * np.asarray(mu, float)
    c = push * shrink if method == "nesterov" else push
    return shrink + c, c


def _momentum(method: str) -> bool:
    if method not in LIMIT_FORMULAS:
        raise InputError(f"The theory of rates covers only: {', '.join(LIMIT_FORMULAS)}.")
    return method != "gd"
