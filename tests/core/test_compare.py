import json

import numpy as np
import pytest

import core
from core.compare import CLASSIC_METHODS, SINE_TARGET_MSE, sine_network, summarize, trial


def test_every_method_learns_the_sine_and_levenberg_marquardt_takes_the_fewest_steps():
    net = sine_network()
    trials = [
        trial(net, m, s, SINE_TARGET_MSE, time_limit=60) for s in range(5) for m in CLASSIC_METHODS
    ]
    rows = summarize(json.loads(json.dumps(trials)))
    assert [row["method"] for row in rows] == list(CLASSIC_METHODS)
    assert all(row["reached"] >= 4 for row in rows)
    assert min(rows, key=lambda row: row["steps"])["method"] == "lm"


def test_a_trial_stops_at_the_first_step_below_the_mean_squared_error():
    x = np.linspace(-1, 1, 15)
    net = core.Network(x, np.column_stack([x**2, x**3]))
    record = trial(net, "lm", 1, 1e-4, time_limit=60)
    path = core.minimize(net, net.initial_weights(1), "lm", record["steps"]).path
    mse = ((net.predict(path, x) - net.targets) ** 2).mean(axis=(1, 2))
    assert mse[-2] > 1e-4 >= mse[-1] == pytest.approx(record["mse"])


def test_a_trial_out_of_time_is_reported_as_that():
    (row,) = summarize([trial(sine_network(), "rprop", 0, 1e-30, time_limit=0)])
    assert (row["reached"], row["out_of_time"], row["seconds"], row["ratio"]) == (0, 1, None, None)


def test_the_summary_takes_medians_of_the_successes():
    def record(method, cost, reached=True):
        costs = dict.fromkeys(["steps", "evaluations", "seconds"], cost)
        return {"method": method, "reached": reached, "outcome": "", **costs}

    slow, quick = summarize(
        [record("a", 4), record("a", 8), record("a", 99, False), record("b", 2)]
    )
    assert (slow["trials"], slow["reached"], slow["steps"], slow["ratio"]) == (3, 2, 6, 3)
    assert quick["ratio"] == 1


@pytest.mark.parametrize(
    ("method", "seed", "target", "cause"),
    [("magic", 0, 0.1, "no method"), ("lm", -1, 0.1, "seed"), ("lm", 0, 0, "above 0")],
)
def test_refusals(method, seed, target, cause):
    with pytest.raises(core.InputError, match=cause):
        trial(sine_network(), method, seed, target)
