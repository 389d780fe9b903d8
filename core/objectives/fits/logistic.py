"""A logistic unit with no bias, P(y = +1) = σ(wᵀx), so that its boundary passes through the origin.

With uₙ = yₙxₙ, the cross-entropy error is E = Σ ln(1 + exp(−wᵀuₙ)).
"""

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, Indices, in_blocks
from core.errors import InputError
from core.objectives.fits.base import TwoWeightFit
from core.objectives.patterns import as_rows, quietly
from core.objectives.window import Window, window_around
from core.optimizers.driver import minimize
from core.points.labels import ordered_classes
from core.svm.fit import fit_svm, signs

LARGEST_EXPONENT = 700
"""exp overflows soon after this."""


class LogisticFit(TwoWeightFit):
    """The cross-entropy error of a logistic unit.

    Args:
        xy: A row of two coordinates for each point.
        labels: A label for each point, of exactly two classes. The later one is +1.
    """

    names = ("w₁", "w₂")

    def __init__(self, xy: ArrayLike, labels: ArrayLike) -> None:
        self.xy = as_rows(xy, "The points")
        if self.xy.shape[1] != 2:
            raise InputError("A logistic unit needs two coordinates for each point.")
        if not self.xy.any():
            raise InputError("Every point is at the origin, which is on every boundary. Move one.")
        self.patterns = len(self.xy)
        listed = np.ravel(labels).tolist()
        if (count := len(ordered_classes(listed))) != 2:
            raise InputError(f"A logistic unit needs points of two classes, not {count}.")
        self.y, self.classes = signs(listed, self.patterns)
        self._u = np.asfortranarray(self.y[:, None] * self.xy)
        sizes = np.sqrt(np.mean(self.xy**2, axis=0))
        self._sizes: Array = np.where(sizes > 0, sizes, sizes.max())

    @quietly
    def error(self, w: Array) -> float:
        return self._error(self._u.dot(w))

    @quietly
    def gradient(self, w: Array) -> Array:
        return self._gradient(self._u.dot(w))

    @quietly
    def error_and_gradient(self, w: Array) -> tuple[float, Array]:
        margins = self._u.dot(w)
        return self._error(margins), self._gradient(margins)

    def _error(self, margins: Array) -> float:
        return float(np.add.reduce(np.logaddexp(0.0, -margins)))

    def _gradient(self, margins: Array) -> Array:
        g: Array = (-1.0 / (1.0 + np.exp(margins))).dot(self._u)
        return g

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
        rows = ws.reshape(-1, 2)
        errors = self._errors_on_grid(rows)
        # The grid adds 1 before taking the logarithm, and so loses the digits of a tiny E.
        redo = ~(errors > 1e-6 * self.patterns)
        errors[redo] = in_blocks(self._errors_one_by_one, rows[redo], cost=self.patterns)
        return errors.reshape(ws.shape[:-1])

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

        Mirrored through the origin, the points give an SVM whose bias is zero. That doubles them,
        so it is fitted to a few, and those that it gets most wrong are added until none is left.
        """
        if self._gaps[-1] < math.pi * (1 + 1e-14) or not self.xy.any(axis=1).all():
            return None
        chosen = np.zeros(self.patterns, dtype=bool)
        margins = np.hypot(*self._u.T)
        while True:
            chosen[np.argsort(margins)[:100]] = True
            u = self._u[chosen]
            try:
                svm = fit_svm(np.vstack((u, -u)), np.repeat((1, -1), len(u)), "linear", math.inf)
            except InputError:  # the margin is thinner than rounding error
                return None
            w = svm.weights
            if w is None or (margins := np.where(chosen, np.inf, self._u @ w)).min() >= 1:
                return w

    @property
    def start(self) -> Array:
        """Large weights, whose boundary is turned well away from the best one."""
        x0, x1, y0, y1 = self.window
        right, up = self._focus >= 0
        return np.array(
            (x0 + (x1 - x0) * (0.1 if right else 0.9), y0 + (y1 - y0) * (0.8 if up else 0.2))
        )

    @cached_property
    def window(self) -> Window:
        """Holds the origin and the minimum, or the first part of the valley if there is none."""
        reach = max(3.0, 1.2 * np.abs(self._focus * self._sizes).max()) / self._sizes
        return window_around(*self._focus / 2, *reach)

    @cached_property
    def _focus(self) -> Array:
        return self._newton(steps=4) if self.solution is None else self.solution

    def _newton(self, steps: int) -> Array:
        return np.array(minimize(self, (0, 0), "newton", steps, damped=True).path[-1])

    @cached_property
    def _gaps(self) -> Array:
        """The angles between neighbouring uₙ, ascending. Over π leaves room for a boundary."""
        u = self._u[self._u.any(axis=1)] / self._sizes
        angles = np.sort(np.arctan2(u[:, 1], u[:, 0]))
        return np.sort(np.diff(angles, append=angles[0] + 2 * math.pi))

    def _errors_one_by_one(self, rows: Array) -> Array:
        m = rows @ self._u.T
        errors: Array = (np.log1p(np.exp(-np.abs(m))) - np.minimum(m, 0)).sum(axis=1)
        return errors

    def _errors_on_grid(self, rows: Array) -> Array:
        """E with few calls of exp and ln; NaN if the rows are no grid or too large for this way.

        exp(−wᵀu) is a factor for the row times one for the column, and Σ ln is ln Π.
        """
        (w1, i), (w2, j) = (np.unique(column, return_inverse=True) for column in rows.T)
        exponent = np.abs(rows).max(axis=0, initial=0) @ np.abs(self._u).max(axis=0) + 1
        if len(w1) * len(w2) > 2 * len(rows) or not exponent < LARGEST_EXPONENT:
            return np.full(len(rows), np.nan)
        errors = np.zeros((len(w1), len(w2)))
        step = int(LARGEST_EXPONENT / exponent)
        for first in range(0, self.patterns, step):
            u = self._u[first : first + step]
            product = np.ones_like(errors)
            for a, b in zip(_factors(u[:, 0], w1), _factors(u[:, 1], w2), strict=True):
                product *= a.T.dot(b)
            errors += np.log(product)
        return errors[i, j]


def _factors(u: Array, w: Array) -> Array:
    """Rows 1 and exp(−uw) for each pattern, so that one matrix product gives 1 + exp(−wᵀu)."""
    decay = np.exp(-np.outer(u, w))
    return np.stack((np.ones_like(decay), decay), axis=1)
