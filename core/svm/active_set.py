"""The exact solver: Newton's method on the α that are free to move, on the true kernel.

It works in β = y·α, where the constraint is Σβ = 0 and each β has a box. The slope of Q in βᵢ is
yᵢpᵢ − (Kβ)ᵢ, which is also the bias that point i asks for. At the optimum one bias b suits them
all: no β that can rise has a slope above b, and none that can fall has a slope below.
"""

import math
import time

import numpy as np
from scipy.linalg import blas, lapack

from core.arrays import Array, Indices
from core.svm.dual import Dual, best_bias
from core.svm.kernels import squared_distances

EPS = float(np.finfo(np.float64).eps)
MAX_BLOCK = 800
RELEASE = 12


class ActiveSet:
    """A feasible α, improved one working set at a time."""

    def __init__(self, problem: Dual, alpha: Array) -> None:
        self.problem, self.space, y = problem, problem.space, problem.y
        self.low, self.high = np.minimum(y * problem.C, 0), np.maximum(y * problem.C, 0)
        self.beta = balanced(y * alpha, self.low, self.high)
        support = np.flatnonzero(self.beta)
        self.slope = y * problem.p - self.space.times(support, self.beta[support])

    @property
    def alpha(self) -> Array:
        return np.abs(self.beta)

    def run(self, rounds: int, deadline: float) -> bool:
        """Climb until the KKT conditions hold to rounding error, and say whether they do."""
        for _ in range(rounds):
            chosen = self._working_set()
            if not len(chosen):
                return True
            if time.monotonic() > deadline:
                break
            self._improve(chosen, deadline)
        return False

    def _noise(self) -> Array:
        """About how much rounding error each slope holds."""
        size = self.space.diagonal
        return 4 * EPS * (np.abs(self.problem.p) + np.sqrt(size * (self.beta**2 @ size)))

    def _working_set(self) -> Indices:
        """The free β and the worst of those wrongly at a bound; none at the optimum."""
        noise, can_rise, can_fall = self._noise(), self.beta < self.high, self.beta > self.low
        floors = np.where(can_rise, self.slope - noise, -np.inf)
        ceilings = np.where(can_fall, self.slope + noise, np.inf)
        pair = np.array([floors.argmax(), ceilings.argmin()])
        if floors[pair[0]] <= ceilings[pair[1]]:
            return pair[:0]
        b = best_bias(self.problem.y, self.alpha, self.problem.C, self.slope)
        violation = np.maximum(floors - b, b - ceilings)
        is_chosen = can_rise & can_fall
        wrong = np.flatnonzero(~is_chosen & (violation > 0))
        is_chosen[wrong[np.argsort(-violation[wrong])[: RELEASE + is_chosen.sum() // 2]]] = True
        is_chosen[pair] = True
        chosen = np.flatnonzero(is_chosen)
        limit = int(min(MAX_BLOCK, 50 + 3 * self.space.dimension))
        if len(chosen) > limit:
            xy = self.space.xy
            near = np.argsort(squared_distances(xy[pair], xy[chosen]))
            chosen = np.union1d(chosen[near[:, : limit // 2]], pair)
        return chosen

    def _improve(self, chosen: Indices, deadline: float) -> None:
        old, low, high = self.beta[chosen], self.low[chosen], self.high[chosen]
        slope = self.slope[chosen]
        new = climb(self.space.block(chosen), slope - slope.mean(), old, low, high)
        self.beta[chosen] = new
        moved = np.flatnonzero(new != old)
        self.slope -= self.space.times(chosen[moved], (new - old)[moved])


def climb(K: Array, slope: Array, beta: Array, low: Array, high: Array) -> Array:
    """Head for the top of Q. Pin each β that meets its bound on the way, and head on."""
    M = inverse_root(K, np.abs(slope).max() / (high - low).max())
    u = slope @ M
    beta, is_moving = beta.copy(), np.ones(len(beta))
    normal = M.sum(axis=0)
    for left in range(len(beta) - 1, 0, -1):
        normal = normal / math.sqrt(normal @ normal)
        M = blas.dger(-1.0, M @ normal, normal, a=M, overwrite_a=True)
        u -= (u @ normal) * normal
        d = M @ u
        d -= d.sum() / (left + 1) * is_moving
        wall = np.where(d > 0, high, low)
        reach = np.divide(wall - beta, d, out=np.full(len(d), np.inf), where=d != 0)
        first = reach.argmin()
        step = min(max(reach[first], 0), 1)
        beta += step * d
        if step == 1:
            break
        u *= 1 - step
        normal = M[first].copy()
        beta[first], is_moving[first], M[first] = wall[first], 0, 0
    return np.clip(beta, low, high)


def inverse_root(K: Array, scale: float) -> Array:
    """M with MMᵀ = K⁻¹, after the least ridge that makes K definite in float64."""
    ridge = EPS * (np.diag(K) + scale + 1e-100)
    while True:
        ridge = ridge * 10
        root, failed = lapack.dpotrf((K + np.diag(ridge)).T, overwrite_a=True)
        if not failed:
            return lapack.dtrtri(root, overwrite_c=True)[0]


def balanced(beta: Array, low: Array, high: Array) -> Array:
    """`beta` moved within its box until it sums to 0, by the free ones first."""
    excess = beta.sum()
    wall = low if excess > 0 else high
    is_free = (low < beta) & (beta < high)
    order = np.lexsort([-np.abs(beta), ~is_free])
    room = np.minimum(np.abs(wall - beta), abs(excess))[order]
    shift = np.clip(abs(excess) - (np.cumsum(room) - room), 0, room)
    beta[order] -= np.sign(excess) * shift
    return np.clip(beta, low, high)
