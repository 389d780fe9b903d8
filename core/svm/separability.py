"""Whether any boundary of a kernel separates two classes. No value of C is involved."""

import numpy as np

from core.arrays import Array
from core.errors import NotSeparable
from core.svm.kernels import Kernel
from core.svm.monomials import Monomials
from core.svm.precision import EPS, ROUNDING
from core.svm.spaces import Space

# A Gram matrix has a finite rank if no eigenvalue lies between these shares of the largest.
NEGLIGIBLE, SIGNIFICANT = 1e-13, 1e-8


def require_separable(kernel: Kernel, xy: Array, y: Array) -> None:
    """Raise `NotSeparable` if it can be shown that no hard margin exists.

    Args:
        kernel: A kernel whose Gram matrix has no negative eigenvalue on these points.
        xy: The points.
        y: ±1 for each point.
    """
    places = xy[:, 0] + 1j * xy[:, 1]
    if len(shared := np.intersect1d(places[y > 0], places[y < 0])):
        point = f"({shared[0].real:g}, {shared[0].imag:g})"
        raise NotSeparable(f"Not separable: the point {point} is in both classes.")
    if kernel.strictly_definite:
        return
    if phi := kernel.monomials:
        meet = _hulls_meet(*_polynomial_features(phi, xy), y)
        curved = f"boundary of this degree-{phi.degree} kernel"
        boundary = curved if phi.degree > 1 else "straight line"
    else:
        features = _gram_features(kernel, xy)
        meet = features is not None and _hulls_meet(features, EPS / SIGNIFICANT, y)
        boundary = "boundary of this kernel"
    if meet:
        raise NotSeparable(f"Not separable: no {boundary} has one class on each side.")


def _polynomial_features(phi: Monomials, xy: Array) -> tuple[Array, float]:
    """Well-scaled features with the boundaries of φ, and their relative rounding error.

    Moving or stretching the plane maps polynomials to polynomials of the same degree, so γ and
    the size of coef0 do not matter. Only a homogeneous φ ties the boundaries to the origin.
    """
    is_tied = phi.degree > 1 and (phi.i + phi.j == phi.degree).all()
    centred = xy if is_tied else xy - np.median(xy, axis=0)
    spread = np.abs(centred).mean(axis=0)
    spread[spread == 0] = np.inf
    features = Monomials.expand(1.0, float(not is_tied), phi.degree)(centred / spread)
    rounding = ROUNDING * max(1, (np.abs(xy).max(axis=0) / spread).max())
    return np.column_stack([features, np.ones(len(xy))]) if is_tied else features, rounding


def _gram_features(kernel: Kernel, xy: Array) -> Array | None:
    """Features from a factor of the Gram matrix, if its rank is clearly below its size.

    Where the eigenvalues fade gradually, rounding error hides features that may separate.
    """
    space = Space(kernel, xy)
    tolerance = NEGLIGIBLE * space.diagonal.max()
    factor, residual = space.factor(tolerance)
    if residual.max() > tolerance or factor.shape[1] == len(xy):
        return None
    basis, singular_values, _ = np.linalg.svd(factor, full_matrices=False)
    if (singular_values**2 < SIGNIFICANT * singular_values[:1] ** 2).any():
        return None
    return np.column_stack([basis * np.sqrt(len(xy)), np.ones(len(xy))])


def _hulls_meet(phi: Array, rounding: float, y: Array) -> bool:
    """Gordan's theorem: no w has every yᵢwᵀφᵢ > 0 iff a convex mixture of the yᵢφᵢ is 0."""
    from scipy.optimize import nnls

    signed = phi.T * (y / np.linalg.norm(phi, axis=1))
    mixture = np.vstack([signed, np.ones(len(y))])
    _, distance = nnls(mixture, np.append(np.zeros(len(signed)), 1), maxiter=100 * len(mixture))
    return bool(distance <= rounding)
