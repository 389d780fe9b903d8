"""Structural risk (Vapnik). With probability 1 − δ, for N points and VC dimension h < N,

    test error ≤ training error + √((h(ln(2N/h) + 1) − ln(δ/4)) / N)

and for points in a ball of radius R in feature space, h ≤ min(⌈R²‖w‖²⌉, dimension) + 1.
"""

import math
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.errors import InputError, NotSeparable
from core.svm.dual import GAP
from core.svm.fit import fit_svm
from core.svm.gram import Gram
from core.svm.kernels import Kernel
from core.svm.models import Classifier
from core.svm.smo import smo_steps

DELTA = 0.05  # the probability that the bound fails
BALL_STEPS = 300


class VcBound(NamedTuple):
    """`confidence` is the root term. It is infinite where h ≥ N, and the bound says nothing."""

    radius: float
    h: int
    confidence: float


def vc_bound(model: Classifier) -> VcBound:
    """Vapnik's bound for a classifier.

    Args:
        model: The classifier.

    Returns:
        The radius R, the bound h on the VC dimension, and the root term.
    """
    if model.indefinite:
        raise InputError("The VC bound needs a feature space, and an indefinite kernel has none.")
    N = len(model.y)
    R = enclosing_radius(model.kernel, model.xy)
    by_margin = R**2 * model.squared_norm * (1 - GAP)  # lest rounding lift a whole number
    phi = model.kernel.monomials  # a constant feature only repeats the bias
    dimension = int(np.count_nonzero(phi.i + phi.j)) if phi else math.inf
    h = math.ceil(min(by_margin, dimension)) + 1
    root = (h * (math.log(2 * N / h) + 1) - math.log(DELTA / 4)) / N if h < N else math.inf
    return VcBound(R, h, math.sqrt(root))


def enclosing_radius(kernel: Kernel, xy: Array) -> float:
    """R of a ball that holds every φ(x): the least such ball, or one barely larger.

    Its centre Σaᵢφ(xᵢ) maximises ½ΣaᵢKᵢᵢ − ½ΣΣaᵢaⱼKᵢⱼ with a ≥ 0 and Σa = 1: a job for SMO.

    Args:
        kernel: A Mercer kernel, which defines φ.
        xy: The points.

    Returns:
        The radius R.
    """
    K = Gram(kernel, xy - xy[0] if kernel.is_linear else xy)
    a = np.eye(1, len(xy))[0]
    wanted = K.diagonal / 2 - K.row(0)
    spread = float(np.ptp(wanted))
    for *_, violation in islice(smo_steps(K, np.ones(len(xy)), math.inf, a, wanted), BALL_STEPS):
        if violation < 1e-9 * spread:
            break
    squared_distances = 2 * wanted + a @ (K.diagonal / 2 - wanted)
    return math.sqrt(max(0.0, squared_distances.max()))


def labellings(xy: Array) -> dict[tuple[int, ...], Array | None]:
    """All 2ᴺ labellings of a few points. Lines shatter the points if every one has its line.

    Args:
        xy: A row (x₁, x₂) for each point.

    Returns:
        By the signs of the points, a line wᵀx + b = 0 that gives them, as (w₁, w₂, b), if any does.
    """
    return {y: _separator(xy, y) for y in product((-1, 1), repeat=len(xy))}


def _separator(xy: Array, y: tuple[int, ...]) -> Array | None:
    if len(set(y)) == 1:  # any line that passes below all the points will do
        below = xy[:, 1].min() - (np.ptp(xy, axis=0).max() / 4 or 1.0)
        return np.array([0.0, y[0], -y[0] * below])
    try:
        model = fit_svm(xy, y, "linear", C=math.inf)
    except NotSeparable:
        return None
    return np.append(np.asarray(model.weights), model.bias)
