"""A curved boundary as a flat cut through lifted points.

Split the SVM's decision function as g(x) = n₁x₁ + n₂x₂ + n₃z(x) + b, where the height z gathers
every term that is not linear in x. Once each point is lifted to (x₁, x₂, z), g = 0 is exactly a
plane. The picture has three dimensions because z already mixes all the other features with the
weights that the SVM found: another fit gives another z.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.svm.kernels.base import tex_factor
from core.svm.models import Classifier


class Lift(NamedTuple):
    """The cutting plane is `normal`ᵀ(x₁, x₂, z) + `model.bias` = 0, and `latex` defines z."""

    model: Classifier
    normal: Array
    latex: str

    def height(self, g: Array | float, x1: Array, x2: Array) -> Array:
        """z at places where the decision function is `g`. For g = 0, that of the cutting plane."""
        n1, n2, n3 = self.normal
        return np.asarray((g - n1 * x1 - n2 * x2 - self.model.bias) / n3)


def lift(model: Classifier) -> Lift:
    """The height z that makes the boundary of `model` a plane, and that plane.

    At degree 2, z comes out near x₁² + x₂² for circles, and near x₁x₂ for XOR.

    Args:
        model: A classifier with a curved boundary.

    Returns:
        The plane, the heights and the formula of z.
    """
    phi = model.kernel.monomials
    if phi is None:
        formula = r"z = \sum_i \alpha_i y_i K(\mathbf{x}_i, \mathbf{x})"
        return Lift(model, np.array([0.0, 0.0, 1.0]), formula)
    coefficients = model.coefficients @ phi(model.xy) * phi.scale
    terms = dict(zip(zip(phi.i.tolist(), phi.j.tolist(), strict=True), coefficients, strict=True))
    curved = {powers: c for powers, c in terms.items() if sum(powers) > 1 and c}
    if not curved:
        raise InputError("This boundary is straight already. Choose a curved kernel to lift it.")
    n3 = max(curved.values(), key=abs)
    normal = np.array([terms.get((1, 0), 0.0), terms.get((0, 1), 0.0), n3])
    return Lift(model, normal, _height_formula({powers: c / n3 for powers, c in curved.items()}))


def _height_formula(terms: dict[tuple[int, int], float]) -> str:
    """The three largest terms, less any that is only rounding error."""
    largest = sorted((t for t in terms if abs(terms[t]) > 1e-9), key=lambda t: -abs(terms[t]))
    text = " ".join(_term(terms[powers], powers) for powers in largest[:3]).removeprefix("+ ")
    return f"z = {text}" + (r" + \cdots" if len(largest) > 3 else "")


def _term(coefficient: float, powers: tuple[int, int]) -> str:
    factors = (f"x_{axis}" + f"^{{{n}}}" * (n > 1) for axis, n in enumerate(powers, 1) if n)
    return ("+ " if coefficient > 0 else "- ") + tex_factor(abs(coefficient)) + " ".join(factors)
