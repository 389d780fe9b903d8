"""Methods that use or estimate the Hessian H: Newton, BFGS and Levenberg–Marquardt.

In BFGS, G estimates H⁻¹ from the changes p = Δw and v = Δg (Bishop, section 7.10).
In Levenberg–Marquardt, r is the vector of residuals and J its Jacobian.
"""

import math

import numpy as np

from core.arrays import Array
from core.curvature import EPSILON, Curvature
from core.optimizers.counting import Counted
from core.optimizers.line import SearchLine
from core.optimizers.searches import Search
from core.optimizers.step import NO_WAY_DOWN, Step, Steps

MAX_KEPT_SIZE = 10
"""G has W² entries, so a run keeps it for each step only up to this many weights."""


def newton(f: Counted, w: Array, damped: bool) -> Steps:
    """Jump to where the quadratic model is level. Damped: make the model convex, and search.

    Args:
        f: The objective, which counts evaluations.
        w: The start.
        damped: Whether to make the model convex and search along its step.

    Yields:
        Each step, with its workings.
    """
    search = Search("wolfe", c2=0.9)
    while True:
        g = f.gradient(w)
        hessian = f.hessian(w)
        if not np.isfinite(hessian).all():
            return "H is undefined here"
        if damped:
            line = SearchLine(f, w, g, -Curvature(hessian).solve_convex(g))
            if (t := search(line, 1.0)) is None:
                return NO_WAY_DOWN
            w = line.move(t)
            yield Step(w, g, line.d, t, probes=line.probes)
        else:
            d = -Curvature(hessian).solve(g)
            if not d.any():
                return "H is singular, so Newton has no step"
            w = w + d
            yield Step(w, g, d, 1.0)


def bfgs(f: Counted, w: Array, search: Search) -> Steps:
    """Search along −Gg, and improve G from what the step shows.

    Args:
        f: The objective, which counts evaluations.
        w: The start.
        search: The line search.

    Yields:
        Each step, with its workings.
    """
    identity = np.eye(len(w))
    g = f.gradient(w)
    G = identity
    restarted = False
    while True:
        line = SearchLine(f, w, g, -G.dot(g))
        t = search(line, None if G is identity else 1.0)
        if t is None:
            if G is identity:
                return NO_WAY_DOWN
            G = identity
            restarted = True
            continue
        old_w = w
        old_g = g
        w = line.move(t)
        g = f.gradient(w)
        p = w - old_w
        v = g - old_g
        G = bfgs_update(_to_scale(G, p, v) if G is identity else G, p, v)
        kept = G if len(w) <= MAX_KEPT_SIZE else None
        yield Step(
            w, old_g, line.d, t, None, line.probes, inverse_hessian=kept, restarted=restarted
        )
        restarted = False


def bfgs_update(G: Array, p: Array, v: Array) -> Array:
    """G + ppᵀ/pᵀv − GvvᵀG/vᵀGv + (vᵀGv) uuᵀ, multiplied out in terms of p and Gv.

    Args:
        G: The estimate of H⁻¹.
        p: The change in w.
        v: The change in g.

    Returns:
        The new G, or the old one unless pᵀv > 0.
    """
    pv = float(p.dot(v))
    Gv = G.dot(v)
    if not pv > 0:
        return G  # E curved down along the step, and G must stay positive definite.
    pair = np.array((p, Gv))
    weights = np.array((((1 + float(v.dot(Gv)) / pv) / pv, -1 / pv), (-1 / pv, 0.0)))
    change: Array = pair.T.dot(weights.dot(pair))
    return G + change


def _to_scale(identity: Array, p: Array, v: Array) -> Array:
    """G₀ = I, unless H⁻¹ is so far from that size that rounding would swamp the update."""
    size = float(p.dot(v) / v.dot(v))
    return size * identity if 0 < size < 1e-4 or size > 1e4 else identity


def levenberg_marquardt(f: Counted, w: Array, damping: float) -> Steps:
    """Solve (JᵀJ + λI) Δw = −Jᵀr. λ rises until E falls, then eases by Nielsen's rule.

    Args:
        f: The objective, which counts evaluations.
        w: The start.
        damping: The first λ, as a share of the largest entry of JᵀJ.

    Yields:
        Each step, with its workings.
    """
    r = f.residuals(w)
    error = float(r.dot(r)) / 2
    g, JJ = _linearize(f, w, r)
    identity = np.eye(len(w))
    damping = damping * float(JJ.max())
    while True:
        for attempt in range(1, 40):
            d = _solve_positive(JJ + damping * identity, -g)
            trial = w + d
            promised = d.dot(damping * d - g) / 2
            r = f.residuals(trial)
            lower = float(r.dot(r)) / 2
            if lower < error or promised <= EPSILON * error:
                break
            damping *= 2**attempt
        if not lower < error:
            return NO_WAY_DOWN
        step = Step(trial, g, d, 1.0, damping=damping)
        trust = (error - lower) / promised
        w = trial
        error = lower
        g, JJ = _linearize(f, trial, r)
        f.error.keep(w, error)
        yield step
        damping *= max(1 / 3, float(1 - (2 * trust - 1) ** 3))


def _linearize(f: Counted, w: Array, r: Array) -> tuple[Array, Array]:
    """g = Jᵀr, and JᵀJ, which stands in for H."""
    J = f.jacobian(w)
    g = r.dot(J)
    f.gradient.keep(w, g)
    return g, J.T.dot(J)


def _solve_positive(matrix: Array, right: Array) -> Array:
    """By Cholesky, straight from LAPACK. NaN if rounding has left the matrix indefinite."""
    from scipy.linalg.lapack import dposv

    _, solution, failed = dposv(matrix, right)
    return right * math.nan if failed else solution
