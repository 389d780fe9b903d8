import numpy as np
import pytest

import core
from core.theory.minima import bowl_at, minimum_of, same_minimum, with_minima_reached

RIPPLES = core.Formula("sin(3x) + sin(3y) + 0.1(x^2 + y^2)")


def test_each_minimum_reached_is_added_once_and_exactly():
    starts = np.random.default_rng(0).uniform(-4, 4, (25, 2))
    runs = [core.minimize(RIPPLES, start, m) for start in starts for m in ("gd", "bfgs")]
    minima = with_minima_reached(RIPPLES, np.empty((0, 2)), runs)
    assert 3 * np.cos(3 * minima) + 0.2 * minima == pytest.approx(0 * minima, abs=1e-12)
    ends = {tuple(run.path[-1].round(2)) for run in runs if run.outcome == "converged"}
    assert len(minima) == len(ends) > 10


@pytest.mark.parametrize(
    ("formula", "a", "b", "same"),
    [
        ("x^4 + y^4", (0.01, 0), (-0.003, 0.02), True),
        ("(x + y)^2", (1, -1), (-2, 2), True),
        ("(x^2 - 1)^2 + y^2", (1, 0), (-1, 0), False),
        ("y^2 - cos(2πx)", (0, 0), (8, 0), False),
    ],
)
def test_minima_differ_if_e_rises_between_them(formula, a, b, same):
    assert same_minimum(core.Formula(formula), np.array(a, float), np.array(b, float)) is same


@pytest.mark.parametrize("formula", ["x^4 + y^4", "x^2 + y^2 + |x|", "|x| + |y|", "|x|^3 + |y|^3"])
@pytest.mark.parametrize("offset", [0, 1e-7, 1e-3])
def test_there_is_no_bowl_where_h_does_not_describe_e(formula, offset):
    assert bowl_at(core.Formula(formula), np.full(2, offset)) is None


def test_rounding_does_not_make_a_bowl_of_a_curved_valley():
    ring = core.Formula("(x^2 + y^2 - 1)^2")
    bowl = bowl_at(ring, np.array([1 + 1e-15, 0]))
    assert bowl is None or bowl.eigenvalues[0] == 0


@pytest.mark.parametrize("name", core.GALLERY)
def test_every_minimum_of_the_gallery_has_a_bowl(name):
    surface = core.GALLERY[name]
    for w in np.array(surface.minima):
        assert bowl_at(surface.objective, w).matrix == pytest.approx(surface.objective.hessian(w))


@pytest.mark.parametrize("eta", [1e-4, 0.01])
def test_a_run_that_does_not_arrive_belongs_to_the_minimum_downhill(eta):
    valley = core.GALLERY["rosenbrock"].objective
    assert minimum_of(core.minimize(valley, [-1.2, 1], "gd", eta=eta)) == pytest.approx(1)
