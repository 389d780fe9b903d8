"""The Fit page's networks: their pictures, their limits and the comparison of methods."""

import itertools
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

import core
from core.compare import summarize
from dashboard.drawing.viewport import Viewport
from dashboard.jobs import budget
from dashboard.pages import PAGES, read_scene
from tests.dashboard.pages.fitting import frames


def network_of(client):
    return core.Network(*np.transpose(client.scene["points"]["xy"]), client.scene["hidden"])


def trials(client):
    return client.carry.get("trials", (None, []))[1]


def test_each_curve_starts_from_the_seeded_network_among_points_drawn_once(client):
    network = network_of(client.open("fit", model="network", hidden=3, seed=7, max_steps=5))
    assert sum(bool(d["points"]) for d in client.reply["picture"]["drawings"].values()) == 1
    for racer in range(4):
        x, y = frames(client.marks("data", "film")[racer])[0].T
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
    assert stated == round(100 * variances[:2].sum() / variances.sum())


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
    client.open("fit", model="network", tab="compare", comparing=True, starts=1, target=0.1)
    assert len(trials(client.finish().edit(comparing=False, tab=""))) == 6
    assert len(trials(client.edit(seed=1).edit(tab="compare"))) == 6
    assert trials(client.edit(hidden=2)) == []


def tick(monkeypatch, seconds):
    """Give the server a clock that advances by so many seconds each time that it is read."""
    monkeypatch.setattr(budget, "perf_counter", itertools.count(0, seconds).__next__)


def test_the_comparison_is_the_same_on_a_server_twenty_times_slower(connect, monkeypatch):
    def screen(seconds):
        tick(monkeypatch, seconds)
        client = connect().open("fit", model="network", tab="compare", starts=2, max_steps=5)
        picture = client.act("use_classic").finish().reply["picture"]
        return trials(client), picture["texts"], picture["drawings"], client.layout

    assert screen(1e-4) == screen(2e-3)


def test_compare_says_so_when_starts_meet_the_target(client):
    network = network_of(client.open("fit", model="network", tab="compare", starts=3, max_steps=5))
    errors = sorted(2 * network.error(network.initial_weights(s)) / 40 for s in range(3))
    client.edit(comparing=True, target=2 * errors[2]).finish()
    assert "Every start meets the target" in client.layout
    assert "Reached" not in client.layout
    client.edit(target=(errors[0] + errors[1]) / 2).finish()
    assert "Left out: 1 start that met the target" in client.layout
    assert "2/2" in client.layout


def test_a_scaled_network_states_its_error_in_the_units_of_the_axes(client):
    x = np.linspace(1990, 2020, 12)
    t = 1000 * np.sin(x / 3)
    points = {"xy": np.column_stack([x, t]).tolist(), "classes": [0] * 12}
    given = {"points": points, "racers": [{"method": "gd"}], "max_steps": 3, "tab": "compare"}
    fit = client.open("fit", model="network", standardise=True, **given).solved().result
    ((_, run),) = fit.race.runs
    y = fit.problem.objective.predict(run.path[-1], (x - x.mean()) / x.std()) * t.std() + t.mean()
    stated = float(re.search(r"error of ([\d.]+)", client.text("finding"))[1])
    assert stated == pytest.approx(np.mean((y - t) ** 2), rel=1e-3)
    assert f"units it is {0.03 * t.var():.0f}" in client.layout
    assert "scaled" in client.reply["picture"]["drawings"]["epochs"]["axes"][1]["title"]


def test_runs_cut_short_in_a_drag_are_neither_measured_nor_judged(client):
    scene = read_scene(client.open("fit", model="network", hidden=20).scene)
    spent = budget.Budget()
    solved = PAGES["fit"].solved(scene, Viewport(moving=True, changed=frozenset({"points"})), spent)
    assert not spent.solved
    assert solved.measures() == {"points": 40}
    assert client.ask(changed=["points"], moving=True).text("verdict-0") == "So far…"


@pytest.mark.parametrize(
    ("model", "tab"), [("network", "network"), ("classifier", "compare"), ("sine", "solution")]
)
@pytest.mark.parametrize("arrangement", ["panels", "overlay"])
def test_nothing_is_concluded_while_runs_are_in_progress(
    client, monkeypatch, model, tab, arrangement
):
    tick(monkeypatch, 0.08)
    sample = {"preset": "moons" if model == "classifier" else "wave", "seed": 7 + len(arrangement)}
    client.open("fit", model=model, sample=sample, tab=tab, arrangement=arrangement, max_steps=20)
    assert client.reply["unfinished"]
    while client.reply["unfinished"]:
        assert client.text("finding") == "Not every method has finished yet."
        assert "variance" not in client.text("slice")
        client.ask()
    assert re.search("ends lowest|Best fit", client.text("finding"))
