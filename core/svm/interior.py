"""A first guess at α, from Mehrotra's interior-point method on a factor K ≈ ΦΦᵀ + diag(ρ).

Its 10 to 20 steps cost O(N·rank²) each, whatever C is. With v = (w, b) and B holding a column
y·(φ, 1) for each point, it follows the KKT conditions towards μ = 0:

    (w, 0) = Bα,   vᵀB + ρα − p = z − ξ,   α·z = μ,   (C − α)·ξ = μ

`room` stacks α and C − α, the distances to the bounds. `price` stacks their multipliers z and ξ.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.linalg import blas, lapack

from core.arrays import Array, Indices
from core.resumable import Resumable
from core.svm.dual import Dual

MAX_STEPS = 60
EDGE = 0.998  # how much of the way to a bound one step may go
# A path ends at the first relative gap if few α are still in doubt, or else at the second.
PILOT_GAPS, GAPS = (3e-2, 3e-2), (1e-4, 1e-11)
PILOT_FROM = 400  # with fewer points than this, screening them saves no time
SIDES = np.array([[1.0], [-1.0]])


class PathEnd(NamedTuple):
    alpha: Array  # exactly on the bounds that it was heading for
    spare: Array  # by how much each point clears its margin


def interior_guess(problem: Dual) -> Resumable[Array]:
    """An α within its bounds, and near the optimum.

    Args:
        problem: A dual problem.

    Returns:
        A generator that returns α.
    """
    if problem.is_hard:  # few α are above 0, so 0 is near enough
        return np.zeros(len(problem.y))
    # Leaving ρ off the factor moves g by about C·ρ, which misplaces a share of all the points.
    size = float(problem.space.diagonal.max())
    tolerance = max(min(300 * problem.unit / problem.C, 2 * size) / len(problem.y), 1e-12 * size)
    if problem.space.kernel.monomials or problem.is_regression or len(problem.y) < PILOT_FROM:
        return (yield from _follow_path(problem, tolerance, GAPS)).alpha
    likely = yield from _likely_support(problem)
    alpha = np.zeros(len(problem.y))
    alpha[likely] = (yield from _follow_path(problem.restricted(likely), tolerance, GAPS)).alpha
    return alpha


def _likely_support(problem: Dual) -> Resumable[Indices]:
    """The support vectors on a coarse factor, and the runners-up. They need a far lower rank."""
    tolerance = min(0.2, 400 / len(problem.y)) * float(problem.space.diagonal.max())
    pilot = yield from _follow_path(problem, tolerance, PILOT_GAPS)
    count = 20 + int(1.15 * np.count_nonzero(pilot.alpha))
    return np.union1d(np.argsort(pilot.spare)[:count], [problem.y.argmin(), problem.y.argmax()])


def _follow_path(problem: Dual, tolerance: float, gaps: tuple[float, float]) -> Resumable[PathEnd]:
    """Predict and correct, on a factor that is true to `tolerance`, until one of `gaps`."""
    y = problem.y
    C = problem.C
    p = problem.p - y * problem.targets.mean()  # b takes up the mean
    B, rho = _columns(problem, tolerance)
    v = np.zeros(len(B))
    curvature = np.eye(len(B), order="F")
    curvature[-1, -1] = 0  # of ½‖w‖², which leaves b alone
    room = np.repeat([[0.2 * C], [0.8 * C]], len(y), axis=1)
    price = np.full((2, len(y)), problem.unit)
    heading = np.zeros_like(room)
    for _ in range(MAX_STEPS):
        alpha = room[0]
        stiffness = price / room
        products = price * room
        ease = 1 / (stiffness[0] + stiffness[1] + rho)
        newton = _newton(B, ease, curvature, imbalance=B.dot(alpha) - curvature.dot(v))
        if newton is None:
            break
        # Predict: aim straight at μ = 0. Each room grows by the share h, and its price by −1 − h.
        shortfall = p - v.dot(B) - rho * alpha
        heading = newton(shortfall)[1] / room
        gap = float(products.sum())
        in_doubt = len(y) - int(np.count_nonzero(heading < -0.5))
        if gap < gaps[in_doubt > len(B)] * p.dot(alpha):
            break
        yield
        step = 1 / max(1, -heading.min(), 1 + heading.max())
        cross = heading * (1 + heading)
        mu = (1 - step - step**2 * np.vdot(products, cross) / gap) ** 3 * gap / room.size
        # Correct: aim at a μ that suits how far that got, allowing for the cross term.
        aim = mu / products + cross
        push = aim * price
        dv, d_room = newton(shortfall + push[0] - push[1])
        room_share = d_room / room
        price_share = aim - 1 - room_share
        step = EDGE / max(EDGE, -room_share.min(), -price_share.min())
        v = v + step * dv
        room = room + step * d_room
        price = price * (1 + step * price_share)
    at_zero, at_C = heading < -0.5  # the room shrinks faster than its price
    return PathEnd(np.where(at_zero, 0, np.where(at_C, C, np.minimum(room[0], C))), v @ B - p)


def _columns(problem: Dual, tolerance: float) -> tuple[Array, Array]:
    """B and ρ. A factor can take 32 MB, so B is made in place and Φ is let go."""
    phi, rho = problem.space.factor(tolerance)
    B = np.concatenate([phi.T, np.ones((1, len(phi)))])
    B *= problem.y
    return B, rho


def _newton(
    B: Array, ease: Array, curvature: Array, imbalance: Array
) -> Callable[[Array], tuple[Array, Array]] | None:
    """The changes of v and `room` that answer a push on the margins; None past float64.

    Eliminating dα = ease·(push − dvᵀB) leaves a system only as large as the rank.
    """
    normal = blas.dsyrk(1.0, (B * np.sqrt(ease)).T, 1.0, curvature, trans=1, lower=True)
    root, failed = lapack.dpotrf(normal, lower=True, overwrite_a=True, clean=False)

    def changes(push: Array) -> tuple[Array, Array]:
        dv, _ = lapack.dpotrs(root, B.dot(ease * push) + imbalance, lower=True)
        return dv, SIDES * (ease * (push - dv.dot(B)))

    return None if failed else changes
