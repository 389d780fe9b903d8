"""The SVM's primal objective, against its definition, the dual solver and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize_scalar
from sklearn.svm import SVC

import core
from core.objectives.fits.hinge import FEW, HingeFit

SEEDS = range(8)


def problem(seed, squared=False):
    """Unbalanced classes away from the origin. Odd seeds are on a lattice, and so have ties."""
    random = np.random.default_rng(seed)
    y = np.append([-1, 1], random.choice([-1, 1, 1], 2 + 3 * seed))
    xy = random.normal(3, 1, (len(y), 2)) + 0.7 * y[:, None]
    return HingeFit(xy.round() if seed % 2 else xy, y, 10 ** random.uniform(-1.5, 1.5), squared)


def primal(b, f, w):
    return w @ w / 2 + f.C * (np.maximum(0, 1 - f.y * (f.xy @ w + b)) ** (1 + f.squared)).sum()


@pytest.mark.parametrize("squared", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_error_is_the_primal_at_its_best_bias(seed, squared):
    f = problem(seed, squared)
    ws = np.vstack([np.random.default_rng(seed).normal(size=(4, 2)), (0, 0), (9, 9), (1, 0)])
    for w, error, b in zip(ws, f.errors(ws), f.bias(ws), strict=True):
        least = minimize_scalar(primal, (-1, 1), args=(f, w), tol=1e-12).fun
        assert_allclose([error, f.error(w), primal(b, f, w)], least, rtol=1e-8)
        assert_allclose(f.pattern_gradients(w, np.arange(f.patterns)).sum(0), f.gradient(w))
        assert (f.errors(ws) >= error + (ws - w) @ f.gradient(w) - 1e-9).all()
    w = ws[0]
    cluster = w + 0.03 * ws
    assert_allclose(f.errors(cluster), [f.error(v) for v in cluster], rtol=1e-13)
    h = 1e-6 * np.eye(2)
    assert_allclose(f.gradient(w), (f.errors(w + h) - f.errors(w - h)) / 2e-6, atol=1e-5)
    bends = [(f.gradient(w + step) - f.gradient(w - step)) / 2e-6 for step in h]
    assert_allclose(f.hessian(w), bends, atol=1e-5)


def test_three_points_have_their_known_answer():
    f = HingeFit([[3, 3], [4, 3], [1, 1]], [1, 1, -1], C=10)
    assert_allclose([*f.minima[0], f.bias(f.minima[0]), f.floor], [0.5, 0.5, -2, 0.25])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_minimum_is_the_svms(seed):
    f = problem(seed)
    (w,) = f.minima
    ours = core.fit_svm(f.xy, f.y, "linear", f.C)
    assert_allclose([*w, f.bias(w)], [*ours.weights, ours.bias], atol=1e-6)
    assert_allclose(w, SVC(kernel="linear", C=f.C, tol=1e-9).fit(f.xy, f.y).coef_[0], atol=1e-3)
    around = w + 1e-4 * np.random.default_rng(0).normal(size=(200, 2))
    assert f.errors(around).min() > f.floor


@pytest.mark.parametrize("seed", SEEDS)
def test_the_squared_hinge_is_a_hard_margin_with_a_ridge_on_the_gram_matrix(seed):
    f = problem(seed, squared=True)
    gram = f.xy @ f.xy.T + np.eye(f.patterns) / (2 * f.C)
    svc = SVC(kernel="precomputed", C=1e9, tol=1e-9).fit(gram, f.y)
    assert_allclose(f.minima[0], svc.dual_coef_[0] @ f.xy[svc.support_], atol=1e-3)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_step_crosses_a_crease_exactly_when_the_gradient_jumps(seed):
    f = problem(seed)
    a, b = f.creases(core.Window(-3, 3, -3, 3)).transpose(1, 0, 2)

    def side(p, q, r):
        return np.sign(np.linalg.det(np.stack(np.broadcast_arrays(q - p, r - p), axis=-1)))

    random = np.random.default_rng(seed)
    for u in random.uniform(-2, 2, (60, 2)):
        v = u + random.normal(0, 0.2, 2)
        crosses = ((side(a, b, u) != side(a, b, v)) & (side(u, v, a) != side(u, v, b))).any()
        assert crosses != np.allclose(f.gradient(u) - u, f.gradient(v) - v)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("method", ["line_search", "cg", "bfgs", "rprop", "newton"])
def test_a_verdict_on_a_crease_is_true(seed, method):
    f = problem(seed)
    run = core.minimize(f, f.start, method, 80)
    distance = abs(run.path[-1] - f.minima[0]).max()
    assert run.outcome in ("converged", "stalled", "out_of_steps")
    assert run.outcome != "converged" or distance < 1e-5
    assert run.outcome != "stalled" or run.errors[-1] > f.floor


@pytest.mark.parametrize(
    ("labels", "C", "said"), [([1, 1], 1, "two classes"), ([0, 1], np.inf, "finite number")]
)
def test_what_has_no_such_error_is_refused(labels, C, said):
    with pytest.raises(core.InputError, match=said):
        HingeFit([[0, 0], [1, 1]], labels, C)


@pytest.mark.parametrize("size", [2, 3, 12, FEW, FEW + 1, 300])
def test_the_error_is_the_least_over_every_bias_with_few_points_or_many(size):
    random = np.random.default_rng(size)
    xy = random.normal(size=(size, 2)).round(1)
    y = np.where(np.arange(size) % 3, -1, 1)
    f = HingeFit(xy, y, C=2)
    for w, d in random.normal(size=(20, 2, 2)):
        biases = (y - xy @ w)[:, np.newaxis]
        slack = np.maximum(0, 1 - y * (xy @ w + biases)).sum(axis=1).min()
        assert f.error(w) == pytest.approx(w @ w / 2 + 2 * slack, rel=1e-12)
        assert f.error_at(*d.tolist()) == f.error(d)
        for cluster in w + np.multiply.outer([1e-9, 1e-2, 1], random.normal(size=(5, 2))):
            assert_allclose(f.errors(cluster), [f.error(v) for v in cluster], rtol=1e-12)
