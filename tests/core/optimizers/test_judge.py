"""No verdict is false, by a judge that shares no code with the verdicts.

Each surface is written in u and v, with its minima and its rough places worked out on paper. A run
gets a turned, shifted and scaled copy. The judge reads the run's sentence, and checks each claim
against that geometry and against E in 60 digits. For thousands of runs:

    SLOPELAB_JUDGED_RUNS=6000 pytest tests/core/optimizers/test_judge.py
"""

import os
import re
from collections.abc import Callable
from functools import cache
from math import cos, hypot, inf, pi, sin
from typing import NamedTuple

import mpmath
import numpy as np
import pytest
import sympy

import core

RUNS = int(os.environ.get("SLOPELAB_JUDGED_RUNS", "400"))
NEAR = 2e-3
"""The manual allows 10⁻³ in each weight, where float64 shows no lower E."""


def nowhere(u, v):
    return inf


def at(*points):
    return lambda u, v: min(hypot(u - a, v - b) for a, b in points)


def on_u(u, v):
    return abs(u)


def on_axes(u, v):
    return min(abs(u), abs(v))


def on_circle(u, v):
    return abs(hypot(u, v) - 1)


def on_parabola(u, v):
    return abs(v - u * u) / hypot(1, 2 * u)


ORIGIN = at((0, 0))


class Truth(NamedTuple):
    """Each function gives the distance from (u, v) to the nearest place of its kind."""

    minima: Callable = nowhere
    rough: Callable = nowhere
    valley: bool = False
    bottomless: bool = False
    partial: bool = False


SURFACES = {
    "u^2 + 7*v^2": Truth(ORIGIN),
    "u^4 + v^4": Truth(ORIGIN),
    "u^4 + v^2": Truth(ORIGIN),
    "(u^2 - 1)^2 + v^2": Truth(at((1, 0), (-1, 0))),
    "1 - exp(-u^2 - v^2)": Truth(ORIGIN),
    "u^2": Truth(on_u, valley=True),
    "u^4": Truth(on_u, valley=True),
    "(u*v)^2": Truth(on_axes, valley=True),
    "(u^2 + v^2 - 1)^2": Truth(on_circle, valley=True),
    "(v - u^2)^2": Truth(on_parabola, valley=True),
    "u^2 - v^2": Truth(bottomless=True),
    "u^3 + v^2": Truth(bottomless=True),
    "u^3 - 3*u*v^2": Truth(bottomless=True),
    "-u^4 - v^4": Truth(bottomless=True),
    "(v - u^2)*(v - 2*u^2)": Truth(bottomless=True),
    "u^2 + v/1000": Truth(bottomless=True),
    "exp(u) + v^2": Truth(),
    "exp(-u^2 - v^2)": Truth(),
    "v^2 - exp(-u^2)": Truth(ORIGIN),
    "abs(u) + abs(v)": Truth(ORIGIN, on_axes),
    "abs(u) + v^2": Truth(ORIGIN, on_u),
    "abs(u)": Truth(on_u, on_u, valley=True),
    "abs(u) + v/10": Truth(rough=on_u, bottomless=True),
    "abs(u) - abs(v)": Truth(rough=on_axes, bottomless=True),
    "u^2 + v^2 - abs(u)": Truth(at((0.5, 0), (-0.5, 0)), on_u),
    "u^2 + v^2 - 3*abs(u*v)": Truth(rough=on_axes, bottomless=True),
    "sqrt(u^2 + v^2)": Truth(ORIGIN, ORIGIN),
    "-sqrt(u^2 + v^2)": Truth(rough=ORIGIN, bottomless=True),
    "sqrt(abs(u)) + v^2": Truth(ORIGIN, on_u),
    "abs(u)^1.5 + v^2": Truth(ORIGIN, on_u),
    "abs(u^2 + v^2 - 1)": Truth(on_circle, on_circle, valley=True),
    "5*abs(v - u^2) + (1 - u)^2": Truth(at((1, 1)), on_parabola),
    "max(u, -2*u) + v^2": Truth(ORIGIN, on_u),
    "u^2 + v^2 + min(u, 0)": Truth(at((-0.5, 0)), on_u),
    "(u + 1)^2 + v^2 - sign(u)": Truth(at((-1, 0)), on_u),
    "log(u^2 + v^2)": Truth(rough=ORIGIN, bottomless=True),
    "-1/(u^2 + v^2)": Truth(rough=ORIGIN, bottomless=True),
    "1/u + v^2": Truth(rough=on_u, bottomless=True),
    "log(abs(u)) + v^2": Truth(rough=on_u, bottomless=True),
    "1/u^2 + u^2 + v^2": Truth(at((1, 0), (-1, 0)), on_u),
    "log(u) + v^2": Truth(rough=on_u, bottomless=True, partial=True),
    "sqrt(u) + v^2": Truth(ORIGIN, on_u, partial=True),
    "u^1.5 + u + v^2": Truth(ORIGIN, on_u, partial=True),
    "u*log(u) + v^2": Truth(at((np.exp(-1), 0)), on_u, partial=True),
    "sqrt(1 - u^2 - v^2)": Truth(on_circle, on_circle, valley=True, partial=True),
}


