"""Frames, angles, local models, ellipses and basins."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import core
from core import BOWLS, GALLERY, minimize
from core.optimizers.counting import Counted
from core.optimizers.quadratic_model import QuadraticModel
from core.theory.basins import basin
from core.theory.geometry import Frame, ellipse, turn_angle

SHEWCHUK = BOWLS["shewchuk"].objective


@pytest.mark.parametrize("whitened", [False, True])
def test_a_frame_keeps_the_surface(whitened):
    frame, ws = Frame(SHEWCHUK, whitened), np.random.default_rng(0).normal(size=(4, 3, 2))
    assert_allclose(frame.bowl.errors(frame.project(ws)), SHEWCHUK.errors(ws))
    assert_allclose(frame.lift(frame.project(ws)), ws)


def test_conjugate_directions_are_perpendicular_when_whitened():
    path = Frame(SHEWCHUK, whitened=True).project(minimize(SHEWCHUK, [-2, -2], "cg").path)
    assert turn_angle(*np.diff(path, axis=0)) == pytest.approx(90)
    with pytest.raises(core.InputError, match="Only a bowl"):
        Frame(core.Quadratic([[1, 0], [0, -1]]), whitened=True)


@pytest.mark.parametrize(("new", "angle"), [((5, 0), 0), ((1e-200, 1e-200), 45), ((-1, 0), 180)])
def test_turn_angle(new, angle):
    assert turn_angle(np.array([2.0, 0]), np.array(new)) == pytest.approx(angle)
    assert turn_angle(np.zeros(2), np.array(new)) is None


def test_newton_jumps_to_the_level_point_of_the_local_model():
    f, w = GALLERY["rosenbrock"].objective, np.array([-1.2, 1])
    model = QuadraticModel(Counted(f), w)
    assert f.error(w) + model.errors(w + 1e-4) == pytest.approx(f.error(w + 1e-4), abs=1e-8)
    assert_allclose(
        minimize(f, w, "newton").path[1], w - np.linalg.solve(model.hessian, model.g), atol=1e-10
    )


def test_the_ellipse_of_the_inverse_hessian_is_a_contour():
    curve = ellipse(np.linalg.inv(SHEWCHUK.matrix))
    assert_allclose(SHEWCHUK.errors(SHEWCHUK.centre + curve), 0.5)
    assert ellipse(np.diag([1.0, -1.0])) is None


def test_basins():
    f, minima = GALLERY["himmelblau"].objective, GALLERY["himmelblau"].minima
    ends = [basin(minimize(f, np.add(w, 0.3), "bfgs"), minima) for w in minima]
    assert ends == [0, 1, 2, 3]
    assert basin(minimize(f, [0, 0], "newton"), minima) is None
    assert basin(minimize(f, [0, 0], "cg"), []) is None
