"""Paths and results that textbooks print, or that follow from a rule by hand."""

from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import BOWLS, GALLERY, Formula, Quadratic, minimize
from core.optimizers.newton import bfgs_update
from core.theory.geometry import conjugacy, turn_angle

SHEWCHUK = BOWLS["shewchuk"].objective
ROSENBROCK = GALLERY["rosenbrock"].objective
ROUND = Quadratic([[1.0]])
BETAS = "polak_ribiere", "fletcher_reeves", "hestenes_stiefel"


def test_momentum_by_hand():
    run = minimize(BOWLS["tilted"].objective, [1, 1], "momentum", max_steps=3, eta=0.1, mu=0.2)
    assert_allclose(run.path, [(1, 1), (0.7, 0.6), (0.44, 0.27), (0.273, 0.079)])


def test_shewchuk():
    cg, steepest = (minimize(SHEWCHUK, [-2, -2], method) for method in ("cg", "line_search"))
    assert cg.steps[0].rate == pytest.approx(13 / 75, rel=1e-12)
    assert [step.beta for step in cg.steps] == pytest.approx([0, 784 / 5625], rel=1e-12)
    assert_allclose(cg.path, [(-2, -2), (2 / 25, -46 / 75), (2, -2)], rtol=1e-12)
    assert_allclose(steepest.path[2], (226 / 225, -2), rtol=1e-12)
    assert abs(conjugacy(cg.steps[0].direction, cg.steps[1].direction, SHEWCHUK.matrix)) < 1e-9


def test_boyd_and_vandenberghe():
    run = minimize(BOWLS["boyd"].objective, [10, 1], "line_search")
    k = np.arange(len(run.path))
    assert run.outcome == "converged"
    assert_allclose(run.path.T, [10 * (9 / 11) ** k, (-9 / 11) ** k], rtol=1e-9)


@pytest.mark.parametrize("size", [1, 2, 3, 5, 10, 50])
def test_a_bowl_in_any_dimension(size):
    bowl, start = Quadratic.random(size, 100), np.ones(size)
    runs = [minimize(bowl, start, "cg", beta=beta) for beta in BETAS]
    for run in *runs, minimize(bowl, start, "bfgs"):
        assert run.outcome == "converged"
        assert len(run.steps) <= size
    assert len(minimize(bowl, start, "newton").steps) == 1


@pytest.mark.parametrize("size", [2, 5])
def test_bfgs_learns_the_inverse_hessian(size):
    bowl = Quadratic.random(size, 20)
    steps = minimize(bowl, np.ones(size), "bfgs").steps
    assert len(steps) == size
    assert_allclose(steps[-1].inverse_hessian, np.linalg.inv(bowl.matrix), atol=1e-9)


def test_the_bfgs_update_is_bishops_and_not_dfp():
    G, (p, v) = Quadratic.random(3, 5).matrix, np.array([[1.0, 2, 3], [2, 1, 0.5]])
    Gv = G @ v
    u = p / (p @ v) - Gv / (v @ Gv)
    dfp = G + np.outer(p, p) / (p @ v) - np.outer(Gv, Gv) / (v @ Gv)
    assert_allclose(bfgs_update(G, p, v), dfp + (v @ Gv) * np.outer(u, u))
    assert bfgs_update(G, p, -v) is G


def steps_to_level(method, **settings):
    run = minimize(ROSENBROCK, [-1.2, 1], method, max_steps=10_000, tolerance=1e-8, **settings)
    slopes = [np.linalg.norm(ROSENBROCK.gradient(w)) for w in run.path]
    return next((tau for tau, slope in enumerate(slopes) if slope <= 1e-5), len(slopes))


def test_nocedal_and_wright():
    assert steps_to_level("bfgs", search="wolfe") == pytest.approx(34, abs=4)
    assert steps_to_level("newton", damped=True) == pytest.approx(21, abs=3)
    assert steps_to_level("line_search", search="wolfe") > 2000


def test_pure_newton_lands_on_beales_saddle_and_damped_newton_does_not():
    beale = GALLERY["beale"].objective
    pure, damped = (minimize(beale, [1, 1], "newton", damped=on) for on in (False, True))
    assert pure.outcome == "saddle"
    assert_allclose(pure.path[-1], [0, 1], atol=1e-12)
    assert (np.diff(damped.errors) < 0).all()
    assert damped.outcome != "saddle"


def test_levenberg_marquardt_on_freudenstein_roth():
    run = minimize(GALLERY["freudenstein_roth"].objective, [0.5, -2], "lm")
    assert run.outcome == "converged"
    assert run.errors[-1] == pytest.approx(48.984254, abs=1e-6)
    assert_allclose(run.path[-1], [11.41278, -0.896805], atol=1e-5)


