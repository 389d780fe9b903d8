"""Whatever these lessons say of their pictures, and is not a blank, is held here."""

import numpy as np
import pytest

from core.compare import CLASSIC_METHODS, summarize, trial
from tests.dashboard.courses.steps import at, check_challenge


def spectrum(m):
    return np.abs(np.linalg.eigvalsh(m.problem.objective.hessian(m.runs[0].path[-1])))


def leader(m, cost):
    trials = [
        trial(m.problem.objective, method, seed, m.scene.target, time_limit=60)
        for method in CLASSIC_METHODS
        for seed in range(m.scene.starts)
    ]
    return min(summarize(trials), key=lambda row: row[cost])["method"]


CLAIMS = {
    "least-squares 3": lambda m: m.steps_1 == 1 and m.error_1 == pytest.approx(m.least_error),
    "least-squares 4": lambda m: (
        m.steps_1 > 10 and m.error_1 == pytest.approx(m.least_error, rel=0.05)
    ),
    "stochastic-descent 2": lambda m: 1.1 < m.runs[0].errors[-100:].mean() / m.least_error < 2,
    "stochastic-descent 3": lambda m: m.error_1 < 1.01 * m.least_error,
    "stochastic-descent 4": lambda m: (
        m.evaluations_2 == pytest.approx(1) and m.error_1 < m.error_2 < m.runs[0].errors[1] / 5
    ),
    "network 2": lambda m: m.scene.hidden == 5 and m.error_1 > m.error_2 > m.error_3 > m.error_4,
    "network 3": lambda m: np.median(spectrum(m)) < spectrum(m).max() / 100,
    "network 4": lambda m: leader(m, "steps") == leader(m, "evaluations") == "lm",
}

# A solution, and a way round that must not count.
CHALLENGES = {}


@pytest.mark.parametrize("place", CLAIMS)
def test_the_picture_shows_what_the_text_says(place):
    assert CLAIMS[place](at(place))


@pytest.mark.parametrize("place", CHALLENGES)
def test_a_challenge_can_be_solved_but_not_dodged(client, place):
    check_challenge(client, place, *CHALLENGES[place])
