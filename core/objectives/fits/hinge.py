"""The linear SVM's own objective as a surface over (w₁, w₂), with the bias b at its optimum.

    E(w) = ½‖w‖² + C Σ ξₙ,   ξₙ = max(0, 1 − yₙ(wᵀxₙ + b)),

or with ξₙ² for the squared hinge. Point n lies on its margin when b is tₙ = yₙ − wᵀxₙ, so
ξₙ = max(0, yₙ(tₙ − b)). With P positive points, Σ ξₙ is least when exactly P of the tₙ are below b.
E has a crease wherever the P-th and the next tₙ change places.
"""

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, Indices, in_blocks
from core.errors import InputError
from core.objectives.bowl import Quadratic
from core.objectives.fits.base import BoundaryFit
from core.objectives.patterns import centred, quietly
from core.objectives.window import Window, window_around
from core.optimizers.driver import minimize
from core.svm.fit import fit_svm
from core.svm.inputs import is_number

FEW = 40
"""Up to this many points, it is quickest to sort all the tₙ for every w."""


class HingeFit(BoundaryFit):
    """The primal objective of a linear soft-margin SVM.

    Args:
        xy: A row of two coordinates for each point.
        labels: A label for each point, of exactly two classes. The later one is +1.
        C: The price of slack.
        squared: Whether slack costs ξ², which leaves E without creases.
    """

    def __init__(
        self, xy: ArrayLike, labels: ArrayLike, C: float = 1.0, squared: bool = False
    ) -> None:
        super().__init__(xy, labels)
        if not (is_number(C) and 0 < C < math.inf):
            raise InputError("C must be a finite number above 0.")
        self.C = float(C)
        self.squared = squared
        self._x, self._mean = centred(self.xy)  # b absorbs the mean, and no digits are lost to it
        self._positive = np.heaviside(self.y, 0)
        self._P = int(self._positive.sum())
        self._terms = np.column_stack([self.y, -self._x])  # tₙ is row n times (1, w₁, w₂)

    def error_at(self, w1: float, w2: float) -> float:
        slacks = self._slacks(self._terms.dot((1.0, w1, w2)))
        return 0.5 * (w1 * w1 + w2 * w2) + self.C * float(self._cost(slacks))

    def error_and_gradient_at(self, w1: float, w2: float) -> tuple[float, float, float]:
        """On a crease, g is the gradient on one side of it."""
        slacks, pulls = self._slacks_and_pulls(w1, w2)
        error = 0.5 * (w1 * w1 + w2 * w2) + self.C * float(self._cost(slacks))
        pull1, pull2 = pulls.dot(self._x).tolist()
        return error, w1 - pull1, w2 - pull2

    @quietly
    def errors(self, ws: Array) -> Array:
        costs = in_blocks(self._costs, ws.reshape(-1, 2), self.patterns, at_least=32)
        errors: Array = 0.5 * np.vecdot(ws, ws) + self.C * costs.reshape(ws.shape[:-1])
        return errors

    @quietly
    def pattern_gradients(self, w: Array, batch: Indices) -> Array:
        pulls = self._slacks_and_pulls(*w)[1]
        return w / self.patterns - pulls[batch, np.newaxis] * self._x[batch]

    @quietly
    def hessian(self, w: Array) -> Array:
        """Between its creases, the hinge adds no curvature to that of ½‖w‖²."""
        if not (self.squared and (active := self._slacks_and_pulls(*w)[0] > 0).any()):
            return np.eye(2)
        x = centred(self._x[active])[0]
        h: Array = np.eye(2) + 2 * self.C * x.T @ x
        return h

    @quietly
    def bias(self, ws: Array) -> Array:
        """Return the best b for weights `ws` of shape (..., 2). Of an interval, its midpoint."""
        return self._best_bias(self.y - ws @ self._x.T).T - ws @ self._mean

    @quietly
    def predict(self, ws: Array, x: Array) -> Array:
        """Return wᵀx + b for weights `ws` of shape (..., 2) at points `x` of shape (M, 2)."""
        return ws @ x.T + self.bias(ws)[..., np.newaxis]

    @cached_property
    def minima(self) -> Array:
        """The one minimum. For the hinge it comes from the dual, which has no creases."""
        if self.squared:
            w = minimize(self, (0, 0), "newton", 100, damped=True, tolerance=1e-10).path[-1]
            return np.array([w])
        return np.array([fit_svm(self._x, self.y, "linear", self.C).weights])

    @cached_property
    def bowl(self) -> Quadratic | None:
        """None for the hinge, whose minimum is usually on a crease."""
        return super().bowl if self.squared else None

    @cached_property
    def window(self) -> Window:
        """Holds the origin and the minimum."""
        w = self.minima[0]
        across = min(1 / (abs(self._x).max() or 1.0), self.C * abs(self._x).sum() or 1.0)
        reach = max(math.hypot(*w), across / 2)
        x, y = 0.75 * w
        return window_around(x, y, 1.1 * reach, 1.1 * reach)

    @quietly
    def creases(self, window: Window) -> Array:
        """Find where the gradient jumps. The work grows as N³.

        Args:
            window: The part of the plane of weights to cover.

        Returns:
            The two ends of each straight piece, with shape (pieces, 2, 2).
        """
        distinct = (self._x[:, np.newaxis] != self._x).any(axis=2)
        i, j = np.nonzero(np.triu(distinct) & (not self.squared))
        # tᵢ = tⱼ on the line w = foot + s·along, where each other tₙ − tᵢ is offset + s·slope.
        normal = self._x[i] - self._x[j]
        length = np.hypot(*normal.T)[:, np.newaxis]
        foot = normal / length * (self.y[i] - self.y[j])[:, np.newaxis] / length
        along = normal[:, ::-1] * (-1, 1) / length
        offset = self.y - foot @ self._x.T
        offset -= offset[np.arange(len(i)), i, np.newaxis]
        slope = np.vecdot(along, self._x[i])[:, np.newaxis] - along @ self._x.T
        parallel = abs(slope) <= 1e-12 * abs(self._x).max()
        tied = parallel & (abs(offset) <= 1e-9)
        # Count the tₙ below tᵢ, from the far end of the line and past each crossing.
        reach = math.hypot(max(map(abs, window[:2])), max(map(abs, window[2:])))
        crossings = np.where(parallel, reach, -offset / slope).clip(-reach, reach)
        order = crossings.argsort(axis=1)
        changes = np.take_along_axis(np.where(parallel, 0, -np.sign(slope)), order, axis=1)
        first = (np.where(parallel, offset < 0, slope > 0) & ~tied).sum(axis=1, keepdims=True)
        below = first + changes.cumsum(axis=1) - changes
        s = np.insert(np.take_along_axis(crossings, order, axis=1), 0, -reach, axis=1)
        above = self.patterns - below - tied.sum(axis=1, keepdims=True)
        decisive = (below < self._P) & (above < self.patterns - self._P)
        line, piece = np.nonzero(decisive & (np.diff(s, axis=1) > 0))
        ends = np.column_stack([s[line, piece], s[line, piece + 1]])
        pieces: Array = foot[line, np.newaxis] + ends[..., np.newaxis] * along[line, np.newaxis]
        return pieces

    def _cost(self, slacks: Array) -> Array:
        total: Array = (slacks * slacks if self.squared else slacks).dot(self._ones)
        return total

    def _slacks(self, t: Array) -> Array:
        # For the hinge, any b in the interval gives the same sum.
        b = self._best_bias(t) if self.squared else np.sort(t).T[self._P]
        slacks: Array = np.maximum(self.y * (t.T - b).T, 0.0)
        return slacks

    def _costs(self, ws: Array) -> Array:
        """`_cost` for rows of weights, which often lie close together."""
        if self.squared or self.patterns <= FEW or not len(ws):
            return self._cost(self._slacks(self.y - ws @ self._x.T))
        # Σ ξₙ is the positive points' tₙ less the P lowest. Only those near b need sorting.
        first = self.y - self._x @ ws[0]
        reach = abs(self._x) @ abs(ws - ws[0]).max(axis=0)
        below = first + reach < np.sort(first - reach)[self._P]
        near = ~below & (first - reach <= np.sort(first + reach)[self._P])
        lowest = np.sort(self.y[near] - ws @ self._x[near].T)[:, : self._P - below.sum()]
        linear = (self._positive - below) @ self._terms
        total: Array = linear[0] + ws @ linear[1:] - lowest.sum(axis=1)
        return total

    def _slacks_and_pulls(self, w1: float, w2: float) -> tuple[Array, Array]:
        """ξₙ and αₙyₙ for each point, such that g = w − Σ αₙyₙxₙ and Σ αₙyₙ = 0."""
        t = self._terms.dot((1.0, w1, w2))
        slacks = self._slacks(t)
        if self.squared:
            return slacks, 2 * self.C * slacks * self.y
        pulls = self.C * self._positive
        pulls[t.argsort(kind="stable")[: self._P]] -= self.C
        return slacks, pulls

    def _best_bias(self, t: Array) -> Array:
        """b for the centred points, from one row of tₙ or, transposed, from many."""
        P = self._P
        ranked = np.sort(t).T
        middle: Array = (ranked[P - 1] + ranked[P]) / 2
        if not self.squared:
            return middle
        # b is the mean tₙ of the points with slack: the negative ones below it, the positive above.
        # Between two neighbouring tₙ those points are the same. Each gap below b adds its length.
        sides = self.y[t.argsort()].T[:-1]
        low, high = ranked[:-1], ranked[1:]
        count = P - sides.cumsum(axis=0)
        mean = (t.dot(self._positive).T - (sides * low).cumsum(axis=0)) / count
        below = np.minimum(np.maximum(np.where(count, mean, middle), low), high) - low
        bias: Array = ranked[0] + below.sum(axis=0)
        return bias