@pytest.mark.parametrize("search", ["parabolic", "wolfe", "armijo"])
@pytest.mark.parametrize(
    ("text", "start", "minimum"),
    [
        ("(1e4xy - 1)^2 + (exp(-x) + exp(-y) - 1.0001)^2", (0, 1), (1.098159e-5, 9.106146)),
        ("(x - 1e6)^2 + (y - 2e-6)^2 + (xy - 2)^2", (1, 1), (1e6, 2e-6)),
    ],
    ids=["Powell", "Brown"],
)
def test_bfgs_on_badly_scaled_problems(text, start, minimum, search):
    run = minimize(Formula(text), start, "bfgs", search=search)
    assert run.outcome == "converged"
    assert_allclose(run.path[-1], minimum, rtol=1e-6)


def test_the_default_race_tells_its_story():
    bowl = Quadratic.rotated(12, 30)
    gd, momentum, steepest, cg = (
        minimize(bowl, [-2.5, 0.2], method) for method in ("gd", "momentum", "line_search", "cg")
    )
    turns = [turn_angle(a.direction, b.direction) for a, b in pairwise(gd.steps)]
    assert turns[0] > 120 > 1 > turns[-1]
    assert 2 == len(cg.steps) < 2 * len(momentum.steps) < len(gd.steps) < 200
    turns = [turn_angle(a.direction, b.direction) for a, b in pairwise(steepest.steps)]
    assert_allclose(turns, 90, atol=1e-8)


@pytest.mark.parametrize(
    ("method", "settings", "path"),
    [
        ("nesterov", {"eta": 0.5, "mu": 0.2}, [1, 0.5, 0.2, 0.07]),
        ("adagrad", {"eta": 0.5}, [1, 0.5, 0.5 - 0.25 / 1.25**0.5]),
        ("rmsprop", {"eta": 0.25, "rho": 0.75}, [1, 0.5, 0.25]),
        ("adam", {"eta": 0.5, "beta1": 0.5, "beta2": 0.5}, [1, 0.5, 0.5 - 2**0.5 / 3]),
        ("rprop", {"eta": 0.5}, [1, 0.5, -0.1, 0.5, 0.2]),
        ("variable_rate", {"eta": 3, "mu": 0, "shrink": 0.5, "grow": 1.2}, [1, 1, -0.5, 0.4]),
    ],
)
def test_first_steps_by_hand(method, settings, path):
    run = minimize(ROUND, [1], method, max_steps=len(path) - 1, **settings)
    assert_allclose(run.path[:, 0], path, atol=1e-7)


@pytest.mark.parametrize(
    ("settings", "shares"),
    [
        ({"schedule": "constant"}, [1, 1, 1, 1]),
        (
            {"schedule": "steps", "drop": 0.5, "first_drop": 1, "second_drop": 3},
            [1, 0.5, 0.5, 0.25],
        ),
        ({"schedule": "exponential", "half_life": 1}, [1, 0.5, 0.25, 0.125]),
        ({"schedule": "inverse", "half_life": 1}, [1, 1 / 2, 1 / 3, 1 / 4]),
        ({"schedule": "cosine", "half_life": 2}, [1, 0.853553, 0.5, 0.146447]),
    ],
)
def test_schedules(settings, shares):
    run = minimize(ROUND, [1], "gd", max_steps=4, eta=0.1, **settings)
    assert_allclose([step.rate / 0.1 for step in run.steps], shares, atol=1e-6)


@pytest.mark.parametrize("beta", BETAS)
def test_beta_follows_its_rule_and_restarts_only_when_d_is_uphill(beta):
    steps = minimize(ROSENBROCK, [-1.2, 1], "cg", 12, beta=beta, miss=0.1).steps
    kept = 0
    for first, second in pairwise(steps):
        old, g, d = first.gradient, second.gradient, first.direction
        rules = g @ (g - old) / (old @ old), g @ g / (old @ old), g @ (g - old) / (d @ (g - old))
        rule = rules[BETAS.index(beta)]
        downhill = g @ (rule * d - g) < 0
        assert second.restarted == (not downhill)
        assert second.beta == pytest.approx(rule if downhill else 0)
        assert_allclose(second.direction, -g + second.beta * d)
        kept += downhill and len(set(np.round(rules, 6))) == 3
    assert kept >= 5


def test_restarts():
    periodic = minimize(ROSENBROCK, [-1.2, 1], "cg", 8, restart="periodic").steps
    assert [step.restarted for step in periodic] == [False, False, *[True, False] * 3]
    steps = minimize(ROSENBROCK, [-1.2, 1], "cg", restart="powell_beale").steps
    due = [
        abs(b.gradient @ a.gradient) >= 0.2 * b.gradient @ b.gradient for a, b in pairwise(steps)
    ]
    assert any(due)
    assert [step.restarted for step in steps[1:]] == due
