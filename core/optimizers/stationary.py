"""How near a point is to one where g = 0, and what kind of point that is.

A small g proves nothing, since E can have any scale. Newton's step s = −H⁻¹g does not depend on
that scale or on an offset. If s is tiny and H is steady across it, the quadratic model holds and
has its level point at w + s, so the signs of H can be trusted. On x³, on x⁴ and on a plateau H
changes by half or more across s, however small s is.
"""

import math

import numpy as np

from core.arrays import Array
from core.curvature import EPSILON, Curvature, Shape
from core.optimizers.counting import Counted
from core.optimizers.line import rounding, unit_length

STEADY = 0.05


def grain(w: Array) -> Array:
    """A change in each weight that may be nothing but rounding."""
    return 16 * EPSILON * abs(w)


class Neighbourhood:
    """The quadratic model of E around w. Where H is undefined it says that nothing is near."""

    def __init__(self, f: Counted, w: Array, g: Array) -> None:
        self.f, self.w, self.g = f, w, g
        hessian = f.hessian.peek(w)
        self.defined = bool(np.isfinite(hessian).all())
        self.hessian = hessian if self.defined else np.zeros_like(hessian)
        self.curvature = Curvature(self.hessian)
        self.step = -self.curvature.solve(g, level=1.0)

    @property
    def distance(self) -> float:
        """How far the worst weight is from the level point, beyond its own rounding."""
        if not self.curvature.rank:
            return math.inf if self.g.any() else 0.0
        # Along a level direction the step is only a guess, which earns no allowance.
        allowance = grain(self.w) if self.curvature.rank == len(self.w) else 0.0
        return float((abs(self.step) - allowance).max())

    @property
    def gain(self) -> float:
        """How much E would change on the way there."""
        return float(self.g.dot(self.curvature.solve_convex(self.g))) / 2

    def shape(self) -> Shape | None:
        """The shape of the level point, or None if H is too unsteady to tell."""
        beyond = self.w + self.step + np.copysign(grain(self.w), self.step)
        change = self.curvature.change(self.f.hessian.peek(beyond) - self.hessian)
        return self.curvature.shape if change <= STEADY else None

    def is_plateau(self, error: float) -> bool:
        """Whether a good stride downhill makes no difference to E."""
        stride = self.g * (unit_length(self.w) / (math.hypot(*self.g) or 1.0))
        heights = (self.f.error.peek(self.w - share * stride) for share in (1.0, 0.3))
        return self.defined and all(abs(height - error) <= rounding(error) for height in heights)
