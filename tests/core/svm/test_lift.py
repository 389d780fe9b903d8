"""The lift into three dimensions."""

import math

import numpy as np
import pytest

import core
from core.svm.lift import lift

AXIS = np.linspace(-2, 2, 5)


def quadratic_lift(xy, labels):
    return lift(core.fit_svm(xy, labels, "poly", math.inf, gamma=1, degree=2))


def heights(raised):
    return raised.height(raised.model.decision(raised.model.xy), *raised.model.xy.T)


def surface(raised):
    return raised.height(raised.model.field(AXIS, AXIS), AXIS, AXIS[:, None])


def test_xor_is_lifted_to_a_saddle_and_cut_at_zero():
    raised = quadratic_lift([[1, 1], [-1, -1], [1, -1], [-1, 1]], [-1, -1, 1, 1])
    assert raised.latex == "z = x_1 x_2"
    assert heights(raised) == pytest.approx([1, 1, -1, -1])
    assert raised.height(0, AXIS, AXIS[:, None]) == pytest.approx(0, abs=1e-6)


def test_circles_are_lifted_to_a_bowl_and_cut_halfway():
    ring = np.array([[np.cos(t), np.sin(t)] for t in np.arange(8) * np.pi / 4])
    raised = quadratic_lift(np.vstack([ring, 2 * ring]), [1] * 8 + [-1] * 8)
    assert surface(raised)[:3] == pytest.approx(AXIS**2 + AXIS[:3, None] ** 2, abs=1e-5)
    assert raised.height(0, AXIS, AXIS[:, None]) == pytest.approx(2.5)


@pytest.mark.parametrize("kernel", ["poly", "rbf", "sigmoid"])
def test_the_plane_gives_the_decision_function(kernel):
    points = core.CLASS_SETS["moons"](40)
    model = core.fit_svm(points.xy + 1, points.labels, kernel)
    raised = lift(model)
    lifted = np.column_stack([model.xy, heights(raised)])
    assert lifted @ raised.normal + model.bias == pytest.approx(model.decision(model.xy))


def test_the_height_of_a_quadratic_holds_no_linear_part():
    points = core.CLASS_SETS["circles"](40)
    z = surface(quadratic_lift(points.xy + 1, points.labels))
    assert z == pytest.approx(z[::-1, ::-1], abs=1e-6)


def test_a_straight_boundary_has_nothing_to_lift():
    with pytest.raises(core.InputError, match="straight already"):
        lift(core.fit_svm([[0, 0], [1, 1]], [0, 1], "linear"))
