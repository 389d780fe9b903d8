"""What the Fit page says of each two-weight model's best fit."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.dashboard.pages.fitting import THREE, drawing, points


def test_the_line_states_its_answer_normal_equations_and_residuals(client):
    client.open("fit", points=points(THREE), tab="solution")
    assert client.text("finding") == "Least squares: x₂ = 1.5 + 0.5 · x₁"
    assert client.text("least") == "0.75"
    assert r"3 & 3 \\\\ 3 & 5" in client.layout
    assert r"6 \\\\ 7" in client.layout
    residuals = np.array(client.marks("data", "line")[0]["xy"], dtype=float)
    assert_allclose(residuals[1::3], [[0, 1.5], [1, 2], [2, 2.5]])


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


def test_a_minimum_that_a_racer_has_beaten_is_not_called_best(client):
    x = np.array([0.3, 1.1, 1.7, 2.9, 3.2, 4.6, 5.3, 6.1])
    given = points(np.column_stack([x, 2 * np.sin(30 * x)]).tolist())
    racers = [{"method": "lm"}]
    client.open("fit", model="sine", points=given, start=[1.9, 30.01], racers=racers, max_steps=1)
    assert client.text("finding").startswith("A method has reached (a, b) = (2, 30), lower than")
    assert client.edit(max_steps=50).text("finding").startswith("Best fit found: (a, b) = (2, 30)")
    assert client.solved().measures()["least_error"] < 1e-9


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


def test_a_logistic_unit_on_one_line_of_points_claims_no_single_best_fit(client):
    given = points([[1, 1], [2, 2], [-1, -1], [3, 3]], [0, 1, 0, 1])
    assert "No single" in client.open("fit", model="logistic", points=given).text("finding")
