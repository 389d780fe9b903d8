import numpy as np
import pytest

import core
from core import Window
from core.landscape import downhill_field, find_minima, steep_start, subdivided, sublevel_sets
from core.objectives.curve import Curve
from core.theory.geometry import turn_angle

SQUARE = Window(-2, 2, -2, 2)


def area(rings):
    """By the shoelace formula. Holes run the other way round, and so count against."""
    (x, y), (u, v) = rings[:-1].T, rings[1:].T
    return abs(np.nansum(x * v - u * y)) / 2


def vertices(rings):
    return rings[~np.isnan(rings).any(axis=1)]


@pytest.mark.parametrize("condition", [1, 12, 1e6])
def test_a_bowls_contours_are_exact_and_evenly_spaced(condition):
    bowl = core.Quadratic.rotated(condition, 30)
    *rings, _ = sublevel_sets(bowl, SQUARE, 5000)
    levels = [bowl.errors(ring) for ring in rings]
    assert all(np.ptp(level) <= 1e-8 * level[0] for level in levels)
    assert np.all(np.diff([level[0] for level in levels]) > 0)


@pytest.mark.parametrize("text", ["x^2 + y^2", "1e-12(x^2 + y^2)", "1e6 + x^2 + y^2"])
def test_level_k_encloses_its_share_of_the_window_at_any_scale(text):
    *rings, whole = sublevel_sets(core.Formula(text), SQUARE, 40_000, count=10)
    assert [area(ring) / 16 for ring in rings] == pytest.approx(
        (np.arange(1, 10) / 10) ** 2, abs=0.012
    )
    assert area(whole) == pytest.approx(16)


def test_the_map_is_blank_where_the_formula_is_undefined():
    sets = sublevel_sets(core.Formula("sqrt(x) + y^2"), SQUARE, 6000)
    assert min(vertices(rings)[:, 0].min() for rings in sets) >= 0
    assert area(sets[-1]) == pytest.approx(8, rel=0.03)


@pytest.mark.parametrize("text", ["3", "ln(-1 - x^2)"])
def test_a_level_or_wholly_undefined_surface_has_no_contours(text):
    assert len(sublevel_sets(core.Formula(text), SQUARE, 2000)) == 1


def test_arrows_point_along_minus_g():
    bowl = core.Quadratic([[3, 2], [2, 6]], [0.1, 0.2])
    tails, tips = downhill_field(bowl, SQUARE, 6, 6)
    for tail, tip in zip(tails, tips, strict=True):
        assert turn_angle(tip - tail, -bowl.gradient((tail + tip) / 2)) < 1e-6


@pytest.mark.parametrize("name", ["himmelblau", "two_wells", "saddle", "rosenbrock"])
def test_the_gallerys_minima_are_found(name):
    surface = core.GALLERY[name]
    found = find_minima(surface.objective, surface.window)
    assert sorted(found.round(4).tolist()) == sorted(np.round(surface.minima, 4).tolist())


def test_a_saddle_is_not_found_as_a_minimum():
    assert find_minima(core.Formula("x^2 - y^2"), SQUARE).shape == (0, 2)


def test_a_formulas_start_is_where_it_is_defined():
    assert steep_start(core.Formula("ln(x) + ln(-y)"), SQUARE) @ [1, 0] > 0


def test_a_subdivided_path_keeps_its_corners():
    path = np.array([[0.0, 0], [2, 0], [2, 4]])
    assert subdivided(path, 6).tolist() == [[0, 0], [1, 0], [2, 0], [2, 2], [2, 4]]


@pytest.mark.parametrize(
    ("text", "minima"),
    [
        ("x^4 + y^4", [(0, 0)]),
        ("(x - 0.3)^6 + (x + y)^2", [(0.3, -0.3)]),
        ("|x| + |y|", [(0, 0)]),
        ("|x - y| + y^2/9", [(0, 0)]),
        ("10|y - x^2| + (1 - x)^2", [(1, 1)]),
        ("x^2 + y^2 - |x|", [(-0.5, 0), (0.5, 0)]),
        ("sqrt(x) + y^2", [(0, 0)]),
        ("x^3 + y^2", []),
        ("ln(x^2 + y^2)", []),
        ("exp(x) + y^2", []),
    ],
)
def test_minima_that_the_hessian_cannot_show(text, minima):
    found = sorted(find_minima(core.Formula(text), SQUARE).tolist())
    np.testing.assert_allclose(found, minima, atol=1e-5)


def test_a_valley_is_found_once():
    ((x, y),) = find_minima(core.Formula("(x + y)^2"), SQUARE)
    assert x + y == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("formula", "minima"),
    [("(x^2 - 1)^2 + x/2", [-1.0574538, 0.9304029]), ("(x - 40)^2", [40]), ("x^3", []), ("x", [])],
)
def test_a_curves_minima_are_found_lowest_first(formula, minima):
    found = find_minima(Curve(core.Formula(formula)), Window(-3, 3, -1, 1))
    assert found.ravel() == pytest.approx(minima, abs=1e-5)
