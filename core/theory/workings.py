"""What can be read off a finished run: how far it is from the end, and the terms of a step."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, Indices
from core.curvature import EPSILON, Curvature, Shape
from core.objectives.base import Objective
from core.objectives.bowl import Quadratic
from core.optimizers.driver import Run
from core.optimizers.step import Step
from core.theory.geometry import Frame


def excess_errors(run: Run, floor: float) -> Array:
    """Measure how far E is above its least value E*.

    Args:
        run: A finished run.
        floor: E*.

    Returns:
        E − E* at each row of the path, and never less than float64 can tell from E*.
    """
    excess = run.errors - floor
    return np.maximum(excess, max(EPSILON * abs(floor), EPSILON * excess[0], 1e-300))


def gradient_norms(objective: Objective, run: Run) -> Array:
    """Measure the gradient along a path.

    Args:
        objective: The surface.
        run: A finished run on it.

    Returns:
        ‖g‖ at each row of the path, and never less than float64 can tell from the first.
    """
    norms = np.hypot.reduce([objective.gradient(w) for w in run.path], axis=1, initial=0)
    clipped: Array = np.maximum(norms, max(EPSILON * norms[0], 1e-300))
    return clipped


def epochs(run: Run, patterns: int) -> Array:
    """Count the passes through the data: one a step, or a batch's share of one.

    Args:
        run: A finished run.
        patterns: The number of patterns in the data.

    Returns:
        The passes that it took to reach each row of the path.
    """
    shares = [1 if step.batch is None else len(step.batch) / patterns for step in run.steps.taken]
    return np.cumsum([0.0, *shares])


def rates_used(run: Run) -> Array:
    """Read the schedule η(τ) off a run.

    Args:
        run: A finished run.

    Returns:
        The η of each step. Empty if the method has no η, or does not report it.
    """
    rates = np.array([step.rate for step in run.steps.taken if not step.bare])
    starts_at_eta = rates.size > 0 and rates[0] == run.settings.get("eta")
    is_eta = starts_at_eta and ("schedule" in run.settings or np.ptp(rates) > 0)
    return rates if is_eta else np.empty(0)


def rate_drops(run: Run) -> Indices:
    """Find the drops of a stepped schedule.

    Args:
        run: A finished run.

    Returns:
        The rows of the path from which a lower η is first used. Empty for other schedules.
    """
    rates = rates_used(run) if run.settings.get("schedule") == "steps" else np.empty(0)
    return np.flatnonzero(np.diff(rates) < 0) + 1


def without_residue(values: ArrayLike) -> Array:
    """Clear what rounding has left of a zero.

    Args:
        values: Numbers of one kind, such as the entries of a vector.

    Returns:
        The same, with zero for each that is tiny, and negligible beside the largest.
    """
    array = np.asarray(values, dtype=float)
    largest = abs(array[np.isfinite(array)]).max(initial=0)
    return np.where(abs(array) < min(1e-11 * largest, 1e-9), 0.0, array)


def spectrum(objective: Objective, w: Array) -> Array:
    """Find the eigenvalues of H.

    Args:
        objective: The surface.
        w: Where to take H.

    Returns:
        The eigenvalues, ascending: zero where lost in rounding, and none if H overflows.
    """
    hessian = objective.hessian(w)
    values = np.linalg.eigvalsh(hessian) if np.isfinite(hessian).all() else np.empty(0)
    return np.where(abs(values) > len(w) * EPSILON * abs(values).max(initial=0), values, 0.0)


def measured_decay(bowl: Quadratic, path: Array) -> Array:
    """Follow each eigen-coordinate along a path.

    Args:
        bowl: The quadratic whose eigenvectors are the axes.
        path: A row of weights for each step.

    Returns:
        Each coordinate as a share of its start, a row per step. NaN if it starts at zero.
    """
    z = Frame(bowl).project(path)
    return z / np.where(abs(z[0]) > 1e-12 * abs(z[0]).max(), z[0], np.nan)


def is_exact_steepest_descent(run: Run) -> bool:
    """Tell whether `line_search_rate` bounds a run.

    Args:
        run: A finished run.

    Returns:
        True if every step goes along −g, to the lowest point on that line.
    """
    exact = run.settings.get("search") == "parabolic" and not run.settings.get("miss")
    return exact and all(np.all(step.direction == -step.gradient) for step in run.steps.taken)


class StepTerms(NamedTuple):
    """A step's move Δw, as the term along −g plus the term kept from the step before.

    A method that turns or rescales g has no `memory`. Its `descent` is −g at the length of Δw.
    """

    move: Array
    descent: Array
    memory: Array | None


def step_terms(step: Step) -> StepTerms:
    """Split a step into its terms.

    Args:
        step: One step of a run.

    Returns:
        The move that it made or, if it was rejected, the one that it tried.
    """
    pushed = step.rate * step.direction
    if step.momentum is not None:
        return StepTerms(pushed + step.momentum, pushed, step.momentum)
    if step.carried is not None:
        return StepTerms(pushed, -step.rate * step.gradient, step.rate * step.carried)
    scale = np.hypot.reduce(pushed) / (np.hypot.reduce(step.gradient) or 1)
    return StepTerms(pushed, -scale * step.gradient, None)


def line_of(step: Step) -> tuple[Array, float]:
    """Find the line that a step moves along.

    Args:
        step: One step of a run.

    Returns:
        The d and t for which its move is t·d.
    """
    return (step.direction, step.rate) if step.momentum is None else (step_terms(step).move, 1.0)


def newton_matrix(hessian: Array, step: Step) -> Array | None:
    """Find the matrix M for which a Newton step has the direction −M⁻¹g.

    Args:
        hessian: H where the step begins.
        step: One step of a run.

    Returns:
        `hessian` itself, or H with each curvature turned upward. None if neither gives the
        direction, as when an undamped step meets a singular H.
    """
    if not np.isfinite(hessian).all():
        return None
    curvature = Curvature(hessian)

    def is_followed(solution: Array) -> bool:
        return np.allclose(-solution, step.direction, 0, 1e-9 * abs(step.direction).max())

    if curvature.rank == len(hessian) and is_followed(curvature.solve(step.gradient)):
        return hessian
    if curvature.shape is not Shape.BOWL and is_followed(curvature.solve_convex(step.gradient)):
        inverse = [curvature.solve_convex(column) for column in np.eye(len(hessian))]
        return np.asarray(np.linalg.pinv(inverse, rcond=0), dtype=float)
    return None
