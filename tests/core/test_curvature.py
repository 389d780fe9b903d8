import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.curvature import Curvature, Shape


@pytest.mark.parametrize("size", [1, 2, 3])
def test_axes_diagonalise_the_hessian_in_any_units(size):
    random = np.random.default_rng(size)
    for _ in range(300):
        plain = random.normal(size=(size, size))
        plain = plain @ plain.T if random.random() < 0.5 else plain + plain.T
        units = 10 ** random.uniform(-2, 2, size) * 10 ** random.uniform(-70, 70)
        hessian = plain * np.outer(units, units)
        curvature = Curvature(hessian)
        diagonal = curvature.axes.T @ hessian @ curvature.axes
        assert_allclose(diagonal, np.diag(curvature.values), atol=1e-12 * abs(diagonal).max())
        assert curvature.values == sorted(curvature.values)
        assert_allclose(np.sign(curvature.values), np.sign(np.linalg.eigvalsh(plain)))
        g = random.normal(size=size)
        assert_allclose(curvature.solve(g * units) * units, np.linalg.solve(plain, g), rtol=1e-6)


@pytest.mark.parametrize(
    ("hessian", "shape"),
    [
        ([[1, 0], [0, 1e-20]], Shape.BOWL),
        ([[1, 3], [3, 9]], Shape.TROUGH),
        ([[0, 0], [0, 5e-324]], Shape.TROUGH),
        ([[0, 1e308], [1e308, 0]], Shape.SADDLE),
        ([[-2, 1], [1, -2]], Shape.DOME),
        ([[-1, 1], [1, -1]], Shape.RIDGE),
        ([[0, 0], [0, 0]], Shape.FLAT),
    ],
)
def test_shapes_in_the_plane(hessian, shape):
    assert Curvature(np.array(hessian, dtype=float)).shape is shape
