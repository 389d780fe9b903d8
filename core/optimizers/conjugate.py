"""Steepest descent with a line search, and the conjugate gradient methods that improve on it.

g and d are the gradient and direction; `old` is the gradient of the step before.
"""

import math
from collections.abc import Callable
from dataclasses import replace

from core.arrays import Array
from core.optimizers.counting import Counted
from core.optimizers.line import SearchLine, rounding
from core.optimizers.plane import dot
from core.optimizers.searches import Search
from core.optimizers.step import NO_WAY_DOWN, Step, Steps


def polak_ribiere(g: Array, old: Array, d: Array) -> float:
    """Return β from the gradient `g`, the `old` one, and the last direction `d`."""
    return dot(g, g - old) / dot(old, old)


def fletcher_reeves(g: Array, old: Array, d: Array) -> float:
    """Return β from the gradient `g`, the `old` one, and the last direction `d`."""
    return dot(g, g) / dot(old, old)


def hestenes_stiefel(g: Array, old: Array, d: Array) -> float:
    """Return β from the gradient `g`, the `old` one, and the last direction `d`."""
    return dot(g, g - old) / dot(d, g - old)


BETAS = {rule.__name__: rule for rule in (polak_ribiere, fletcher_reeves, hestenes_stiefel)}

RESTARTS: dict[str, Callable[[Array, Array, float], bool]] = {
    "uphill": lambda g, old, cycles: False,
    "periodic": lambda g, old, cycles: cycles >= 1,
    "powell_beale": lambda g, old, cycles: abs(dot(g, old)) >= 0.2 * dot(g, g),
}
"""When to go back to −g, `cycles` times W steps after last doing so. An uphill d always does."""


def steepest_descent(f: Counted, w: Array, search: Search) -> Steps:
    """Search along −g.

    Args:
        f: The objective, which counts evaluations.
        w: The start.
        search: The line search.

    Yields:
        Each step, with its workings.
    """
    t_before_last = t_last = None
    while True:
        g = f.gradient(w)
        line = SearchLine(f, w, g, -g)
        # The path zig-zags, so the step before last is the better guess.
        t = search(line, search.bolder(t_before_last or t_last))
        if t is None:
            return NO_WAY_DOWN
        w = line.move(t)
        t_before_last = t_last
        t_last = t
        yield Step(w, g, line.d, t, probes=line.probes)


def conjugate_gradient(f: Counted, w: Array, search: Search, beta: str, restart: str) -> Steps:
    """Search along −g plus β times the last direction.

    Args:
        f: The objective, which counts evaluations.
        w: The start.
        search: The line search.
        beta: The name of a rule in `BETAS`.
        restart: The name of a rule in `RESTARTS`.

    Yields:
        Each step, with its workings.
    """
    old = g = f.gradient(w)
    d = 0 * g
    age = 0  # steps since the last restart
    fall = None  # the last step's change in E, to first order
    while True:
        try:
            b = BETAS[beta](g, old, d) if age else 0.0
        except ZeroDivisionError:
            b = math.nan  # The search will refuse this d.
        carried = b * d
        line = SearchLine(f, w, g, carried - g)
        # Guess that this step will gain as much as the last, to first order.
        t = search(line, search.bolder(fall / line.slope) if fall and line.slope else None)
        if t is None:
            if not age:
                return NO_WAY_DOWN
            age = 0
            continue
        w = line.move(t)
        d = line.d
        restarted = not age and fall is not None
        yield Step(w, g, d, t, probes=line.probes, beta=b, carried=carried, restarted=restarted)
        old = g
        g = f.gradient(w)
        fall = t * line.slope
        age = 0 if RESTARTS[restart](g, old, (age + 1) / f.objective.size) else age + 1


def scaled_conjugate_gradient(f: Counted, w: Array) -> Steps:
    """Møller: no line search, but the minimum of a parabola whose curvature is damped by λ.

    Args:
        f: The objective, which counts evaluations.
        w: The start.

    Yields:
        Each step, with its workings.
    """
    error = f.error(w)
    g = f.gradient(w)
    b = 0.0
    carried = 0 * g
    taken = 0
    damping = 0.0
    while True:
        d = carried - g
        slope = g.dot(d)
        bend = _curvature_along(f, w, g, d)
        damping = damping or 1e-6 * abs(bend) or math.hypot(*d)
        if bend + damping <= 0:
            damping = -2 * bend
        trust = 0.0
        while trust <= 0:
            t = float(-slope / d.dot(d) / (bend + damping))
            if not 0 < t < math.inf:
                return NO_WAY_DOWN
            step = Step(w + t * d, g, d, t, beta=b, carried=carried, damping=damping)
            step.restarted = taken > 0 and not b
            trust = _trust(error, f.error(step.w), promised=-t * slope / 2)
            yield step if trust > 0 else replace(step, w=w, rejected=True)
            damping = _adapt(damping, bend, trust)
        w = step.w
        error = f.error(step.w)
        old = g
        g = f.gradient(step.w)
        taken = taken + 1
        b = float(g.dot(g - old) / -slope)
        if taken % len(w) == 0 or not g.dot(b * d - g) < 0:
            b = 0.0
        carried = b * d


def _adapt(damping: float, bend: float, trust: float) -> float:
    """Ease λ where the parabola was right, and raise it where it was wrong."""
    if trust < 0.25:
        return damping + (bend + damping) * (1 - trust)
    return damping / 4 if trust >= 0.75 else damping


def _curvature_along(f: Counted, w: Array, g: Array, d: Array) -> float:
    """dᵀHd / dᵀd, from one more gradient a short way along d. Zero where that is undefined."""
    length = math.hypot(*d)
    sigma = 1e-7 * max(1.0, math.hypot(*w))
    unit = d / length
    bend = float((f.gradient(w + sigma * unit) - g).dot(unit)) / sigma
    return bend if math.isfinite(bend) else 0.0


def _trust(before: float, after: float, promised: float) -> float:
    """Møller's Δ: the fall in E as a share of what the parabola promised, and at least −10."""
    if max(promised, after - before) <= rounding(before) and not math.isnan(after):
        return 1.0
    return max(-10.0, float((before - after) / promised))
