"""What an optimizer may ask of an error surface.

Methods take a float64 vector w of length `size` and do not check it: they are the inner loop.
Where E is undefined or overflows they return NaN or infinity; they never raise.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from core.arrays import Array, Indices
from core.curvature import Curvature


class Objective(ABC):
    """An error E(w), with its gradient g and Hessian H."""

    size: int
    """W, the number of weights."""
    derivative_error = 0.0
    """The share by which g and H may be off, beyond rounding."""

    @property
    def constant_curvature(self) -> Curvature | None:
        """That of H, if E is known to be a quadratic. Then no run has to check or factor H."""
        return None

    @abstractmethod
    def error(self, w: Array) -> float:
        """Return E at the weights `w`."""

    @abstractmethod
    def gradient(self, w: Array) -> Array:
        """Return g at `w`, with shape (W,)."""

    @abstractmethod
    def hessian(self, w: Array) -> Array:
        """Return H at `w`, with shape (W, W)."""

    @abstractmethod
    def errors(self, ws: Array) -> Array:
        """Return E at many points: `ws` has shape (..., W) and the result shape (...)."""

    def error_and_gradient(self, w: Array) -> tuple[float, Array]:
        """Return E and g at `w`. Override it where the two share work."""
        return self.error(w), self.gradient(w)

    def error_at(self, x: float, y: float, /) -> float:
        """Return E at the two weights `x` and `y`. Override it where floats are quicker."""
        return float(self.error(np.array((x, y))))

    def error_and_gradient_at(self, x: float, y: float, /) -> Sequence[float]:
        """Return E, ∂E/∂x and ∂E/∂y at `x` and `y`. Override it where floats are quicker."""
        error, g = self.error_and_gradient(np.array((x, y)))
        return error, *g.tolist()


class SumOfSquares(Objective):
    """E = ½ Σ residual², the form that Levenberg–Marquardt needs."""

    @abstractmethod
    def residuals(self, w: Array) -> Array:
        """Return the residuals at `w`."""

    @abstractmethod
    def jacobian(self, w: Array) -> Array:
        """Return a row of derivatives at `w` for each residual."""


class SumOverPatterns(Objective):
    """E = Σ Eₙ over N patterns, the form that stochastic gradient descent needs."""

    patterns: int
    """N, the number of patterns."""

    @abstractmethod
    def pattern_gradients(self, w: Array, batch: Indices) -> Array:
        """Return a row ∇Eₙ at `w` for each pattern n in `batch`."""
