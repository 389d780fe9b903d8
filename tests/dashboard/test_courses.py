"""The shipped courses: whatever a text says of its picture, and is not a blank, is held here."""

import re
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from core.compare import CLASSIC_METHODS, summarize, trial
from core.svm.gram import least_eigenvalue
from core.theory.geometry import turn_angle
from core.theory.workings import measured_decay
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.lessons.files import COURSES, built_in
from dashboard.lessons.lesson import unbroken
from dashboard.lessons.library import Library
from dashboard.pages import PAGES

approx = pytest.approx

DOCS = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text("utf-8")
LIBRARY = Library()
STEPS = {
    f"{name} {i + 1}": step
    for name, lesson in built_in().items()
    for i, step in enumerate(lesson.steps)
}


def at(place, **changes):
    """A step's measures as attributes, with its runs or its machine."""
    scene = LIBRARY.scene_of(STEPS[place]).replace(**changes)
    solved = PAGES[scene.page].solved(scene, Viewport(), Budget())
    result = solved.result
    m = SimpleNamespace(**solved.measures(), scene=scene)
    if scene.page == "svm":
        m.model = solved.tab.focus and solved.tab.focus.model
    else:
        m.runs, m.problem = [run for _, run in result.race.runs], result.race.problem
    return m


def racing(method, **settings):
    return [{"method": method, "settings": settings}]


def stiff_signs(m):
    return np.sign(measured_decay(m.problem.bowl, m.runs[0].path[:20])[:, -1])


def turns(run):
    moves = np.diff(run.path[:20], axis=0)
    return [turn_angle(*pair) for pair in pairwise(moves)]


def spectrum(m):
    return np.abs(np.linalg.eigvalsh(m.problem.objective.hessian(m.runs[0].path[-1])))


def leader(m, cost):
    trials = [
        trial(m.problem.objective, method, seed, m.scene.target, time_limit=60)
        for method in CLASSIC_METHODS
        for seed in range(m.scene.starts)
    ]
    return min(summarize(trials), key=lambda row: row[cost])["method"]


def same_line(m, other):
    return (m.w1, m.w2, m.b) == approx((other.w1, other.w2, other.b), abs=1e-9)


def indefinite(m):
    xy = m.scene.data.places
    return least_eigenvalue(m.scene.kernel_on(xy), xy).indefinite


def with_outliers_further(m):
    xy = m.scene.data.places.copy()
    xy[:, 1] += 3 * np.trunc(np.round(m.model.coefficients / m.c, 9))
    return at("regression 1", points=m.scene.data.replace(xy=xy.tolist()))


GRID = np.random.default_rng(0).uniform(-2, 2, (20, 2))

CLAIMS = {
    "least-squares 3": lambda m: m.steps_1 == 1 and m.error_1 == approx(m.least_error),
    "least-squares 4": lambda m: m.steps_1 > 10 and m.error_1 == approx(m.least_error, rel=0.05),
    "hessian 1": lambda m: m.lambda_min == m.lambda_max == 1,
    "hessian 2": lambda m: m.scene.hessian == (m.lambda_min, 0, m.lambda_max) and m.kappa > 1,
    "hessian 5": lambda m: m.diverged_1 and np.hypot(*m.runs[0].path.T).min() < 0.3,
    "learning-rate 2": lambda m: m.diverged_2 and m.eta_2 == approx(6 * m.eta_1),
    "learning-rate 3": lambda m: m.converged_1 and np.all(np.diff(stiff_signs(m))),
    "learning-rate 4": lambda m: m.eta_1 == approx(m.limit_1, rel=1e-12) and m.error_1 > 1,
    "condition-number 1": lambda m: m.converged_1 and m.eta_1 == approx(m.best_eta_1, rel=1e-3),
    "condition-number 2": lambda m: (
        (m.kappa, m.eta_1) == approx((100, m.best_eta_1), rel=1e-3)
        and m.steps_1 == approx(10 * at("condition-number 1").steps_1, rel=0.05)
    ),
    "condition-number 3": lambda m: m.converged_1 and m.eta_1 == approx(m.best_eta_1, rel=1e-3),
    "condition-number 4": lambda m: (m.steps_1, m.eta_1) == (1, 1 / m.points),
    "local-minima 2": lambda m: m.converged_1 and m.best_w1 < 0 < m.w1_1,
    "local-minima 3": lambda m: len(m.problem.minima) == 4,
    "local-minima 4": lambda m: m.converged_1 and m.error_1 > 10 * m.least_error,
    "stochastic-descent 2": lambda m: 1.1 < m.runs[0].errors[-100:].mean() / m.least_error < 2,
    "stochastic-descent 3": lambda m: m.error_1 < 1.01 * m.least_error,
    "stochastic-descent 4": lambda m: (
        m.evaluations_2 == approx(1) and m.error_1 < m.error_2 < m.runs[0].errors[1] / 5
    ),
    "momentum 2": lambda m: m.eta_1 == m.eta_2 and m.converged_1 and m.steps_2 < m.steps_1 / 3,
    "momentum 3": lambda m: m.rate_1 == approx((m.kappa**0.5 - 1) / (m.kappa**0.5 + 1), abs=5e-3),
    "momentum 4": lambda m: m.error_1 > m.error_2 == approx(m.least_error),
    "momentum 5": lambda m: all(
        at("momentum 5", racers=racing("gd", eta=eta)).steps_1 >= 20
        for eta in np.linspace(0.1, 0.2, 21).tolist()
    ),
    "line-search 2": lambda m: m.converged_1 and turns(m.runs[0]) == approx([90] * 18, abs=0.01),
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
        and m.runs[0].path == approx(at("conjugate-gradient 3").runs[0].path)
        and m.runs[0].steps[-1].inverse_hessian @ m.problem.bowl.matrix == approx(np.eye(2))
    ),
    "bfgs 4": lambda m: m.out_of_steps_1 and m.converged_2,
    "network 2": lambda m: m.scene.hidden == 5 and m.error_1 > m.error_2 > m.error_3 > m.error_4,
    "network 3": lambda m: np.median(spectrum(m)) < spectrum(m).max() / 100,
    "network 4": lambda m: leader(m, "steps") == leader(m, "evaluations") == "lm",
    "best-line 1": lambda m: m.line_errors == 0 and m.line_share < 0.3,
    "best-line 2": lambda m: m.line_errors == 0,
    "support-vectors 2": lambda m: m.points == 3 and same_line(m, at("support-vectors 1")),
    "support-vectors 4": lambda m: m.margin_width < at("support-vectors 2").margin_width / 4,
    "dual 2": lambda m: m.model.alpha == approx([1 / 4, 0, 1 / 4]),
    "dual 3": lambda m: m.dual == approx(2 / 4 - 4 / 4**2),
    "dual 4": lambda m: m.primal == approx(m.dual),
    "slack 1": lambda m: m.model is None,
    "slack 2": lambda m: m.misclassified == np.sum(m.model.slack > 1) > 1,
    "slack 4": lambda m: 1 < m.at_bound < m.support_vectors < at("slack 5").support_vectors,
    "slack 5": lambda m: (
        m.margin_width > m.margin_width_2 and m.support_vectors > m.support_vectors_2
    ),
    "kernels 1": lambda m: m.model is None,
    "kernels 4": lambda m: (
        m.model.alpha == approx([1 / 8] * 4)
        and m.model.decision(GRID) == approx(-GRID.prod(axis=1))
    ),
    "kernels 5": lambda m: m.misclassified == 0,
    "three-machines 1": lambda m: m.misclassified == m.misclassified_2 == m.misclassified_3 == 0,
    "three-machines 4": lambda m: indefinite(m) and not indefinite(at("three-machines 3")),
    "vc-dimension 1": lambda m: m.misclassified == 0,
    "vc-dimension 2": lambda m: m.training_points == m.points / 2 and m.test_error > 0.2,
    "vc-dimension 6": lambda m: 2 * m.test_error < m.bound < 1,
    "capacity 2": lambda m: (
        m.margin_width < at("capacity 1").margin_width and m.h > at("capacity 1").h and m.bound > 1
    ),
    "regression 1": lambda m: (
        m.outside > 1
        and with_outliers_further(m).primal > m.primal + 3
        and (with_outliers_further(m).w1, with_outliers_further(m).b) == approx((m.w1, m.b))
    ),
    "regression 4": lambda m: m.support_vectors < at("regression 3").support_vectors / 3,
}

