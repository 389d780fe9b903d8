"""A kernel that defines only `gram` gives the same answers as the built-in one that it copies."""

import math
import pickle

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import core
from core.svm.gram import is_indefinite, least_eigenvalue
from core.svm.kernels import KERNELS
from core.svm.kernels.rbf import Rbf
from core.svm.risk import vc_bound

MOONS = core.CLASS_SETS["moons"](60, 0.6)
AXIS = np.linspace(-2, 2, 5)


def only_gram(function):
    return type("Own", (core.Kernel,), {"gram": lambda self, a, b: function(a, b)})()


@pytest.mark.parametrize("size", [40, 350])
@pytest.mark.parametrize("name", KERNELS)
def test_a_copy_of_a_kernel_gives_its_fit(name, size):
    points, kernel = core.CLASS_SETS["moons"](size, 0.6), core.Kernel(name, 0.4)
    known = core.fit_svm(points.xy, points.labels, kernel, C=3)
    own = core.fit_svm(points.xy, points.labels, only_gram(kernel.gram), C=3)
    assert own.indefinite == known.indefinite == (name == "sigmoid")
    assert own.field(AXIS, AXIS) == pytest.approx(known.field(AXIS, AXIS), abs=1e-6)
    assert own.margin_width == pytest.approx(known.margin_width, nan_ok=True)
    assert own.indefinite or vc_bound(own).radius == pytest.approx(vc_bound(known).radius, 1e-3)


@pytest.mark.parametrize("name", ["rbf", "sigmoid"])
def test_differences_give_the_gradient(name):
    kernel, weights = core.Kernel(name, 0.4), np.linspace(-1, 1, 60)
    _, exact = kernel.sum_and_gradient(MOONS.xy, weights, MOONS.xy[:9])
    _, found = only_gram(kernel.gram).sum_and_gradient(MOONS.xy, weights, MOONS.xy[:9])
    assert found == pytest.approx(exact, abs=1e-7)


@pytest.mark.parametrize("scale", [1e-9, 1e9])
def test_the_size_of_a_kernel_only_rescales_c(scale):
    points, rbf = core.CLASS_SETS["moons"](300, 0.8), core.Kernel("rbf")
    scaled = only_gram(lambda a, b: scale * rbf.gram(a, b))
    own = core.fit_svm(points.xy, points.labels, scaled, C=5 / scale)
    assert scale * own.alpha == pytest.approx(core.fit_svm(points.xy, points.labels, rbf, 5).alpha)


@pytest.mark.parametrize("preset", ["blobs", "moons", "circles", "xor", "spirals"])
@pytest.mark.parametrize(("name", "degree"), [("linear", 1), ("poly", 2), ("poly", 3), ("rbf", 1)])
def test_separability_is_found_from_the_gram_matrix(name, degree, preset):
    points, kernel = core.CLASS_SETS[preset](70), core.Kernel(name, 1, degree)

    def width(kernel):
        try:
            return core.fit_svm(points.xy, points.labels, kernel, math.inf).margin_width
        except core.NotSeparable:
            return 0

    assert width(only_gram(kernel.gram)) == pytest.approx(width(kernel), rel=1e-5)


def test_a_subclass_of_a_built_in_kernel_leaves_its_fast_paths_behind():
    class Square(Rbf):
        def gram(self, a, b):
            return (a @ b.T + 1) ** 2

    known = core.fit_svm(MOONS.xy, MOONS.labels, "poly", gamma=1, degree=2)
    for kernel in Square, Square(), Square("rbf", 2):
        own = core.fit_svm(MOONS.xy, MOONS.labels, kernel)
        assert own.field(AXIS, AXIS) == pytest.approx(known.field(AXIS, AXIS), abs=1e-6)


@pytest.mark.parametrize(
    ("gram", "cause"),
    [
        (lambda a, b: (a @ b.T).ravel(), "shape"),
        (lambda a, b: np.log(a @ b.T), "NaN"),
        (lambda a, b: a[:, :1] * b[:, 1], "symmetric"),
        (lambda a, b: -a @ b.T, "Mercer"),
        (lambda a, b: 0 * a @ b.T, "Not separable"),
    ],
)
def test_a_kernel_that_cannot_be_fitted_is_refused_with_its_cause(gram, cause):
    with pytest.raises(core.InputError, match=cause):
        core.fit_svm(MOONS.xy, MOONS.labels, only_gram(gram), math.inf)


@pytest.mark.parametrize("name", KERNELS)
def test_a_name_makes_its_kernel(name):
    kernel = core.Kernel(name, 2.0, degree=4)
    assert (type(kernel), kernel.name, kernel.gamma) == (KERNELS[name], name, 2)
    assert pickle.loads(pickle.dumps(kernel)) == kernel
    assert core.Kernel() == core.Kernel(name="rbf")


@pytest.mark.parametrize("gamma", [1, 3, 8])
def test_indefiniteness_that_few_points_show_is_found(gamma):
    xy = core.CLASS_SETS["moons"](900, 0.8).xy
    cone = only_gram(lambda a, b: np.maximum(1 - gamma * cdist(a, b), 0))
    least = np.linalg.eigvalsh(cone(xy, xy))[0]
    assert is_indefinite(cone, xy) == least_eigenvalue(cone, xy).indefinite == (least < 0)
