"""The Fit page's networks: their pictures, their limits and the comparison of methods."""

import re

import numpy as np
from numpy.testing import assert_allclose

import core
from core.compare import summarize


def network_of(client):
    return core.Network(*np.transpose(client.scene["points"]["xy"]), client.scene["hidden"])


def trials(client):
    return client.carry["trials"][1]


def test_each_panel_starts_from_the_seeded_network(client):
    network = network_of(client.open("fit", model="network", hidden=3, seed=7, max_steps=5))
    for racer in range(4):
        x, y = np.transpose(client.marks(f"panel-{racer}", "film")[0]["mark"]["xy"][0])
        assert_allclose(y, network.predict(network.initial_weights(7), x), atol=1e-3)


def test_a_boundary_is_where_the_output_at_the_players_step_is_zero(client):
    client.open("fit", model="classifier", racers=[{"method": "lm"}], step=6, max_steps=20)
    xy, classes = (np.array(client.scene["points"][name]) for name in ("xy", "classes"))
    network = core.Network(xy, 2 * classes - 1)
    w = core.minimize(network, network.initial_weights(), "lm", 6).path[-1]
    boundary = np.array(client.marks("data", "line")[0]["xy"], dtype=float)
    assert abs(network.predict(w, boundary[~np.isnan(boundary[:, 0])])).max() < 0.05
    assert client.reply["picture"]["follows_step"]


def test_an_epoch_of_stochastic_descent_touches_every_point(client):
    racers = [{"method": "gd"}, {"method": "sgd", "settings": {"batch_size": 4}}]
    client.open("fit", model="network", racers=racers, max_steps=30)
    assert_allclose([trail["xy"][-1][0] for trail in client.marks("epochs", "trail")], [30, 3])


def test_the_network_tab_shows_every_weight_and_eigenvalue(client):
    network = network_of(client.open("fit", model="network", tab="network", step=0, max_steps=5))
    values = np.linalg.eigvalsh(network.hessian(network.initial_weights()))
    assert len(client.marks("diagram", "line")) == network.size
    positive, negative = (np.array(dots["xy"])[:, 1] for dots in client.marks("spectrum", "dots"))
    assert_allclose(np.sort([*10**positive, *-(10**negative)]), values)


def test_the_slice_states_its_share_and_ignores_a_diverging_path(client):
    racers = [{"method": "cg"}, {"method": "gd", "settings": {"eta": 5}}]
    client.open("fit", model="network", racers=racers, arrangement="overlay", max_steps=30)
    network = network_of(client)
    path = core.minimize(network, network.initial_weights(), "cg", 30).path
    variances = np.linalg.svd(path - path.mean(axis=0), compute_uv=False) ** 2
    assert client.text("verdict-1").startswith("Diverged")
    stated = float(re.search(r"([\d.]+)%", client.text("slice"))[1])
    assert_allclose(stated, 100 * variances[:2].sum() / variances.sum(), atol=0.06)


def test_a_run_that_is_cut_short_in_a_drag_says_so(client):
    client.open("fit", model="network", hidden=20).ask(changed=["points"], moving=True)
    steps = client.reply["picture"]["steps"]
    assert steps < 200
    assert f"first {steps} steps" in client.text("finding")
    assert client.ask().reply["picture"]["steps"] == 200


def test_a_network_too_large_to_train_live_says_what_would_do(client):
    client.open("fit", model="network", hidden=64, sample={"preset": "wave", "size": 10_000})
    assert "fewer hidden units, or at most" in client.text("finding")
    assert len(client.scene["points"]["xy"]) == 10_000


def test_the_classic_comparison_can_be_cancelled_and_finished(client):
    client.open("fit", model="network", tab="compare", max_steps=5).act("use_classic")
    assert client.reply["unfinished"]
    assert "Cancel" in client.layout
    done = trials(client)
    assert not client.edit(comparing=False).reply["unfinished"]
    assert trials(client) == done
    client.edit(comparing=True, starts=5).finish()
    rows = summarize(trials(client))
    assert [(row["trials"], row["reached"]) for row in rows] == [(5, 5)] * 6
    assert min(rows, key=lambda row: row["steps"])["method"] == "lm"
    assert "5/5" in client.layout
    assert sum(len(dots["xy"]) for dots in client.marks("trials", "dots")) == 30


def test_trials_are_dropped_when_the_network_changes(client):
    client.open("fit", model="network", tab="compare", comparing=True, starts=1, target=0.5)
    assert len(trials(client.finish().edit(comparing=False, tab=""))) == 6
    assert trials(client.edit(hidden=2)) == []
