"""Why a run that found no level point ended as it did."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Array
from core.curvature import Curvature
from core.optimizers.settings import Values
from core.optimizers.verdict import Outcome, Verdict
from core.theory.rates import LIMIT_FORMULAS, stability_limit

UNBOUNDED = "E keeps falling as w runs off to infinity"
BOTTOMLESS = Verdict(Outcome.DIVERGED, "E falls without limit")


def too_fast(method: str, settings: Values, hessian: Array) -> str | None:
    """A clause that blames η, if it is above the stability limit for this H."""
    if method not in LIMIT_FORMULAS or not np.isfinite(hessian).all():
        return None
    eta = float(settings["eta"])
    limit = stability_limit(method, np.linalg.eigvalsh(hessian), float(settings.get("mu", 0)))
    if eta < limit * (1 - 1e-12):
        return None
    if eta <= limit * (1 + 1e-12):
        return f"η = {eta:.3g} is right at {LIMIT_FORMULAS[method]}"
    digits = next(n for n in range(3, 17) if f"{eta:.{n}g}" != f"{limit:.{n}g}")
    return f"η = {eta:.{digits}g} is above {LIMIT_FORMULAS[method]} = {limit:.{digits}g}"


def runaway(errors: Sequence[float], blame: str | None) -> Verdict:
    """The verdict on a path that has left for infinity."""
    if errors[-1] < errors[0]:
        return Verdict(Outcome.DIVERGED, UNBOUNDED)
    return Verdict(Outcome.DIVERGED, blame or "the steps overshoot further and further")


def unfinished(errors: Sequence[float], hessian: Array, exact: bool, blame: str | None) -> Verdict:
    """The verdict when the steps have run out. If H is `exact`ly constant, the future is known."""
    if len(errors) < 3:
        return Verdict(Outcome.OUT_OF_STEPS, "too few to arrive")
    rising = max(errors[-2:]) > errors[-3] * (1 + np.copysign(1e-12, errors[-3]))
    highest = len(errors) > 20 and max(errors[-2:]) > 2 * max(errors[: len(errors) // 2]) - min(
        errors
    )
    if blame and rising and (exact or highest):
        return Verdict(Outcome.DIVERGED, blame)
    falling = errors[-1] < errors[-2] <= errors[-3]
    if falling and exact and _speeds_down(errors, hessian):
        return Verdict(Outcome.DIVERGED, UNBOUNDED)
    return Verdict(
        Outcome.OUT_OF_STEPS, blame or ("E is still falling" if falling else "w has not settled")
    )


def _speeds_down(errors: Sequence[float], hessian: Array) -> bool:
    faster = errors[-2] - errors[-1] > errors[-3] - errors[-2]
    return faster and bool(Curvature(hessian).values[0] < 0)
