"""Methods and surfaces that were added to an app, and links that name ones that were not."""

from contextlib import contextmanager

import numpy as np
import pytest

import core
from core.optimizers.registry import as_method
from dashboard.app import create_app
from dashboard.drawing.marks import AnimatedLine, Trail
from dashboard.drawing.viewport import Hover, Viewport
from dashboard.jobs.budget import Budget
from dashboard.pages.race import PAGE
from dashboard.pages.race.figure import picture_of
from dashboard.pages.race.scene import RaceScene, surface_groups
from dashboard.pages.race.tabs import TABS
from dashboard.scenes.registry import Registry
from dashboard.server.opening import Site
from dashboard.server.user_code import registry_of


def mine(f, w, eta=0.1):
    while True:
        w = w - eta * f.gradient(w)
        yield w


def broken(f, w):
    yield w - 0.1 * f.gradient(w)
    raise KeyError("velocity")


def valley(w):
    return (w[0] - 1) ** 2 + 4 * (w[1] + 0.5) ** 2


def fenced(w):
    if w[0] > 500:
        raise KeyError("fence")
    return valley(w)


def faulty(w):
    return w[2]


@contextmanager
def serving(client, registry):
    """Make the client talk to an app with this registry, which is also the current one."""
    client.http = create_app(Site(registry=registry)).server.test_client()
    with registry.in_use():
        yield


def added(client, methods=(), surfaces=()):
    return serving(client, registry_of(methods, surfaces))


def path(client, panel=0):
    return np.array(client.marks(f"panel-{panel}", "trail")[0]["xy"], dtype=float)


PAIR = [{"method": "gd", "settings": {"eta": 0.1}}, {"method": "mine"}]


@pytest.mark.parametrize("tab", ["", *(tab.name for tab in TABS)])
def test_an_added_method_races_on_an_added_surface(client, tab):
    with added(client, [mine], [valley]):
        client.open(surface="valley", racers=PAIR, tab=tab, selected=1)
        assert surface_groups()["Your own"]["valley"] == "valley"
    assert path(client, 1) == pytest.approx(path(client, 0))
    assert path(client, 1)[-1] == pytest.approx([1, -0.5], abs=1e-4)
    assert "racers.1.settings.eta" in client.layout


def test_an_added_method_with_a_fixed_rate_is_not_said_to_choose_its_steps(client):
    def fixed(f, w):
        yield from mine(f, w)

    with added(client, [fixed]):
        assert "chooses its own" not in client.open(racers=[{"method": "fixed"}]).layout
        assert "chooses its own" in client.open(racers=[{"method": "cg"}]).layout


@pytest.mark.parametrize("start", [[9.0], [9.0, -7.0], [9.0, -7.0, 1.0]])
def test_an_added_surface_may_give_its_own_start(client, start):
    objective = core.Function(lambda w: (w - 1) @ (w - 1)).with_size(len(start))
    with serving(client, Registry(surfaces={"bowl": core.Surface("Mine", objective, start)})):
        race = client.open(surface="bowl").solved().result.race
    assert race.start.tolist() == start
    assert client.text("verdict-3").startswith("Converged")
    assert '"condition"' not in client.layout


def test_an_added_method_has_a_colour_of_its_own(client):
    with added(client, [mine]):
        client.open(racers=[{"method": "bfgs"}, {"method": "mine"}, {"method": "mine"}])
    assert len({client.marks(f"panel-{i}", "trail")[0]["colour"] for i in range(3)}) == 3


def test_a_new_definition_under_an_old_name_is_run_anew(client):
    def halved(f, w, eta=0.1):
        return mine(f, w, eta / 2)

    moves = []
    for function in mine, halved:
        with serving(client, Registry({"mine": as_method(function)})):
            first, second, *_ = path(client.open(racers=PAIR), 1)
        moves.append(second - first)
    assert moves[1] == pytest.approx(moves[0] / 2)


