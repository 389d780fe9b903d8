"""A logistic unit with no bias, P(y = +1) = σ(wᵀx), so that its boundary passes through the origin.

With uₙ = yₙxₙ, the cross-entropy error is E = Σ ln(1 + exp(−wᵀuₙ)).
"""

import cmath
import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, Indices, in_blocks
from core.errors import InputError
from core.objectives.fits.base import BoundaryFit
from core.objectives.patterns import quietly
from core.objectives.window import Window, window_around
from core.optimizers.driver import minimize

LARGEST_EXPONENT = 700
"""exp overflows soon after this."""


class LogisticFit(BoundaryFit):
    """The cross-entropy error of a logistic unit on points `xy` with `labels` of two classes."""

    def __init__(self, xy: ArrayLike, labels: ArrayLike) -> None:
        super().__init__(xy, labels)
        if not self.xy.any():
            raise InputError("Every point is at the origin, which is on every boundary. Move one.")
        self._u = np.asfortranarray(self.y[:, None] * self.xy)
        self._minus_u = -self._u
        sizes = np.sqrt(np.mean(self.xy**2, axis=0))
        self._sizes: Array = np.where(sizes > 0, sizes, sizes.max())

    def error_at(self, w1: float, w2: float) -> float:
        return float(np.logaddexp(0.0, self._minus_u.dot((w1, w2))).dot(self._ones))

    def error_and_gradient_at(self, w1: float, w2: float) -> tuple[float, float, float]:
        exponents = self._minus_u.dot((w1, w2))
        losses = np.logaddexp(0.0, exponents)
        wrong = np.exp(exponents - losses)  # the probability of the other class
        by_w1, by_w2 = wrong.dot(self._minus_u).tolist()
        return float(losses.dot(self._ones)), by_w1, by_w2

    @quietly
    def hessian(self, w: Array) -> Array:
        rows: Array = self._u / (2 * np.cosh(self._u @ w / 2))[:, None]  # σ′(m) = 1/(2 cosh ½m)²
        return rows.T @ rows

    @quietly
    def pattern_gradients(self, w: Array, batch: Indices) -> Array:
        u = self._u[batch]
        rows: Array = -u / (1 + np.exp(u @ w))[:, None]
        return rows

    @quietly
    def errors(self, ws: Array) -> Array:
        errors = self._errors_on_grid(ws) if _is_grid(ws) else np.zeros(ws.shape[:-1])
        # The grid adds 1 before taking the logarithm, and so loses the digits of a tiny E.
        redo = errors <= 1e-6 * self.patterns
        u, ones = self._minus_u.T, self._ones
        errors[redo] = in_blocks(lambda w: np.logaddexp(0, w @ u) @ ones, ws[redo], self.patterns)
        return errors

    @quietly
    def predict(self, ws: Array, x: Array) -> Array:
        """Return P(+1) for weights `ws` of shape (..., 2) at points `x` of shape (M, 2)."""
        probability: Array = 1 / (1 + np.exp(-ws @ x.T))
        return probability

    @property
    def separable(self) -> bool:
        """Whether E falls for ever along some direction, so that it has no minimum."""
        half_turn = math.isclose(self._gaps[-1], math.pi, rel_tol=1e-14)
        on_one_line = len(self._gaps) > 1 and math.isclose(self._gaps[-2], math.pi, rel_tol=1e-14)
        return not on_one_line if half_turn else bool(self._gaps[-1] > math.pi)

    @cached_property
    def solution(self) -> Array | None:
        """The weights of least error, unless the classes are separable."""
        return None if self.separable else self._newton(steps=100)

    @property
    def minima(self) -> Array:
        return np.empty((0, 2)) if self.solution is None else self.solution[np.newaxis]

    @quietly
    def margin(self, w: Array) -> float:
        """Return the least distance from the boundary of `w` to a point; < 0 if one is wrong."""
        return float((self._u @ w).min() / np.hypot(*w))

    @cached_property
    def max_margin(self) -> Array | None:
        """The shortest w with every wᵀuₙ ≥ 1, if there is one that float64 can find.

        Turning w towards the uₙ nearest its boundary widens the margin, so its angle is bisected.
        """
        if self._gaps[-1] < math.pi * (1 + 1e-14) or not self.xy.any(axis=1).all():
            return None
        u = self._u @ (1, 1j)
        angles = np.angle(u[0]) + np.angle(u / u[0])
        low, high = angles.min(), angles.max()
        for _ in range(60):
            angle = (low + high) / 2
            turned = u * cmath.rect(1, -angle)
            nearest = turned[turned.real.argmin()]
            low, high = (angle, high) if nearest.imag > 0 else (low, angle)
        normal = np.array((math.cos(angle), math.sin(angle)))
        return normal / nearest.real if nearest.real > 1e-13 * abs(nearest) else None

    @cached_property
    def window(self) -> Window:
        """Holds the origin and the minimum, or the first part of the valley if there is none."""
        focus = self._newton(steps=4) if self.solution is None else self.solution
        reach = max(3.0, 1.2 * np.abs(focus * self._sizes).max()) / self._sizes
        return window_around(*focus / 2, *reach)

    def _newton(self, steps: int) -> Array:
        return np.array(minimize(self, (0, 0), "newton", steps, damped=True).path[-1])

    @cached_property
    def _gaps(self) -> Array:
        """The angles between neighbouring uₙ, ascending. Over π leaves room for a boundary."""
        u = self._u[self._u.any(axis=1)] / self._sizes
        angles = np.sort(np.arctan2(u[:, 1], u[:, 0]))
        return np.sort(np.diff(angles, append=angles[0] + 2 * math.pi))

    def _errors_on_grid(self, grid: Array) -> Array:
        """E with few calls of exp and ln, or zeros if the weights are too large for this way.

        exp(−wᵀu) is a factor for the row times one for the column, and Σ ln is ln Π.
        """
        w1, w2 = grid[0, :, 0], grid[:, 0, 1]
        errors = np.zeros(grid.shape[:2])
        exponent = abs(self._u).max(axis=0) @ (abs(w1).max(), abs(w2).max()) + 1
        if not exponent < LARGEST_EXPONENT:
            return errors
        step = int(LARGEST_EXPONENT / exponent)
        for first in range(0, self.patterns, step):
            u1, u2 = self._u[first : first + step].T
            product = np.ones_like(errors)
            for down, across in zip(_factors(u2, w2), _factors(u1, w1), strict=True):
                product *= down.T.dot(across)
            errors += np.log(product)
        return errors


def _is_grid(ws: Array) -> bool:
    """Whether w₁ depends on the column alone, and w₂ on the row alone."""
    if ws.ndim != 3 or not ws.size:
        return False
    return bool((ws[..., 0] == ws[:1, :, 0]).all() and (ws[..., 1] == ws[:, :1, 1]).all())


def _factors(u: Array, w: Array) -> Array:
    """Rows 1 and exp(−uw) for each pattern, so that one matrix product gives 1 + exp(−wᵀu)."""
    return np.exp(np.outer(u, (0, -1))[..., np.newaxis] * w)
