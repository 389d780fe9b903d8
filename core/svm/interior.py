"""A first guess at α, from Mehrotra's interior-point method on a low-rank factor K ≈ ΦΦᵀ + diag(ρ).

Its 10 to 20 steps cost O(N·rank²) each, whatever C is. With v = (w, b) and rows B = y·(Φ, 1), it
follows the KKT conditions towards μ = 0:

    (w, 0) = Bᵀα,   Bv + ρα − p = z − ξ,   α·z = μ,   (C − α)·ξ = μ

`room` stacks α and C − α, the distances to the two bounds. `price` stacks their multipliers z and ξ.
"""

import time

import numpy as np
from scipy.linalg import blas, lapack

from core.arrays import Array
from core.svm.dual import Dual

MAX_STEPS = 60
ROUGH_GAP = 1e-4
FACTOR_TOL = 1e-2
SIDES = np.array([[1.0], [-1.0]])


def interior_guess(problem: Dual, deadline: float) -> Array:
    """An α within its bounds, and exactly on those that it is heading for."""
    y, C = problem.y, problem.C
    p = problem.margin + y * (problem.targets - problem.targets.mean())  # b takes up the mean
    unit = np.abs(p).max() or 1.0
    phi, rho = problem.space.factor(min(max(FACTOR_TOL * unit / C.min(), 1e-12), 1e-2))
    B = np.vstack([phi.T, np.ones(len(y))]) * y
    curvature = np.append(np.ones(len(B) - 1), 0.0)  # of ½‖w‖² in v
    v, room, price = np.zeros(len(B)), np.array([C, C]) / 2, np.full((2, len(y)), unit)
    heading = np.zeros_like(room)
    for _ in range(MAX_STEPS):
        ratio = price / room
        ease = 1 / (ratio[0] + ratio[1] + rho)
        normal = blas.dsyrk(1.0, (B * np.sqrt(ease)).T, trans=1, lower=True)
        normal.flat[:: len(B) + 1] += curvature
        root, failed = lapack.dpotrf(normal, lower=True, overwrite_a=True, clean=False)
        if failed:
            break
        shortfall, imbalance = p - v @ B - rho * room[0], B @ room[0] - curvature * v

        def newton(push):
            dv = lapack.dpotrs(root, B @ (ease * push) + imbalance, lower=True)[0]
            return dv, SIDES * (ease * (push - dv @ B))

        _, d_room = newton(shortfall)
        heading = d_room / room
        gap = np.vdot(room, price)
        if gap < ROUGH_GAP * (p @ room[0]) or time.monotonic() > deadline:
            break
        d_price = -price - ratio * d_room
        step = 1 / max(1, -heading.min(), 1 + heading.max())
        mu = (np.vdot(room + step * d_room, price + step * d_price) / gap) ** 3 * gap / room.size
        aim = (mu - d_room * d_price) / room
        dv, d_room = newton(shortfall + aim[0] - aim[1])
        d_price = aim - price - ratio * d_room
        step = 0.99 / max(0.99, -(d_room / room).min(), -(d_price / price).min())
        v, room, price = v + step * dv, room + step * d_room, price + step * d_price
    at_zero, at_C = heading < -0.5
    return np.where(at_zero, 0, np.where(at_C, C, np.minimum(room[0], C)))
