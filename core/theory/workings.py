"""What can be read off a finished run: how far it is from the end, and the parts of a step."""

from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.curvature import EPSILON
from core.objectives.base import Objective
from core.objectives.bowl import Quadratic
from core.optimizers.driver import Run
from core.optimizers.step import Step
from core.theory.geometry import Frame, eigen_frame, ellipse


def excess_errors(run: Run, floor: float) -> Array:
    """E − E* at each step, and never less than float64 can tell from E*."""
    excess = run.errors - floor
    return np.maximum(excess, max(EPSILON * abs(floor), EPSILON * excess[0], 1e-300))


def gradient_norms(objective: Objective, run: Run) -> Array:
    """‖g‖ at each step, and never less than float64 can tell from the first."""
    norms = np.hypot.reduce([objective.gradient(w) for w in run.path], axis=1, initial=0)
    clipped: Array = np.maximum(norms, max(EPSILON * norms[0], 1e-300))
    return clipped


def epochs(run: Run, patterns: int) -> Array:
    """The passes through the data at each step: one a step, or a batch's share of one."""
    shares = [1 if step.batch is None else len(step.batch) / patterns for step in run.steps]
    return np.cumsum([0.0, *shares])


def spectrum(objective: Objective, w: Array) -> Array:
    """The eigenvalues of H, ascending: zero where lost in rounding, and none if H overflows."""
    hessian = objective.hessian(w)
    values = np.linalg.eigvalsh(hessian) if np.isfinite(hessian).all() else np.empty(0)
    return np.where(abs(values) > len(w) * EPSILON * abs(values).max(initial=0), values, 0.0)


class Parts(NamedTuple):
    """A step's move, as the part along −g and the part that the method remembered.

    A method that turns or rescales g has no such split: `descent` is then −g, at the move's length.
    """

    move: Array
    descent: Array
    memory: Array | None


def parts_of(step: Step) -> Parts:
    pushed = step.rate * step.direction
    if step.momentum is not None:
        return Parts(pushed + step.momentum, pushed, step.momentum)
    if step.carried is not None:
        return Parts(pushed, -step.rate * step.gradient, step.rate * step.carried)
    scale = np.hypot.reduce(pushed) / (np.hypot.reduce(step.gradient) or 1)
    return Parts(pushed, -scale * step.gradient, None)


def line_of(step: Step) -> tuple[Array, float]:
    """The d and t for which the step's move is t·d."""
    return (step.direction, step.rate) if step.momentum is None else (parts_of(step).move, 1.0)


def errors_along(objective: Objective, w: Array, d: Array, ts: Array) -> Array:
    """The side view E(w + t·d)."""
    return objective.errors(w + ts[:, np.newaxis] * d)


class Reframed(Objective):
    """A surface as a function of a frame's coordinates z, with w = c + z B."""

    def __init__(self, objective: Objective, frame: Frame) -> None:
        self.objective, self.frame, self.size = objective, frame, objective.size
        self.basis: Array = frame.axes.T / frame.stretch[:, np.newaxis]

    def error(self, w: Array) -> float:
        return self.objective.error(self.frame.to_weights(w))

    def gradient(self, w: Array) -> Array:
        return self.basis @ self.objective.gradient(self.frame.to_weights(w))

    def hessian(self, w: Array) -> Array:
        return self.basis @ self.objective.hessian(self.frame.to_weights(w)) @ self.basis.T

    def errors(self, ws: Array) -> Array:
        return self.objective.errors(self.frame.to_weights(ws))


def measured_decay(bowl: Quadratic, path: Array) -> Array:
    """Each eigen-coordinate as a share of its start, a row per step. NaN if it starts at zero."""
    z = eigen_frame(bowl).to_frame(path)
    shares: Array = z / np.where(abs(z[0]) > 1e-12 * abs(z[0]).max(), z[0], np.nan)
    return shares


def inverse_ellipses(inverse: Array, hessian: Array) -> tuple[Array | None, Array | None]:
    """The ellipses of BFGS's G and of the H⁻¹ that it estimates, where each is one."""
    invertible = np.isfinite(hessian).all() and np.linalg.det(hessian) > 0
    return ellipse(inverse), ellipse(np.linalg.inv(hessian)) if invertible else None


def bowl_at(objective: Objective, minimum: Array) -> Quadratic | None:
    """The bowl that E is close to near a minimum, but for a constant."""
    hessian = objective.hessian(minimum)
    return Quadratic(hessian, minimum) if np.isfinite(hessian).all() else None
