"""The minima that runs reach, and the quadratic that E is close to at each."""

import math
from collections.abc import Iterable
from functools import partial

import numpy as np

from core.arrays import Array
from core.objectives.base import Objective
from core.objectives.bowl import Quadratic
from core.optimizers.convergence import KnownMinima
from core.optimizers.counting import Counted
from core.optimizers.driver import Run, iter_run
from core.optimizers.quadratic_model import QuadraticModel
from core.optimizers.registry import METHODS
from core.optimizers.verdict import Outcome
from core.resumable import finish

_BETWEEN = np.array([[0.03], [0.11], [0.29], [0.47], [0.71], [0.93]])
"""Shares of a segment. They are uneven, so that they cannot all land in periodic valleys."""


def same_minimum(objective: Objective, a: Array, b: Array) -> bool:
    """Tell whether two ends of runs are one minimum, or lie in one straight valley.

    Args:
        objective: The surface.
        a: The weights at one end.
        b: The weights at the other.

    Returns:
        True unless E rises between them.
    """
    if _is_near(a, b, 1e-5):
        return True
    higher = max(objective.error(a), objective.error(b))
    return bool((objective.errors(a + _BETWEEN * (b - a)) <= higher + 1e-12 * abs(higher)).all())


@np.errstate(all="ignore")
def with_minima_reached(objective: Objective, minima: Array, runs: Iterable[Run]) -> Array:
    """Add the minima at which runs have converged to those that were known.

    Args:
        objective: The surface.
        minima: A row for each known minimum.
        runs: Finished runs on the surface.

    Returns:
        The rows of `minima`, and then a row for each new one. A point in a valley is not one.
    """
    isolated = [run for run in runs if run.outcome is Outcome.CONVERGED and not run.in_valley]
    for end in (run.path[-1] for run in isolated):
        nearest = min(minima.tolist(), key=partial(math.dist, end.tolist()), default=None)
        if not (nearest and same_minimum(objective, end, np.array(nearest))):
            minima = np.vstack([minima, _polished(objective, end)])
    return minima


@np.errstate(all="ignore")
def minimum_of(run: Run, known: KnownMinima | None = None) -> Array | None:
    """Find the minimum that a run belongs to.

    Args:
        run: A finished run.
        known: Minima of its surface. They only save time.

    Returns:
        The minimum that it reached, or else the one that damped Newton reaches from its lowest
        point. None if there is neither.
    """
    if run.outcome is not Outcome.CONVERGED:
        lowest = run.path[run.errors.argmin()]
        newton = METHODS["newton"], {"damped": True}
        run = finish(iter_run(Counted(run.objective), lowest, *newton, 50, known=known))
    if run.outcome is not Outcome.CONVERGED:
        return None
    bottom = known and known.near(run.path[-1].tolist())
    return np.array(bottom) if bottom else _polished(run.objective, run.path[-1])


@np.errstate(all="ignore")
def bowl_at(objective: Objective, minimum: Array) -> Quadratic | None:
    """Find the quadratic that E is close to near a minimum, but for a constant.

    Args:
        objective: The surface.
        minimum: The weights at the minimum.

    Returns:
        The quadratic, or None where H does not describe E, as at a kink or on x⁴ + y⁴.
    """
    hessian = objective.hessian(minimum)
    if not np.isfinite(hessian).all():
        return None
    bowl = Quadratic(hessian, minimum)
    axes = np.vstack([bowl.eigenvectors.T, -bowl.eigenvectors.T])
    values = np.tile(bowl.eigenvalues, 2)
    allowed = np.where(values, 0.25 * abs(values), 1e-6 * abs(values).max())
    for h in np.array([1e-4, 1e-6]) * max(1, abs(minimum).max()):
        measured = [objective.gradient(minimum + h * axis).dot(axis) / h for axis in axes]
        if (abs(measured - values) <= allowed).all():
            return bowl
    return None


def _is_near(a: Array, b: Array, share: float) -> bool:
    return math.dist(a.tolist(), b.tolist()) <= share * (1 + math.hypot(*a.tolist()))


def _polished(objective: Objective, w: Array) -> Array:
    """A minimum to full precision, by Newton's steps for as long as they are tiny and shrink g."""
    for _ in range(2):
        model = QuadraticModel(Counted(objective), w)
        nearer = w - model.curvature.solve(model.g)
        slope = abs(model.g).max()
        if not (_is_near(w, nearer, 1e-2) and abs(objective.gradient(nearer)).max() < slope):
            break
        w = nearer
    return w
