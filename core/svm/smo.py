"""Sequential minimal optimization (Platt): raise Q(α) by changing two multipliers at a time.

The pair is chosen as in LIBSVM (Fan, Chen and Lin). `wanted[t]` is yₜ − Σαᵢyᵢ K(xᵢ, xₜ), the bias
that would put point t on its margin; Platt's error Eₜ is b − wanted[t]. At a KKT point, no point
whose αy can rise wants a larger bias than one whose αy can fall.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from core.arrays import Array, Indices
from core.errors import InputError
from core.formatting import number
from core.resumable import Resumable, finish
from core.svm.dual import Dual, best_bias
from core.svm.gram import Gram, least_eigenvalue
from core.svm.models import Classifier

MAX_STEPS = 100_000
FLAT = 1e-14  # as a share of K, stands in for a curvature that is not positive


def smo_steps(
    K: Gram, y: Array, C: float, alpha: Array, wanted: Array
) -> Iterator[tuple[int, int, float]]:
    """Improve `alpha` and `wanted` in place. Yield each pair, and by how much it broke KKT.

    Args:
        K: The Gram matrix.
        y: ±1 for each point.
        C: The upper bound on α.
        alpha: A feasible start.
        wanted: For each point, the bias that would put it on its margin.
    """
    top = np.where(y > 0, C, 0.0)
    bottom = np.where(y > 0, 0.0, -C)
    beta = alpha * y
    flat = FLAT * (np.abs(K.diagonal).max() or 1.0)
    while True:
        i = int(np.where(beta < top, wanted, -np.inf).argmax())
        slope = np.where(beta > bottom, wanted[i] - wanted, 0.0).clip(min=0)
        curvature = np.maximum(K.diagonal[i] + K.diagonal - 2 * K.row(i), flat)
        j = int((slope**2 / curvature).argmax())  # the partner with which Q gains most
        if slope[j] == 0:
            return
        rise = top[i] - beta[i]
        fall = beta[j] - bottom[j]
        step = min(slope[j] / curvature[j], rise, fall)
        beta[i] = top[i] if step == rise else beta[i] + step
        beta[j] = bottom[j] if step == fall else beta[j] - step
        alpha[i], alpha[j] = abs(beta[i]), abs(beta[j])
        wanted -= step * (K.row(i) - K.row(j))
        yield i, j, float(slope.max())


@dataclass(frozen=True, eq=False, repr=False)
class SmoTrace:
    """Step τ ≥ 1 set the α of `pairs[τ − 1]` to `alphas[τ − 1]`. Step 0 is the start, α = 0.

    `biases` and `duals` hold b and Q(α) for every step from 0. `model` is where the run ended,
    and `model.optimal` tells whether that is the solution or only where the steps ran out.
    """

    pairs: Indices
    alphas: Array
    biases: Array
    duals: Array
    model: Classifier

    def __repr__(self) -> str:
        return f"<SmoTrace: step {self.steps}, Q={self.duals[-1]:.6g}, {self.model.status}>"

    @property
    def steps(self) -> int:
        return len(self.pairs)

    def alpha_at(self, step: int) -> Array:
        if step not in range(self.steps + 1):
            raise InputError(f"This run has steps 0 to {self.steps}, and no step {step}.")
        alpha = np.zeros(len(self.model.y))
        alpha[self.pairs[:step].ravel()] = self.alphas[:step].ravel()  # the last value stays
        return alpha

    def model_at(self, step: int) -> Classifier:
        return Classifier(self.model.problem, self.alpha_at(step))


def trace_smo(
    model: Classifier, max_steps: int = 2000, time_limit: float | None = None
) -> SmoTrace:
    """Solve a fitted model's problem again by SMO, from α = 0.

    Args:
        model: The classifier whose points, kernel and C are used.
        max_steps: The most steps to take.
        time_limit: Seconds, after which the run ends where it is.

    Returns:
        The record of every step.
    """
    return finish(iter_trace_smo(model, max_steps), time_limit)


def iter_trace_smo(model: Classifier, max_steps: int) -> Resumable[SmoTrace]:
    """`trace_smo`, pausing after each step.

    Args:
        model, max_steps: As for `trace_smo`.

    Returns:
        A generator that returns the record of every step.
    """
    if not isinstance(model, Classifier):
        raise InputError("SMO is traced for a classifier of two classes, as `fit_svm` gives.")
    if max_steps not in range(MAX_STEPS + 1):
        raise InputError(f"SMO takes a whole number of steps from 0 to {MAX_STEPS:,}.")
    rows = [np.zeros(6)]
    last, _ = yield from _run(model.problem, int(max_steps), rows)
    table = np.array(rows)
    return SmoTrace(table[1:, :2].astype(np.intp), table[1:, 2:4], table[:, 4], table[:, 5], last)


def solve_by_smo(problem: Dual) -> Resumable[Classifier]:
    """A KKT point of a problem whose Gram matrix is indefinite.

    Args:
        problem: The dual problem of a classifier.

    Returns:
        A generator that returns the classifier at a KKT point.
    """
    if problem.is_hard:
        least = least_eigenvalue(problem.space.kernel, problem.space.xy)
        raise InputError(
            f"A hard margin needs a Mercer kernel, but this Gram matrix has an eigenvalue of "
            f"{number(least.value, 5)}{'' if least.exact else ' or less'}: the dual is not "
            "concave, and Q(α) may rise without end. Use a soft margin."
        )
    model, timed_out = yield from _run(problem, MAX_STEPS, record=[])
    if not (model.optimal or timed_out):
        raise InputError(
            f"SMO did not reach a KKT point within its limit of {MAX_STEPS:,} steps: the gap is "
            f"still {number(model.gap, 1)}. It is slow at a large C, and on unscaled points."
        )
    return model


def _run(problem: Dual, limit: int, record: list[Array]) -> Resumable[tuple[Classifier, bool]]:
    """The model once the gap has closed or the steps are spent, and whether it was timed out.

    Each step adds its pair, their α, b and Q to a `record` that has been begun. The gap is costly,
    so it is worked out only as the violation shrinks.
    """
    y = problem.y
    alpha = np.zeros(len(y))
    wanted = y.copy()
    judge_below = 1e-3
    K = Gram(problem.space.kernel, problem.space.xy)
    for i, j, violation in islice(smo_steps(K, y, problem.C, alpha, wanted), limit):
        if record:
            b = best_bias(y, alpha, problem.C, wanted)
            record.append(np.array([i, j, alpha[i], alpha[j], b, alpha @ (1 + y * wanted) / 2]))
        if violation < judge_below:
            judge_below = violation / 4
            if violation < 1e-15 or Classifier(problem, alpha).optimal:
                break
        try:
            yield
        except TimeoutError:
            return Classifier(problem, alpha), True
    return Classifier(problem, alpha), False
