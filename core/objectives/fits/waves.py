"""Curves y = a·f(bx) with an odd f, so that (a, b) and (−a, −b) fit equally well.

For a fixed b, with φ = f(bx), the error is a parabola in a:

    E = floor + ½ φᵀφ (a − a*)²,   a* = φᵀt / φᵀφ.

A grid of weights therefore costs one pass over the data for each of its rows.
"""

from abc import abstractmethod
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, in_blocks
from core.errors import InputError
from core.objectives.fits.base import CurveFit
from core.objectives.patterns import quietly
from core.objectives.window import Window, window_around

MOST_VALLEYS = 6
MOST_PEAKS = 24
NEWTON_STEPS = 14
LOW_PHASES = np.arange(0.5, 40, 0.25)
HIGHEST_PHASE = 5_000
"""The search ends at this b·max|x|: for a sine, 800 periods between x = 0 and max|x|."""


class OddCurveFit(CurveFit):
    """The error of y = a·f(bx). A subclass gives f and its two derivatives.

    Args:
        x: An input for each point, not all of them 0.
        targets: A target for each point.
    """

    names = ("height a", "steepness b")
    f: np.ufunc
    least_phase = 4.0
    """The window reaches at least this far in b·max|x|."""

    def __init__(self, x: ArrayLike, targets: ArrayLike) -> None:
        super().__init__(x, targets)
        if not self.x.any():
            raise InputError("Every x is 0, where this curve is 0 for any weights. Move a point.")

    @abstractmethod
    def slope(self, u: Array, f: Array) -> Array:
        """Return f′(u), given `u` and `f` = f(u)."""

    @abstractmethod
    def bend(self, u: Array, f: Array) -> Array:
        """Return f″(u), given `u` and `f` = f(u)."""

    def trial_phases(self) -> Array:
        """Return the ascending values of b·max|x| at which the search for minima looks."""
        sizes = np.abs(self.x[self.x != 0])
        steepest = np.clip(5 * sizes.max() / sizes.min(), 100, HIGHEST_PHASE)
        phases: Array = np.exp(np.arange(np.log(0.03), np.log(steepest), 0.1))
        return phases

    @quietly
    def predict(self, ws: Array, x: Array) -> Array:
        y: Array = ws[..., :1] * self.f(ws[..., 1:] * x)
        return y

    def error_at(self, a: float, b: float) -> float:
        r = a * self.f(b * self.x) - self.targets
        return 0.5 * float(r.dot(r))

    def error_and_gradient_at(self, a: float, b: float) -> tuple[float, float, float]:
        f = self.f(u := b * self.x)
        r = a * f - self.targets
        by_b = a * float(r.dot(self.slope(u, f) * self.x))
        return 0.5 * float(r.dot(r)), float(r.dot(f)), by_b

    @quietly
    def jacobian(self, w: Array) -> Array:
        f = self.f(u := w[1] * self.x)
        return np.column_stack((f, w[0] * self.x * self.slope(u, f)))

    @quietly
    def hessian(self, w: Array) -> Array:
        a, b = w.tolist()
        f = self.f(u := b * self.x)
        r = a * f - self.targets
        by_b = self.slope(u, f) * self.x
        ab = a * f.dot(by_b) + r.dot(by_b)
        bb = a * (a * by_b.dot(by_b) + r.dot(self.bend(u, f) * self.x * self.x))
        return np.array(((f.dot(f), ab), (ab, bb)))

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
        """Holds a good fit with room to spare, and the lowest minimum."""
        height = max(abs(self._good[0]), np.abs(self.targets).max()) or 1.0
        reach = np.vstack([(2 * height, self._b_reach), 1.3 * np.abs(self.minima[:1])]).max(axis=0)
        return window_around(0, 0, *reach)

    @property
    def _b_reach(self) -> float:
        return max(2 * self._good[1], self.least_phase / float(np.abs(self.x).max()))

    @cached_property
    def minima(self) -> Array:
        """The bottoms of the deepest valleys, each followed by its mirror."""
        bs, floor, best = self._profile
        dips = (floor < np.append(np.inf, floor[:-1])) & (floor <= np.append(floor[1:], -np.inf))
        wanted = (bs <= self._b_reach) | (floor == floor[dips].min(initial=np.inf))
        valleys = sorted(np.flatnonzero(dips & wanted), key=lambda i: floor[i])
        found: list[Array] = []
        for i in valleys[:MOST_VALLEYS]:
            w = self._level_point(np.array((best[i], bs[i])))
            if w is None or not self.is_isolated(w):
                continue
            if all(abs(w[1] - other[1]) > 1e-4 * w[1] for other in found):
                found.append(w)
        # On evenly spaced x, aliases fit equally well but for rounding. The gentlest comes first.
        rounding = 1e-13 * float(self.targets @ self.targets) or 1.0
        found.sort(key=lambda w: (round(self.error(w) / rounding), w[1]))
        return np.reshape([(w, -w) for w in found], (-1, 2))

    @quietly
    def _level_point(self, w: Array) -> Array | None:
        """Where Newton's steps from `w` settle, if they do, mirrored so that b is positive."""
        for _ in range(NEWTON_STEPS):
            (aa, ab), (_, bb) = self.hessian(w)
            inverse: Array = np.array(((bb, -ab), (-ab, aa))) / (aa * bb - ab * ab)
            step = inverse @ self.gradient(w)
            w = w - step
            if (abs(step) < 1e-7 * abs(w)).all():
                return w if w[1] > 0 else -w
        return None

    @cached_property
    def _profile(self) -> tuple[Array, Array, Array]:
        """Each trial b, with its least error and the a that gives it."""
        bs = self.trial_phases() / np.abs(self.x).max()
        floor, _, best = self._parabolas(bs).T
        return bs, floor, best

    @cached_property
    def _good(self) -> tuple[float, float]:
        """The gentlest of the trial curves that fit about as well as any."""
        bs, floor, best = self._profile
        good = floor <= floor.min() + 1e-3 * (self.targets @ self.targets)
        nearly_straight = np.count_nonzero(bs * np.abs(self.x).max() < 0.25)  # and so a is huge
        first = max(np.argmax(good), nearly_straight)
        return float(best[first]), float(bs[first])

    def _parabolas(self, bs: Array) -> Array:
        """A row (floor, φᵀφ, a*) for each b."""

        def block(b: Array) -> Array:
            phi = self.f(b[:, None] * self.x)
            curvature = np.vecdot(phi, phi)
            best = phi @ self.targets / np.where(curvature == 0, 1, curvature)
            r = best[:, None] * phi - self.targets
            return np.column_stack((0.5 * np.vecdot(r, r), curvature, best))

        return in_blocks(block, bs, cost=self.patterns)


