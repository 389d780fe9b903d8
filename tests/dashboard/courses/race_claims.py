"""Whatever these lessons say of their pictures, and is not a blank, is held here."""

import numpy as np
import pytest

from core.theory.workings import measured_decay
from tests.dashboard.courses.steps import STEPS, at, racing


def stiff_signs(m):
    return np.sign(measured_decay(m.problem.bowl, m.runs[0].path[:20])[:, -1])


def flips(m):
    x = m.runs[0].path[:8, 0]
    return bool(np.all(x[1:] * x[:-1] < 0))


def shaken(place, **settings):
    """The step's racer with some other settings."""
    return racing("gd", **STEPS[place].scene["racers"][0]["settings"] | settings)


def deep_ends(start):
    """Of 20 seeds, how many end in the deep well."""
    runs = (
        at("local-minima 5", start=[start, 0], racers=shaken("local-minima 5", seed=seed))
        for seed in range(20)
    )
    return sum(m.w1_1 < 0 for m in runs)


CLAIMS = {
    "downhill 1": lambda m: m.runs[0].path[1] == pytest.approx(-2 + m.eta_1 * 4),
    "downhill 2": lambda m: m.converged_1 and np.all(np.diff(m.runs[0].path[:, 0], 2) < 0),
    "downhill 3": lambda m: (
        m.converged_1
        and 0 < m.runs[0].path[1, 0] / m.runs[0].path[0, 0] < 0.5
        and at("downhill 3", racers=racing("gd", eta=0.5)).steps_1 == 1
    ),
    "downhill 4": lambda m: m.converged_1 and flips(m) and np.all(np.diff(m.runs[0].errors) < 0),
    "downhill 5": lambda m: (
        m.diverged_1 and m.limit_1 == 1 and np.all(np.diff(m.runs[0].errors) > 0)
    ),
    "downhill 6": lambda m: (
        m.diverged_1
        and m.eta_1 == at("downhill 3").eta_1
        and m.lambda_max == 4 * at("downhill 3").lambda_max
    ),
    "hessian 1": lambda m: m.lambda_min == m.lambda_max == 1,
    "hessian 2": lambda m: m.scene.hessian == (m.lambda_min, 0, m.lambda_max) and m.kappa > 1,
    "hessian 3": lambda m: (m.round_kappa, m.stretched_kappa) == (1, 2) and m.kappa > 2,
    "hessian 4": lambda m: m.lambda_max == at("hessian 3").lambda_max,
    "hessian 5": lambda m: m.diverged_1 and np.hypot(*m.runs[0].path.T).min() < 0.3,
    "learning-rate 2": lambda m: m.diverged_2 and m.eta_2 == pytest.approx(6 * m.eta_1),
    "learning-rate 3": lambda m: m.converged_1 and np.all(np.diff(stiff_signs(m))),
    "learning-rate 4": lambda m: m.eta_1 == pytest.approx(m.limit_1, rel=1e-12) and m.error_1 > 1,
    "condition-number 1": lambda m: (
        m.converged_1 and m.eta_1 == pytest.approx(m.best_eta_1, rel=1e-3)
    ),
    "condition-number 2": lambda m: (
        (m.kappa, m.eta_1) == pytest.approx((100, m.best_eta_1), rel=1e-3)
        and m.steps_1 == pytest.approx(10 * at("condition-number 1").steps_1, rel=0.05)
    ),
    "condition-number 3": lambda m: (
        np.mean(m.scene.data.places[:, 0] > 0) > 0.6
        and m.converged_1
        and m.eta_1 == pytest.approx(m.best_eta_1, rel=1e-3)
    ),
    "condition-number 4": lambda m: (m.steps_1, m.eta_1) == (1, 1 / m.points),
    "local-minima 2": lambda m: m.converged_1 and m.best_w1 < 0 < m.w1_1,
    "local-minima 3": lambda m: len(m.problem.minima) == 4,
    "local-minima 4": lambda m: m.converged_1 and m.error_1 > 10 * m.least_error,
    "local-minima 5": lambda m: m.w1_1 < 0 and 20 - deep_ends(-1) < deep_ends(1),
    "momentum 2": lambda m: m.eta_1 == m.eta_2 and m.converged_1 and m.steps_2 < m.steps_1 / 3,
    "momentum 3": lambda m: (
        m.rate_1 == pytest.approx((m.kappa**0.5 - 1) / (m.kappa**0.5 + 1), abs=5e-3)
    ),
    "momentum 4": lambda m: (
        m.error_1 > m.error_2 == pytest.approx(m.least_error)
        and at("momentum 4", racers=racing("momentum", mu=0.3)).w1_1 > 0
    ),
    "momentum 5": lambda m: all(
        at("momentum 5", racers=racing("gd", eta=eta)).steps_1 >= 20
        for eta in np.linspace(0.1, 0.2, 21).tolist()
    ),
}

# A solution, and a way round that must not count.
CHALLENGES = {
    "downhill 6": ({"racers": racing("gd", eta=0.12)}, {"start": [0, 0]}),
    "local-minima 6": ({"racers": shaken("local-minima 6", noise=4)}, {"start": [-1, 0]}),
    "learning-rate 5": ({"racers": racing("gd", eta=0.39)}, {"start": [0, 0]}),
    "momentum 5": ({"racers": racing("momentum", eta=0.17, mu=0.15)}, {"condition": 1}),
}
