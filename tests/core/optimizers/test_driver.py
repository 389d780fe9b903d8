"""What holds for every method in the registry: traces, counts, defaults, budgets and refusals."""

import json
import math
from collections import Counter
from dataclasses import replace
from itertools import islice, product

import numpy as np
import pytest
from numpy.testing import assert_allclose

import core
from core import BOWLS, GALLERY, METHODS, InputError, LineFit, Network, default_settings, minimize
from core.objectives.base import SumOfSquares, SumOverPatterns
from core.optimizers.convergence import KnownMinima
from core.optimizers.counting import Counted
from core.optimizers.driver import iter_run
from core.optimizers.registry import Method
from core.optimizers.step import Step
from core.resumable import finish
from core.theory.basins import basin

X = np.linspace(-1, 1, 20)
LINE = LineFit(X + 0.5, 2 * X + np.cos(9 * X))
BOWL = BOWLS["tilted"].objective
SURFACES = {**BOWLS, **GALLERY}
every_method = pytest.mark.parametrize("method", METHODS)


class Audited(SumOfSquares, SumOverPatterns):
    """A fit, by default a small network, behind counters of its own."""

    def __init__(self, fit=None):
        self.net, self.counts = fit or Network(X, np.sin(3 * X), hidden=2), Counter()
        self.size, self.patterns = self.net.size, self.net.patterns

    def tally(self, kind, value, amount=1):
        self.counts[kind] += amount
        return value

    def totals(self):
        return [self.counts[kind] for kind in "EgH"]

    def error(self, w):
        return self.tally("E", self.net.error(w))

    def errors(self, ws):
        return self.tally("E", self.net.errors(ws), ws.size / self.size)

    def residuals(self, w):
        return self.tally("E", self.net.residuals(w))

    def gradient(self, w):
        return self.tally("g", self.net.gradient(w))

    def jacobian(self, w):
        return self.tally("g", self.net.jacobian(w))

    def pattern_gradients(self, w, batch):
        return self.tally("g", self.net.pattern_gradients(w, batch), len(batch) / self.patterns)

    def hessian(self, w):
        return self.tally("H", self.net.hessian(w))


@every_method
def test_counts_equal_independent_counters(method):
    driven, alone = Audited(), Audited()
    start = driven.net.initial_weights(1)
    run = minimize(driven, start, method, max_steps=8)
    assert np.add(run.evaluations, run.overhead) == pytest.approx(driven.totals())
    steps = list(islice(METHODS[method].begin(Counted(alone), start, run.settings), 8))
    assert np.array_equal(steps[-1].w, run.path[-1])
    assert run.evaluations == pytest.approx(alone.totals())
    assert run.cost[[0, -1]] == pytest.approx([0, sum(alone.totals())])


IN_PLANE = [(name, {}) for name, method in METHODS.items() if method.in_plane] + [
    ("cg", {"search": "wolfe", "beta": "hestenes_stiefel", "restart": "periodic"}),
    ("cg", {"search": "armijo", "beta": "fletcher_reeves", "restart": "powell_beale"}),
]


@pytest.mark.parametrize(("method", "settings"), IN_PLANE)
def test_complex_numbers_give_the_steps_and_counts_of_arrays(method, settings):
    driven = Audited(core.TanhFit(X + 0.5, np.sin(2 * X + 0.3)))
    run = minimize(driven, [3, 2], method, 6, **settings)
    assert np.add(run.evaluations, run.overhead).tolist() == driven.totals()
    plain = minimize(driven, [3, 2], replace(METHODS[method], in_plane=False), 6, **settings)
    assert (run.reason, run.evaluations) == (plain.reason, plain.evaluations)
    assert_allclose(run.path, plain.path)
    for step, usual in zip(run.steps, plain.steps, strict=True):
        assert_allclose([step.w, step.direction], [usual.w, usual.direction], atol=1e-9)
        assert_allclose([p.t for p in step.probes], [p.t for p in usual.probes])


