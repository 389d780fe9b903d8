"""The exact solver: Newton's method on the α that are free to move, on the true kernel.

It works in β = y·α, where the constraint is Σβ = 0 and each β has a box. The slope of Q in βᵢ is
yᵢpᵢ − (Kβ)ᵢ, which is also the bias that point i asks for. At the optimum one bias b suits them
all: no β that can rise has a slope above b, and none that can fall has a slope below.
"""

import math

import numpy as np
from scipy.linalg import blas, lapack

from core.arrays import Array, Indices
from core.resumable import Resumable
from core.svm.dual import Dual, best_bias
from core.svm.gram import IndefiniteGram
from core.svm.inputs import squared_distances
from core.svm.precision import EPS

# How many β move at once. Small blocks find the bounds cheaply and large ones settle the rest, so
# they grow with the rounds, up to a size that bounds the memory.
FIRST_BLOCK, MAX_BLOCK, GROWTH = 400, 3000, 1.003
RELEASE = 8  # the fewest β that a round takes off their bounds, if that many are wrongly there
HOPELESS = 1e-4  # rounding error in y·g that no hard margin survives


class ActiveSet:
    """A feasible α, improved one working set at a time."""

    def __init__(self, problem: Dual, alpha: Array) -> None:
        self.problem = problem
        self.space = problem.space
        y = problem.y
        self.low, self.high = problem.box
        self.beta = problem.balanced(y * alpha)
        self.block = float(FIRST_BLOCK)
        self.is_stuck = False
        zero = np.zeros(len(y))
        self.w, self.outputs = self.space.shift(self.space.span(zero), zero, self.beta, self.beta)

    @property
    def alpha(self) -> Array:
        return self.problem.snapped(self.beta)

    def run(self, rounds: int) -> Resumable[bool]:
        """Climb until the KKT conditions hold to rounding error, and say whether they do."""
        y, p = self.problem.y, self.problem.p
        for _ in range(rounds):
            slope = y * p - self.outputs
            noise = 4 * EPS * (np.abs(p) + self.space.magnitude(self.w))
            chosen = self._working_set(slope, noise)
            if not len(chosen):
                return True
            if self.problem.is_hard and noise.min() > HOPELESS:
                break
            yield
            self._improve(chosen, slope[chosen])
            self.block = min(GROWTH * self.block, MAX_BLOCK)
        return False

    def _working_set(self, slope: Array, noise: Array) -> Indices:
        """The free β and the worst of those wrongly at a bound; none at the optimum."""
        can_rise = self.beta < self.high
        can_fall = self.beta > self.low
        floors = np.where(can_rise, slope - noise, -np.inf)
        ceilings = np.where(can_fall, slope + noise, np.inf)
        worst_pair = np.array([floors.argmax(), ceilings.argmin()])
        if floors[worst_pair[0]] <= ceilings[worst_pair[1]]:
            return worst_pair[:0]
        if self.is_stuck:  # the last β all pinned one another; this pair alone always gains
            return worst_pair
        b = best_bias(self.problem.y, np.abs(self.beta), self.problem.C, slope)
        violation = np.maximum(floors - b, b - ceilings)
        is_chosen = can_rise & can_fall
        # Settling the free β tends to cure every violation that is smaller than theirs.
        wrong = np.flatnonzero(violation > violation[is_chosen].max(initial=0))
        released = np.argsort(-violation[wrong])[: RELEASE + np.count_nonzero(is_chosen) // 2]
        is_chosen[wrong[released]] = is_chosen[worst_pair] = True
        return self._around(worst_pair, np.flatnonzero(is_chosen))

    def _around(self, pair: Indices, chosen: Indices) -> Indices:
        """As many of `chosen` as one round takes: mostly those nearest to `pair`."""
        limit = int(min(self.block, 50 + 3 * self.space.dimension))
        if len(chosen) <= limit:
            return chosen
        nearest = np.argsort(squared_distances(self.space.xy[pair], self.space.xy[chosen]))
        scattered = chosen[:: 1 + 5 * len(chosen) // limit]  # they carry the long-range part
        return np.unique(np.concatenate([pair, scattered, *chosen[nearest[:, : 2 * limit // 5]]]))

    def _improve(self, chosen: Indices, slope: Array) -> None:
        beta = self.beta[chosen]
        low = self.low[chosen]
        high = self.high[chosen]
        down = low - beta
        up = high - beta
        M = _inverse_root(self.space.block(chosen), np.ptp(slope) / self.problem.C)
        step = np.zeros(len(self.beta))
        step[chosen] = d = _climb(M, slope - slope.mean(), down, up)
        self.beta[chosen] = np.where(d <= down, low, np.where(d >= up, high, beta + d))
        self.is_stuck = not d.any()
        self.w, self.outputs = self.space.shift(self.w, self.outputs, self.beta, step)


def _climb(M: Array, slope: Array, down: Array, up: Array) -> Array:
    """The change of β on heading for the top of Q, and pinning each β that meets its bound.

    With K⁻¹ = MMᵀ, Newton's direction is d = Mu for u = Mᵀ·slope. A constraint aᵀd = 0 projects
    Mᵀa out of both: first Σd = 0, then dᵢ = 0 for each pin. So K is factored only once.
    """
    u = slope @ M
    normal = M.sum(axis=0)
    change = np.zeros(len(u))
    is_moving = np.ones(len(u))
    for moving in range(len(u), 1, -1):
        normal /= math.sqrt(normal @ normal)
        M = blas.dger(-1.0, M @ normal, normal, a=M, overwrite_a=True)
        u -= (u @ normal) * normal
        d = M @ u
        d -= d.sum() / moving * is_moving
        wall = np.where(d > 0, up, down)
        room = wall - change
        reach = np.divide(room, d, out=np.ones(len(d)), where=np.abs(d) > np.abs(room))
        first = reach.argmin()
        if reach[first] == 1:
            return change + d
        share = max(reach[first], 0)
        change += share * d
        u *= 1 - share
        normal = M[first].copy()
        change[first] = wall[first]
        is_moving[first] = 0
        M[first] = 0
    return change


def _inverse_root(K: Array, least_size: float) -> Array:
    """M with MMᵀ = K⁻¹, after the least ridge that makes K definite in float64.

    Where K is singular, Q is flat, and the ridge turns that into a long step towards a bound.
    """
    size = np.diag(K) + (least_size or EPS * K.max())
    for ridge in (1e1, 1e3, 1e6, 1e9, 1e11):
        K.flat[:: len(K) + 1] += ridge * EPS * size
        root, failed = lapack.dpotrf(K.T)
        if not failed:
            return np.asarray(lapack.dtrtri(root, overwrite_c=True)[0])
    raise IndefiniteGram("This needs a Mercer kernel, but the Gram matrix is indefinite.")
