"""Curves y = a·f(bx) with an odd f, so that (a, b) and (−a, −b) fit equally well.

For a fixed b, with φ = f(bx), the error is a parabola in a:

    E = floor + ½ φᵀφ (a − a*)²,   a* = φᵀt / φᵀφ.

A grid of weights therefore costs one pass over the data for each of its rows.
"""

from abc import abstractmethod
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.errors import InputError
from core.objectives.fits.base import CurveFit
from core.objectives.patterns import in_blocks, quietly
from core.objectives.window import Window, window_around
from core.optimizers.driver import minimize
from core.optimizers.verdict import Outcome

MOST_VALLEYS = 6


class _ScaledCurve(CurveFit):
    _f: np.ufunc

    _trial_phases: Array
    """Values of b·max|x| among which a good fit is sought, to place the window."""

    _least_phase: float
    """The window reaches at least this far in b·max|x|."""

    def __init__(self, x: ArrayLike, targets: ArrayLike) -> None:
        super().__init__(x, targets)
        if not self.x.any():
            raise InputError("Every x is 0, where this curve is 0 for any weights. Move a point.")

    @abstractmethod
    def _slope(self, u: Array, f: Array) -> Array:
        """f′(u), given f(u)."""

    @abstractmethod
    def _bend(self, u: Array, f: Array) -> Array:
        """f″(u), given f(u)."""

    @quietly
    def predict(self, ws: Array, x: Array) -> Array:
        y: Array = ws[..., :1] * self._f(ws[..., 1:] * x)
        return y

    @quietly
    def error(self, w: Array) -> float:
        a, b = w.tolist()
        r = a * self._f(b * self.x) - self.targets
        return 0.5 * float(r.dot(r))

    @quietly
    def gradient(self, w: Array) -> Array:
        a, b = w.tolist()
        f = self._f(u := b * self.x)
        r = a * f - self.targets
        return np.array((r.dot(f), a * r.dot(self._slope(u, f) * self.x)))

    @quietly
    def hessian(self, w: Array) -> Array:
        (a, b), r, jacobian = w, self.residuals(w), self.jacobian(w)
        f = self._f(u := b * self.x)
        ab, bb = r @ (self._slope(u, f) * self.x), a * r @ (self._bend(u, f) * self.x**2)
        h: Array = jacobian.T @ jacobian + np.array(((0.0, ab), (ab, bb)))
        return h

    @quietly
    def errors(self, ws: Array) -> Array:
        bs, which = np.unique(ws[..., 1], return_inverse=True)
        floor, curvature, best = self._parabolas(bs).T[:, which]
        errors: Array = floor + 0.5 * curvature * (ws[..., 0] - best) ** 2
        return errors

    @property
    def start(self) -> Array:
        """High on the side where a has the wrong sign."""
        return np.array((-np.copysign(0.5 * self.window.x1, self._good[0]), 0.7 * self.window.y1))

    @cached_property
    def window(self) -> Window:
        a, b = self._good
        height = max(abs(a), np.abs(self.targets).max()) or 1.0
        return window_around(0, 0, 2 * height, max(2 * b, self._least_phase / np.abs(self.x).max()))

    @cached_property
    def minima(self) -> Array:
        """The bottoms of the window's deepest valleys, each followed by its mirror."""
        bs, floor, best = self._profile
        dips = (floor < np.append(np.inf, floor[:-1])) & (floor <= np.append(floor[1:], -np.inf))
        valleys = sorted(np.flatnonzero(dips & (bs <= self.window.y1)), key=lambda i: floor[i])
        found: list[Array] = []
        for i in valleys[:MOST_VALLEYS]:
            run = minimize(self, (best[i], bs[i]), "newton", 12)
            w = run.path[-1] * np.sign(run.path[-1, 1])
            is_new = all(abs(w[1] - other[1]) > 1e-4 * w[1] for other in found)
            if run.outcome is Outcome.CONVERGED and is_new:
                found.append(w)
        return np.reshape([(w, -w) for w in sorted(found, key=self.error)], (-1, 2))

    @cached_property
    def _profile(self) -> tuple[Array, Array, Array]:
        """Each trial b, with its least error and the a that gives it."""
        bs = self._trial_phases / np.abs(self.x).max()
        floor, _, best = self._parabolas(bs).T
        return bs, floor, best

    @cached_property
    def _good(self) -> tuple[float, float]:
        """The gentlest of the trial curves that fit about as well as any."""
        bs, floor, best = self._profile
        first = np.argmax(floor <= floor.min() + 1e-3 * (self.targets @ self.targets))
        return float(best[first]), float(bs[first])

    def _parabolas(self, bs: Array) -> Array:
        """A row (floor, φᵀφ, a*) for each b."""

        def block(b: Array) -> Array:
            phi = self._f(b[:, None] * self.x)
            curvature = np.vecdot(phi, phi)
            best = phi @ self.targets / np.where(curvature == 0, 1, curvature)
            r = best[:, None] * phi - self.targets
            return np.column_stack((0.5 * np.vecdot(r, r), curvature, best))

        return in_blocks(block, bs, cost=self.patterns)

    def _derivatives(self, w: Array, x: Array) -> Array:
        a, b = w
        f = self._f(u := b * x)
        return np.column_stack((f, a * x * self._slope(u, f)))


class TanhFit(_ScaledCurve):
    names = ("height a", "steepness b")
    _f, _trial_phases, _least_phase = np.tanh, np.geomspace(0.25, 100, 60), 4.0

    def _slope(self, u: Array, f: Array) -> Array:
        return 1 - f * f

    def _bend(self, u: Array, f: Array) -> Array:
        return -2 * f * (1 - f * f)


class SineFit(_ScaledCurve):
    names = ("amplitude a", "frequency b")
    _f, _trial_phases, _least_phase = np.sin, np.arange(0.5, 40, 0.25), 12.0

    def _slope(self, u: Array, f: Array) -> Array:
        return np.cos(u)

    def _bend(self, u: Array, f: Array) -> Array:
        return -f
