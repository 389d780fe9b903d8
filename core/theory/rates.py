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
from core.optimizers.method import Recurrence
from core.optimizers.registry import METHODS


class Tuning(NamedTuple):
    eta: float
    mu: float
    rate: float


def stability_limit(method: str | Recurrence, eigenvalues: ArrayLike, mu: float = 0.0) -> float:
    """Find the η above which the stiffest direction grows.

    Args:
        method: "gd", "momentum", "nesterov", or any method's `theory`.
        eigenvalues: Those of H.
        mu: The momentum μ.

    Returns:
        That η, which is infinite if nothing curves upward.
    """
    return _rule(method).limit(float(np.max(eigenvalues)), mu)


def best_tuning(method: str | Recurrence, eigenvalues: ArrayLike) -> Tuning | None:
    """Find the η and μ that together converge fastest.

    Args:
        method: "gd", "momentum", "nesterov", or any method's `theory`.
        eigenvalues: Those of H.

    Returns:
        η, μ and their rate, or None unless every eigenvalue is positive.
    """
    low, high = float(np.min(eigenvalues)), float(np.max(eigenvalues))
    if low <= 0:
        return None
    if not _rule(method).momentum:
        return Tuning(2 / (low + high), 0.0, (high - low) / (high + low))
    if not _rule(method).lookahead:
        a, b = math.sqrt(low), math.sqrt(high)
        return Tuning(4 / (a + b) ** 2, ((b - a) / (b + a)) ** 2, (b - a) / (b + a))
    root = math.sqrt(3 * high / low + 1)
    return Tuning(4 / (3 * high + low), (root - 2) / (root + 2), 1 - 2 / root)


def best_eta(method: str | Recurrence, eigenvalues: ArrayLike, mu: float = 0.0) -> float | None:
    """Find an η that converges fastest at a given μ.

    Args:
        method: "gd", "momentum", "nesterov", or any method's `theory`.
        eigenvalues: Those of H.
        mu: The momentum μ.

    Returns:
        That η, or None unless every eigenvalue is positive.
    """
    low, high = float(np.min(eigenvalues)), float(np.max(eigenvalues))
    if low <= 0:
        return None
    if not _rule(method).lookahead:
        return 2 * (1 + _rule(method).momentum * mu) / (low + high)
    etas = np.linspace(0, stability_limit(method, high, mu), 2001)
    return float(etas[predicted_rate(method, [low, high], etas, mu).argmin()])


def predicted_rate(
    method: str | Recurrence, eigenvalues: ArrayLike, eta: ArrayLike, mu: ArrayLike = 0.0
) -> Array:
    """Predict what each step multiplies the distance to the minimum by, in the long run.

    Args:
        method: "gd", "momentum", "nesterov", or any method's `theory`.
        eigenvalues: Those of H.
        eta: The learning rate η, or a grid of them.
        mu: The momentum μ, or a grid of them.

    Returns:
        The rate for each η and μ.
    """
    rates = []
    for value in np.min(eigenvalues), np.max(eigenvalues):
        b, c = _recurrence(method, value, eta, mu)
        gap = b * b - 4 * c
        rates.append(np.where(gap < 0, np.sqrt(abs(c)), (abs(b) + np.sqrt(abs(gap))) / 2))
    return np.maximum(*rates)


def predicted_decay(
    method: str | Recurrence, eigenvalues: ArrayLike, steps: int, eta: float, mu: float = 0.0
) -> Array:
    """Predict each eigen-coordinate, step by step: (1 − ηλ)^τ for descent.

    Args:
        method: "gd", "momentum", "nesterov", or any method's `theory`.
        eigenvalues: Those of H.
        steps: How many steps to predict.
        eta: The learning rate η.
        mu: The momentum μ.

    Returns:
        Each coordinate as a share of its start, a row for the start and one per step.
    """
    b, c = _recurrence(method, eigenvalues, eta, mu)
    shares = [np.ones_like(b)] * 2
    with np.errstate(all="ignore"):
        for _ in range(steps):
            shares.append(b * shares[-1] - c * shares[-2])
    return np.array(shares[1:])


def line_search_rate(eigenvalues: ArrayLike) -> float | None:
    """Bound the rate of steepest descent with an exact line search.

    Args:
        eigenvalues: Those of H.

    Returns:
        Its rate from the worst start, or None unless every eigenvalue is positive.
    """
    low, high = float(np.min(eigenvalues)), float(np.max(eigenvalues))
    return (high - low) / (high + low) if low > 0 else None


def measured_rate(path: Array, minimum: ArrayLike) -> float | None:
    """Fit what each step multiplied the distance by, over the later half of a path.

    Args:
        path: A row of weights for each step.
        minimum: The weights that it approaches.

    Returns:
        The rate, or None if the path has no step or starts at the minimum.
    """
    distances = np.linalg.norm(path - np.asarray(minimum), axis=1)
    if len(path) < 2 or not distances[0]:
        return None
    if not distances[-1]:
        return 0.0
    later = np.arange((len(path) - 1) // 2, len(path))
    logs = np.log(np.maximum(distances[later], np.finfo(float).tiny))
    return math.exp(np.polyfit(later, logs, 1)[0])


def _recurrence(
    method: str | Recurrence, values: ArrayLike, eta: ArrayLike, mu: ArrayLike
) -> tuple[Array, Array]:
    shrink = 1 - np.asarray(eta, float) * np.asarray(values, float)
    push = _rule(method).momentum * np.asarray(mu, float)
    c = push * shrink if _rule(method).lookahead else push
    return shrink + c, c


def _rule(method: str | Recurrence) -> Recurrence:
    covered = {name: known.theory for name, known in METHODS.items() if known.theory}
    if isinstance(method, str) and method not in covered:
        raise InputError(f"The theory of rates covers only: {', '.join(covered)}.")
    return covered[method] if isinstance(method, str) else method
