"""A scene has one answer, however slow the server and whichever worker is asked.

The clock here is the test's own. It moves on each time that it is read, which is once for each
iteration of a solver.
"""

import ast
import re
from itertools import count
from pathlib import Path

import cachetools
import numpy as np
import pytest
from pydantic import TypeAdapter

from core import InputError
from dashboard.jobs import budget
from dashboard.jobs.job import Cache
from dashboard.lessons.files import built_in
from dashboard.scenes.registry import Registry

USUAL, SLOW = 1e-3, 20e-3
"""Seconds an iteration. Even the usual server is far slower than a real one."""
OVERLAP = {"preset": "overlap", "size": 300, "noise": 0.8}
RIVALS = [{"kernel": "poly"}, {"kernel": "sigmoid"}, {"kernel": "linear", "margin": "hard"}]
SMALL = {"sample": {"preset": "moons", "size": 16}, "kernel": "rbf", "tab": "risk"}
SCENES = {
    "long race": {"surface": "rosenbrock", "max_steps": 600, "tab": "convergence"},
    "typed formula": {"surface": "formula", "tab": "theory"},
    "wide bowl": {"surface": "wide", "dimensions": 30, "tab": "step"},
    "basins": {"surface": "round", "racers": [{"method": "newton"}], "basins": True},
    **{model: {"page": "fit", "model": model} for model in ("line", "logistic", "sine", "network")},
    "compare": {
        "page": "fit",
        "model": "network",
        "tab": "compare",
        "comparing": True,
        "starts": 1,
        "target": 0.1,
    },
    "rivals": {"page": "svm", "sample": OVERLAP, "kernel": "rbf", "gamma": 20, "rivals": RIVALS},
    "smo": {"page": "svm", "sample": OVERLAP, "kernel": "rbf", "C": 10, "tab": "smo"},
    "three classes": {"page": "svm", "sample": {"preset": "three"}, "kernel": "rbf"},
    "regression": {"page": "svm", "task": "regress", "kernel": "rbf", "tab": "points"},
    "risk curve": {"page": "svm", "risk_view": "curve", **SMALL},
    "risk map": {"page": "svm", "risk_view": "map", **SMALL},
}


@pytest.fixture
def restart(monkeypatch):
    """Call it with the seconds that an iteration takes, for a server with nothing in its caches."""

    monkeypatch.setattr(budget, "SERIES_SECONDS", budget.REQUEST_SECONDS)  # for fewer requests

    def restart(tick):
        ticks, stores = count(), {}
        monkeypatch.setattr(budget, "perf_counter", lambda: tick * next(ticks))
        fresh = property(lambda cache: stores.setdefault(cache, cachetools.LRUCache(64)))
        monkeypatch.setattr(Cache, "_entries", fresh.setter(lambda *_: None), raising=False)

    return restart


def words(client):
    """All that the page says once its work is done."""
    client.finish(most=20_000)
    return client.reply["picture"]["texts"], client.layout


def shortened(client):
    """Without thousands of runs for basins, trials or a map. SCENES has one of each in full."""
    cuts = {"basins": False, "starts": 1}
    if client.scene.get("risk_view") == "map":
        cuts["tab"] = ""
    client.scene |= {name: value for name, value in cuts.items() if name in client.scene}
    return client


@pytest.mark.parametrize("name", SCENES)
def test_every_kind_of_scene_ends_the_same_on_a_slow_server(connect, restart, name):
    restart(USUAL)
    usual = words(connect().open(**SCENES[name]))
    restart(SLOW)
    assert words(connect().open(**SCENES[name])) == usual
    assert "Working" not in str(usual)


@pytest.mark.parametrize("name", built_in())
def test_every_lesson_step_ends_the_same_on_a_slow_server(connect, restart, name):
    def read(tick):
        restart(tick)
        steps = range(1, len(built_in()[name].steps) + 1)
        return [words(shortened(connect().act("lesson", {"name": name, "step": i}))) for i in steps]

    assert read(SLOW) == read(USUAL)


def test_work_in_progress_says_so_and_goes_on_where_it_stopped(client, restart):
    restart(1 / 64)
    client.open(surface="rosenbrock", racers=[{"method": "gd"}], max_steps=1000)
    done = [0]
    while progress := re.fullmatch(r"Working: (\d+) iterations so far…", client.text("verdict-0")):
        done.append(int(progress[1]))
        client.ask()
    assert len(done) == 16
    assert set(np.diff(done)) <= {64, 65}  # a second's worth each time, and none of it again
    assert client.text("verdict-0").startswith("Out of steps")


def test_a_scene_finishes_even_if_each_request_meets_a_fresh_worker(client, restart):
    restart(SLOW)
    client.open(**SCENES["long race"])
    for _ in range(8):
        restart(SLOW)
        if not client.ask().reply["unfinished"]:
            break
    assert client.text("verdict-3").startswith("Converged")


def test_unfinished_work_is_neither_quoted_nor_marked(client, restart):
    restart(0.6)
    name, lesson = next(
        (name, lesson)
        for name, lesson in built_in().items()
        if lesson.steps[-1].goal and lesson.steps[-1].scene["page"] == "race"
    )
    client.act("lesson", {"name": name, "step": len(lesson.steps)})
    assert client.reply["unfinished"]
    assert client.text("goal") == "Working…"


def test_an_export_waits_for_the_whole_answer(client, restart):
    restart(SLOW)
    client.open(surface="rosenbrock", racers=[{"method": "gd"}], max_steps=1000)
    assert client.reply["unfinished"]
    assert len(client.export("Steps").splitlines()) == 1 + 1001


def test_only_a_scene_past_the_total_budget_is_out_of_time(connect, restart, monkeypatch):
    restart(0.5)
    scene = {"surface": "rosenbrock", "racers": [{"method": "gd"}], "max_steps": 1000}
    client = connect().open(**scene).finish()
    assert client.text("verdict-0") == budget.OUT_OF_TIME
    assert not client.ask().reply["unfinished"]
    monkeypatch.setattr(budget, "perf_counter", lambda: 0.0)
    assert connect().open(**scene).text("verdict-0").startswith("Out of steps")
    restart(0.5)
    with pytest.raises(InputError, match="Out of time"):
        client.export("Steps")


def test_only_the_budget_a_time_limit_and_the_timing_header_read_the_clock():
    root = Path(__file__).parents[2]
    readers = {
        path.relative_to(root).as_posix()
        for path in [*root.glob("core/**/*.py"), *root.glob("dashboard/**/*.py")]
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom) and ast.unparse(node).split()[1] == "time"
    }
    assert readers == {
        "core/resumable.py",
        "dashboard/jobs/budget.py",
        "dashboard/server/timing.py",
    }


def test_one_app_never_resumes_the_paused_work_of_another(monkeypatch):
    monkeypatch.setattr(budget, "perf_counter", count().__next__)

    def series(answer, to_the_end):
        def work(item):
            yield from [None] * 5
            return answer

        with Registry().in_use():
            request = budget.Budget()
            request.allow_series(to_the_end)
            return request.series("cells", TypeAdapter(list[str]), "mine", 1, work)

    assert series("before the edit", to_the_end=False) == []
    assert series("after the edit", to_the_end=True) == ["after the edit"]
