"""From a dual problem to a model whose optimality is proved, or to a refusal."""

import math
from collections.abc import Callable
from typing import TypeAlias, TypeVar

import numpy as np

from core.arrays import Array, finite_array
from core.errors import InputError
from core.resumable import Resumable
from core.svm.active_set import ActiveSet
from core.svm.dual import GAP, Dual
from core.svm.interior import interior_guess
from core.svm.models import SvmModel
from core.svm.narrow import BandSearch, is_narrow
from core.svm.precision import beyond_float64

Fitted = TypeVar("Fitted", bound=SvmModel)
Search: TypeAlias = ActiveSet | BandSearch

BAND_ROUNDS = 60
WARM_ROUNDS = 15
WARM_FREE = 250  # with more free α than this, the band is the quicker way from a warm start
WARM_MAX_C = 1e6  # past this, rounding error lets the route show in the answer
# C multiplies every shortfall, even one of rounding error. Asking for a hair more avoids them.
TIGHTENINGS = (0.0, 1e-10, 2e-7)


def solve(
    problem: Dual, build: Callable[[Array, Array], Fitted], warm: object
) -> Resumable[Fitted]:
    """The `build(α, w)` of the optimum. If it is timed out, that of the best α so far.

    Args:
        problem: A dual problem whose Gram matrix has no negative eigenvalue.
        build: Makes a model from α and w.
        warm: An earlier model's `.warm`. Anything else is ignored.

    Returns:
        A generator that returns the model.
    """
    search: Search | None = None

    def so_far() -> Fitted:
        return build(*_solution(problem, search))

    if problem.is_trivial:
        return so_far()
    try:
        hint = _usable(warm, problem)
        if hint is not None and not (_has_many_free(hint, problem.C) and is_narrow(problem)):
            search = ActiveSet(problem, hint)
            if (yield from search.run(WARM_ROUNDS)) and (model := so_far()).optimal:
                return model
        yield
        if is_narrow(problem):
            search = BandSearch(problem, hint)
            if (yield from search.run(BAND_ROUNDS)) and (model := so_far()).optimal:
                return model
            alpha = search.alpha
        else:
            alpha = problem.tidied((yield from interior_guess(problem)))
        for share in TIGHTENINGS:
            search = ActiveSet(problem.tightened(share), alpha)
            yield from search.run(100 + len(alpha) // 4)
            if (model := so_far()).optimal:
                return model
            alpha = model.alpha
    except TimeoutError:
        return so_far()
    raise _refusal(model)


def _solution(problem: Dual, search: Search | None) -> tuple[Array, Array]:
    """α and w where a search stands: both 0 before any has begun."""
    if search is None:
        alpha = np.zeros(len(problem.y))
        return alpha, problem.space.span(alpha)
    return problem.tidied(search.alpha), search.w


def _has_many_free(alpha: Array, C: float) -> bool:
    return bool(np.count_nonzero((alpha > 0) & (alpha < C)) > WARM_FREE)


def _usable(warm: object, problem: Dual) -> Array | None:
    """The α that a warm start suggests, if it can help and cannot sway the answer.

    Only a strictly definite kernel always has a unique α.
    """
    if not problem.space.kernel.strictly_definite or not isinstance(warm, list):
        return None
    if WARM_MAX_C < problem.C < math.inf:
        return None
    size = len(problem.y)
    try:
        shares = finite_array(warm[:size], "A warm start")
    except InputError:
        return None
    if shares.ndim != 1 or not shares.any():
        return None
    shares = np.append(shares, np.zeros(size - len(shares)))
    return shares.clip(0, 1e9) if problem.is_hard else shares.clip(0, 1) * problem.C


def _refusal(model: SvmModel) -> InputError:
    if model.problem.is_hard:
        return beyond_float64(
            "any margin between the classes is so thin that rounding error hides it. "
            "Use a soft margin."
        )
    return beyond_float64(
        f"rounding error holds the duality gap at {model.gap:.1e}, above {GAP:g}. "
        "Lower C or the degree, or rescale the points."
    )