@cache
def precise(text):
    return sympy.lambdify(sympy.symbols("u v"), sympy.sympify(text), "mpmath")


class Case:
    """One seeded run, and E as the judge computes it."""

    def __init__(self, seed, plain=False):
        random = np.random.default_rng(seed)
        self.text = list(SURFACES)[seed % len(SURFACES)]
        self.truth = SURFACES[self.text]
        turn = random.choice([0, 0, random.uniform(0, pi)])
        self.cos, self.sin = round(cos(turn), 3), round(sin(turn), 3)
        self.shift = random.choice([0, 1]) * random.integers(-8, 8, 2) / 4
        self.scale = float(random.choice([1, 1, 1e-3, 1e3]))
        self.offset = float(random.choice([0, 0, 2])) * self.scale
        x, y = (f"({name} - ({by}))" for name, by in zip("xy", self.shift, strict=True))
        names = {"u": f"(({self.cos})*{x} + {self.sin}*{y})"}
        names["v"] = f"(({self.cos})*{y} - {self.sin}*{x})"
        body = re.sub(r"\b[uv]\b", lambda name: names[name[0]], self.text.replace("log", "ln"))
        self.formula = core.Formula(f"{self.offset} + {self.scale}*({body})")
        self.surface = core.Function(self.formula.error) if plain else self.formula
        methods = [name for name, m in core.METHODS.items() if not m.refusal(self.surface)]
        self.method = str(random.choice(methods))
        self.start = self._start(random)
        self.settings = self._settings(random)
        self.run = self.run_from(self.start)

    def _start(self, random):
        while True:  # Starts on a grid fall exactly on kinks, ridges and level points.
            on_grid = random.random() < 0.4
            step = random.integers(-2, 3, 2) / 2 if on_grid else random.uniform(-2, 2, 2)
            if np.isfinite(self.formula.error(self.shift + step)):
                return self.shift + step

    def _settings(self, random):
        defaults = core.default_settings(self.formula, self.start, self.method)
        if "eta" in defaults:
            return {"eta": defaults["eta"] * random.choice([0.3, 1, 1, 3, 10])}
        if "search" in defaults:
            return {"search": str(random.choice(["parabolic", "armijo", "wolfe"]))}
        return {"damped": bool(random.integers(2))} if "damped" in defaults else {}

    def run_from(self, start):
        return core.minimize(self.surface, start, self.method, **self.settings)

    def place(self, x, y):
        x, y = x - self.shift[0], y - self.shift[1]
        return self.cos * x + self.sin * y, self.cos * y - self.sin * x

    def error(self, x, y):
        """E without its scale and offset, or NaN where it is undefined."""
        try:
            value = precise(self.text)(*self.place(mpmath.mpf(x), mpmath.mpf(y)))
        except ZeroDivisionError:
            return mpmath.nan
        return mpmath.nan if isinstance(value, mpmath.mpc) else value

    def rises(self, radius):
        x, y = map(mpmath.mpf, self.run.path[-1])
        ring = [(x + radius * cos(a), y + radius * sin(a)) for a in np.arange(48) * pi / 24]
        return np.array([float(self.error(*point) - self.error(x, y)) for point in ring])

    def eigenvalues(self, w):
        xx, xy, yy = (mpmath.diff(self.error, tuple(w), n) for n in ((2, 0), (1, 1), (0, 2)))
        spread = mpmath.hypot((xx - yy) / 2, xy)
        return float((xx + yy) / 2 - spread), float((xx + yy) / 2 + spread)


