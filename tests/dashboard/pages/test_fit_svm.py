"""The SVM's objective on the Fit page."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.dashboard.pages.fitting import frames

THREE = {"xy": [[3, 3], [4, 3], [1, 1]], "classes": [1, 1, 0]}
"""Their SVM has w = (½, ½) and b = −2."""


def test_the_sentence_gives_the_svm_and_follows_its_controls(client):
    client.open("fit", model="svm", points=THREE, tab="solution").finish()
    assert client.text("finding") == "The SVM: w = (0.5, 0.5), b = −2."
    client.act("enter", ["parameters.C", "0.1"]).finish()
    assert "w = (0.2, 0.2)" in client.text("finding")
    assert "C must be a number from" in client.edit(parameters={"C": -1}).refusal
    assert "Σ ξ²" in client.edit(parameters={"squared": True}).layout


@pytest.mark.parametrize("standardise", [False, True])
def test_the_minimum_is_that_of_the_svm_page(connect, standardise):
    fit = connect().open("fit", model="svm", parameters={"C": 3}, standardise=standardise)
    given = {"points": fit.scene["points"], "standardise": standardise}
    svm = connect().open("svm", kernel="linear", margin="soft", C=3, **given)
    ours, theirs = fit.solved().measures(), svm.solved().measures()
    assert ours["least_error"] == pytest.approx(theirs["primal"])
    if not standardise:
        assert_allclose([ours["best_w1"], ours["best_w2"]], [theirs["w1"], theirs["w2"]])


@pytest.mark.parametrize("standardise", [False, True])
def test_a_racer_has_its_boundary_and_margins_among_the_points(client, standardise):
    given = {"points": {"xy": [[1, 5], [3, 5]], "classes": [0, 1]}, "standardise": standardise}
    client.open("fit", model="svm", racers=[{"method": "bfgs"}], parameters={"C": 9}, **given)
    client.finish()
    lines = np.array([frames(film)[-1] for film in client.marks("data", "film")])
    assert_allclose(lines[..., 0], [[1, 1], [2, 2], [3, 3]], atol=0.02)


@pytest.mark.parametrize("C", [1e-3, 1, 1e3])
@pytest.mark.parametrize("size", [12, 300])
def test_default_rates_descend_at_any_cost_and_size(client, C, size):
    sample = {"preset": "overlap", "size": size}
    found = client.open("fit", model="svm", sample=sample, parameters={"C": C}).solved().measures()
    height = found["start_error"] - found["least_error"]
    assert all(found[f"error_{i}"] - found["least_error"] < 0.05 * height for i in (1, 2))
    assert not any(e.rate_scale.limit for e in client.solved().result.race.entries[:2])


def test_the_hinge_stalls_a_search_on_a_drawn_crease_and_its_square_does_not(client):
    client.open("fit", model="svm", racers=[{"method": "cg"}])
    assert client.solved().measures()["stalled_1"]
    assert any(line["name"] == "crease" for line in client.marks("panel-0", "line"))
    assert client.edit(parameters={"squared": True}).solved().measures()["converged_1"]
    assert not any(line["name"] == "crease" for line in client.marks("panel-0", "line"))