@pytest.mark.parametrize("name", GALLERY)
def test_known_minima_change_no_run(name):
    surface = GALLERY[name]
    f = surface.objective
    known = KnownMinima(f, np.array(surface.minima))
    starts = np.random.default_rng(1).uniform(surface.window[::2], surface.window[1::2], (4, 2))
    for start, method in product(starts, ["momentum", "line_search", "cg", "bfgs", "newton"]):
        run = minimize(f, start, method)
        quick = finish(iter_run(Counted(f), start, METHODS[method], run.settings, 200, known=known))
        assert quick.reason == run.reason
        assert np.array_equal(quick.path, run.path)


@every_method
def test_the_workings_add_up_to_the_path(method):
    net = Audited().net
    run = minimize(net, net.initial_weights(2), method, max_steps=30)
    assert_allclose(run.errors, net.errors(run.path))
    assert len(run.path) == len(run.cost) == len(run.steps) + 1
    for step, before, after in zip(run.steps, run.path, run.path[1:], strict=False):
        change = step.rate * step.direction + (0 if step.momentum is None else step.momentum)
        assert_allclose(after, before if step.rejected else before + change, atol=1e-12)
        if step.carried is not None:
            assert_allclose(step.direction, step.carried - step.gradient)
        if step.batch is None:
            at = before if step.lookahead is None else step.lookahead
            assert_allclose(step.gradient, net.gradient(at), atol=1e-9)


@every_method
def test_every_method_fits_a_line(method):
    run = minimize(LINE, [3, -3], method, max_steps=1000)
    assert run.errors[-1] - LINE.floor < 0.02 * (run.errors[0] - LINE.floor)


@pytest.mark.parametrize("name", SURFACES)
def test_no_default_diverges_on_a_built_in_surface(name):
    f, start = SURFACES[name].objective, SURFACES[name].start
    for method in [name for name, method in METHODS.items() if not method.refusal(f)]:
        run = minimize(f, start, method)
        assert run.outcome not in ("diverged", "stalled"), method
        assert method == "newton" or run.errors[-1] < run.errors[0], method


@pytest.mark.parametrize("units", [(1, 1), (1e3, 1e-3), (1e-2, 1e5)])
@pytest.mark.parametrize("model", [LineFit, core.TanhFit, core.SineFit, Network])
def test_no_default_diverges_on_a_fit(model, units):
    fit = model(units[0] * (X + 0.5), units[1] * np.sin(2 * X + 0.3))
    start = fit.initial_weights() if model is Network else fit.start
    for method in METHODS.keys() - {"newton"}:
        run = minimize(fit, start, method, max_steps=60)
        assert run.outcome != "diverged", method
        if method == "sgd" and model is LineFit:  # on the valley's floor, SGD can only jitter
            run = minimize(fit, fit.window[::2], method, max_steps=60)
        assert run.errors[-1] < run.errors[0], method


def test_default_momentum_escapes_the_well_that_holds_descent():
    wells = GALLERY["two_wells"]
    runs = [minimize(wells.objective, wells.start, method) for method in ("momentum", "gd")]
    assert [basin(run, wells.minima) for run in runs] == [0, 1]


@every_method
def test_defaults_are_plain_and_valid(method):
    values = default_settings(LINE, [3, -3], method)
    assert json.loads(json.dumps(values)) == values == METHODS[method].check(values)
    assert values == minimize(LINE, [3, -3], method, max_steps=0).settings
    assert values.keys() == {setting.name for setting in METHODS[method].settings}


def test_a_setting_applies_only_where_it_has_an_effect():
    def shown(method, **given):
        values = default_settings(BOWL, [1, 1], method, **given)
        return [setting.name for setting in METHODS[method].settings if setting.applies(values)]

    assert shown("line_search") == ["search", "miss"]
    assert shown("line_search", search="wolfe") == ["search"]
    assert shown("gd") == ["eta", "schedule", "noise"]
    assert shown("gd", noise=1) == ["eta", "schedule", "noise", "seed"]
    assert shown("gd", schedule="cosine") == ["eta", "schedule", "half_life", "noise"]


def test_sgd_touches_each_pattern_once_an_epoch():
    def order(**settings):
        run = minimize(LINE, [3, -3], "sgd", max_steps=3, batch_size=8, **settings)
        assert_allclose(run.cost, [0, 0.4, 0.8, 1])
        return np.concatenate([step.batch for step in run.steps]).tolist()

    assert order(shuffle=False) == sorted(order()) == list(range(20))
    assert order(seed=1) == order(seed=1) != order(seed=2)