@pytest.mark.parametrize("page", ["race", "fit"])
def test_an_absent_or_failing_method_is_named_in_its_panel_alone(client, page):
    racers = [{"method": "mine", "settings": {"lr": 1}}, {"method": "broken"}, {"method": "cg"}]
    with added(client, [broken]):
        client.open(page, racers=racers, tab="convergence")
    assert "no method “mine”" in client.text("verdict-0")
    assert "broken (line" in client.text("verdict-1")
    assert client.text("verdict-2").startswith("Converged")
    assert "no method “mine”" in client.act("add_racer", "mine").refusal


@pytest.mark.parametrize(
    ("name", "words"), [("valley", "no surface “valley”"), ("faulty", "IndexError")]
)
def test_an_absent_or_failing_surface_is_named_and_another_can_be_chosen(client, name, words):
    with added(client, surfaces=[faulty]):
        client.open(surface=name, tab="convergence")
        assert words in client.layout + client.text("verdict-0")
        assert client.edit(surface="bowl").text("verdict-0").startswith("Converged")


def test_a_surface_that_fails_off_the_paths_keeps_them(client):
    with added(client, surfaces=[fenced]):
        client.open(surface="fenced", view=[0, 900, -5, 5], arrangement="relief", gradients=True)
        assert "KeyError" in client.text("map-fault")
        assert client.text("verdict-3").startswith("Converged")
        client.ask(hover={"stage": "panel-0", "at": [800, 0]}, moving=True)
        assert "fenced (line" in client.text("tip")


def test_the_script_asks_for_the_functions_and_then_reruns_the_race(client):
    with added(client, [mine], [valley]):
        solved = client.open(surface="valley", racers=PAIR).solved()
        script = solved.page.scripts["Python"](solved.result)
    assert "Define or import `mine`" in script
    assert "Define or import `valley`" in script
    names = {"mine": mine, "valley": valley}
    exec(script, names)
    assert names["runs"][1].path == pytest.approx(path(client, 1))


def test_finished_runs_are_drawn_with_their_names_and_verdicts():
    runs = [core.minimize(valley, [30, 10], mine, eta=eta) for eta in (0.1, 0.3)]
    drawing, caption = picture_of(runs)
    names = [trail.name for layer in drawing.marks for trail in layer.marks]
    assert names == ["mine (eta = 0.1)", "mine (eta = 0.3)"]
    assert caption[0] == f"mine (eta = 0.1): {runs[0].reason}"
    assert drawing.aspect == 1
    assert all(drawing.window.holds(*w) for w in runs[0].path)
    assert drawing.window.x1 - drawing.window.x0 < 200, "the diverging run does not set the scale"


def test_a_picture_suits_the_number_of_weights():
    curve, _ = picture_of([core.minimize(lambda w: w[0] ** 2, [2], "gd", eta=0.1)])
    assert [type(mark) for mark in curve.marks[0].marks] == [Trail, AnimatedLine, AnimatedLine]
    chart, _ = picture_of([core.minimize(lambda w: w @ w, [1, 2, 3], "gd", eta=0.1)])
    assert chart.axes[1].scale == "log"
    still, _ = picture_of([core.minimize(valley, [1, -0.5], "cg")])
    assert still.window.x0 < 1 < still.window.x1


@pytest.mark.parametrize(
    "fields",
    [
        {"gradients": True, "eigen_axes": True, "frame": "whitened", "tab": "theory"},
        {"arrangement": "relief", "tab": "convergence"},
        {"racers": [{"method": "newton"}], "tab": "step"},
    ],
)
def test_only_solve_evaluates_the_surface(client, fields):
    calls = []

    def watched(w):
        calls.append(w)
        return valley(w)

    with added(client, surfaces=[watched]):
        scene = PAGE.completed(RaceScene(surface="watched", max_steps=5, **fields))
        solved = PAGE.solved(scene, Viewport(hover=Hover(stage="panel-0", at=(1, 1))), Budget())
        calls.clear()
        assert "E = " in solved.picture().texts["tip"]
        solved.layout()
    assert not calls
