"""A user's generator as a method, and noise on the built-in ones."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import core
from core import METHODS, InputError, minimize
from core.optimizers.registry import as_method

BOWL = core.BOWLS["tilted"].objective
X = np.linspace(-1, 1, 20)
LINE = core.LineFit(X + 0.5, 2 * X + np.cos(9 * X))
NOISY = [name for name, method in METHODS.items() if method.takes_noise]


def plain(f, w, eta=0.1):
    while True:
        w = w - eta * f.gradient(w)
        yield w


def in_place(f, w, eta=0.1):
    yield w
    while True:
        g = f.gradient(w)
        g *= eta
        w -= g
        yield w


def with_lists(f, w, eta=1):
    while True:
        w = [x - eta * slope for x, slope in zip(w, f.gradient(list(w)), strict=True)]
        yield w


def with_workings(f, w, eta=0.1):
    g = np.zeros(2)
    while True:
        g[:] = f.gradient(w)
        w -= eta * g
        yield core.Step(w, g, -g, eta)


@pytest.mark.parametrize("mine", [plain, in_place, with_lists, with_workings])
def test_a_generator_runs_as_the_built_in_method_does(mine):
    run = minimize(BOWL, [1, 1], mine, eta=0.2)
    ours = minimize(BOWL, [1, 1], "gd", eta=0.2)
    assert np.array_equal(run.path, ours.path)
    assert np.array_equal(run.cost, ours.cost)
    assert (run.reason, run.evaluations) == (ours.reason, ours.evaluations)
    assert run.method == run.title == mine.__name__
    for step, our_step, before in zip(run.steps, ours.steps, run.path, strict=False):
        assert step.bare == (mine is not with_workings)
        assert np.array_equal(step.gradient, our_step.gradient)
        assert_allclose(before + step.rate * step.direction, step.w)


def test_to_stay_put_is_a_rejected_step_unless_it_lasts():
    def halving(f, w, eta=4.0):
        while True:
            trial = w - eta * f.gradient(w)
            if f(trial) < f.error(w):
                w = trial
            else:
                eta /= 2
            yield w

    run = minimize(BOWL, [1, 1], halving)
    assert run.outcome == "converged"
    assert [step.rejected for step in run.steps[:4]] == [True, True, True, False]
    assert minimize(BOWL, [1, 1], plain, eta=0).reason == "Stalled: w has stopped moving."


def test_a_generator_may_end():
    def short(f, w, steps=3):
        for _ in range(steps):
            w = w - 0.5 * np.linalg.solve(f.hessian(w), f.gradient(w))
            yield w
        return w

    run = minimize(BOWL, [1, 1], short, steps=4.0)
    assert run.reason == "Stalled: short takes no more steps."
    assert run.evaluations == (0, 4, 4)


def test_a_namesake_gets_no_theory():
    def momentum(f, w, eta=0.6, mu=0.0):
        yield from plain(f, w, eta)

    run = minimize(BOWL, [1, 1], momentum, eta=5)
    assert (run.method, run.outcome) == ("my_momentum", "diverged")
    assert "λmax" not in run.reason
    assert minimize(BOWL, [1, 1], METHODS["momentum"]).method == "momentum"


def test_defaults_become_settings():
    def mine(f, w, lr=1, mu=0.0, memory=5, shift=-2.0, *, ahead=True, rule="a", eps=1e-8):
        yield w

    settings = {setting.name: setting for setting in as_method(mine).settings}
    assert list(settings) == ["lr", "mu", "memory", "shift", "ahead", "eps"]
    assert settings.pop("ahead").default is True
    assert all(dial.low <= dial.default < dial.high for dial in settings.values())
    assert [name for name, dial in settings.items() if dial.integer] == ["memory"]
    assert settings["mu"].high < 1
    assert settings["mu"].symbol == "μ"


def returns(f, w):
    return w - f.gradient(w)


def never_yields(f, w):
    while True:
        w = w - 0.1 * f.gradient(w)


def divides_by_zero(f, w):
    yield w + 1
    yield 0 * w / 0


def raises(f, w):
    yield w + 1
    yield w[5]


@pytest.mark.parametrize(
    ("mine", "line", "message"),
    [
        (returns, 0, "must `yield w`"),
        (never_yields, 2, "Yield each new w"),
        (divides_by_zero, 2, "gave NaN"),
        (raises, 2, "raised IndexError"),
        (lambda f, w: iter([w[0]]), 0, r"one number, not an array of shape \(2,\)"),
        (lambda f, w: iter([f.gradient(w[:1])]), 0, r"f takes a w of shape \(2,\)"),
        (lambda f, w, eta: iter([]), 0, "with a default"),
    ],
)
def test_failures_name_the_function_and_the_line(mine, line, message):
    place = f"line {mine.__code__.co_firstlineno + line} of test_user_methods.py"
    with pytest.raises(InputError, match=f"{place}.*{message}"):
        minimize(BOWL, [1, 1], mine)


def test_a_nan_from_the_surface_is_not_the_method_s_fault():
    def ahead(f, w):
        yield w - f.gradient(w - 5)

    assert minimize(core.Formula("ln(x) + y"), [1, 1], ahead).outcome == "diverged"


def test_reprs_are_short():
    run = minimize(BOWL, [1, 1], "newton")
    assert repr(run).startswith("<Run of Newton. Converged in 1 step, to a local minimum.")
    assert repr(as_method(plain)) == "<Method plain(eta)>"
    assert repr(BOWL) == "Quadratic([[2.0, 1.0], [1.0, 3.0]], centre=[0.0, 0.0])"
    assert repr(core.Formula("x^2 + y")) == "Formula('x^2 + y')"
    big = minimize(core.Quadratic.random(50, 10), np.ones(50), "cg")
    assert max(len(repr(thing)) for thing in (big, big.steps[0], big.objective)) < 200


@pytest.mark.parametrize("method", NOISY)
def test_noise_is_seeded_and_has_the_given_deviation(method):
    def run(**settings):
        return minimize(LINE, [3, -3], method, max_steps=300, **settings)

    assert np.array_equal(run(noise=0, seed=0).path, run().path)
    noisy = run(noise=0.5, seed=1)
    assert np.array_equal(noisy.path, run(noise=0.5, seed=1).path)
    assert not np.array_equal(noisy.path, run(noise=0.5, seed=2).path)
    noise = []
    for step, w in zip(noisy.steps, noisy.path, strict=False):
        batch = np.arange(20) if step.batch is None else step.batch
        at = w if step.lookahead is None else step.lookahead
        noise.append(step.gradient - LINE.pattern_gradients(at, batch).sum(axis=0))
    assert np.std(noise) == pytest.approx(0.5, rel=0.15)


def test_noise_leaves_a_level_start():
    run = minimize(core.GALLERY["saddle"].objective, [0, 0], "gd", eta=0.1, noise=0.1)
    assert abs(run.path[-1]) == pytest.approx([0, 1], abs=0.1)
    assert run.outcome == "out_of_steps"
    with pytest.raises(InputError, match="0 or a positive number"):
        minimize(BOWL, [1, 1], "gd", noise=-1)
