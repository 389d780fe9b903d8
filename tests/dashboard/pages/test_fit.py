"""The Fit page's two-weight models, points and files, as the browser meets them."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from dashboard.pages.fit.models import MODELS
from dashboard.pages.fit.problem import is_series

THREE = [[0, 1], [1, 3], [2, 2]]
"""Their least-squares line is t = 1.5 + 0.5x, which leaves E = 0.75."""


def points(xy, classes=None, **more):
    return {"xy": xy, "classes": classes or [0] * len(xy), **more}


def drag_point(client, place, **hand):
    client.scene["points"]["xy"][0] = place
    return client.ask(changed=["points"], **hand)


def drawing(client, stage):
    return client.reply["picture"]["drawings"][stage]


def path(client, racer=0):
    return np.array(client.marks(f"panel-{racer}", "trail")[0]["xy"])


def test_the_page_opens_on_a_line_that_four_methods_reach(client):
    client.open("fit")
    slope, intercept = np.polyfit(*np.transpose(client.scene["points"]["xy"]), 1)
    for racer in range(4):
        assert client.text(f"verdict-{racer}").startswith("Converged")
        assert_allclose(path(client, racer)[-1], [intercept, slope], atol=1e-4)
    assert len(path(client, 3)) == 3
    assert drawing(client, "panel-0")["aspect"] == 1
    assert client.layout.index('"data-stage":"data"') < client.layout.index("panel-0")


def test_the_line_states_its_answer_normal_equations_and_residuals(client):
    client.open("fit", points=points(THREE), tab="solution")
    assert client.text("finding") == "Least squares: x₂ = 1.5 + 0.5 · x₁"
    assert client.text("least") == "0.75"
    assert r"3 & 3 \\\\ 3 & 5" in client.layout
    assert r"6 \\\\ 7" in client.layout
    residuals = np.array(client.marks("data", "line")[0]["xy"], dtype=float)
    assert_allclose(residuals[1::3], [[0, 1.5], [1, 2], [2, 2.5]])


def test_a_film_holds_the_line_of_every_step_to_within_a_pixel(client):
    client.open("fit")
    film = client.marks("data", "film")[0]
    for step, (intercept, slope) in enumerate(path(client)):
        x, y = np.transpose(film["mark"]["xy"][np.searchsorted(film["steps"], step, "right") - 1])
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


def test_centring_and_scaling_makes_the_bowl_round_and_keeps_the_line(client):
    line = client.open("fit").text("finding")
    assert float(client.text("κ")) > 5
    assert client.edit(standardise=True).text("κ") == "1"
    assert client.text("finding") == line
    assert len(path(client, 2)) == 2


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


@pytest.mark.parametrize(
    ("model", "given", "said"),
    [
        ("line", points([]), "no points yet"),
        ("network", points([]), "no points yet"),
        ("line", points([[1, 2]]), "one point"),
        ("line", points([[1, 2], [1, 3]]), "Every x is the same"),
        ("sine", points([[0, 2], [0, 3]]), "Every x is 0"),
        ("tanh", points([[1, 2]]), "No single best fit"),
        ("logistic", points(THREE), "have 1 class"),
        ("classifier", points(THREE, [0, 1, 2], labels=["A", "B", "C"]), "have 3 classes"),
        ("logistic", points([[1, 1], [-1, -2]], [0, 1]), "separable, so E has no minimum"),
        ("line", points([[1e80, 1], [0, 2]]), "rescale"),
    ],
)
def test_awkward_points_get_a_sentence_and_keep_their_stages(client, model, given, said):
    client.open("fit", model=model, points=given)
    assert said in client.text("finding")
    assert client.scene["points"]["xy"] == given["xy"]
    assert drawing(client, "data")["points"] == "points"
    stages = re.findall(r'"data-stage":"([\w-]+)"', client.layout)
    assert len(stages) > 1
    assert all(drawing(client, stage) for stage in stages)


def test_a_unit_with_no_bias_says_when_the_origin_is_outside_the_points(client):
    far = points([[50, 50], [60, 70], [70, 55], [65, 80]], [0, 1, 0, 1])
    assert "has no bias" in client.open("fit", model="logistic", points=far).layout
    assert "has no bias" not in client.edit(standardise=True).layout
    assert "has no bias" not in client.open("fit", model="logistic").layout


def test_the_first_screen_needs_no_typesetter(client):
    assert "mathjax" not in client.open("fit").layout


def test_separable_classes_show_the_maximum_margin(client):
    client.open("fit", model="logistic", points=points([[-2, 0], [2, 1], [2, -1]], [0, 1, 1]))
    boundary, margins = (np.array(m["xy"], dtype=float) for m in client.marks("data", "line"))
    assert_allclose(boundary[:, 0], 0, atol=1e-6)
    assert '"maximum margin"' in client.layout
    assert_allclose(margins[[0, 1, 3, 4], 0], [-2, -2, 2, 2], atol=1e-6)
    assert '"maximum margin"' not in client.open("fit", model="logistic").layout


def test_a_margin_thinner_than_rounding_is_left_out_and_refuses_nothing(client):
    given = points(
        [[1, 0], [-9707078925794636.0, 1e9], [0, -1.5], [-2, 2], [0, 0]], [0, 1, 0, 1, 0]
    )
    client.open("fit", model="logistic", points=given, standardise=True)
    assert "separable" in client.text("finding")


@pytest.mark.parametrize(("model", "count"), [("tanh", 2), ("sine", 6)])
def test_the_marked_minima_come_in_mirror_pairs(client, model, count):
    minima = np.array(client.open("fit", model=model).marks("panel-0", "dots")[0]["xy"])
    assert len(minima) == count
    assert_allclose(minima[::2], -minima[1::2])


def test_stochastic_descent_lights_its_batch_and_fans_out_the_gradients(client):
    racer = {"method": "sgd", "settings": {"batch_size": 2, "shuffle": False}}
    client.open("fit", points=points([*THREE, [3, 3]]), racers=[racer], step=1)
    assert client.marks("data", "dots")[0]["xy"] == [[2, 2], [3, 3]]
    w, (x, t) = path(client)[1], np.transpose([*THREE, [3, 3]])
    pulls = (t - w[0] - w[1] * x)[:, None] * np.column_stack([np.ones(4), x])
    rays = np.array(client.marks("panel-0", "line")[0]["xy"], dtype=float)[1::3] - w
    assert_allclose(rays / abs(rays).max(), pulls / abs(pulls).max(), atol=1e-9)
    assert client.reply["picture"]["follows_step"]


def test_weights_of_very_different_scale_free_the_axes_and_say_so(client):
    client.open("fit").open_file(b"year,price\n1990,3\n2000,5\n2010,6\n2020,9\n")
    assert client.scene["standardise"]
    assert drawing(client, "panel-0")["aspect"] == 1
    assert drawing(client.edit(standardise=False), "panel-0")["aspect"] is None
    assert "too much in scale" in client.layout
    assert client.text("finding") == "Least squares: price = 4.8 + 0.19 · (year − 2000)"


def test_a_file_brings_the_kind_of_model_that_it_needs(client):
    classes, curve = b"a,b,label\n1,2,p\n2,1,q\n3,3,p\n0,5,q\n", b"a,b\n1,2\n2,1\n4,4\n"
    assert client.open("fit").open_file(classes).scene["model"] == "logistic"
    assert client.edit(model="classifier").open_file(curve).scene["model"] == "network"


@pytest.mark.parametrize("standardise", [True, False])
def test_old_faithful_is_stated_in_its_own_units(client, data, standardise):
    client.open("fit").open_file((data / "faithful.csv").read_bytes())
    said = client.edit(standardise=standardise).text("finding")
    assert said == "Least squares: waiting = 33.47 + 10.73 · eruptions"


@pytest.mark.parametrize("name", ["ex2data1.txt", "mcycle.csv"])
@pytest.mark.parametrize("standardise", [True, False])
def test_unscaled_files_are_fitted(client, data, name, standardise):
    client.open("fit").open_file((data / name).read_bytes()).edit(standardise=standardise)
    assert client.text("verdict-3").startswith("Converged")
    assert not any("iverg" in client.text(f"verdict-{i}") for i in range(4))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("standardise", [True, False])
def test_the_script_ends_where_the_sheet_of_steps_does(client, model, standardise, capsys):
    client.open("fit", model=model, standardise=standardise, max_steps=12)
    names = {}
    exec(client.post("export/python").text, names)
    last_row = client.post("export/Steps").text.splitlines()[-1].split(",")
    end = names["runs"][-1].path[-1]
    assert_allclose(end, [float(cell) for cell in last_row[2 : 2 + len(end)]], rtol=1e-5)
    assert "steps to" in capsys.readouterr().out


def test_exported_points_open_again_as_they_were(client):
    before = client.open("fit", model="logistic").scene["points"]
    assert client.open_file(client.post("export/Points").data).scene["points"] == before


def csv(*columns, header="x,y"):
    rows = (",".join(map(str, row)) for row in zip(*columns, strict=True))
    return "\n".join([header, *rows]).encode()


def test_a_line_through_timestamps_opens_scaled_and_has_its_slope(client):
    i = np.arange(20)
    client.open("fit").open_file(csv(1_700_000_000 + 10 * i, 5 + 20 * i))
    assert client.scene["standardise"]
    assert all(client.text(f"verdict-{racer}").startswith("Converged") for racer in range(4))
    for standardise in True, False:
        said = client.edit(standardise=standardise).text("finding")
        assert said == "Least squares: y = 5 + 2 · (x − 1700000000)"
    assert client.text("κ") == "above 10¹³"
    assert not any(client.text(f"verdict-{racer}").startswith("Flat") for racer in range(4))


@pytest.mark.parametrize("labels", [["Ann", "Bob"], ["a", "b", ""], list("abcdefghijkl")])
@pytest.mark.parametrize("years", [range(1990, 2014), [1990, 2003, 1991, 2020] * 6])
def test_years_and_prices_open_as_a_line_whatever_their_labels(client, labels, years):
    prices = [3.5 * year - 6000.25 for year in years]
    client.open("fit").open_file(csv(years, prices, (labels * 12)[:24], header="Year,Price,Agent"))
    assert client.text("finding") == "Least squares: Price = 999.75 + 3.5 · (Year − 2000)"
    assert len(client.scene["points"]["xy"]) == 24
    assert client.scene["standardise"]


@pytest.mark.parametrize(
    ("model", "f", "a", "b"), [("sine", np.sin, 2, 5), ("tanh", np.tanh, 40, 0.8)]
)
@pytest.mark.parametrize("standardise", [True, False])
def test_a_curve_is_stated_in_the_units_of_the_axes(client, model, f, a, b, standardise):
    x = np.linspace(0, 10, 60)
    given = points(np.column_stack([x, a * f(b * x)]).tolist())
    client.open("fit", model=model, points=given, standardise=standardise, tab="solution")
    assert f"(a, b) = ({a}, {b})" in client.text("finding")
    assert f'"{b}"' in client.layout
    assert ("scaled" in drawing(client, "panel-0")["axes"][0]["title"]) == standardise


@pytest.mark.parametrize("model", ["line", "tanh", "sine"])
def test_scaling_leaves_the_least_error_as_it_is(client, model):
    least = client.open("fit", model=model).text("least")
    assert client.edit(standardise=True).text("least") == least


def test_a_minimum_that_a_racer_has_beaten_is_not_called_best(client):
    x = np.array([0.3, 1.1, 1.7, 2.9, 3.2, 4.6, 5.3, 6.1])
    given = points(np.column_stack([x, 2 * np.sin(30 * x)]).tolist())
    racers = [{"method": "lm"}]
    client.open("fit", model="sine", points=given, start=[1.9, 30.01], racers=racers, max_steps=1)
    assert client.text("finding").startswith("A method has reached (a, b) = (2, 30), lower than")
    assert client.edit(max_steps=50).text("finding").startswith("Best fit found: (a, b) = (2, 30)")
    assert client.solved().measures()["least_error"] < 1e-9


@pytest.mark.parametrize(
    ("x", "expected"),
    [
        (np.arange(12) / 12 + 1990, True),
        ((np.arange(20) / 3).round(2), True),
        (np.cumsum([31, 28, 31, 30, 31, 30, 31, 31]), True),
        (np.delete(np.arange(30.0), [7, 19])[::-1], True),
        (np.tile(np.arange(10.0), 10), False),
        (np.sort(np.random.default_rng(0).normal(size=30)), False),
        (np.ones(9), False),
    ],
)
def test_a_series_may_have_rounded_or_missing_steps(x, expected):
    assert is_series(x) == expected


@pytest.mark.parametrize("model", ["line", "tanh", "sine"])
@pytest.mark.parametrize("standardise", [True, False])
def test_a_perfect_fit_shows_no_rounding_residue(client, model, standardise):
    x = np.linspace(-0.7, 2.3, 11)
    t = 0.3 * {"line": x, "tanh": np.tanh(1.1 * x), "sine": np.sin(1.1 * x)}[model]
    given = points(np.column_stack([x, t]).tolist())
    client.open("fit", model=model, points=given, standardise=standardise, tab="solution")
    assert client.text("least") == "0"
    assert "×10" not in client.text("finding")
    assert not re.findall(r".{60}10(?:⁻¹|\^\{-1).{20}", client.layout)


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


def test_a_logistic_unit_on_one_line_of_points_claims_no_single_best_fit(client):
    given = points([[1, 1], [2, 2], [-1, -1], [3, 3]], [0, 1, 0, 1])
    assert "No single" in client.open("fit", model="logistic", points=given).text("finding")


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


def test_the_table_of_steps_names_the_weights_as_the_maps_do(client):
    assert b'"step","w0","w1","E"' in client.open("fit", standardise=True).export("Steps")
