"""What a two-weight model offers beyond its error: its curve, and where to look."""

from abc import abstractmethod
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, Indices
from core.curvature import Curvature, Shape
from core.errors import InputError
from core.objectives.base import SumOfSquares, SumOverPatterns
from core.objectives.bowl import Quadratic
from core.objectives.patterns import as_patterns, as_rows, quietly
from core.objectives.window import Window
from core.svm.fit import signs


class TwoWeightFit(SumOverPatterns):
    """The error of a model with two weights on some points."""

    size = 2

    names: tuple[str, str]
    """What the two weights are called."""

    @property
    @abstractmethod
    def start(self) -> Array:
        """A poor fit inside `window`, from which a descent is worth watching."""

    @property
    @abstractmethod
    def window(self) -> Window:
        """The part of weight space that matters for these data."""

    @property
    @abstractmethod
    def minima(self) -> Array:
        """A row for each isolated minimum that is known, the lowest first."""

    @abstractmethod
    def error_and_gradient_at(self, w1: float, w2: float, /) -> tuple[float, float, float]:
        """Return E and its two derivatives at the weights `w1` and `w2`."""

    def error_at(self, w1: float, w2: float, /) -> float:
        return self.error_and_gradient_at(w1, w2)[0]

    @quietly
    def error(self, w: Array) -> float:
        return self.error_at(*w.tolist())

    @quietly
    def gradient(self, w: Array) -> Array:
        return np.array(self.error_and_gradient_at(*w.tolist())[1:])

    def is_isolated(self, w: Array) -> bool:
        """Return whether H curves up in every direction at the minimum `w`, unlike in a valley."""
        return Curvature(self.hessian(w)).shape is Shape.BOWL

    @cached_property
    def floor(self) -> float | None:
        """The error at the lowest known minimum, if there is one."""
        return self.error(self.minima[0]) if len(self.minima) else None

    @cached_property
    def bowl(self) -> Quadratic | None:
        """The quadratic that E − floor is close to near the lowest minimum."""
        return Quadratic(self.hessian(self.minima[0]), self.minima[0]) if len(self.minima) else None

    @abstractmethod
    def predict(self, ws: Array, x: Array) -> Array:
        """Evaluate the model.

        Args:
            ws: Weights, of shape (..., 2).
            x: M inputs.

        Returns:
            The outputs, of shape (..., M).
        """


class CurveFit(TwoWeightFit, SumOfSquares):
    """A curve y(x) through points (x, t), with E = ½ Σ (y − t)².

    Args:
        x: An input for each point.
        targets: A target t for each point.
    """

    def __init__(self, x: ArrayLike, targets: ArrayLike) -> None:
        inputs, outputs = as_patterns(x, targets)
        if inputs.shape[1] != 1 or outputs.shape[1] != 1:
            raise InputError("A curve needs one input and one target for each point.")
        self.x = inputs[:, 0]
        self.targets = outputs[:, 0]
        self.patterns = len(self.x)

    @quietly
    def residuals(self, w: Array) -> Array:
        return self.predict(w, self.x) - self.targets

    @quietly
    def pattern_gradients(self, w: Array, batch: Indices) -> Array:
        return self.residuals(w)[batch, np.newaxis] * self.jacobian(w)[batch]


class BoundaryFit(TwoWeightFit):
    """A straight boundary with the normal w, between points of two classes.

    Args:
        xy: A row of two coordinates for each point.
        labels: A label for each point, of exactly two classes. The later one is +1.
    """

    names = ("w₁", "w₂")

    def __init__(self, xy: ArrayLike, labels: ArrayLike) -> None:
        self.xy = as_rows(xy, "The points")
        if self.xy.shape[1] != 2:
            raise InputError("A boundary needs two coordinates for each point.")
        self.patterns = len(self.xy)
        self._ones = np.ones(self.patterns)  # a product with these is quicker than `sum`
        self.y, self.classes = signs(np.ravel(labels).tolist(), self.patterns)

    def bias(self, ws: Array) -> Array:
        """Return b of the boundary wᵀx + b = 0, for weights `ws` of shape (..., 2)."""
        return np.zeros(ws.shape[:-1])

    @property
    def start(self) -> Array:
        """A boundary that is turned well away from the best one, towards which the window lies."""
        x0, x1, y0, y1 = self.window
        across = 0.1 if x0 + x1 >= 0 else 0.9
        up = 0.8 if y0 + y1 >= 0 else 0.2
        return np.array((x0 + across * (x1 - x0), y0 + up * (y1 - y0)))
