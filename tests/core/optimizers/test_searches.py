"""The three line searches."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from core import BOWLS, GALLERY, Formula, minimize
from core.optimizers.counting import Counted
from core.optimizers.line import SearchLine
from core.optimizers.parabolic import refine

SHEWCHUK = BOWLS["shewchuk"].objective
ROSENBROCK = GALLERY["rosenbrock"].objective
starts = st.tuples(st.floats(-2, 0.5), st.floats(-1, 2))


def test_the_bracket_closes_on_the_quartic_that_defeats_the_shortcut():
    line = SearchLine(
        Counted(Formula("x^4 - 4x")), np.zeros(2), np.array([-4.0, 0]), np.array([1.0, 0])
    )
    assert refine(line, ((0, 0), (1, -3), (2, 8))) == pytest.approx(1, abs=1e-4)
    assert line.probes[0][0] == pytest.approx(5 / 7)


@given(starts)
def test_each_parabola_passes_through_a_true_bracket(start):
    (step,) = minimize(ROSENBROCK, start, "line_search", max_steps=1).steps
    for probe in step.probes:
        assert probe.error == ROSENBROCK.error(start + probe.t * step.direction)
        if probe.parabola:
            ts, errors = np.array(probe.bracket).T
            assert ts[0] < ts[1] < ts[2]
            assert errors[1] == errors.min()
            assert_allclose(probe.parabola.at(ts), errors, atol=1e-9 * errors.max())
            assert probe.t == probe.parabola.vertex
    assert abs(ROSENBROCK.gradient(step.w) @ step.direction) < 1e-2 * step.gradient @ step.gradient


@given(starts, st.sampled_from(["armijo", "wolfe"]))
def test_the_inexact_searches_meet_their_conditions(start, search):
    run = minimize(ROSENBROCK, start, "cg", max_steps=5, search=search)
    for step, change in zip(run.steps, np.diff(run.errors), strict=True):
        slope = step.gradient @ step.direction
        assert change <= 1e-4 * step.rate * slope < 0
        assert (
            search == "armijo" or abs(ROSENBROCK.gradient(step.w) @ step.direction) <= -0.1 * slope
        )


@pytest.mark.parametrize("miss", [-0.5, -0.01, 0.001, 0.3])
def test_any_miss_breaks_the_two_step_finish(miss):
    run = minimize(SHEWCHUK, [-2, -2], "cg", miss=miss)
    assert run.steps[0].rate == pytest.approx(13 / 75 * (1 + miss))
    assert len(run.steps) > 2
    assert run.outcome == "converged"


@pytest.mark.parametrize("search", ["parabolic", "armijo", "wolfe"])
@pytest.mark.parametrize("method", ["line_search", "cg", "bfgs"])
def test_searches_back_off_from_where_the_error_is_undefined(method, search):
    run = minimize(Formula("10x - ln(x) + 20y^2"), [0.6, 0.1], method, search=search)
    assert any(probe.error == np.inf for step in run.steps for probe in step.probes)
    assert run.outcome == "converged"
    assert_allclose(run.path[-1], [0.1, 0], atol=1e-6)
