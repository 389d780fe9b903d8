"""The contract of an error surface, as a check that any objective can be put through."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.objectives.base import SumOfSquares, SumOverPatterns


def differences(function, w, h=1e-5):
    return np.array([(function(w + d) - function(w - d)) / (2 * h) for d in h * np.eye(len(w))])


def agree(found, expected, tolerance):
    assert_allclose(found, expected, rtol=0, atol=tolerance * (1 + np.abs(expected).max()))


def _check_contract(f, w):
    w = np.array(w, dtype=float)
    agree(f.gradient(w), differences(f.error, w), 1e-6)
    agree(f.hessian(w), differences(f.gradient, w), 1e-6)
    ws = w + np.random.default_rng(0).uniform(-0.01, 0.01, (2, 3, len(w)))
    agree(f.errors(ws), np.apply_along_axis(f.error, -1, ws), 1e-12)
    assert f.errors(w).shape == ()
    assert f.errors(np.empty((0, len(w)))).shape == (0,)
    if isinstance(f, SumOfSquares):
        agree(f.residuals(w) @ f.residuals(w) / 2, f.error(w), 1e-12)
        agree(f.jacobian(w), differences(f.residuals, w).T, 1e-6)
    if isinstance(f, SumOverPatterns):
        rows = f.pattern_gradients(w, np.arange(f.patterns))
        agree(rows.sum(axis=0), f.gradient(w), 1e-12)
        agree(f.pattern_gradients(w, np.array([2, 0])), rows[[2, 0]], 1e-12)
    for extreme in (1e308, -1e308, np.inf, np.nan):  # No exception, and no warning.
        far = np.full(len(w), extreme)
        f.error(far), f.gradient(far), f.hessian(far), f.errors(far[None])


@pytest.fixture(scope="session")
def check_contract():
    return _check_contract


@pytest.fixture(scope="session")
def grid_over():
    """The points of a window, in an array of shape (rows, columns, 2)."""

    def grid(window, columns=90, rows=60):
        axes = np.linspace(*window[:2], columns), np.linspace(*window[2:], rows)
        return np.stack(np.meshgrid(*axes), axis=-1)

    return grid
