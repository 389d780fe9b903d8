"""Files and exports of the Fit page, and the units in which a fit is stated."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from dashboard.pages.fit.models import MODELS
from dashboard.pages.fit.problem import is_series
from tests.dashboard.pages.fitting import drawing, path, points


def test_centring_and_scaling_makes_the_bowl_round_and_keeps_the_line(client):
    line = client.open("fit").text("finding")
    assert float(client.text("κ")) > 5
    assert client.edit(standardise=True).text("κ") == "1"
    assert client.text("finding") == line
    assert len(path(client, 2)) == 2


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


def test_the_table_of_steps_names_the_weights_as_the_maps_do(client):
    assert b'"step","w0","w1","E"' in client.open("fit", standardise=True).export("Steps")
