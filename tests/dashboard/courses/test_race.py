"""Whatever these lessons say of their pictures, and is not a blank, is held here."""

import numpy as np
import pytest

from core.theory.workings import measured_decay
from tests.dashboard.courses.steps import at, check_challenge, racing


def stiff_signs(m):
    return np.sign(measured_decay(m.problem.bowl, m.runs[0].path[:20])[:, -1])


CLAIMS = {
    "hessian 1": lambda m: m.lambda_min == m.lambda_max == 1,
    "hessian 2": lambda m: m.scene.hessian == (m.lambda_min, 0, m.lambda_max) and m.kappa > 1,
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
        m.converged_1 and m.eta_1 == pytest.approx(m.best_eta_1, rel=1e-3)
    ),
    "condition-number 4": lambda m: (m.steps_1, m.eta_1) == (1, 1 / m.points),
    "local-minima 2": lambda m: m.converged_1 and m.best_w1 < 0 < m.w1_1,
    "local-minima 3": lambda m: len(m.problem.minima) == 4,
    "local-minima 4": lambda m: m.converged_1 and m.error_1 > 10 * m.least_error,
    "momentum 2": lambda m: m.eta_1 == m.eta_2 and m.converged_1 and m.steps_2 < m.steps_1 / 3,
    "momentum 3": lambda m: (
        m.rate_1 == pytest.approx((m.kappa**0.5 - 1) / (m.kappa**0.5 + 1), abs=5e-3)
    ),
    "momentum 4": lambda m: m.error_1 > m.error_2 == pytest.approx(m.least_error),
    "momentum 5": lambda m: all(
        at("momentum 5", racers=racing("gd", eta=eta)).steps_1 >= 20
        for eta in np.linspace(0.1, 0.2, 21).tolist()
    ),
}

# A solution, and a way round that must not count.
CHALLENGES = {
    "learning-rate 5": ({"racers": racing("gd", eta=0.39)}, {"start": [0, 0]}),
    "momentum 5": ({"racers": racing("momentum", eta=0.17, mu=0.15)}, {"condition": 1}),
}


@pytest.mark.parametrize("place", CLAIMS)
def test_the_picture_shows_what_the_text_says(place):
    assert CLAIMS[place](at(place))


@pytest.mark.parametrize("place", CHALLENGES)
def test_a_challenge_can_be_solved_but_not_dodged(client, place):
    check_challenge(client, place, *CHALLENGES[place])