# A solution with the coarse values that a hand finds, and a way round that must not count.
CHALLENGES = {
    "learning-rate 5": ({"racers": racing("gd", eta=0.39)}, {"start": [0, 0]}),
    "momentum 5": ({"racers": racing("momentum", eta=0.17, mu=0.15)}, {"condition": 1}),
    "line-search 4": ({"start": [3.5, 1.2]}, {"start": [2, -2]}),
    "newton 5": ({"start": [0, -1]}, {"surface": "matrix", "hessian": [-1, 0, -1]}),
    "best-line 3": ({"line_from": [0.7, -1.5], "line_to": [-0.8, 1.4]}, {"show_best": True}),
    "capacity 3": ({"gamma": 0.3}, {"test_share": 0.05}),
}


def opened(client, place):
    name, step = place.split()
    return client.act("lesson", {"name": name, "step": int(step)})


def test_no_two_lessons_share_a_name():
    assert len(built_in()) == len(list(COURSES.rglob("*.toml"))) > 0


@pytest.mark.parametrize("name", built_in())
def test_every_step_is_sound_and_opens(client, name):
    lesson = built_in()[name]
    LIBRARY.check(lesson, Path(name))
    assert lesson.summary
    for i, step in enumerate(lesson.steps):
        assert not opened(client, f"{name} {i + 1}").refusal
        assert step.title in client.layout


@pytest.mark.parametrize("place", CLAIMS)
def test_the_picture_shows_what_the_text_says(place):
    assert CLAIMS[place](at(place))


@pytest.mark.parametrize("place", [place for place, step in STEPS.items() if step.goal])
def test_a_challenge_can_be_solved_but_not_dodged(client, place):
    solution, dodge = CHALLENGES[place]
    assert opened(client, place).text("goal").startswith("Not yet.")
    assert client.edit(**solution).text("goal").startswith("Solved.")
    assert not client.edit(**dodge).text("goal").startswith("Solved.")


def test_the_manuals_example_loads(tmp_path):
    (tmp_path / "03-rates.toml").write_text(re.search("```toml(.*?)```", DOCS, re.S)[1], "utf-8")
    predict, tune = Library(tmp_path).lessons["rates"].steps
    assert LIBRARY.measures_of(predict, Budget())["diverged_1"]
    assert not tune.goal.is_met(LIBRARY.measures_of(tune, Budget()))


def test_every_measure_in_the_manual_exists():
    listed = set(re.findall(r"`([a-z]\w*)`", DOCS.partition("| Page |")[2]))
    assert listed <= {
        name for step in STEPS.values() for name in LIBRARY.measures_of(step, Budget())
    }


def test_punctuation_stays_with_its_formula():
    assert unbroken("$a$, $b$ or $$c$$.") == r"$a\text{,}$ $b$ or $$c\text{.}$$"