def blame_holds(case, reason):
    """η is above the limit for the true Hessian at the place that the sentence names."""
    place = re.search(r"curvature at (?:step (\d+)|the start)", reason)
    w = case.run.path[int(place[1] or 0) if place else -1]
    if case.truth.rough(*case.place(*w)) < 1e-9:
        return True  # There is no Hessian to compare with.
    mu = case.run.settings.get("mu", 0)
    reach = 2 * (1 + mu) / (1 + 2 * mu if case.method == "nesterov" else 1)
    return case.run.settings["eta"] * case.scale * case.eigenvalues(w)[1] > reach * (1 - 1e-6)


def claims(case):
    """What each phrase of a verdict asserts."""
    run, truth, path = case.run, case.truth, case.run.path
    to_minimum = truth.minima(*case.place(*path[-1]))
    rough = truth.rough(*case.place(*path[-1])) < 1e-5
    lengths = np.hypot(*np.diff(path, axis=0).T)
    far = hypot(*path[-1]) > 1e10

    def level():
        return abs(case.rises(1e-7)).max() < 1e-7 * 1e-3

    def narrow():
        low, high = case.eigenvalues(path[-1])
        return abs(low) < 1e-12 * high and to_minimum > 1e-9

    def repeats():
        period = int(re.search(r"same (\d+) points", run.reason)[1])
        return abs(path[-1] - path[-1 - period]).max() < 1e-3 * lengths[-period:].max()

    def sensitive():
        twin = case.run_from(case.start + 1e-9).path
        return len(twin) != len(path) or abs(twin - path).max() > 1e-5 * lengths[-20:].max()

    return {
        "Converged": lambda: to_minimum < NEAR,
        "a local minimum": lambda: not truth.valley,
        "equally low minima": lambda: truth.valley,
        "sharp|kink": lambda: rough,
        "jump in E": lambda: rough and abs(case.rises(1e-5)).max() > 0.1,
        "edge of where": lambda: np.isnan(case.rises(1e-5)).any(),
        "slope is (zero|almost zero|too small)": level,
        "rises one way and falls": lambda: min(case.rises(0.01)) < 0 < max(case.rises(0.01)),
        "falls in every direction": lambda: max(case.rises(0.01)) < 0,
        "lower ground|lower nearby": lambda: to_minimum > 1e-9,
        "ridge": lambda: min(np.maximum(*case.rises(1e-5).reshape(2, -1))) < 0,
        "plateau": lambda: abs(case.rises(1e-3)).max() < 1e-13,
        "levels out": lambda: not min(case.rises(1e-3)) < -1e-12,
        "too narrow": narrow,
        "without limit": lambda: truth.bottomless,
        "into a pole": lambda: rough,
        "runs off to infinity": lambda: (far or truth.bottomless) and run.errors.argmin() > 0,
        "longer and longer": lambda: lengths[-3] < lengths[-2] < lengths[-1],
        "a step throws w far": lambda: far or abs(run.errors[-1]) > 1e40,
        "next step (throws|is undefined)|too large to compute": lambda: run.outcome == "diverged",
        "lands where E is undefined": lambda: truth.partial or truth.rough is not nowhere,
        "slope is undefined": lambda: rough or abs(run.errors[-1]) > 1e40,
        "slope is not zero|too small to move": lambda: abs(case.rises(1e-9)).max() > 0,
        "H is singular": lambda: rough or min(map(abs, case.eigenvalues(path[-1]))) < 1e-9,
        "H is undefined": lambda: rough,
        "still falling": lambda: case.error(*path[-1]) < case.error(*path[-20]),
        "not settled": lambda: lengths[-20:].max() > 0,
        "all rejected": lambda: lengths[-19:].max() == 0,
        "goes round": repeats,
        "chaotically": sensitive,
        "η = ": lambda: blame_holds(case, run.reason),
    }


@pytest.mark.parametrize("part", range(4))
def test_no_verdict_is_false(part):
    """One run in four has the surface as a plain function, with derivatives by differences."""
    false = []
    with mpmath.workdps(60), np.errstate(all="ignore"):
        for seed in range(part, RUNS, 4):
            case = Case(seed, plain=part == 3)
            reason = case.run.reason
            made = {words: f for words, f in claims(case).items() if re.search(words, reason)}
            wrong = [words for words, holds in made.items() if not holds()]
            if wrong or not made:
                end = case.place(*case.run.path[-1].tolist())
                where = f"({end[0]:.3g}, {end[1]:.3g})"
                false.append(f"{seed} {case.text}, {case.method}, at {where}: {reason} {wrong}")
    assert not false, "\n".join(false)
