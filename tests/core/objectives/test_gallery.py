import subprocess
import sys

import numpy as np
import pytest
from scipy.ndimage import minimum_filter
from scipy.optimize import rosen

from core import GALLERY, minimize
from core.objectives.base import SumOfSquares

each_surface = pytest.mark.parametrize("surface", GALLERY.values(), ids=GALLERY)


@each_surface
def test_contract(surface, check_contract):
    check_contract(surface.objective, surface.start)


@each_surface
def test_minima_are_exact_in_order_and_in_view(surface):
    f, (x0, x1, y0, y1), minima = surface.objective, surface.window, np.array(surface.minima)
    for w in minima:
        assert np.linalg.eigvalsh(f.hessian(w)).min() > 0
        assert np.abs(np.linalg.solve(f.hessian(w), f.gradient(w))).max() < 1e-14
    assert (np.diff(f.errors(minima)) > -1e-12).all()
    assert all(x0 < x < x1 and y0 < y < y1 for x, y in (*minima, surface.start))


@each_surface
def test_no_minimum_in_view_is_missing(surface, grid_over):
    f, grid = surface.objective, grid_over(surface.window)
    errors = f.errors(grid)
    for start in grid[errors == minimum_filter(errors, size=3)]:
        run = minimize(f, start, "newton", damped=True)
        end = run.path[-1]
        if run.outcome == "converged" and ((grid[0, 0] < end) & (end < grid[-1, -1])).all():
            assert np.linalg.norm(surface.minima - end, axis=1).min() < 1e-4


@pytest.mark.parametrize(
    ("name", "point", "value"),
    [
        ("rosenbrock", (0.3, -2), rosen([0.3, -2])),
        ("himmelblau", (-0.270845, -0.923039), 181.616522),
        ("beale", (1, 1), 14.203125),
        ("freudenstein_roth", (0.5, -2), 400.5),
        ("freudenstein_roth", (11.41278, -0.896805), 48.984254),
        ("booth", (0, 0), 74),
        ("camel", (0.089842, -0.712656), -1.031628),
        ("rastrigin", (0.5, 1), 21.25),
    ],
)
def test_textbook_values(name, point, value):
    assert GALLERY[name].objective.error(np.array(point, float)) == pytest.approx(value, abs=1e-6)


def test_which_are_sums_of_squares():
    names = {name for name, s in GALLERY.items() if isinstance(s.objective, SumOfSquares)}
    assert names == {"rosenbrock", "himmelblau", "beale", "freudenstein_roth", "booth"}


@pytest.mark.parametrize(
    ("name", "method", "end"),
    [
        ("two_wells", "gd", (0.930403, 0)),
        ("two_wells", "momentum", (-1.057454, 0)),
        ("saddle", "gd", (0, 1)),
        ("saddle", "newton", (0, 0)),
        ("beale", "newton", (0, 1)),
        ("freudenstein_roth", "lm", (11.41278, -0.896805)),
    ],
)
def test_the_notes_hold_under_default_settings(name, method, end):
    run = minimize(GALLERY[name].objective, GALLERY[name].start, method)
    assert run.path[-1] == pytest.approx(end, abs=1e-3)


def test_surfaces_need_no_sympy(request):
    code = "import core, sys; core.GALLERY['beale'].latex; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=request.config.rootpath).returncode == 0
