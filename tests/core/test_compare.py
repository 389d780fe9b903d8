import json

import numpy as np
import pytest

import core
from core import compare
from core.compare import (
    CLASSIC_METHODS,
    SINE_TARGET_MSE,
    iter_trial,
    met_at_start,
    multiplications,
    sine_period,
    summarize,
)
from core.resumable import finish

SINE = core.Network(*sine_period().xy.T)


def trial(*arguments):
    return finish(iter_trial(*arguments))


def test_every_method_learns_the_sine_and_levenberg_marquardt_takes_the_fewest_steps():
    trials = [trial(SINE, m, s, SINE_TARGET_MSE) for s in range(5) for m in CLASSIC_METHODS]
    rows = summarize(json.loads(json.dumps(trials)))
    assert [row["method"] for row in rows] == list(CLASSIC_METHODS)
    assert all(row["reached"] >= 4 for row in rows)
    assert min(rows, key=lambda row: row["steps"])["method"] == "lm"


def test_a_trial_stops_at_the_first_step_below_the_mean_squared_error():
    x = np.linspace(-1, 1, 15)
    net = core.Network(x, np.column_stack([x**2, x**3]))
    record = trial(net, "lm", 1, 1e-4)
    path = core.minimize(net, net.initial_weights(1), "lm", record["steps"]).path
    mse = ((net.predict(path, x) - net.targets) ** 2).mean(axis=(1, 2))
    assert mse[-2] > 1e-4 >= mse[-1]


def test_the_work_of_a_small_network_by_hand():
    net = core.Network([0, 1, 2], [0, 1, 0], hidden=1)  # 3 points and 4 weights
    forward, backward = 3 * (4 + 10), 3 * 4
    assert multiplications(net, "rprop", 2, 0, 2) == 2 * (forward + backward + 20)
    assert multiplications(net, "bfgs", 1, 3, 2) == 3 * forward + 2 * backward + 20 + 64
    assert multiplications(net, "lm", 1, 3, 2) == pytest.approx(3 * forward + 2 * 48 + 80)


def test_a_hopeless_trial_ends_at_its_budget_of_steps_or_of_work(monkeypatch):
    net = SINE
    record = trial(net, "rprop", 0, 1e-30)
    assert (record["reached"], record["steps"]) == (False, compare.TRIAL_STEPS)
    monkeypatch.setattr(compare, "TRIAL_WORK", 1e5)
    assert 0.95e5 < trial(net, "rprop", 0, 1e-30)["work"] <= 1e5


def test_a_start_that_meets_the_target_ranks_no_method():
    trials = [trial(SINE, method, 0, 100) for method in CLASSIC_METHODS]
    assert all(map(met_at_start, trials))
    assert summarize(trials) == []


def test_the_summary_takes_medians_of_the_successes():
    def record(method, cost, reached=True):
        costs = dict.fromkeys(["steps", "evaluations", "work"], cost)
        return {"method": method, "reached": reached, **costs}

    slow, quick = summarize(
        [record("a", 4), record("a", 8), record("a", 99, False), record("a", 0), record("b", 2)]
    )
    assert (slow["trials"], slow["reached"], slow["steps"], slow["ratio"]) == (3, 2, 6, 3)
    assert quick["ratio"] == 1


@pytest.mark.parametrize(
    ("method", "seed", "target", "cause"),
    [("magic", 0, 0.1, "no method"), ("lm", -1, 0.1, "seed"), ("lm", 0, 0, "above 0")],
)
def test_refusals(method, seed, target, cause):
    with pytest.raises(core.InputError, match=cause):
        trial(SINE, method, seed, target)
