"""The race as a script that needs only NumPy and SciPy, for the methods that SciPy has."""

from collections.abc import Callable
from functools import lru_cache
from textwrap import wrap

import core
from core import InputError
from core.objectives.base import Objective, SumOfSquares
from core.theory.workings import without_residue
from dashboard.drawing.numbers import counted, vector
from dashboard.pages.shared.race.numpy_source import NumpySource, numpy_source
from dashboard.pages.shared.race.solve import RaceResult
from dashboard.pages.shared.race.tabs.tab import HasRace

HEAD = "import numpy as np\nfrom scipy import optimize"
CAVEAT = (
    "SciPy's line searches and stopping rules differ from Slopelab's, so its steps do too. Among "
    "several minima it may reach another, and its Newton methods never go uphill to a saddle."
)
REPORT = """for name, result in results.items():
    print(name, "ends at", result.x, "where E =", error(result.x))
"""


def _minimize(method: str, source: NumpySource, options: str = '{"gtol": gtol}') -> str:
    slope = "gradient" if "gradient" in source.functions else '"3-point"'
    return f'minimize(error, start, method="{method}", jac={slope}, options={options})'


def _newton(source: NumpySource, race: RaceResult) -> tuple[str, str]:
    if "hessian" in source.functions:
        call = 'minimize(error, start, method="trust-exact", jac=gradient, hess=hessian, tol=gtol)'
        return "trust-exact", call
    if "gradient" in source.functions:  # Newton-CG finds H·v from differences of g
        return "Newton-CG", _minimize("Newton-CG", source, '{"xtol": 1e-10}')
    return "trust-constr", _minimize("trust-constr", source)


def _least_squares(source: NumpySource, race: RaceResult) -> tuple[str, str]:
    surface = race.problem.objective
    assert isinstance(surface, SumOfSquares), "or the racer would have been refused"
    functions = "residuals, start, jacobian"
    if (short := surface.size - len(surface.residuals(race.start))) > 0:
        # MINPACK wants as many residuals as weights, so zeros make up the number.
        residuals = f"lambda w: np.pad(residuals(w), (0, {short}))"
        functions = f"{residuals}, start, lambda w: np.pad(jacobian(w), [(0, {short}), (0, 0)])"
    return "lm", f'least_squares({functions}, method="lm", ftol=1e-14)'


CALLS: dict[str, Callable[[NumpySource, RaceResult], tuple[str, str]]] = {
    "cg": lambda source, race: ("CG", _minimize("CG", source)),
    "bfgs": lambda source, race: ("BFGS", _minimize("BFGS", source)),
    "newton": _newton,
    "lm": _least_squares,
}
"""For each built-in method that SciPy has, SciPy's name for it and the call."""


def scipy_script(result: HasRace) -> str:
    """Raises `InputError` if nothing was raced, or the surface cannot be written out."""
    race = result.race
    if not race.runs:
        raise InputError("No method has run, so there is nothing to copy.")
    source = _source_of(race.problem.objective)
    calls: dict[tuple[str, str], list[str]] = {}
    lacking = []
    for entry, run in race.runs:
        if run.method in CALLS:
            calls.setdefault(CALLS[run.method](source, race), []).append(_ending(entry.title, run))
        else:
            lacking.append(entry.title)
    lines = _comment(CAVEAT)
    if lacking:
        lines += _comment(f"SciPy does not have: {', '.join(lacking)}.")
    if not calls:
        calls[CALLS["bfgs"](source, race)] = ["So its default method stands in."]
    tolerance = "1e-8 * abs(gradient(start)).max()" if "gradient" in source.functions else "1e-6"
    lines += [f"start = np.array({race.start.tolist()})", f"gtol = {tolerance}", "results = {}"]
    for (name, call), remarks in calls.items():
        lines += [line for remark in remarks for line in _comment(remark)]
        lines.append(f'results["{name}"] = optimize.{call}')
    return "\n\n\n".join([HEAD, source.text(), "\n".join([*lines, REPORT])])


@lru_cache(maxsize=4)
def _source_of(surface: Objective) -> NumpySource:
    """Cached, since the Export menu asks on each request whether there is a script."""
    return numpy_source(surface)


def _ending(title: str, run: core.Run) -> str:
    steps = counted(len(run.steps), "step")
    return f"On screen, {title} stops after {steps} at {vector(without_residue(run.path[-1]))}."


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in wrap(text, 96)]
