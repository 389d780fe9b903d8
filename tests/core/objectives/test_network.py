import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import InputError, Network, Quadratic, minimize
from core.compare import sine_period
from core.objectives.slice import PrincipalSlice


@pytest.mark.parametrize(("inputs", "hidden", "outputs"), [(1, 1, 1), (3, 4, 2), (1, 64, 1)])
def test_contract(inputs, hidden, outputs, check_contract):
    random = np.random.default_rng(0)
    net = Network(random.normal(size=(7, inputs)), random.normal(size=(7, outputs)), hidden)
    assert net.size == hidden * (inputs + 1) + outputs * (hidden + 1)
    w = random.normal(size=net.size)
    check_contract(net, w)
    assert_allclose(net.residuals(w), (net.predict(w, net.inputs) - net.targets).ravel())


def test_layers_have_the_bias_first():
    net, w = Network([0, 1], [0, 1], hidden=2), np.arange(7.0) / 10
    assert [layer.tolist() for layer in net.layers(w)] == [
        [[0, 0.1], [0.2, 0.3]],
        [[0.4, 0.5, 0.6]],
    ]
    assert_allclose(net.predict(w, [2]), [0.4 + 0.5 * np.tanh(0.2) + 0.6 * np.tanh(0.8)])
    assert net.predict(np.zeros((4, 7)), [1, 2, 3]).shape == (4, 3)


def test_inputs_of_the_wrong_width_are_refused():
    net = Network([[0, 1], [1, 0]], [0, 1])
    with pytest.raises(InputError, match="rows of 2"):
        net.predict(net.initial_weights(), np.zeros((2, 3)))


def test_changing_arrays_in_place_leaves_no_stale_answer():
    net = Network(*sine_period().xy.T)
    w = net.initial_weights(0)
    net.residuals(w)[:] = 0
    assert net.error(w) == Network(*sine_period().xy.T).error(w)
    w += 1
    assert net.error(w) == Network(*sine_period().xy.T).error(w)


def test_the_start_is_seeded_and_follows_the_scale_of_the_data():
    x = np.linspace(-1, 1, 20)
    plain, scaled = Network(x, x**2), Network(2000 + 30 * x, 500 * x**2 - 7)
    assert_allclose(
        scaled.predict(scaled.initial_weights(3), scaled.inputs),
        500 * plain.predict(plain.initial_weights(3), x) - 7,
    )
    assert not np.allclose(plain.initial_weights(3), plain.initial_weights(4))
    bias, slope = plain.layers(plain.initial_weights(3))[0].T
    assert np.histogram(-bias / slope, bins=5, range=(-1, 1))[0].tolist() == [1] * 5


@pytest.mark.parametrize(("x", "t", "least"), [([0], [0], 0), ([2, 2], [1, 3], 1)])
def test_one_point_and_equal_x(x, t, least):
    net = Network(x, t)
    assert minimize(net, net.initial_weights(0), "lm").errors[-1] == pytest.approx(least, abs=1e-9)


@pytest.mark.parametrize("hidden", [0, 65, 2.5, "5"])
def test_the_hidden_layer_is_limited(hidden):
    with pytest.raises(InputError, match="1 to 64 units"):
        Network([0, 1], [0, 1], hidden)


def test_a_slice_obeys_the_contract_and_shows_the_best_end(check_contract):
    net = Network(*sine_period().xy.T)
    runs = [minimize(net, net.initial_weights(0), method, 20) for method in ("gd", "lm")]
    plane = PrincipalSlice(net, [run.path for run in runs])
    check_contract(plane, [0.1, 0.2])
    assert plane.error(plane.project(runs[1].path[-1])) == pytest.approx(runs[1].errors[-1])
    (x0, x1, y0, y1), shown = plane.window, plane.project(np.vstack([run.path for run in runs]))
    assert ((shown > (x0, y0)) & (shown < (x1, y1))).all()


def test_the_share_of_variance():
    axes = np.diag([1.0, 3, 2])
    plane = PrincipalSlice(Quadratic(np.eye(3)), [axes, -axes])
    assert plane.share == pytest.approx(13 / 14)
    assert_allclose(np.abs(plane.axes), [[0, 1, 0], [0, 0, 1]], atol=1e-15)


def test_a_slice_of_a_path_that_never_moves():
    plane = PrincipalSlice(Quadratic(np.eye(3)), [[[1, 2, 3]]])
    assert (plane.share, plane.error(np.zeros(2))) == (1, 7)
    assert plane.window.x0 < 0 < plane.window.x1


@pytest.mark.parametrize("paths", [[], [[1, 2, 3]], [[[1, 2]]]])
def test_a_slice_needs_paths(paths):
    with pytest.raises(InputError, match="rows of 3 weights"):
        PrincipalSlice(Quadratic(np.eye(3)), paths)


def test_a_saturated_boundary_is_straight_on_a_coarse_grid():
    network = Network([[0, 0], [1, 1]], [-1, 1], hidden=1)
    w = np.array([100, 1000, -3000, 0, 1.0])
    x, y = network.boundary(w, np.linspace(-2, 2, 20), np.linspace(-1, 1, 15)).T
    assert len(x) > 20
    assert abs(y - (x + 0.1) / 3).max() < 1e-3
    assert not len(network.boundary(0 * w, np.arange(3.0), np.arange(3.0)))
