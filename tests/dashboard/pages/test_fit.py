"""The Fit page's models and views, as the browser meets them."""

import inspect

import numpy as np
import pytest
from numpy.testing import assert_allclose

from dashboard.pages.fit.models import MODELS
from tests.dashboard.pages.fitting import THREE, drag_point, drawing, frames, path, points


def test_the_page_opens_on_a_line_that_four_methods_reach(client):
    client.open("fit")
    slope, intercept = np.polyfit(*np.transpose(client.scene["points"]["xy"]), 1)
    for racer in range(4):
        assert client.text(f"verdict-{racer}").startswith("Converged")
        assert_allclose(path(client, racer)[-1], [intercept, slope], atol=1e-4)
    assert len(path(client, 3)) == 3
    assert drawing(client, "panel-0")["aspect"] == 1
    assert client.layout.index('"data-stage":"data"') < client.layout.index("panel-0")


def test_a_film_holds_the_line_of_every_step_to_within_a_pixel(client):
    client.open("fit")
    film = client.marks("data", "film")[0]
    for step, (intercept, slope) in enumerate(path(client)):
        x, y = frames(film)[np.searchsorted(film["steps"], step, "right") - 1].T
        assert_allclose(y, intercept + slope * x, atol=0.006)
    assert not client.reply["picture"]["follows_step"]


def test_films_wait_while_a_point_moves_but_not_while_the_pointer_hovers(client):
    client.open("fit")
    assert len(client.ask(moving=True).marks("data", "film")[0]["steps"]) > 10
    assert len(drag_point(client, [1, 1], moving=True).marks("data", "film")[0]["steps"]) == 1


def test_the_window_and_start_keep_still_until_a_lost_minimum_is_released(client):
    client.open("fit")
    home, start, end = client.scene["weight_home"], client.scene["start"], path(client)[-1]
    drag_point(client, [-2, 2])
    assert not np.allclose(path(client)[-1], end, atol=0.05)
    for hand in {"moving": True}, {"held": True}:
        drag_point(client, [-3, 90], **hand)
        assert (client.scene["weight_home"], client.scene["start"]) == (home, start)
    x0, x1, y0, y1 = client.ask().scene["weight_home"]
    for w0, w1 in path(client, 3)[[0, -1]]:
        assert x0 < w0 < x1
        assert y0 < w1 < y1


def test_a_written_scene_keeps_its_own_views_and_start(client):
    given = {"data_view": [-9, 9, -5, 5], "view": [20, 30, 20, 30], "start": [25, 25]}
    assert client.open("fit", **given).ask().scene.items() >= given.items()


@pytest.mark.parametrize("model", MODELS)
def test_a_model_brings_its_own_points_but_never_discards_drawn_ones(client, model):
    client.open("fit", model="sine").edit(model=model)
    assert client.scene["sample"]["preset"] == MODELS[model].sample.preset
    drawn = drag_point(client, [0.5, 0.5]).scene["points"]
    assert client.edit(model="tanh").scene["points"] == drawn


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("size", [5, 400])
def test_no_default_diverges(client, model, size):
    racers = [{"method": name} for name in ("gd", "momentum", "nesterov", "sgd")]
    sample = MODELS[model].sample.replace(size=size).model_dump()
    client.open("fit", model=model, racers=racers, max_steps=80).edit(sample=sample)
    assert not any("iverg" in client.text(f"verdict-{i}") for i in range(4))


def test_the_first_screen_needs_no_typesetter(client):
    assert "mathjax" not in client.open("fit").layout


def test_stochastic_descent_lights_its_batch_and_fans_out_the_gradients(client):
    racer = {"method": "sgd", "settings": {"batch_size": 2, "shuffle": False}}
    client.open("fit", points=points([*THREE, [3, 3]]), racers=[racer], step=1)
    assert client.marks("data", "dots")[0]["xy"] == [[2, 2], [3, 3]]
    w, (x, t) = path(client)[1], np.transpose([*THREE, [3, 3]])
    pulls = (t - w[0] - w[1] * x)[:, None] * np.column_stack([np.ones(4), x])
    rays = np.array(client.marks("panel-0", "line")[0]["xy"], dtype=float)[1::3] - w
    assert_allclose(rays / abs(rays).max(), pulls / abs(pulls).max(), atol=1e-9)
    assert client.reply["picture"]["follows_step"]


@pytest.mark.parametrize("view", [None, [0, 3, 1, 3]])
def test_a_link_from_when_scaling_centred_a_sine_opens_on_its_minimum(client, view):
    x = np.linspace(0, 10, 60)
    given = points(np.column_stack([x, 2 * np.sin(5 * x)]).tolist())
    old = {"weight_home": [-2.9, 2.9, -7.1, 7.1], "start": [-1.4, 5], "view": view}
    scene = client.open("fit", model="sine", points=given, standardise=True, **old).scene
    x0, x1, y0, y1 = scene["view"] or scene["weight_home"]
    for a, b in client.solved().result.best, scene["start"]:
        assert x0 < a < x1
        assert y0 < b < y1


def test_an_older_link_keeps_a_window_and_start_that_still_suit(client):
    old = {"weight_home": [-3, 3, -6, 6], "start": [-1, 2], "view": [0, 2, 0, 4]}
    assert client.open("fit", model="tanh", standardise=True, **old).scene.items() >= old.items()


def test_a_kept_path_stays_while_the_points_move_and_goes_with_the_model(client):
    assert "Keep for comparison" in client.open("fit", racers=[{"method": "cg"}]).layout
    before = path(client.act("keep_paths"))
    (ghost,) = drag_point(client, [1, 2]).marks("panel-0", "line")
    assert_allclose(ghost["xy"], before, atol=1e-3)
    assert not client.edit(model="network").scene["ghosts"]
    assert "Keep for comparison" not in client.layout


@pytest.mark.parametrize("model", MODELS)
def test_an_absent_method_is_named_and_the_rest_race(client, model):
    racers = [{"method": "mine", "settings": {"eta": 1}}, {"method": "cg"}]
    client.open("fit", model=model, racers=racers, max_steps=5)
    assert "no method “mine”" in client.text("verdict-0")
    assert client.reply["picture"]["steps"]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("arrangement", ["panels", "overlay"])
def test_only_solve_evaluates_the_model(client, monkeypatch, model, arrangement):
    given = {"racers": [{"method": "sgd"}], "max_steps": 3, "tab": MODELS[model].tabs[0]}
    solved = client.open("fit", model=model, arrangement=arrangement, **given).solved()
    objective = type(solved.result.problem.objective)
    for name, _ in inspect.getmembers(objective, inspect.isfunction):
        if not name.startswith("__"):
            monkeypatch.setattr(objective, name, None)
    assert solved.picture().drawings["data"].marks
    assert MODELS[model].title in str(solved.layout())
