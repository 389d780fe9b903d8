"""The Gram matrix Kᵢⱼ = K(xᵢ, xⱼ), a row at a time, and whether it has a negative eigenvalue."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lapack

from core.arrays import Array
from core.errors import InputError
from core.svm.inputs import training_points
from core.svm.kernels import Kernel
from core.svm.precision import EPS, ROUNDING
from core.user_code import refusal

CACHED_VALUES = 1 << 22
SAMPLES = 24, 300, 1500
"""How many points to search for a negative eigenvalue. Most indefinite kernels fail on a few."""


class IndefiniteGram(InputError):
    """A Gram matrix has a negative eigenvalue, where a solver needs one without."""


class Gram:
    """The diagonal of K, and `row(i)`, which is computed when first asked for."""

    def __init__(self, kernel: Kernel, xy: Array) -> None:
        self.diagonal = kernel.diagonal(xy)

        @lru_cache(maxsize=CACHED_VALUES // len(xy))
        def row(i: int) -> Array:
            return kernel.checked_gram(xy[i : i + 1], xy).ravel()

        self.row = row


class LeastEigenvalue(NamedTuple):
    """If not `exact`, the true value is `value` or lower, and `indefinite` can miss a case."""

    value: float
    indefinite: bool
    exact: bool


def is_indefinite(kernel: Kernel, xy: Array) -> bool:
    """Whether the kernel's Gram matrix on the points `xy` shows a negative eigenvalue."""
    return not kernel.mercer and _failing_sample(kernel, xy, SAMPLES) is not None


def least_eigenvalue(kernel: Kernel, xy: ArrayLike) -> LeastEigenvalue:
    """The least eigenvalue of K, or for many points that of a principal submatrix.

    Args:
        kernel: The kernel.
        xy: The points. By Cauchy's interlacing theorem, the whole matrix has an eigenvalue at
            least as low as that of any part.

    Returns:
        The value, whether it is negative beyond rounding error, and whether all points were used.
    """
    points = training_points(xy)
    K = _failing_sample(kernel, points, SAMPLES[1:])
    indefinite = K is not None
    if K is None:
        K = _sample(kernel, points, SAMPLES[1])
    return LeastEigenvalue(float(np.linalg.eigvalsh(K)[0]), indefinite, len(K) == len(points))


def _failing_sample(kernel: Kernel, xy: Array, sizes: tuple[int, ...]) -> Array | None:
    """The first sample's Gram matrix that has no Cholesky factor, allowing for rounding error."""
    for size in dict.fromkeys(min(size, len(xy)) for size in sizes):
        K = _sample(kernel, xy, size)
        norm = np.linalg.norm(K)
        rounding = 4 * size * EPS * norm
        if not norm or _is_definite(K, rounding):
            continue
        # A formula may lose more digits, as ‖x‖² + ‖x′‖² − 2xᵀx′ does far from the origin.
        # That shows on moving the points by a hair.
        noise = np.linalg.norm(K - _sample(kernel, xy, size, stretch=1 + ROUNDING))
        if (np.ldexp(np.frexp(K)[0], 24) % 1 == 0).all():  # it has the 24 bits of float32
            noise += norm * np.finfo(np.float32).eps
        if not _is_definite(K, rounding + min(2 * noise, 1e-6 * norm)):
            return K
    return None


def _is_definite(K: Array, ridge: float) -> bool:
    _, failed = lapack.dpotrf(K + ridge * np.eye(len(K)), clean=False)
    return not failed


def _sample(kernel: Kernel, xy: Array, size: int, stretch: float = 1.0) -> Array:
    """The Gram matrix of up to `size` points, at all distances from the origin."""
    if len(xy) > size:
        outwards = np.argsort(np.hypot(*xy.T))
        xy = xy[outwards[np.linspace(0, len(xy) - 1, size).astype(int)]]
    xy = stretch * xy
    K = kernel.checked_gram(xy, xy)
    tolerance = 1e-5 * np.abs(K).max()
    if np.abs(K - K.T).max() > tolerance:
        raise refusal(kernel.definition, "is not symmetric: K(x, x′) must equal K(x′, x).")
    if np.abs(K[:2, :3] - kernel.checked_gram(xy[:2], xy[:3])).max() > tolerance:
        raise refusal(
            kernel.definition, "gave two values for one K(x, x′). It must use no other point."
        )
    return K
