"""From a dual problem to a machine whose optimality is proved, or to a refusal."""

import time
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.svm.active_set import ActiveSet
from core.svm.dual import Dual
from core.svm.interior import interior_guess
from core.svm.models import Machine

M = TypeVar("M", bound=Machine)
WARM_ROUNDS = 12


def solve(problem: Dual, machine: Callable[[Array], M], warm: object, deadline: float) -> M:
    """The `machine` of the optimal α, or of the best α found by the deadline."""
    merged, group = problem.merged()
    alpha = _start(merged, _hint(problem, warm, group), deadline)
    for share in (0, 1e-10, 1e-7):
        search = ActiveSet(merged.tightened(share), alpha)
        search.run(1000, deadline)
        alpha = search.alpha
        model = machine(
            np.where((alpha == merged.C)[group], problem.C, (alpha / np.bincount(group))[group])
        )
        if model.optimal or time.monotonic() > deadline:
            return model
    raise InputError(f"This problem is beyond float64: gap {model.gap:.1g}.")


def _start(problem, hint, deadline):
    return np.zeros(len(problem.y)) if problem.is_hard else interior_guess(problem, deadline)


def _hint(problem, warm, group):
    return None
