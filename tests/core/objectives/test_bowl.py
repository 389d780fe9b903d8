"""The quadratic bowl and its presets."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from core import BOWLS, InputError, Quadratic


def test_value_and_derivatives():
    bowl, w = Quadratic([[3, 2], [2, 6]], centre=[2, -2]), np.array([-2.0, -2.0])
    assert bowl.error(w) == 24
    assert bowl.gradient(w).tolist() == [-12, -8]
    assert bowl.hessian(w).tolist() == [[3, 2], [2, 6]]
    assert bowl.errors(np.array([[w, bowl.centre]])).tolist() == [[24, 0]]


def test_eigenvalues_of_the_tilted_bowl():
    assert_allclose(BOWLS["tilted"].objective.eigenvalues, [1.381966, 3.618034], atol=1e-6)


@pytest.mark.parametrize("scale", [1e-100, 1, 1e100])
@pytest.mark.parametrize(
    ("hessian", "shape"),
    [
        ([[2, 1], [1, 3]], "bowl"),
        ([[1, 0], [0, 1e-20]], "bowl"),
        ([[0.1, 0.3], [0.3, 0.9]], "trough"),
        ([[0, 1], [1, 0]], "saddle"),
        ([[1, 0], [0, -1e-20]], "saddle"),
        ([[-2, 1], [1, -3]], "dome"),
        ([[-1, 0], [0, 0]], "ridge"),
        ([[0, 0], [0, 0]], "flat"),
    ],
)
def test_shape_at_any_scale(hessian, shape, scale):
    bowl = Quadratic(scale * np.array(hessian))
    assert bowl.shape == shape
    assert math.isinf(bowl.condition) == (shape in ("trough", "ridge", "flat"))


@given(st.floats(1.01, 1e6), st.floats(-89, 89))
def test_a_rotated_bowl_has_its_condition_and_angle(condition, angle):
    bowl = Quadratic.rotated(condition, angle)
    assert_allclose(bowl.eigenvalues, [10 / condition, 10], rtol=1e-8)
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    assert_allclose(bowl.eigenvectors, [[cos, -sin], [sin, cos]], atol=1e-9)


def test_a_random_bowl_follows_its_seed():
    first, again, other = (Quadratic.random(50, 30, seed) for seed in (1, 1, 2))
    assert first.condition == pytest.approx(30)
    assert np.array_equal(first.matrix, again.matrix)
    assert not np.allclose(first.matrix, other.matrix)


@pytest.mark.parametrize("preset", BOWLS.values(), ids=BOWLS)
def test_a_preset_shows_its_start_and_centre(preset):
    x0, x1, y0, y1 = preset.window
    assert all(x0 < x < x1 and y0 < y < y1 for x, y in (preset.start, preset.objective.centre))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Quadratic([[1, 2], [3, 4]]), "symmetric"),
        (lambda: Quadratic([[1e-20, 2e-20], [3e-20, 4e-20]]), "symmetric"),
        (lambda: Quadratic([[1, 2, 3], [2, 1, 3]]), "square"),
        (lambda: Quadratic([]), "square"),
        (lambda: Quadratic([[math.nan]]), "finite"),
        (lambda: Quadratic([[1]], centre=[1, 2]), "centre"),
        (lambda: Quadratic.rotated(0.5, 0), "condition"),
        (lambda: Quadratic.rotated(2, math.inf), "angle"),
        (lambda: Quadratic.random(0, 2), "dimensions"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises(InputError, match=cause):
        make()