def test_sgd_with_one_batch_is_gradient_descent():
    sgd = minimize(LINE, [3, -3], "sgd", eta=0.03, batch_size=500)
    assert_allclose(sgd.path, minimize(LINE, [3, -3], "gd", eta=0.03).path)
    assert sgd.outcome == "converged"


def test_a_target_is_not_a_minimum():
    run = minimize(BOWL, [1, 1], "gd", target=0.01)
    assert run.outcome == "reached_target"
    assert run.errors[-1] <= 0.01 < run.errors[-2]
    assert minimize(BOWL, [1, 1], "newton", target=0.01).outcome == "converged"


def test_training_to_a_target_needs_no_hessian():
    net = Network(X, np.sin(np.pi * X))
    run = minimize(net, net.initial_weights(), "lm", target=0.02)
    assert run.outcome == "reached_target"
    assert run.evaluations.hessian == run.overhead.hessian == 0


def test_budgets():
    assert minimize(BOWL, [1, 1], "gd", time_limit=0).outcome == "out_of_time"
    run = minimize(BOWL, [1, 1], "gd", max_steps=10_000, eta=1e-6)
    assert (run.outcome, len(run.steps)) == ("out_of_steps", 10_000)


def test_bfgs_keeps_no_matrices_for_many_weights():
    run = minimize(core.Quadratic.random(40, 10), np.ones(40), "bfgs")
    assert {step.inverse_hessian for step in run.steps} == {None}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"method": "magic"}, "no method 'magic'"),
        ({"method": "lm"}, "sum of squares"),
        ({"method": "sgd"}, "sum over data points"),
        ({"start": [1, 2, 3]}, "2 numbers"),
        ({"start": [1, math.nan]}, "finite"),
        ({"start": [1e200, 0]}, "of the origin"),
        ({"max_steps": 10_001}, "from 0 to 10000"),
        ({"max_steps": 2.5}, "whole number"),
        ({"time_limit": -1}, "time limit"),
        ({"target": math.nan}, "target"),
        ({"tolerance": 1}, "tolerance"),
        ({"mu": 0.5}, "no setting 'mu'"),
        *(({"eta": bad}, "positive number") for bad in (0, -1, math.inf, "1", True, None, 10**400)),
        ({"method": "momentum", "mu": 1}, "μ must be"),
        ({"schedule": ["cosine"]}, "one of: constant"),
        ({"method": "newton", "damped": "yes"}, "true or false"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(InputError, match=cause):
        minimize(BOWL, **{"start": [1, 1], "method": "gd"} | arguments)


def test_a_start_where_the_error_is_undefined_is_refused():
    with pytest.raises(InputError, match="undefined"):
        minimize(core.Formula("ln(x) + y"), [-1, 0], "cg")


def test_a_method_may_work_in_place(monkeypatch):
    def in_place(f, w):
        while True:
            g = f.gradient(w)
            g *= 0.1
            w -= g
            yield Step(w, g / 0.1, -g / 0.1, 0.1)

    monkeypatch.setitem(METHODS, "in_place", Method("In place", in_place, (), ""))
    start = np.array([1.0, 1.0])
    run = minimize(BOWL, start, "in_place")
    usual = minimize(BOWL, start, "gd", eta=0.1)
    assert start.tolist() == [1, 1]
    assert np.array_equal(run.path, usual.path)
    assert (run.reason, run.evaluations) == (usual.reason, usual.evaluations)


@pytest.mark.parametrize("method", ["gd", "cg", "bfgs", "newton"])
@pytest.mark.parametrize(
    ("parent", "arguments"),
    [
        (core.LineFit, ([-1, 1], [0, 2])),
        (core.Quadratic, (2 * np.eye(2), (1, 1))),
        (core.Formula, ("(x - 1)^2 + (y - 1)^2",)),
    ],
)
def test_a_subclass_that_adds_weight_decay_is_minimized_with_it(parent, arguments, method):
    class Decayed(parent):
        def error(self, w):
            return super().error(w) + w @ w

        def gradient(self, w):
            return super().gradient(w) + 2 * w

    run = core.minimize(Decayed(*arguments), [3, -2], method)
    assert run.outcome == "converged"
    assert np.allclose(run.path[-1], [0.5, 0.5], atol=1e-5)
