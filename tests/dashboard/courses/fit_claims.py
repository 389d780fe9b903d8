"""Whatever these lessons say of their pictures, and is not a blank, is held here."""

import numpy as np
import pytest

from core.compare import CLASSIC_METHODS, iter_trial, summarize
from core.resumable import finish
from tests.dashboard.courses.steps import at, racing


def spectrum(m):
    return np.abs(np.linalg.eigvalsh(m.problem.objective.hessian(m.runs[0].path[-1])))


def leader(m, cost):
    trials = [
        finish(iter_trial(m.problem.objective, method, seed, m.scene.target))
        for method in CLASSIC_METHODS
        for seed in range(m.scene.starts)
    ]
    return min(summarize(trials), key=lambda row: row[cost])["method"]


def cloud(m):
    return m.runs[0].path[-100:].std(axis=0).sum()


def miss(m, run):
    return np.hypot(*(run.path[-1] - (m.best_w1, m.best_w2)))


def is_on_a_crease(m, run):
    around = run.path[-1] + 1e-5 * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
    return np.ptp([m.problem.objective.gradient(w) for w in around], axis=0).max() > 0.1


def cooling(half_life):
    return racing("sgd", schedule="inverse", eta=0.1, half_life=half_life)


def hinge_error(eta):
    return at("descending-the-svm 6", racers=racing("gd", eta=eta)).error_1


CLAIMS = {
    "least-squares 2": lambda m: m.problem.exact and m.lambda_min > 0,
    "least-squares 3": lambda m: m.steps_1 == 1 and m.error_1 == pytest.approx(m.least_error),
    "least-squares 4": lambda m: (
        m.steps_1 > 10 and m.error_1 == pytest.approx(m.least_error, rel=0.05)
    ),
    "stochastic-descent 2": lambda m: (
        1.1 < m.runs[0].errors[-100:].mean() / m.least_error < 2
        and cloud(at("stochastic-descent 2", racers=racing("sgd", eta=0.03))) < cloud(m) / 2
    ),
    "stochastic-descent 3": lambda m: m.error_1 < 1.01 * m.least_error,
    "stochastic-descent 4": lambda m: (
        m.steps_2 / m.evaluations_2 == pytest.approx(20)
        and m.runs[1].errors[60] - m.least_error < (m.runs[0].errors[3] - m.least_error) / 10
        and m.error_1 < m.error_2
    ),
    "stochastic-descent 5": lambda m: (
        cloud(m) < 0.05 and at("stochastic-descent 5", racers=cooling(3000)).error_1 > 4.15
    ),
    "network 2": lambda m: m.error_1 > m.error_2 > m.error_3 > m.error_4 < m.error_1 / 1e4,
    "network 3": lambda m: np.median(spectrum(m)) < spectrum(m).max() / 100,
    "network 4": lambda m: leader(m, "steps") == leader(m, "evaluations") == "lm",
    "descending-the-svm 3": lambda m: all(
        run.outcome == "stalled" and miss(m, run) > 0.3 and is_on_a_crease(m, run) for run in m.runs
    ),
    "descending-the-svm 4": lambda m: (
        m.converged_1 and m.converged_2 and miss(at("descending-the-svm 3"), m.runs[0]) > 0.2
    ),
    "descending-the-svm 5": lambda m: np.allclose(
        (m.w1, m.w2), at("descending-the-svm 3").problem.minima[0]
    ),
    "descending-the-svm 6": lambda m: min(m.error_1, hinge_error(0.003)) > 4.32 > m.least_error,
}

# A solution, and a way round that must not count.
CHALLENGES = {
    "stochastic-descent 5": ({"racers": cooling(100)}, {"racers": racing("newton")}),
    "descending-the-svm 6": ({"racers": racing("gd", eta=0.02)}, {"parameters": {"C": 0.1}}),
}
