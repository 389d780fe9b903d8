"""Whether any boundary of a kernel separates two classes. No value of C is involved."""

import numpy as np

from core.arrays import Array
from core.errors import NotSeparable
from core.svm.kernels import Kernel
from core.svm.polynomials import Monomials
from core.svm.precision import EPS

ROUNDING = 16 * EPS


def require_separable(kernel: Kernel, xy: Array, y: Array) -> None:
    """Raise `NotSeparable` unless a hard margin exists."""
    places = xy[:, 0] + 1j * xy[:, 1]
    if len(shared := np.intersect1d(places[y > 0], places[y < 0])):
        point = f"({shared[0].real:g}, {shared[0].imag:g})"
        raise NotSeparable(f"Not separable: the point {point} is in both classes.")
    # The RBF Gram matrix of distinct points is invertible, so it separates any labelling.
    if kernel.name != "rbf" and _hulls_meet(*_features(kernel, xy), y):
        curved = kernel.name == "poly" and kernel.degree > 1
        boundary = (
            f"boundary of this degree-{kernel.degree:g} kernel" if curved else "straight line"
        )
        raise NotSeparable(f"Not separable: no {boundary} has one class on each side.")


def _features(kernel: Kernel, xy: Array) -> tuple[Array, float]:
    """Well-scaled features that draw the kernel's boundaries, and their relative rounding error.

    Moving or stretching the plane maps polynomials to polynomials of the same degree, so γ and
    the size of coef0 do not matter. Only coef0 = 0 ties the boundaries to the origin.
    """
    degree = int(kernel.degree) if kernel.name == "poly" else 1
    is_tied = degree > 1 and kernel.coef0 == 0
    centred = xy if is_tied else xy - np.median(xy, axis=0)
    spread = np.abs(centred).mean(axis=0)
    spread[spread == 0] = np.inf
    phi = Monomials.expand(1.0, float(not is_tied), degree)(centred / spread)
    rounding = ROUNDING * max(1, (np.abs(xy).max(axis=0) / spread).max())
    return np.column_stack([phi, np.ones(len(xy))]) if is_tied else phi, rounding


def _hulls_meet(phi: Array, rounding: float, y: Array) -> bool:
    """Gordan's theorem: no w has every yᵢwᵀφᵢ > 0 iff a convex mixture of the yᵢφᵢ is 0."""
    from scipy.optimize import nnls

    signed = phi.T * (y / np.linalg.norm(phi, axis=1))
    mixture = np.vstack([signed, np.ones(len(y))])
    _, distance = nnls(mixture, np.append(np.zeros(len(signed)), 1), maxiter=100 * len(mixture))
    return bool(distance <= rounding)
