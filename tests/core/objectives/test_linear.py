import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from core import InputError, least_squares, read_points


@given(st.integers(0, 999), st.integers(1, 8), st.integers(1, 5), st.integers(0, 5))
def test_equals_the_pseudoinverse_at_any_rank(seed, patterns, inputs, rank):
    random = np.random.default_rng(seed)
    x = random.integers(-3, 4, (patterns, rank)) @ random.integers(-3, 4, (rank, inputs)) + 1
    t = random.normal(size=(patterns, 2))
    expected = np.linalg.pinv(np.column_stack([np.ones(patterns), x]), rcond=1e-12) @ t
    assert_allclose(least_squares(x, t), expected, atol=1e-9)
    assert_allclose(least_squares(x, t[:, 0]), expected[:, 0], atol=1e-9)


@pytest.mark.parametrize("offset", [2000, 1.7e9, 1.7e12])
def test_years_and_timestamps(offset):
    steps = np.arange(20.0)
    assert_allclose(least_squares(offset + steps, 3 + steps / 2), [3 - offset / 2, 0.5], rtol=1e-13)


def test_columns_of_very_different_sizes():
    x = np.random.default_rng(0).normal(size=(30, 2)) * [1e-12, 1e12]
    assert_allclose(least_squares(x, 1 + x @ [2e12, 3e-12]), [1, 2e12, 3e-12], rtol=1e-12)


def test_collinear_but_for_rounding():
    celsius = np.linspace(20, 21, 50)
    x = np.column_stack([celsius, 1.8 * celsius + 32])
    expected = np.linalg.pinv(np.column_stack([np.ones(50), x]), rcond=1e-10) @ np.sin(celsius)
    assert_allclose(least_squares(x, np.sin(celsius)), expected, rtol=1e-8)


def test_old_faithful(data):
    points = read_points((data / "faithful.csv").read_bytes(), "f.csv", x="eruptions", y="waiting")
    assert_allclose(least_squares(*points.xy.T), [33.474397, 10.729641], atol=1e-6)


@pytest.mark.parametrize(
    ("x", "t", "cause"),
    [
        ([], [], "no points"),
        ([1, 2], [1], "2 inputs but 1 targets"),
        ([1, np.nan], [1, 2], "finite"),
        (3, 4, "list of numbers"),
        ([1e200, 1], [1, 2], "rescale"),
    ],
)
def test_refusals(x, t, cause):
    with pytest.raises(InputError, match=cause):
        least_squares(x, t)
