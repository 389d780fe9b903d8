import numpy as np
import pytest

import core
from core import Window
from core.svm.outlines import level_lines, regions, straight_line

WINDOW = Window(-2, 8, -3, 3)
AXIS = np.linspace(-3, 3, 201)


def test_a_vertical_line_spans_the_window():
    ends = straight_line(np.array([2.0, 0]), -10, WINDOW)
    assert ends[:, 0].tolist() == [5, 5]
    assert ends[:, 1].min() < -3 < 3 < ends[:, 1].max()


def test_there_is_no_line_without_a_direction():
    assert np.isnan(straight_line(np.zeros(2), 1, WINDOW)).all()


def test_level_lines_of_a_bowl_are_circles():
    circle, nothing = level_lines(AXIS, AXIS, AXIS**2 + AXIS[:, None] ** 2, [4, -1])
    assert np.hypot(*circle.T) == pytest.approx(2, abs=1e-3)
    assert not len(nothing)


def test_borders_of_three_points_are_their_bisectors():
    xy = np.array([(-1, 0), (1, 0), (0, 1.5)])
    model = core.fit_multiclass(xy, "abc", "linear", C=np.inf)
    for k, border in enumerate(regions(model, AXIS, AXIS)[1]):
        distances = np.linalg.norm(border[~np.isnan(border[:, 0]), None] - xy, axis=2)
        assert distances[:, k] == pytest.approx(np.delete(distances, k, 1).min(axis=1), abs=0.03)
