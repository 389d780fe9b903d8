import numpy as np
import pytest

import core
from core.landscape import cell_centres
from core.optimizers.convergence import KnownMinima
from core.resumable import finish
from core.theory.basins import (
    CELLS,
    COLUMNS,
    NO_MINIMUM,
    OTHER_MINIMUM,
    ROWS,
    basin_grid,
    iter_cell_basin,
)
from core.theory.geometry import (
    Frame,
    contour,
    ellipse,
    turn_angle,
)
from core.theory.minima import bowl_at
from core.theory.workings import (
    excess_errors,
    gradient_norms,
    line_of,
    measured_decay,
    step_terms,
    without_residue,
)

BOWL = core.Quadratic([[3, 2], [2, 6]], [2, -2])
LINE = core.LineFit([0, 1, 2, 4], [1, 0, 3, 2])


@pytest.mark.parametrize("method", core.METHODS)
def test_the_step_terms_a_step_add_up_to_its_move(method):
    run = core.minimize(LINE, [-2, 2], method, 12)
    for w, step in zip(run.path, run.steps, strict=False):
        move, descent, memory = step_terms(step)
        d, t = line_of(step)
        assert t * d == pytest.approx(move)
        assert step.rejected or step.w - w == pytest.approx(move, abs=1e-12)
        assert turn_angle(descent, -step.gradient) < 1e-5
        assert memory is None or descent + memory == pytest.approx(move)


def test_measured_decay_is_one_minus_eta_lambda_to_the_tau():
    run = core.minimize(BOWL, [-2, -2], "gd", 8, eta=0.1)
    expected = (1 - 0.1 * np.array([2, 7])) ** np.arange(9)[:, None]
    assert measured_decay(BOWL, run.path) == pytest.approx(expected)


def test_bfgs_ellipse_closes_on_the_inverse_hessians():
    run = core.minimize(BOWL, [-2, -2], "bfgs")
    for ring in ellipse(run.steps[-1].inverse_hessian), contour(BOWL.matrix):
        assert np.einsum("ni,ij,nj->n", ring, BOWL.matrix, ring) == pytest.approx(1, rel=1e-6)


def test_what_remains_is_positive_even_after_an_exact_arrival():
    run = core.minimize(core.Quadratic(np.eye(2)), [1, 0], "newton")
    assert excess_errors(run, 0) == pytest.approx([0.5, 1.1e-16], rel=0.01, abs=0)
    assert gradient_norms(core.Quadratic(np.eye(2)), run) == pytest.approx(
        [1, 2.2e-16], rel=0.01, abs=0
    )


def test_whitening_makes_the_hessian_at_a_minimum_the_identity():
    valley = core.GALLERY["rosenbrock"].objective
    framed = Frame(bowl_at(valley, np.ones(2)), whitened=True, objective=valley)
    z, h = np.array([0.3, -0.2]), 1e-6 * np.eye(2)
    assert framed.hessian(np.zeros(2)) == pytest.approx(np.eye(2), abs=1e-9)
    assert framed.gradient(z) == pytest.approx(
        (framed.errors(z + h) - framed.errors(z - h)) / 2e-6, rel=1e-5
    )


def test_basins_of_two_wells_meet_at_the_ridge():
    wells = core.Formula("(x^2 - 1)^2 + y^2")
    starts = cell_centres(core.Window(-1.5, 1.5, -1, 1), COLUMNS, ROWS)
    left = KnownMinima(wells, np.array([[-1.0, 0]]))
    settings = core.default_settings(wells, [1, 1], "gd", eta=0.05)
    found = [
        finish(iter_cell_basin(left, starts, cell, core.METHODS["gd"], settings, 200))
        for cell in range(CELLS // 16)
    ]
    expected = np.where(np.arange(COLUMNS) < COLUMNS // 2, 0, OTHER_MINIMUM)
    assert (basin_grid(found) == expected).all()


def test_each_cell_of_a_finished_map_has_its_own_basin():
    assert (basin_grid([]) == NO_MINIMUM).all()
    assert len(np.unique(basin_grid(list(range(CELLS))))) == ROWS * COLUMNS


def test_only_a_tiny_and_negligible_entry_is_residue():
    assert list(without_residue([2, 3e-15, -1e-6])) == [2, 0, -1e-6]
    assert list(without_residue([1e15, 3])) == [1e15, 3]
    assert list(without_residue([1e-20, 3e-22, np.inf])) == [1e-20, 3e-22, np.inf]
