"""Whatever these lessons say of their pictures, and is not a blank, is held here."""

from itertools import pairwise

import numpy as np
import pytest

from core.theory.geometry import turn_angle
from tests.dashboard.courses.steps import at, check_challenge


def turns(run):
    moves = np.diff(run.path[:20], axis=0)
    return [turn_angle(*pair) for pair in pairwise(moves)]


CLAIMS = {
    "line-search 2": lambda m: (
        m.converged_1 and turns(m.runs[0]) == pytest.approx([90] * 18, abs=0.01)
    ),
    "line-search 3": lambda m: m.runs[0].steps[0].probes[m.scene.probe - 1].parabola,
    "conjugate-gradient 2": lambda m: m.converged_1 and m.converged_2 and m.steps_2 == 2,
    "conjugate-gradient 5": lambda m: m.converged_2 and m.steps_2 <= m.weights < m.steps_1,
    "conjugate-gradient 6": lambda m: m.out_of_steps_1 and m.converged_2,
    "newton 1": lambda m: m.converged_2 and m.steps_2 == 1,
    "newton 2": lambda m: m.converged_1 and np.diff(m.runs[0].errors).max() > 0,
    "newton 3": lambda m: m.converged_2 and m.steps_2 == 1,
    "newton 4": lambda m: m.saddle_1 and m.converged_2,
    "bfgs 3": lambda m: (
        m.steps_1 == m.weights
        and m.runs[0].path == pytest.approx(at("conjugate-gradient 3").runs[0].path)
        and m.runs[0].steps[-1].inverse_hessian @ m.problem.bowl.matrix == pytest.approx(np.eye(2))
    ),
    "bfgs 4": lambda m: m.out_of_steps_1 and m.converged_2,
}

# A solution, and a way round that must not count.
CHALLENGES = {
    "line-search 4": ({"start": [3.5, 1.2]}, {"start": [2, -2]}),
    "newton 5": ({"start": [0, -1]}, {"surface": "matrix", "hessian": [-1, 0, -1]}),
}


@pytest.mark.parametrize("place", CLAIMS)
def test_the_picture_shows_what_the_text_says(place):
    assert CLAIMS[place](at(place))


@pytest.mark.parametrize("place", CHALLENGES)
def test_a_challenge_can_be_solved_but_not_dodged(client, place):
    check_challenge(client, place, *CHALLENGES[place])
