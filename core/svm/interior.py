"""A first guess at α, from Mehrotra's interior-point method on a factor K ≈ ΦΦᵀ + diag(ρ).

Its 10 to 40 steps cost O(N·rank²) each, whatever C is. With v = (w, b) and B holding a column
y·(φ, 1) for each point, it follows the KKT conditions towards μ = 0:

    (w, 0) = Bα,   vᵀB + ρα − p = z − ξ,   α·z = μ,   (C − α)·ξ = μ

`room` stacks α and C − α, the distances to the bounds. `price` stacks their multipliers z and ξ.
"""

import numpy as np
from scipy.linalg import blas, lapack

from core.arrays import Array
from core.resumable import Resumable
from core.svm.dual import Dual

MAX_STEPS = 60
EDGE = 0.998  # how much of the way to a bound one step may go
LEAST_GAP = 1e-11
SIDES = np.array([[1.0], [-1.0]])


def interior_guess(problem: Dual) -> Resumable[Array]:
    """An α near the optimum, and exactly on the bounds that it was heading for.

    Args:
        problem: A dual problem.

    Returns:
        A generator that returns α.
    """
    C = problem.C
    N = len(problem.y)
    if problem.is_hard:  # few α are above 0, so 0 is near enough
        return np.zeros(N)
    B, rho = _columns(problem)
    p = problem.p - problem.y * (problem.targets.sum() / N)  # b takes up the mean
    curvature = np.diag([1.0] * (len(B) - 1) + [0.0]).T  # of ½‖w‖², which leaves b alone
    room = np.repeat([[0.2 * C], [0.8 * C]], N, axis=1)
    price = np.full((2, N), 1.5 * problem.unit)
    heading = np.zeros((2, N))
    for _ in range(MAX_STEPS):
        alpha = room[0]
        stiffness = price / room
        # Eliminating dα = ease·(push − vᵀB) leaves a system only as large as the rank.
        ease = np.reciprocal(stiffness[0] + stiffness[1] + rho)
        normal = blas.dsyrk(1.0, (B * np.sqrt(ease)).T, 1.0, curvature, trans=1, lower=True)
        # Predict: aim straight at μ = 0. Each room grows by the share h, and its price by −1 − h.
        push = p - rho * alpha
        root, v, failed = lapack.dposv(normal, B.dot(alpha + ease * push), lower=True)
        if failed:
            break
        heading = SIDES * (ease * (push - v.dot(B))) / room
        gap = float(np.vdot(price, room))
        # The path ends early once no more α are in doubt than can be free.
        in_doubt = N - np.count_nonzero(heading < -0.5)
        if gap < (2 / N**2 if in_doubt <= len(B) else LEAST_GAP) * p.dot(alpha):
            break
        yield
        fall = price * (1 + heading)
        room_then = room + room * heading / max(1, -heading.min())
        price_then = price - fall / max(1, 1 + heading.max())
        mu = (np.vdot(room_then, price_then) / gap) ** 3 * gap / room.size
        # Correct: aim at a μ that suits how far that got, allowing for the cross term.
        aim = mu / room + fall * heading
        push = ease * (aim[0] - aim[1])
        dv, _ = lapack.dpotrs(root, B.dot(push), lower=True)
        room_share = heading + SIDES * (push - ease * dv.dot(B)) / room
        price_share = aim / price - 1 - room_share
        room = room * (1 + room_share * (EDGE / max(EDGE, -room_share.min())))
        price = price * (1 + price_share * (EDGE / max(EDGE, -price_share.min())))
    at_zero, at_C = heading < -0.5  # the room shrinks faster than its price
    return np.where(at_zero, 0, np.where(at_C, C, np.minimum(room[0], C)))


def _columns(problem: Dual) -> tuple[Array, Array]:
    """B and ρ. A factor can take 32 MB, so B is made in place and Φ is let go."""
    # Leaving ρ off the factor moves g by about C·ρ, which misplaces a share of all the points.
    peak = problem.space.peak
    tolerance = min(150 * problem.unit / problem.C, 3 * peak) / len(problem.y)
    phi, rho = problem.space.factor(max(tolerance, 1e-12 * peak))
    B = np.concatenate([phi.T, np.ones((1, len(phi)))])
    B *= problem.y
    return B, rho
