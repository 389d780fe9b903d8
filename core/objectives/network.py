"""A network with one hidden layer: z = tanh(U·[1, x]), y = V·[1, z], E = ½ Σ (y − t)².

There are N patterns, I inputs, J hidden units and K outputs. The flat vector w holds U, of shape
(J, 1 + I), then V, of shape (K, 1 + J): a row for each unit, bias first. Inside this file patterns
are columns, so that each unit's values lie side by side in memory.
"""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, Indices, finite_array, in_blocks
from core.errors import InputError
from core.objectives.base import SumOfSquares, SumOverPatterns
from core.objectives.patterns import as_patterns, quietly
from core.svm.outlines import level_lines

MAX_HIDDEN = 64
HALVINGS = 7
"""Of the edge of a cell, in placing a boundary on it."""


class Network(SumOfSquares, SumOverPatterns):
    """The error of a network with one hidden layer of tanh units and linear outputs.

    Args:
        inputs: Shape (N,) or (N, I).
        targets: Shape (N,) or (N, K).
        hidden: The number of hidden units, from 1 to `MAX_HIDDEN`.
    """

    def __init__(self, inputs: ArrayLike, targets: ArrayLike, hidden: int = 5) -> None:
        if not isinstance(hidden, int | np.integer) or not 1 <= hidden <= MAX_HIDDEN:
            raise InputError(f"The hidden layer takes 1 to {MAX_HIDDEN} units, not {hidden!r}.")
        self.inputs, self.targets = as_patterns(inputs, targets)
        self.patterns, fan_in = self.inputs.shape
        self.hidden = int(hidden)
        self.outputs = self.targets.shape[1]
        self._flat_targets = np.ndim(targets) == 1
        self._split = self.hidden * (1 + fan_in)
        self.size = self._split + self.outputs * (1 + self.hidden)
        self._x = _with_ones(self.inputs)
        self._t = self.targets.T.copy()
        self._ones = np.ones((1 + self.hidden, self.patterns))
        self._last_pass = (b"", self._x, self._t)

    def layers(self, w: Array) -> tuple[Array, Array]:
        """Return U and V as views of the weights `w`, which may have shape (..., W)."""
        many = w.shape[:-1]
        u = w[..., : self._split].reshape(*many, self.hidden, len(self._x))
        v = w[..., self._split :].reshape(*many, self.outputs, 1 + self.hidden)
        return u, v

    def initial_weights(self, seed: int = 0) -> Array:
        """Draw Nguyen and Widrow's start: the units' steep parts tile the range of the inputs.

        Args:
            seed: Of the random numbers, 0 or above.

        Returns:
            The W weights.
        """
        if not isinstance(seed, int | np.integer) or seed < 0:
            raise InputError(f"The seed must be a whole number from 0 up, not {seed!r}.")
        random = np.random.default_rng(seed)
        fan_in = self.inputs.shape[1]
        w = np.empty(self.size)
        u, v = self.layers(w)
        steepness = 0.7 * self.hidden ** (1 / fan_in)
        directions = random.standard_normal((self.hidden, fan_in))
        directions /= np.linalg.norm(directions, axis=1, keepdims=True)
        places = (2 * (np.arange(self.hidden) + random.random(self.hidden)) / self.hidden) - 1
        middle, reach = _middle_and_reach(self.inputs)
        u[:, 1:] = steepness * directions / reach
        u[:, 0] = -steepness * places * np.sign(directions[:, 0]) - u[:, 1:] @ middle
        middle, reach = _middle_and_reach(self.targets)
        v[:] = random.uniform(-1, 1, v.shape) * reach[:, None] / np.sqrt(1 + self.hidden)
        v[:, 0] += middle
        return w

    @quietly
    def predict(self, ws: ArrayLike, inputs: ArrayLike) -> Array:
        """Evaluate the network.

        Args:
            ws: Weights, of shape (..., W).
            inputs: M rows of inputs.

        Returns:
            The outputs, of shape (..., M, K), or (..., M) if the targets were flat.
        """
        x = finite_array(inputs, "The inputs")
        fan_in = self.inputs.shape[1]
        if x.shape[1:] != (fan_in,) and (x.ndim, fan_in) != (1, 1):
            raise InputError(f"The inputs must be rows of {fan_in} numbers.")
        y = self._forward(np.asarray(ws, dtype=float), _with_ones(x))
        return y[..., 0, :] if self._flat_targets else y.mT

    @quietly
    def boundary(self, w: Array, xs: Array, ys: Array) -> Array:
        """Trace where the output of a network with two inputs is zero.

        Saturated units make the output a step, which interpolation would turn into stairs. So
        each crossing of the grid is placed by bisection.

        Args:
            w: The weights.
            xs, ys: The ascending coordinates of a grid.

        Returns:
            Points of the boundary, with a row of NaN between its pieces.
        """

        def output(points: Array) -> Array:
            return self._forward(w, _with_ones(points))[0, :]

        grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        positive = np.heaviside(output(grid), 0).reshape(len(ys), len(xs))
        # Traced in the grid's indices, each crossing lies half-way between its two nodes.
        columns, rows = (np.arange(len(axis), dtype=float) for axis in (xs, ys))
        (middles,) = level_lines(columns, rows, positive, [0.5])
        drawn = ~np.isnan(middles[:, 0])
        a, b = (grid[end(middles[drawn]).astype(int) @ (1, len(xs))] for end in (np.floor, np.ceil))
        side = output(a) > 0
        step = (b - a) / 2
        for _ in range(HALVINGS):
            a += step * ((output(a + step) > 0) == side)[:, np.newaxis]
            step /= 2
        middles[drawn] = a + step
        return middles

    @quietly
    def error(self, w: Array) -> float:
        r = self._pass(w)[1].ravel()
        return 0.5 * float(r.dot(r))

    @quietly
    def errors(self, ws: Array) -> Array:
        def block(rows: Array) -> Array:
            errors: Array = 0.5 * ((self._forward(rows, self._x) - self._t) ** 2).sum((1, 2))
            return errors

        cost = self.patterns * (self.hidden + self.outputs)
        return in_blocks(block, ws.reshape(-1, self.size), cost).reshape(ws.shape[:-1])

    @quietly
    def residuals(self, w: Array) -> Array:
        return self._pass(w)[1].T.flatten()

    @quietly
    def gradient(self, w: Array) -> Array:
        z, r = self._pass(w)
        delta = self._back_propagate(w, z, r)
        return np.concatenate((delta.dot(self._x.T), r.dot(z.T)), axis=None)

    @quietly
    def pattern_gradients(self, w: Array, batch: Indices) -> Array:
        x, z, r = (values[:, batch] for values in (self._x, *self._pass(w)))
        return np.concatenate((_outer(self._back_propagate(w, z, r), x), _outer(r, z))).T

    @quietly
    def jacobian(self, w: Array) -> Array:
        z, v = self._pass(w)[0], self.layers(w)[1]
        slope = 1 - z[1:] ** 2
        columns = np.zeros((self.size, self.patterns, self.outputs))
        for k in range(self.outputs):
            own = self._split + k * len(z)
            columns[: self._split, :, k] = _outer(v[k, 1:, None] * slope, self._x)
            columns[own : own + len(z), :, k] = z
        return columns.reshape(self.size, -1).T

    @quietly
    def hessian(self, w: Array) -> Array:
        """JᵀJ + Σ r ∇∇y. The second term joins only weights into or out of the same unit."""
        x = self._x
        z, r = self._pass(w)
        jacobian = self.jacobian(w)
        slope = 1 - z[1:] ** 2
        bend = -2 * z[1:] * self._back_propagate(w, z, r)
        u_places, v_places = (a.astype(int) for a in self.layers(np.arange(float(self.size))))
        into, out_of = u_places[:, :, None], v_places.T[1:, :, None]
        h = jacobian.T @ jacobian
        h[into, into.mT] += (bend[:, None] * x) @ x.T
        h[out_of, into.mT] += 2 * (slope[:, None] * r) @ x.T  # Half moves across the diagonal.
        return (h + h.T) / 2

    def _forward(self, w: Array, x: Array) -> Array:
        """y, for one w or many."""
        u, v = self.layers(w)
        y: Array = v[..., 1:] @ np.tanh(u @ x) + v[..., :1]
        return y

    def _pass(self, w: Array) -> tuple[Array, Array]:
        """[1, z] and the residuals r. The last pass is kept: g or J mostly follows E at one w."""
        key, z, r = self._last_pass
        if key != (here := w.tobytes()):
            z = self._ones.copy()
            np.tanh(w[: self._split].reshape(self.hidden, -1).dot(self._x), z[1:])
            r = w[self._split :].reshape(self.outputs, -1).dot(z)
            r -= self._t
            self._last_pass = here, z, r
        return z, r

    def _back_propagate(self, w: Array, z: Array, r: Array) -> Array:
        """δⱼ = (1 − zⱼ²) Σₖ vₖⱼ rₖ."""
        v = w[self._split :].reshape(self.outputs, -1)
        delta: Array = (1.0 - z * z) * v.T.dot(r)
        return delta[1:]


def _with_ones(rows: Array) -> Array:
    return np.vstack((np.ones(len(rows)), rows.T))


def _outer(a: Array, b: Array) -> Array:
    """A row aᵢbⱼ for each pair of rows."""
    return (a[:, None] * b).reshape(len(a) * len(b), -1)


def _middle_and_reach(rows: Array) -> tuple[Array, Array]:
    low, high = rows.min(axis=0), rows.max(axis=0)
    size = np.where(high == 0, 1.0, np.abs(high))
    return (low + high) / 2, np.where(high > low, (high - low) / 2, size)
