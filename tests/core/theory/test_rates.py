"""Predicted rates against known values and against real runs."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import core
from core import BOWLS, minimize
from core.theory.geometry import Frame
from core.theory.rates import (
    best_eta,
    line_search_rate,
    predicted_decay,
    predicted_rate,
)

TILTED = BOWLS["tilted"].objective
COVERED = [name for name, method in core.METHODS.items() if method.theory]
methods = st.sampled_from(COVERED)
spectra = st.floats(1, 500).map(lambda condition: [2, 2 * condition])
momenta = st.floats(0, 0.95)


def test_the_tilted_bowl():
    assert core.stability_limit("gd", TILTED.eigenvalues) == pytest.approx(0.552786, abs=1e-6)
    assert core.best_tuning("gd", TILTED.eigenvalues) == pytest.approx((0.4, 0, 0.447214), abs=1e-6)


@given(methods, spectra, momenta)
def test_the_rate_is_one_at_the_limit(method, spectrum, mu):
    limit = core.stability_limit(method, spectrum, mu)
    below, at, above = predicted_rate(method, spectrum, limit * np.array([0.99, 1, 1.01]), mu)
    assert below < at == pytest.approx(1)
    assert above > 1


@given(methods, spectra, momenta)
def test_nothing_on_the_map_beats_the_best(method, spectrum, mu):
    best, etas = core.best_tuning(method, spectrum), np.linspace(0, 4 / spectrum[1], 200)
    assert predicted_rate(method, spectrum, best.eta, best.mu) == pytest.approx(best.rate, abs=1e-6)
    assert (
        predicted_rate(method, spectrum, etas, np.linspace(0, 1, 50)[:, None]).min()
        > best.rate - 1e-6
    )
    at_this_mu = predicted_rate(method, spectrum, best_eta(method, spectrum, mu), mu)
    assert at_this_mu < predicted_rate(method, spectrum, etas, mu).min() + 1e-6


@pytest.mark.parametrize("method", COVERED)
def test_a_run_does_what_is_predicted(method):
    bowl = core.Quadratic.rotated(30, 20)
    settings = {"eta": 0.1} | ({} if method == "gd" else {"mu": 0.3})
    run = minimize(bowl, [2, 2], method, **settings)
    coordinates = Frame(bowl).project(run.path)
    decay = predicted_decay(method, bowl.eigenvalues, len(run.steps), **settings)
    assert_allclose(coordinates, coordinates[0] * decay, atol=1e-12)
    rate = predicted_rate(method, bowl.eigenvalues, **settings)
    assert core.measured_rate(run.path, bowl.centre) == pytest.approx(rate)


def test_boyds_start_is_the_worst_for_a_line_search():
    bowl = BOWLS["boyd"].objective
    measured = core.measured_rate(minimize(bowl, [10, 1], "line_search").path, bowl.centre)
    assert measured == pytest.approx(line_search_rate(bowl.eigenvalues)) == 9 / 11


def test_where_the_theory_has_no_answer():
    assert core.best_tuning("gd", [-1, 2]) is best_eta("gd", [0, 2]) is None
    assert core.stability_limit("gd", [-2, -1]) == math.inf
    assert core.measured_rate(np.ones((1, 2)), [0, 0]) is None
    assert core.measured_rate(np.array([[1.0, 1], [0, 0]]), [0, 0]) == 0
    with pytest.raises(core.InputError, match="covers only"):
        core.stability_limit("adam", [1, 2])
