"""One fitted model of two classes or of a curve, with its numbers as the page shows them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.arrays import Array, Indices, Mask
from core.svm.models import Classifier, Regressor
from core.svm.precision import without_residue


class PointColumn(NamedTuple):
    """A value for each of a model's points."""

    heading: str
    values: Array
    has_units: bool = False
    """Whether standardising changes its units."""


@dataclass(frozen=True, eq=False)
class BinaryModel:
    """A model whose margin can be shown. Its point i is the scene's point `members[i]`."""

    model: Classifier | Regressor
    members: Indices
    classes: tuple[int, int] = (0, 0)
    """Those that it takes for −1 and +1."""

    @property
    def bias(self) -> float:
        return float(without_residue(self.model.bias, self.model.scale))

    @property
    def weights(self) -> Array | None:
        """w for each input, if the kernel is linear."""
        if (w := self.model.weights) is None:
            return None
        rise = w * np.ptp(self.model.problem.space.xy, axis=0)
        return np.where(without_residue(rise, self.model.scale), w, 0.0)

    @cached_property
    def columns(self) -> dict[str, PointColumn]:
        """By the value of the scene's `sort`."""
        model = self.model
        margins = without_residue(model.margins, model.scale)
        slack = without_residue(model.slack, model.problem.unit)
        if isinstance(model, Regressor):
            return {
                "alpha": PointColumn("α − α*", model.coefficients),
                "margin": PointColumn("t − g", 0.0 - margins[: len(self.members)], True),
                "slack": PointColumn("ξ", slack.reshape(2, -1).sum(axis=0), True),
            }
        distances = PointColumn("g/‖w‖", np.where(margins, model.distances, 0.0), True)
        return {
            "alpha": PointColumn("α", model.alpha),
            "margin": PointColumn("y·g", margins),
            "slack": PointColumn("ξ", slack),
            **({} if model.indefinite else {"distance": distances}),
        }

    @property
    def is_positive(self) -> Mask:
        """Whether g is above 0 at each point, by more than rounding error."""
        return self.model.y * without_residue(self.model.margins, self.model.scale) > 0

    @property
    def errors(self) -> int:
        """How many points are on the wrong side, or in a regression outside the tube."""
        if isinstance(self.model, Regressor):
            return int(np.count_nonzero(self.columns["slack"].values))
        return int(np.count_nonzero(self.is_positive != (self.model.y > 0)))

    def largest(self, count: int) -> Indices:
        """The support vectors with the largest coefficients, as indices into `members`."""
        support = self.model.support
        return support[stable_order(-np.abs(self.model.coefficients[support]))[:count]]

    def index_of(self, point: int | None) -> int | None:
        return next(iter(np.flatnonzero(self.members == point).tolist()), None)


def stable_order(values: Array) -> Indices:
    """Ascending. Values that differ only by rounding error keep their order."""
    mantissas, exponents = np.frexp(values)
    return np.argsort(np.ldexp(np.round(mantissas * 2**24), exponents - 24), kind="stable")
