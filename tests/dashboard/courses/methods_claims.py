"""Whatever these lessons say of their pictures, and is not a blank, is held here."""

from itertools import pairwise

import numpy as np
import pytest

from core.theory.geometry import turn_angle
from tests.dashboard.courses.steps import at, racing


def turns(run):
    moves = np.diff(run.path[:20], axis=0)
    return [turn_angle(*pair) for pair in pairwise(moves)]


def swings(m, run):
    """How far a run strays from the valley's floor after its first step."""
    return abs(run.path[1:] @ m.problem.bowl.eigenvectors[:, -1]).max()


def floor(run, first, last):
    return run.errors[first:last].mean()


def inverse_matches(m):
    return m.runs[0].steps[m.scene.step].inverse_hessian @ m.problem.bowl.matrix


def cooled(half_life, noise=1):
    settings = {"eta": 0.1, "noise": noise, "seed": 1, "schedule": "exponential"}
    return {"racers": racing("gd", **settings, half_life=half_life)}


CLAIMS = {
    "nesterov-to-adam 1": lambda m: (
        (step := m.runs[0].steps[m.scene.step]).gradient
        == pytest.approx(m.problem.objective.gradient(step.lookahead))
    ),
    "nesterov-to-adam 2": lambda m: (
        (m.eta_1, m.mu_1) == (m.eta_2, m.mu_2) and swings(m, m.runs[0]) > 10 * swings(m, m.runs[1])
    ),
    "nesterov-to-adam 3": lambda m: m.out_of_steps_1 and m.converged_2,
    "nesterov-to-adam 4": lambda m: m.eta_1 == m.eta_2 and m.error_1 > 0.01 and m.converged_2,
    "nesterov-to-adam 5": lambda m: (
        m.out_of_steps_1 and m.error_1 > 0.01 and at("nesterov-to-adam 5", angle=0).converged_1
    ),
    "nesterov-to-adam 6": lambda m: m.converged_1 and m.eta_1 == at("nesterov-to-adam 5").eta_1,
    "schedules 1": lambda m: (
        m.runs[0].errors[20] < m.runs[1].errors[20] / 5
        and floor(m.runs[0], -50, None) > 5 * floor(m.runs[1], -50, None)
    ),
    "schedules 2": lambda m: all(
        0.5 < m.drop_1 * floor(m.runs[0], a - 40, a) / floor(m.runs[0], b - 40, b) < 2
        for a, b in pairwise([m.first_drop_1, m.second_drop_1, m.steps_1])
    ),
    "schedules 3": lambda m: (
        floor(m.runs[0], 50, 60) == pytest.approx(m.error_1, rel=0.01) and m.error_2 < m.error_1 / 5
    ),
    "line-search 2": lambda m: m.scene.along == 1 and turns(m.runs[0])[0] == pytest.approx(90),
    "line-search 4": lambda m: turns(m.runs[0]) == pytest.approx([90] * 18, abs=0.01),
    "line-search 3": lambda m: m.runs[0].steps[0].probes[m.scene.probe - 1].parabola,
    "conjugate-gradient 2": lambda m: m.converged_1 and m.converged_2 and m.steps_2 == 2,
    "conjugate-gradient 3": lambda m: (
        (step := m.runs[0].steps[1]).beta
        == pytest.approx(
            step.gradient
            @ (Hd := m.problem.bowl.matrix @ (d := m.runs[0].steps[0].direction))
            / (d @ Hd)
        )
    ),
    "conjugate-gradient 5": lambda m: m.converged_2 and m.steps_2 <= m.weights < m.steps_1,
    "conjugate-gradient 6": lambda m: m.out_of_steps_1 and m.converged_2,
    "newton 1": lambda m: np.linalg.eigvalsh(m.problem.objective.hessian(m.runs[0].path[0]))[0] > 0,
    "newton 2": lambda m: (
        m.converged_2
        and np.ptp(np.diff(np.log10(m.runs[0].errors[5:] - m.least_error))) < 0.01
        and (left := abs(m.runs[1].path[-4:-1, 0] - m.best_w1))[1:] / left[:-1] ** 2
        == pytest.approx([1.3, 1.3], rel=0.5)
    ),
    "newton 3": lambda m: m.converged_2 and m.steps_2 == 1,
    "newton 4": lambda m: m.saddle_1 and m.converged_2,
    "bfgs 2": lambda m: (
        (G := m.runs[0].steps[0].inverse_hessian)[0, 1] * np.linalg.inv(m.problem.bowl.matrix)[0, 1]
        > 0
        and G @ m.problem.bowl.matrix @ (p := m.runs[0].path[1] - m.runs[0].path[0])
        == pytest.approx(p)
    ),
    "bfgs 3": lambda m: m.steps_1 == m.weights and inverse_matches(m) == pytest.approx(np.eye(2)),
    "bfgs 4": lambda m: m.out_of_steps_1 and m.converged_2,
}

# A solution, and a way round that must not count.
CHALLENGES = {
    "nesterov-to-adam 7": ({"racers": racing("adam", eta=0.5, beta1=0.6)}, {"condition": 1}),
    "schedules 4": (cooled(40), cooled(40, noise=0)),
    "line-search 4": ({"start": [3.5, 1.2]}, {"start": [2, -2]}),
    "newton 5": ({"start": [0, -1]}, {"surface": "matrix", "hessian": [-1, 0, -1]}),
}
