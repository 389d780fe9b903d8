"""The exact solver: Newton's method on the α that are free to move, on the true kernel.

It works in β = y·α, where the constraint is Σβ = 0 and each β has a box. The slope of Q in βᵢ is
yᵢpᵢ − (Kβ)ᵢ, which is also the bias that point i asks for. At the optimum one bias b suits them
all: no β that can rise has a slope above b, and none that can fall has a slope below.
"""

import math

import numpy as np

from core.arrays import Array, Indices
from core.resumable import Resumable
from core.svm.band import Band
from core.svm.climb import climb
from core.svm.dual import Dual, best_bias
from core.svm.inputs import squared_distances
from core.svm.precision import EPS

MAX_BLOCK = 3000  # the most β that move at once, which bounds the memory
FEW = 4  # with no more β than this wrongly at a bound, the optimum is near
DAMPING = 0.8  # until then, a ridge of DAMPING·|slope|/C keeps a step to about the size of the box
HOPELESS = 1e-4  # rounding error in y·g that no hard margin survives
DRIFT = np.array([0.618, 0.414])  # of the cells in each round, so that no border lasts


class ActiveSet:
    """A feasible α, improved one working set at a time."""

    def __init__(self, problem: Dual, alpha: Array) -> None:
        self.problem = problem
        self.space = problem.space
        self.low, self.high = problem.box
        self.beta = problem.balanced(problem.y * alpha)
        self.is_stuck = False
        # At large C, w is a small difference of huge terms. Adding up its steps keeps the digits
        # that rounding β would lose.
        self.w = self.space.span(self.beta)
        self.outputs = self.space.outputs(self.w, self.beta, np.zeros(len(alpha)))

    def run(self, rounds: int) -> Resumable[bool]:
        """Climb until the KKT conditions hold to rounding error, and say whether they do."""
        problem = self.problem
        for turn in range(rounds):
            slope = problem.y * problem.p - self.outputs
            noise = 4 * EPS * np.abs(problem.p) + self.space.noise(self.w)
            can_rise = self.beta < self.high
            can_fall = self.beta > self.low
            floors = np.where(can_rise, slope - noise, -np.inf)
            ceilings = np.where(can_fall, slope + noise, np.inf)
            pair = np.array([floors.argmax(), ceilings.argmin()])
            if (worst := floors[pair[0]] - ceilings[pair[1]]) <= 0:
                return True
            if problem.is_hard and noise.min() > HOPELESS:
                break
            b = best_bias(problem.y, np.abs(self.beta), problem.C, slope)
            slope -= b
            is_chosen = can_rise & can_fall
            violation = np.maximum(floors - b, b - ceilings)
            if math.isinf(self.space.cell_width):  # settling the free β cures smaller violations
                violation -= violation[is_chosen].max(initial=0)
            (wrong,) = ((violation > 0) & ~is_chosen).nonzero()
            if is_far := len(wrong) > FEW:
                wrong = self._released(wrong, slope[wrong], FEW + is_chosen.sum() / 8, turn)
            is_chosen[wrong] = is_chosen[pair] = True
            # If the last β all pinned one another, the worst pair alone still gains.
            chosen = pair if self.is_stuck else self._around(pair, is_chosen.nonzero()[0])
            # Far from the optimum a coarse K will do, and a narrow kernel's band is then thinner.
            largest_term = problem.unit + self.space.peak * np.abs(self.beta).max()
            neglected = min(max(worst / 100, 1e-8 * problem.unit) / largest_term, 0.01)
            yield from self._improve(*self.space.band(chosen, neglected), slope, is_far * DAMPING)
        return False

    def _released(self, wrong: Indices, slope: Array, count: float, turn: int) -> Indices:
        """In each cell of the plane, the worst β that would rise and the worst that would fall.

        Distant cells hardly interact, so they all gain from one step. The cells share `count`
        more, and one gets more still if C is too small for one β to cure it, or its β are opposed.
        """
        column, row = np.floor(self.space.xy[wrong] / self.space.cell_width + turn * DRIFT % 1).T
        cells = 2 * (column * 2**20 + row) + (slope > 0)
        order = np.lexsort([-np.abs(slope), cells])
        cells, slope = cells[order], slope[order]
        rank = np.arange(len(cells)) - cells.searchsorted(cells)
        opposite = cells - np.sign(slope)
        opposed = cells.searchsorted(opposite, side="right") - cells.searchsorted(opposite)
        extra = np.abs(slope) / (2 * self.problem.C * self.space.peak) + opposed / 2
        return np.asarray(wrong[order[rank <= extra + count / np.count_nonzero(rank == 0)]])

    def _around(self, pair: Indices, chosen: Indices) -> Indices:
        """As many of `chosen` as one round takes: mostly those nearest to `pair`."""
        limit = int(min(MAX_BLOCK, 50 + 3 * self.space.dimension))
        if len(chosen) <= limit:
            return chosen
        nearest = np.argsort(squared_distances(self.space.xy[pair], self.space.xy[chosen]))
        scattered = chosen[:: 1 + 5 * len(chosen) // limit]  # they carry the long-range part
        return np.unique(np.concatenate([pair, scattered, *chosen[nearest[:, : 2 * limit // 5]]]))

    def _improve(self, chosen: Indices, K: Band, slope: Array, damping: float) -> Resumable[None]:
        beta = self.beta[chosen]
        low = self.low[chosen]
        high = self.high[chosen]
        down = low - beta
        up = high - beta
        pull = np.abs(slope[chosen]) / self.problem.C
        size = K.diagonals[0] + (pull.max() or EPS * self.space.peak)
        d = yield from climb(K, damping * pull, size, slope[chosen], down, up)
        step = np.zeros(len(self.beta))
        step[chosen] = d
        self.beta[chosen] = np.where(d <= down, low, np.where(d >= up, high, beta + d))
        self.is_stuck = not d.any()
        self.w = self.w + self.space.span(step)
        self.outputs = self.space.outputs(self.w, step, self.outputs)
