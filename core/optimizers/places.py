"""What kind of point a run has stopped at: from H where it can tell, and otherwise from E."""

import math

import numpy as np

from core.curvature import Shape
from core.optimizers.line import rounding
from core.optimizers.quadratic_model import QuadraticModel
from core.optimizers.rings import Rings, Trend, rounding_at
from core.optimizers.verdict import Outcome, Verdict

MINIMUM = Verdict(Outcome.CONVERGED, "a local minimum")
SHARP_MINIMUM = Verdict(Outcome.CONVERGED, "a sharp minimum, where E has a kink")
EDGE_MINIMUM = Verdict(Outcome.CONVERGED, "a minimum on the edge of where E is defined")
VALLEY = Verdict(Outcome.CONVERGED, "a valley of equally low minima")
SADDLE = Verdict(Outcome.SADDLE, "the slope is zero, but E rises one way and falls another")
MAXIMUM = Verdict(Outcome.MAXIMUM, "the slope is zero, but E falls in every direction")
NO_MINIMUM = Verdict(Outcome.FLAT, "the slope is almost zero, but E is lower nearby")
PLATEAU = Verdict(Outcome.FLAT, "on a plateau, where a small step makes no difference to E")
LEVEL_FLOOR = Verdict(Outcome.FLAT, "E levels out in one direction, so it may be no minimum")
UNKNOWN = Verdict(Outcome.FLAT, "the slope is almost zero, but it may be no minimum")
POLE = Verdict(Outcome.DIVERGED, "E falls without limit, into a pole")
JUMP = Verdict(Outcome.STALLED, "at a sudden jump in E")
EDGE = Verdict(Outcome.STALLED, "at the edge of where E is defined")
KINK = Verdict(Outcome.STALLED, "at a kink in E, with lower ground nearby")
UNKNOWN_KINK = Verdict(Outcome.STALLED, "at a kink in E, which may or may not be a minimum")
RIDGE = Verdict(Outcome.STALLED, "on a sharp ridge, with lower ground to either side")
PEAK = Verdict(Outcome.MAXIMUM, "on a sharp peak, from which E falls in every direction")
NARROW = Verdict(Outcome.STALLED, "the valley still falls, but is too narrow: κ is above 10¹³")

FAR = 1e4
"""Beyond this, rounding can hide the slope of a floor that falls as 1/x does."""

BY_SHAPE = {Shape.BOWL: MINIMUM, Shape.SADDLE: SADDLE, Shape.DOME: MAXIMUM}


def name_place(model: QuadraticModel, radius: float, level: bool) -> Verdict | None:
    """Say what kind of point the model stands at.

    Args:
        model: The quadratic model at the point.
        radius: The finest detail of E to look at, as a length in weight space.
        level: Whether Newton's step says that a point of zero slope has been reached.

    Returns:
        The verdict, or None on an ordinary slope.
    """
    if not level and _is_on_a_slope(model, 10 * radius):
        return None
    if model.holds(1e3 * radius):
        return BY_SHAPE[model.curvature.shape] if level else None
    if len(model.w) > 2:
        return _name_without_rings(model, radius) if level else None
    centre = model.w
    if level and model.f.error(centre) >= model.f.error(centre + model.step):
        centre = centre + model.step  # This is nearer to the floor of a valley.
    rings = Rings(model.f, centre, radius)
    if rings.level:
        return EDGE if rings.edge else PLATEAU
    if rings.pole:
        return POLE
    if rings.jump:
        return JUMP
    if rings.lowest is Trend.RISES:
        return EDGE_MINIMUM if rings.edge else SHARP_MINIMUM if rings.kink else MINIMUM
    if rings.lowest is Trend.LEVEL:
        return _name_level_floor(model) if rings.walled else LEVEL_FLOOR
    return _name_with_a_way_down(model, rings, level)


def _name_with_a_way_down(model: QuadraticModel, rings: Rings, level: bool) -> Verdict | None:
    if rings.edge:
        return EDGE
    if rings.kink:
        if rings.peak:
            return PEAK
        return RIDGE if rings.ridge else KINK
    if _is_narrow(model) and (rings.lowest is Trend.SLOPES or model.exact):
        return NARROW
    if not level:
        return None
    if rings.peak:
        return MAXIMUM
    return SADDLE if rings.crossings >= 4 else NO_MINIMUM


def _is_narrow(model: QuadraticModel) -> bool:
    """Whether κ is beyond float64. An H from differences is too coarse to show that."""
    return model.curvature.shape is Shape.TROUGH and not model.f.objective.derivative_error


def _name_without_rings(model: QuadraticModel, radius: float) -> Verdict:
    """With many weights, only a curvature of each sign or an exact quadratic settles the matter."""
    if _has_a_kink(model, 100 * radius):
        return UNKNOWN_KINK
    shape = model.curvature.shape
    if shape is Shape.SADDLE and model.steady:
        return SADDLE
    if shape is Shape.TROUGH and model.exact:
        return _name_level_floor(model)
    return UNKNOWN


def _has_a_kink(model: QuadraticModel, length: float) -> bool:
    """Whether the bend in E along the axes grows like this length, and not like its square."""
    error = model.f.error(model.w)
    offsets = length * np.multiply.outer([1, -1, 10, -10], np.eye(len(model.w)))
    rises = model.f.errors(model.w + offsets) - error
    inner, outer = abs(rises[0::2] + rises[1::2]).max(axis=1)
    return bool(inner > 1e3 * rounding(error) and 5 * inner < outer < 15 * inner)


def _is_on_a_slope(model: QuadraticModel, length: float) -> bool:
    """Whether E falls over this length along −g by about as much as g promises."""
    slope = math.hypot(*model.g)
    if not 0 < slope < math.inf:
        return False
    error = model.f.error(model.w)
    fall = error - model.f.error(model.w - length * (model.g / slope))
    return fall > rounding(error) and 0.5 < fall / length / slope < 2


def _name_level_floor(model: QuadraticModel) -> Verdict:
    """Look further along a valley that seems level nearby, on the line of least curvature.

    The floor of exp(x) + y² seems level once exp(x) is lost in rounding, but it rises on one side
    and not on the other.
    """
    values, axes = np.linalg.eigh(model.hessian)
    lengths = 4 * max(1.0, math.hypot(*model.w)) * np.linspace(-1, 1, 64)
    points = model.w + np.outer(lengths, axes[:, abs(values).argmin()])
    error = model.f.error(model.w)
    rises = model.f.errors(points) - error
    noise = 4 * (rounding(error) + rounding_at(model.f, points, model.w, 0 * lengths) + model.gain)
    noise += abs(values).max() * (model.f.objective.derivative_error * lengths) ** 2
    behind = (abs(rises) <= noise)[lengths < 0].all()
    ahead = (abs(rises) <= noise)[lengths > 0].all()
    if model.exact and (rises < -noise).any() and not model.f.objective.derivative_error:
        return NARROW
    if model.singular and model.exact and not (behind or ahead):
        return MINIMUM
    if behind != ahead or (rises < -noise).any():
        return LEVEL_FLOOR
    return VALLEY if model.exact or math.hypot(*model.w) < FAR else LEVEL_FLOOR
