"""The solver for narrow kernels, where hundreds of α are free and K is far from a low rank.

Like `active_set.py`, it works in β = y·α. Each round frees the worst β in every small cell of the
plane, and climbs by damped Newton steps on the band of K. Distant cells hardly interact, so they
all gain from the same step, and about ten rounds are enough.
"""

import math
from collections.abc import Callable

import numpy as np
from scipy.linalg import lapack

from core.arrays import Array, Indices, Mask
from core.resumable import Resumable
from core.svm.band import Band, Decay, places_on_line
from core.svm.dual import Dual, best_bias

SAMPLE, HIGH_RANK = 100, 75  # a kernel is narrow if so many of the points span this many features
# Shares of K's peak. A cell ends where K falls to the first, and K counts as 0 below the second.
ALIKE, NEGLIGIBLE = 0.45, 1e-13
TOLERANCE = 1e-11  # on the KKT conditions, as a share of the largest term of g
DAMPING = 0.8  # a ridge of DAMPING·|slope|/C keeps each step to about the size of the box
MAX_FACTORS, MAX_PINS = 12, 300  # in one round
FEW = 14  # to pin no more β than this, a new factor of K is not worth its cost
DRIFT = np.array([0.618, 0.414])  # of the cells in each round, so that no border lasts


def is_narrow(problem: Dual) -> bool:
    """Whether the Gram matrix of a sample of the points has nearly full rank."""
    count = len(problem.y) // 2 if problem.is_regression else len(problem.y)
    if problem.space.kernel.monomials or count < SAMPLE:
        return False
    K = problem.space.block(np.arange(SAMPLE) * count // SAMPLE)
    _, _, rank, _ = lapack.dpstrf(K.T, tol=0.01 * K.max(), overwrite_a=True)
    return bool(rank >= HIGH_RANK)


class BandSearch:
    """An α within its bounds, improved in all cells at once. Its arrays are in the band's order."""

    def __init__(self, problem: Dual, alpha: Array | None) -> None:
        space = problem.space
        self.problem = problem
        self.kernel = space.kernel
        self.peak = float(space.diagonal.max())
        self.decay = Decay(self.kernel, space.xy)
        self.width = self.decay.reach(ALIKE)
        places = places_on_line(space.xy, 4 * self.width)
        self.order = np.argsort(places)
        self.places = places[self.order]
        self.xy = space.xy[self.order]
        self.low, self.high = (wall[self.order] for wall in problem.box)
        self.beta = np.zeros(len(places)) if alpha is None else (problem.y * alpha)[self.order]
        self.K = Band.of(self.kernel, self.xy, self.places, self.decay.reach(NEGLIGIBLE))

    @property
    def alpha(self) -> Array:
        return self.problem.snapped(self.beta[np.argsort(self.order)])

    @property
    def w(self) -> Array:
        return self.problem.y * self.alpha

    def run(self, rounds: int) -> Resumable[bool]:
        """Climb until the KKT conditions hold, and say whether they do."""
        y = self.problem.y[self.order]
        goals = y * self.problem.p[self.order]
        slope = goals - self._outputs()
        b = best_bias(y, np.abs(self.beta), self.problem.C, slope)
        slope -= b
        for turn in range(rounds):
            can_rise = self.beta < self.high
            can_fall = self.beta > self.low
            largest_term = self.problem.unit + self.peak * np.abs(self.beta).max()
            violation = np.maximum(slope * can_rise, -slope * can_fall) / largest_term
            imbalance = self.peak * abs(self.beta.sum()) / largest_term
            if max(violation.max(), imbalance) <= TOLERANCE:
                return True
            is_chosen = can_rise & can_fall
            wrong = np.flatnonzero((violation > TOLERANCE) & ~is_chosen)
            is_chosen[self._released(wrong, slope[wrong], turn)] = True
            if not is_chosen.any():  # the cheapest β must restore Σβ = 0
                can_help = can_fall if self.beta.sum() > 0 else can_rise
                is_chosen[np.where(can_help, np.abs(slope), np.inf).argmin()] = True
            chosen = np.flatnonzero(is_chosen)
            # Far from the optimum a coarse K will do, and its band is thinner.
            finest = 1e-7 * self.problem.unit / largest_term
            neglected = float(np.clip(violation.max() / 100, max(finest, NEGLIGIBLE), 0.01))
            if (K := self._block(chosen, self.decay.reach(neglected))) is None:
                break
            ridge = DAMPING * np.abs(slope[chosen]) / self.problem.C + 2 * neglected * self.peak
            b += yield from self._climb(chosen, K, ridge, slope[chosen])
            slope = goals - self._outputs() - b
        return False

    def _outputs(self) -> Array:
        """Kβ."""
        used = np.flatnonzero(self.beta)
        if self.K and len(used):
            return self.K @ self.beta
        return self.kernel.sum(self.xy[used], self.beta[used], self.xy)

    def _block(self, chosen: Indices, reach: float) -> Band | None:
        if self.K:
            return self.K.part(chosen, self.places[chosen], reach)
        return Band.of(self.kernel, self.xy[chosen], self.places[chosen], reach)

    def _released(self, wrong: Indices, slope: Array, turn: int) -> Indices:
        """In each cell, the worst β that would rise and that would fall; more if C is small."""
        column, row = np.floor(self.xy[wrong] / self.width + turn * DRIFT % 1).T
        cells = column + 1j * (2 * row + (slope > 0))  # complex numbers sort as pairs
        order = np.lexsort([-np.abs(slope), cells.imag, cells.real])
        rank = np.arange(len(order)) - np.searchsorted(cells[order], cells[order])
        extra = np.abs(slope[order]) / (2 * self.problem.C * self.peak)
        return np.asarray(wrong[order[rank <= extra]])

    def _climb(self, chosen: Indices, K: Band, ridge: Array, slope: Array) -> Resumable[float]:
        """Move the chosen β, and pin those that meet a bound. Return the change of b."""
        low = self.low[chosen]
        high = self.high[chosen]
        is_pinned = np.zeros(len(chosen), dtype=bool)
        shift = 0.0
        for _ in range(MAX_FACTORS):
            yield
            inverse = K.inverse(np.where(is_pinned, 1e30 * self.peak, ridge))
            if inverse is None:
                ridge = 10 * ridge
                continue
            # Newton's direction d, with the change of b at which it leads to Σβ = 0.
            d = inverse(slope)
            d_per_b = inverse(np.ones(len(chosen)))
            db = (d.sum() + self.beta.sum()) / d_per_b.sum()
            d = np.where(is_pinned, 0, d - db * d_per_b)
            slope = slope - db
            shift += db
            beta = self.beta[chosen]
            for share in 0.5 ** np.arange(30):  # the longest step that gains when it is clipped
                goal = beta + share * d
                clipped = goal.clip(low, high)
                if is_few := np.count_nonzero(clipped != goal) <= FEW:
                    break
                drop = K @ (clipped - beta)
                if (clipped - beta) @ (slope - drop / 2) >= 0:
                    break
            if is_few:
                self.beta[chosen] = _pin_one_by_one(inverse, beta, d, low, high, is_pinned)
                break
            self.beta[chosen] = clipped
            slope = slope - drop
            is_pinned |= clipped != goal
            if is_pinned.all():
                break
        return shift


def _pin_one_by_one(
    inverse: Callable[[Array], Array],
    beta: Array,
    d: Array,
    low: Array,
    high: Array,
    is_pinned: Mask,
) -> Array:
    """Where β ends on following d, which turns at each bound so as to stay Newton's direction.

    Pinning βᵢ takes qqᵀ/qᵢ off K⁻¹, where q is its column i. `taken` lists the q/√qᵢ.
    """
    taken = np.empty((MAX_PINS, len(d)))
    for count in range(len(taken)):
        wall = np.where(d > 0, high, low)
        past = np.flatnonzero(np.abs(d) > np.abs(wall - beta))
        if not len(past):
            return np.clip(beta + d, low, high)
        shares = (wall[past] - beta[past]) / d[past]
        i = past[shares.argmin()]
        share = shares.min()
        beta = beta + share * d
        beta[i] = wall[i]
        is_pinned[i] = True
        unit = np.zeros(len(d))
        unit[i] = 1
        q = inverse(unit) - taken[:count, i] @ taken[:count]
        if q[i] <= 0:  # rounding error has taken over
            break
        taken[count] = q / math.sqrt(q[i])
        d = (1 - share) * (d - d[i] / q[i] * q)
        d[is_pinned] = 0
    return beta.clip(low, high)