class TanhFit(OddCurveFit):
    """The error of y = a tanh(bx) on inputs `x` and their `targets`."""

    f = np.tanh

    def slope(self, u: Array, f: Array) -> Array:
        return 1.0 - f * f

    def bend(self, u: Array, f: Array) -> Array:
        return -2.0 * f * (1.0 - f * f)


class SineFit(OddCurveFit):
    """The error of y = a sin(bx) on inputs `x` and their `targets`."""

    names = ("amplitude a", "frequency b")
    f = np.sin
    least_phase = 12.0

    def slope(self, u: Array, f: Array) -> Array:
        return np.cos(u)

    def bend(self, u: Array, f: Array) -> Array:
        return -f

    def trial_phases(self) -> Array:
        """Return the low phases, and those above where |Σ t sin bx| is largest, up to Nyquist's.

        With x rounded to a fine grid, one FFT gives that sum for every b.
        """
        x = self.x / np.abs(self.x).max()
        gaps = np.diff(np.unique(x))
        highest = min(np.pi / np.median(gaps), HIGHEST_PHASE) if len(gaps) else 0
        if highest <= LOW_PHASES[-1]:
            return LOW_PHASES
        size = 2 ** int(np.ceil(np.log2(25 * highest)))  # for phases at most 0.25 apart
        binned = np.bincount(np.rint(np.abs(x) * highest).astype(int), np.sign(x) * self.targets)
        spacing = 2 * np.pi * highest / size
        sums = np.abs(np.fft.rfft(binned, size).imag[: int(highest / spacing) + 2])
        strong = np.flatnonzero(sums > 0.6 * sums.max())
        high = strong[strong * spacing > LOW_PHASES[-1]]
        strongest = high[np.argsort(-sums[high])[:MOST_PEAKS]]
        return np.union1d(LOW_PHASES, spacing * np.add.outer(strongest, (-1, 0, 1)))
