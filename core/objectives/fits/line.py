"""A straight line y = w₀ + w₁x, whose error surface is exactly a bowl.

About the means x̄ and t̄, with S = Σ (x − x̄)² and the best slope m, the error is

    E = floor + ½ N (w₀ + w₁x̄ − t̄)² + ½ S (w₁ − m)²,

which costs the same for any N and subtracts no large sums from one another.
"""

from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.curvature import Curvature
from core.objectives.bowl import Quadratic
from core.objectives.fits.base import CurveFit
from core.objectives.linear import least_squares
from core.objectives.patterns import centred, quietly
from core.objectives.window import Window, window_around

Weight = TypeVar("Weight", float, Array)


class LineFit(CurveFit):
    """The error of y = w₀ + w₁x on inputs `x` and their `targets`."""

    names = ("intercept w₀", "slope w₁")

    def __init__(self, x: ArrayLike, targets: ArrayLike) -> None:
        super().__init__(x, targets)
        dx, x_mean = centred(self.x)
        dt, t_mean = centred(self.targets)
        self._x_mean = float(x_mean)
        self._t_mean = float(t_mean)
        self._scatter = float(dx @ dx)
        self.rank_deficient = self._scatter == 0
        """All x are equal: a trough of lines fit equally well, and `solution` is the shortest."""
        self._slope = 0.0 if self.rank_deficient else float(dx @ dt) / self._scatter
        self.floor: float = 0.5 * float(np.sum((self._slope * dx - dt) ** 2))
        lift = 2 * ((float(dt @ dt) / self.patterns) ** 0.5 or abs(self._t_mean) or 1.0)
        tilt = lift / ((self._scatter / self.patterns) ** 0.5 or abs(self._x_mean) or 1.0)
        self._reach = lift, tilt  # each moves the line by twice the spread of the targets

    @property
    def minima(self) -> Array:
        return np.empty((0, 2)) if self.rank_deficient else self.solution[np.newaxis]

    @cached_property
    def solution(self) -> Array:
        """The least squares weights (w₀, w₁)."""
        if self.rank_deficient:
            return least_squares(self.x, self.targets)
        return np.array((self._t_mean - self._slope * self._x_mean, self._slope))

    @cached_property
    def normal_equations(self) -> tuple[Array, Array]:
        """XᵀX and Xᵀt."""
        design = self.jacobian(np.zeros(2))
        return design.T @ design, design.T @ self.targets

    @cached_property
    def bowl(self) -> Quadratic:
        """E − floor."""
        return Quadratic(hessian=self.hessian(self.solution), centre=self.solution)

    def error_and_gradient_at(self, w1: Weight, w2: Weight) -> tuple[Weight, Weight, Weight]:
        lift = w1 + w2 * self._x_mean - self._t_mean  # above the mean point
        tilt = w2 - self._slope  # from the best slope
        by_lift = self.patterns * lift
        by_tilt = self._scatter * tilt
        error = self.floor + 0.5 * (by_lift * lift + by_tilt * tilt)
        return error, by_lift, by_lift * self._x_mean + by_tilt

    def jacobian(self, w: Array) -> Array:
        return np.column_stack((np.ones_like(self.x), self.x))

    def hessian(self, w: Array) -> Array:
        return self.normal_equations[0]

    @cached_property
    def constant_curvature(self) -> Curvature:
        return Curvature(self.normal_equations[0])

    @quietly
    def errors(self, ws: Array) -> Array:
        return self.error_and_gradient_at(ws[..., 0], ws[..., 1])[0]

    @quietly
    def predict(self, ws: Array, x: Array) -> Array:
        return ws[..., :1] + ws[..., 1:] * x

    @property
    def start(self) -> Array:
        """Far along the valley and a little up its side, where descent zig-zags."""
        lift, tilt = self._reach
        shift = 0.5 * tilt * self._x_mean
        w0, w1 = self.solution
        return np.array((w0 - 0.7 * lift - abs(shift), w1 + np.copysign(tilt / 2, shift)))

    @property
    def window(self) -> Window:
        intercept, slope = self.solution
        lift, tilt = self._reach
        across = 0.9 * lift + 0.65 * tilt * abs(self._x_mean)
        return window_around(intercept, slope, across, 0.8 * tilt)
