"""Derivatives by central differences, with a step that suits the function where it is asked.

Five samples on a line give the slope and the bend to fourth order, if the function is smooth
across them. Their third and fourth differences tell whether it is. The step shrinks near a kink, a
pole or an edge, and grows where the samples differ by little more than their rounding.
"""

import math
from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.curvature import EPSILON

Scalar = Callable[[Array], float]
"""A function of w, which is free to change its argument."""

FIRST_STEP = 2.0**-13
"""As a share of the weight, or of 1. Steps are powers of two, so that w ± h is seldom rounded."""
SMOOTH = 2e-3
"""The most that the third and fourth differences may be, as a share of the first and second."""


class Stencil(NamedTuple):
    """The first and second differences of E over steps of `h`, corrected to fourth order."""

    h: float
    first: float
    second: float
    fourth: float
    roughness: float
    noise: float
    """A difference that may be nothing but rounding."""

    @property
    def slope(self) -> float:
        return 0.0 if abs(self.first) <= self.noise / 4 else self.first / self.h

    @property
    def bend(self) -> float:
        """Zero where the second difference is only rounding, or a kink."""
        real = not abs(self.second) <= max(self.noise, abs(self.fourth))
        return self.second / self.h / self.h if real else 0.0


def gradient(error: Scalar, w: Array) -> Array:
    """Return the gradient of the function `error` at `w`."""
    return np.array([stencil.slope for stencil in _along_axes(error, w, order=1)])


def hessian(error: Scalar, w: Array) -> Array:
    """Return the Hessian of the function `error` at `w`, from its bends along axes and between."""
    stencils = _along_axes(error, w, order=2)
    steps = np.diag([stencil.h for stencil in stencils])
    matrix = np.diag([stencil.bend for stencil in stencils])
    centre = error(w.copy())
    for i, j in combinations(range(len(w)), 2):
        between = _smoothest(error, w, centre, steps[i] + steps[j], 1.0)
        mixed = between.bend - matrix[i, i] * steps[i, i] ** 2 - matrix[j, j] * steps[j, j] ** 2
        if not abs(mixed) <= between.noise / between.h**2:
            matrix[i, j] = matrix[j, i] = mixed / (2 * steps[i, i] * steps[j, j])
    return matrix


def hessian_from_gradient(error: Scalar, slopes: Callable[[Array], Array], w: Array) -> Array:
    """Return the Hessian at `w` from the exact gradient `slopes` of the function `error`."""
    rows = []
    for stencil, axis in zip(_along_axes(error, w, order=1), np.eye(len(w)), strict=True):
        step = stencil.h * axis
        near = slopes(w + step) - slopes(w - step)
        far = slopes(w + 2 * step) - slopes(w - 2 * step)
        rows.append((8 * near - far) / (12 * stencil.h))
    matrix = np.array(rows)
    return (matrix + matrix.T) / 2


def _along_axes(error: Scalar, w: Array, order: int) -> list[Stencil]:
    """A stencil along each axis, wide enough for the derivative of this `order` if it can be."""
    centre = error(w.copy())
    stencils = []
    for weight, axis in zip(w.tolist(), np.eye(len(w)), strict=True):
        h = math.ldexp(FIRST_STEP, math.frexp(max(1.0, abs(weight)))[1] - 1)
        best = _smoothest(error, w, centre, axis, h)
        while best.h == h and h < 1e6 * max(1.0, abs(weight)) and _is_faint(best, order):
            h *= 16
            wider = _stencil(error, w, centre, axis, h)
            if wider.roughness <= SMOOTH:
                best = wider
        stencils.append(best)
    return stencils


def _is_faint(stencil: Stencil, order: int) -> bool:
    if order == 2:
        return abs(stencil.second) < 1e9 * stencil.noise
    return abs(stencil.first) + abs(stencil.second) < 1e6 * stencil.noise


def _smoothest(error: Scalar, w: Array, centre: float, direction: Array, h: float) -> Stencil:
    """The widest stencil that is smooth. Failing that, the one that comes nearest."""
    best = _stencil(error, w, centre, direction, h)
    if best.roughness <= SMOOTH or not math.isfinite(centre):
        return best
    shortest = max(1e-30 * h, 16 * EPSILON * abs(w * direction).sum() / direction.dot(direction))
    while best.roughness > SMOOTH and h / 16 > shortest:
        h /= 16
        narrower = _stencil(error, w, centre, direction, h)
        if abs(narrower.first) + abs(narrower.second) <= 512 * EPSILON * abs(centre):
            break
        if narrower.roughness < best.roughness:
            best = narrower
    return best


def _stencil(error: Scalar, w: Array, centre: float, direction: Array, h: float) -> Stencil:
    step = h * direction
    ahead = error(w + step) - centre
    behind = error(w - step) - centre
    step += step
    far_ahead = error(w + step) - centre
    far_behind = error(w - step) - centre
    first = (ahead - behind) / 2
    second = ahead + behind
    third = (far_ahead - far_behind) / 2 - 2 * first
    fourth = far_ahead + far_behind - 4 * second
    if not math.isfinite(third + fourth):
        return Stencil(h, math.nan, math.nan, math.nan, math.inf, math.nan)
    noise = 8 * EPSILON * (abs(centre) + abs(ahead) + abs(behind))
    excess = abs(third) + abs(fourth) - 2 * noise
    roughness = excess / (abs(first) + abs(second) + noise) if excess > 0 else 0.0
    if roughness > SMOOTH:  # The corrections hold only for a smooth function.
        return Stencil(h, first, second, fourth, roughness, noise)
    return Stencil(h, first - third / 6, second - fourth / 12, fourth, roughness, noise)
