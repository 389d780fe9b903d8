"""From a dual problem to a model whose optimality is proved, or to a refusal."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

import numpy as np

from core.arrays import Array, finite_array
from core.errors import InputError
from core.resumable import Resumable
from core.svm.active_set import ActiveSet
from core.svm.dual import GAP, Dual
from core.svm.gram import IndefiniteGram
from core.svm.interior import interior_guess
from core.svm.models import SvmModel
from core.svm.narrow import NarrowSpace, is_narrow
from core.svm.precision import beyond_float64

Fitted = TypeVar("Fitted", bound=SvmModel)

BAND_ROUNDS = 60
WARM_ROUNDS = 30
WARM_FREE = 250  # with more free α than this, the band is the quicker way from a warm start
WARM_MAX_C = 1e6  # past this, rounding error lets the route show in the answer
# C multiplies every shortfall, even one of rounding error. Asking for a hair more avoids them.
TIGHTENINGS = (0.0, 1e-10, 2e-7)


def solve(problem: Dual, kind: type[Fitted], warm: object) -> Resumable[Fitted]:
    """The model of the optimum. If it is timed out, that of the best α so far.

    Args:
        problem: A dual problem whose Gram matrix has no negative eigenvalue.
        kind: The class of the model.
        warm: An earlier model's `.warm`. Anything else is ignored.

    Returns:
        A generator that returns the model.
    """
    search: ActiveSet | None = None

    def so_far() -> Fitted:
        if search is None:
            return kind(problem, np.zeros(len(problem.y)))
        return kind(problem, problem.tidied(problem.snapped(search.beta)), search.w)

    if problem.is_trivial:
        return so_far()
    alpha = _usable(warm, problem)
    try:
        for variant, rounds in _shortcuts(problem, alpha):
            search = ActiveSet(variant, alpha)
            with suppress(IndefiniteGram):  # a band may have left out too much
                if (yield from search.run(rounds)) and (model := so_far()).optimal:
                    return model
            alpha = np.abs(search.beta)
        if not (search and isinstance(search.space, NarrowSpace)):
            yield
            alpha = yield from interior_guess(problem)
        for share in TIGHTENINGS:
            margin = problem.margin + share * abs(problem.margin)
            search = ActiveSet(replace(problem, margin=margin), alpha)
            yield from search.run(100 + len(alpha) // 4)
            if (model := so_far()).optimal:
                return model
            alpha = model.alpha
    except TimeoutError:
        return so_far()
    raise _refusal(model)


def _shortcuts(problem: Dual, alpha: Array) -> Iterator[tuple[Dual, int]]:
    """The forms of the problem that need no guess, given a warm `alpha`, and the rounds of each."""
    if alpha.any() and np.count_nonzero((alpha > 0) & (alpha < problem.C)) <= WARM_FREE:
        yield problem, WARM_ROUNDS
    space = problem.space
    if is_narrow(space, problem.count):
        yield replace(problem, space=NarrowSpace(space.kernel, space.xy)), BAND_ROUNDS


def _usable(warm: object, problem: Dual) -> Array:
    """The α that a warm start suggests, or 0 unless it can help and cannot sway the answer.

    Only a strictly definite kernel always has a unique α.
    """
    shares = np.zeros(len(problem.y))
    is_safe = problem.space.kernel.strictly_definite and not WARM_MAX_C < problem.C < math.inf
    if is_safe and isinstance(warm, list):
        with suppress(InputError):
            given = finite_array(warm, "A warm start").ravel()[: len(shares)]
            shares[: len(given)] = given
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
