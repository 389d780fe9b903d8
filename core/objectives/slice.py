"""A surface in other coordinates, such as those of the plane that shows some paths best."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, finite_array, in_blocks
from core.errors import InputError
from core.objectives.base import Objective
from core.objectives.patterns import centred, quietly
from core.objectives.window import Window, window_around


class Slice(Objective):
    """E as a function of coordinates z along some axes through the weights.

    Args:
        objective: The surface.
        origin: The weights at z = 0.
        axes: Orthonormal rows.
        stretch: For each axis, the z of a unit of length.
    """

    def __init__(
        self, objective: Objective, origin: Array, axes: Array, stretch: Array | float = 1.0
    ) -> None:
        self.objective = objective
        self.origin = origin
        self.axes = axes
        self.stretch = stretch
        self.size = len(axes)
        self._basis: Array = (axes.T / stretch).T

    def project(self, ws: Array) -> Array:
        """Return the coordinates of weights `ws`, of shape (..., W)."""
        return (ws - self.origin) @ self.axes.T * self.stretch

    @quietly
    def lift(self, coordinates: Array) -> Array:
        """Return the weights at `coordinates`, which run along the last axis."""
        return self.origin + coordinates @ self._basis

    def error(self, w: Array) -> float:
        return self.objective.error(self.lift(w))

    @quietly
    def gradient(self, w: Array) -> Array:
        return self._basis @ self.objective.gradient(self.lift(w))

    @quietly
    def hessian(self, w: Array) -> Array:
        return self._basis @ self.objective.hessian(self.lift(w)) @ self._basis.T

    def errors(self, ws: Array) -> Array:
        def block(rows: Array) -> Array:
            return self.objective.errors(self.lift(rows))

        rows = ws.reshape(-1, self.size)
        return in_blocks(block, rows, self.objective.size).reshape(ws.shape[:-1])


class PrincipalSlice(Slice):
    """E on the plane of the paths' first two principal directions, through their lowest end.

    Args:
        objective: A surface of at least two weights.
        paths: For each path, a row of weights for each step.
    """

    def __init__(self, objective: Objective, paths: Sequence[ArrayLike]) -> None:
        tracks = [finite_array(path, "A path") for path in paths]
        if objective.size < 2:
            raise InputError("A slice needs a surface of at least two weights.")
        if not tracks or any(t.shape[1:] != (objective.size,) or not len(t) for t in tracks):
            raise InputError(f"A slice needs paths made of rows of {objective.size} weights.")
        points = np.vstack(tracks)
        ends = np.array([track[-1] for track in tracks])
        axes, self.share = _principal_axes(points)
        """The share of the paths' variance that lies in the plane."""
        super().__init__(objective, ends[np.argsort(objective.errors(ends))[0]], axes)
        self.window = _window_of(self.project(points))


def _principal_axes(points: Array) -> tuple[Array, float]:
    deviations = centred(points)[0]
    deviations /= np.abs(deviations).max() or 1.0
    variances, vectors = np.linalg.eigh(deviations.T @ deviations)
    axes = vectors.T[[-1, -2]]
    # An eigenvector's sign is arbitrary. With the first start at the lower left, nothing flips.
    axes *= np.where(axes @ deviations[0] > 0, -1, 1)[:, None]
    return axes, min(1.0, float(variances[-2:].sum() / variances.sum())) if variances.any() else 1.0


def _window_of(coordinates: Array) -> Window:
    low, high = coordinates.min(axis=0), coordinates.max(axis=0)
    reach = 0.65 * np.maximum(high - low, 0.5 * (high - low).max() or 1.0)
    return window_around(*(low + high) / 2, *reach)
