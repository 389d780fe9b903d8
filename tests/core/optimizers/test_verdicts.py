"""Verdicts are true at any scale or offset of E, and from any start."""

from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import BOWLS, GALLERY, METHODS, Formula, LineFit, LogisticFit, Quadratic, minimize
from core.optimizers.conjugate import conjugate_gradient
from core.optimizers.counting import Counted
from core.optimizers.searches import Search
from core.theory.minima import with_minima_reached

GENERAL = [name for name, method in METHODS.items() if method.needs is None]
FAST = "cg", "bfgs", "scg"
DISGUISES = "{}", "1e-12({})", "1e12({})", "1e6 + ({})", "1e-100({}) - 1e-97"
ROSENBROCK = "100(y - x^2)^2 + (1 - x)^2"


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize("method", GENERAL)
def test_a_bowl_in_disguise(method, disguise):
    bowl = Formula(disguise.format("(x - 1)^2 + 5(y + 2)^2 + (x - 1)(y + 2)"))
    run = minimize(bowl, [3, 1], method, max_steps=1000)
    assert run.outcome == "converged"
    assert abs(run.path[-1] - [1, -2]).max() < 1.1e-6
    assert len(run.steps) == {"cg": 2, "bfgs": 2, "newton": 1}.get(method, len(run.steps))


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize("start", [(-1.2, 1), (1e4, -1e4), (1 + 1e-5, 1)])
@pytest.mark.parametrize("method", FAST)
def test_rosenbrock_in_disguise(method, start, disguise):
    run = minimize(Formula(disguise.format(ROSENBROCK)), start, method, max_steps=5000)
    assert run.outcome == "converged"
    assert abs(run.path[-1] - 1).max() < 1e-5


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize(
    ("text", "start", "outcome"),
    [
        ("-x^2 - y^2", (0, 0), "maximum"),
        ("x^2 - y^2", (0, 0), "saddle"),
        ("xy", (0, 0), "saddle"),
        ("x^2 + 1e-30y^2", (0, 0), "converged"),
        ("x^2 - 1e-30y^2", (0, 0), "saddle"),
        ("sin(x) + sin(y)", (np.pi / 2, np.pi / 2), "maximum"),
        ("sin(x) + sin(y)", (np.pi / 2, -np.pi / 2), "saddle"),
        ("sin(x) + sin(y)", (-np.pi / 2, 1e-9 - np.pi / 2), "converged"),
        ("x^3 + y^2", (0, 0), "flat"),
        ("x^4 + y^4", (0, 0), "converged"),
        ("-x^4 - y^4", (0, 0), "maximum"),
        ("x^4 - y^4", (0, 0), "saddle"),
        ("x^3 - 3xy^2", (0, 0), "saddle"),
        ("(y - x^2)(y - 2x^2)", (0, 0), "flat"),
        ("5 + 0x", (1, 2), "flat"),
    ],
)
def test_a_start_that_is_already_level(text, start, outcome, disguise):
    surface = Formula(disguise.format(text))
    runs = [minimize(surface, start, method) for method in GENERAL]
    assert {(run.outcome, len(run.steps)) for run in runs} == {(outcome, 0)}


@pytest.mark.parametrize("disguise", DISGUISES[:4])
@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("x^3 + y^2", (1, 1)),
        ("(x - 1)^3 + y^2", (1 + 1e-9, 1e-9)),
        ("(x + y)^3 + (x - y)^2", (1, 0.5)),
        ("x^5 + y^4", (1, 1)),
        ("x + y", (1, 2)),
        ("x^2 + 1e-9y", (1, 2)),
        ("x^2 - y^2", (1, 1e-12)),
        ("exp(x) + y^2", (1, 1)),
        ("x^2 - (y + 1)/(y + 2)", (0, -1)),
        ("exp(-1e8x) + y^2", (0, 1)),
        ("ln(x^2 + y^2)", (1, 2.3)),
        ("-1/(x^2 + y^2)", (1, 2.3)),
        ("ln(x) + y^2", (1, 1)),
        ("exp(-x^2 - y^2)", (0.5, 1)),
    ],
)
def test_no_minimum_is_found_where_there_is_none(text, start, disguise):
    surface = Formula(disguise.format(text))
    for method in GENERAL:
        run = minimize(surface, start, method, max_steps=100)
        assert run.outcome != "converged", method
        assert np.isfinite(run.path).all()
        assert np.isfinite(run.errors).all()
        assert len(run.reason) < 130


@pytest.mark.parametrize("text", ["-exp(-x^2 - y^2)", "1 - exp(-x^2 - y^2)"])
@pytest.mark.parametrize("start", [(6, 6), (6, 5), (19, 3), (40, 40)])
def test_a_plateau_is_no_minimum(text, start):
    surface = Formula(text)
    runs = [minimize(surface, start, method) for method in GENERAL]
    runs += [minimize(surface, start, "line_search", search=s) for s in ("armijo", "wolfe")]
    for run in runs:
        assert (run.outcome == "converged") <= (abs(run.path[-1]).max() < 1e-5)
        assert run.outcome not in ("saddle", "maximum")


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("(x + y)^2", "a valley of equally low minima"),
        ("(x^2 + y^2 - 1)^2", "a valley of equally low minima"),
        ("(x^2)^2 + (y^2)^2", "a local minimum"),
    ],
)
@pytest.mark.parametrize("method", ["line_search", "cg", "newton", "bfgs", "lm"])
def test_a_minimum_without_curvature_is_a_minimum(text, place, method):
    run = minimize(Formula(text), [1, 2], method)
    assert run.outcome == "converged"
    assert run.reason.endswith(f", to {place}.")
    assert run.in_valley == ("valley" in place)
    assert run.errors[-1] < 1e-10


@pytest.mark.parametrize("method", [*GENERAL, "sgd"])
def test_separable_classes_have_no_minimum(method):
    fit = LogisticFit([[1, 2], [2, 1], [-1, -1], [-2, 0.5]], [1, 1, -1, -1])
    assert minimize(fit, fit.start, method).outcome in ("flat", "diverged", "out_of_steps")


@settings(max_examples=300)
@given(
    st.sampled_from(list(GALLERY)),
    st.sampled_from(GENERAL),
    st.tuples(st.floats(-3, 3), st.floats(-3, 3)),
    st.sampled_from([1e-6, 1, 1, 30, 1e6]),
)
def test_a_named_point_is_what_it_is_called(name, method, start, far):
    f = GALLERY[name].objective
    run = minimize(f, far * np.array(start), method, max_steps=100)
    signs = {"converged": [1, 1], "saddle": [-1, 1], "maximum": [-1, -1]}.get(run.outcome)
    if signs:
        w = run.path[-1]
        for _ in range(5):
            w = w - np.linalg.solve(f.hessian(w), f.gradient(w))
        assert abs(w - run.path[-1]).max() < 1e-5
        assert np.sign(np.linalg.eigvalsh(f.hessian(w))).tolist() == signs


@given(st.floats(1.5, 1e4), st.floats(0, 180), st.floats(0.05, 1.5), st.floats(-6, 4))
def test_cg_takes_two_steps_and_newton_one_from_any_start(condition, angle, bearing, exponent):
    bowl = Quadratic.rotated(condition, angle)
    start = 10**exponent * bowl.eigenvectors @ [np.cos(bearing), np.sin(bearing)]
    runs = [minimize(bowl, start, method) for method in ("newton", "cg")]
    assert [(run.outcome, len(run.steps)) for run in runs] == [("converged", 1), ("converged", 2)]


def test_cg_gives_no_nan_after_it_has_arrived():
    f = Counted(Quadratic(np.eye(2)))
    steps = conjugate_gradient(f, np.array([3.0, 4]), Search(), "polak_ribiere", "uphill")
    assert max(abs(step.w).max() for step in islice(steps, 5)) < 1e-12
    assert minimize(f.objective, [3, 4], "cg", tolerance=0).outcome == "converged"


@pytest.mark.parametrize(
    ("bowl", "method", "options", "reason"),
    [
        ("boyd", "gd", {"eta": 0.5, "max_steps": 1000}, "Diverged: η = 0.5 is above 2/λmax = 0.2."),
        ("boyd", "gd", {"eta": 1e300}, "Diverged: η = 1×10³⁰⁰ is above 2/λmax = 0.2."),
        ("boyd", "gd", {"eta": 0.2001}, "Diverged: η = 0.2001 is above 2/λmax = 0.2."),
        (
            "boyd",
            "gd",
            {"eta": 0.2},
            "Out of steps: w goes round the same 2 points; η = 0.2 is right at 2/λmax.",
        ),
        ("boyd", "gd", {"eta": 1e-4}, "Out of steps: E is still falling."),
        ("boyd", "gd", {"eta": 1e-30}, "Stalled: the steps are too small to move w."),
        ("tilted", "gd", {"eta": 0.6}, "Diverged: η = 0.6 is above 2/λmax = 0.553."),
        (
            "boyd",
            "momentum",
            {"eta": 0.31, "mu": 0.5},
            "Diverged: η = 0.31 is above 2(1+μ)/λmax = 0.3.",
        ),
    ],
)
def test_reasons_name_their_cause(bowl, method, options, reason):
    run = minimize(BOWLS[bowl].objective, BOWLS[bowl].start, method, **options)
    assert run.reason == reason
    assert np.isfinite(run.errors).all()


@pytest.mark.parametrize(
    ("text", "method", "options", "reason"),
    [
        ("x^2 - y^2", "gd", {"eta": 0.01}, "Diverged: E keeps falling as w runs off to infinity."),
        ("x + y", "line_search", {}, "Diverged: E keeps falling as w runs off to infinity."),
        ("x + y", "newton", {}, "Stalled: H is singular, so Newton has no step."),
        ("ln(x) + y^2", "gd", {"eta": 2}, "Diverged: the next step lands where E is undefined."),
        ("sqrt(x - 1) + y", "gd", {}, "Stalled: at the edge of where E is defined."),
        ("abs(x - y) + y^2/9", "cg", {}, "Stalled: at a kink in E, with lower ground nearby."),
    ],
)
def test_reasons_off_a_bowl(text, method, options, reason):
    assert minimize(Formula(text), [1, 0.3], method, **options).reason == reason


@pytest.mark.parametrize("eta", [1e-18, 1e-40])
def test_a_small_weight_that_is_far_from_right_has_not_converged(eta):
    bowl = Quadratic([[1, 0], [0, 1e14]], centre=[5, 2e-7])
    assert minimize(bowl, [5, 1e-7], "gd", eta=eta).outcome in ("out_of_steps", "stalled")


@pytest.mark.parametrize("method", GENERAL)
def test_a_sharp_ridge_is_no_minimum(method):
    run = minimize(Formula("x^2 + y^2 - |x|"), [0, 1], method)
    assert run.reason == "Stalled: on a sharp ridge, with lower ground to either side."


@pytest.mark.parametrize(
    ("text", "start", "method", "words"),
    [
        ("|x| + |y|", (1, 1), "line_search", "to a sharp minimum"),
        ("sqrt(x^2 + y^2)", (0, 0), "gd", "Converged at the start, already at a sharp minimum"),
        ("sqrt(x) + y^2", (0, 0), "gd", "Converged at the start, already at a minimum on the edge"),
        ("-|x| - |y|", (0, 0), "gd", "Maximum: on a sharp peak"),
        ("ln(x^2 + y^2)", (1, 2.3), "cg", "Diverged: E falls without limit, into a pole"),
        ("1/x + y^2", (-1, 1), "line_search", "Diverged: E falls without limit, into a pole"),
        ("ln(x^2 + y^2)", (1, 2.3), "newton", "Diverged: the steps grow longer and longer"),
        ("exp(x) + y^2", (1, 1), "cg", "Flat: E levels out in one direction"),
    ],
)
def test_kinks_poles_and_edges_say_what_happened(text, start, method, words):
    assert words in minimize(Formula(text), start, method).reason


@pytest.mark.parametrize("points", [6, 20])
@pytest.mark.parametrize("method", METHODS)
def test_a_line_through_timestamps_is_found_or_stalls_for_its_condition(method, points):
    i = np.arange(points)
    fit = LineFit(1.7e9 + 10 * i, 5 + 20 * i)
    for start in fit.start, [0, 0]:
        run = minimize(fit, start, method)
        if run.outcome == "converged":
            assert run.path[-1, 1] == pytest.approx(2)
            assert not run.in_valley
        else:
            assert "κ" in run.reason or run.outcome == "out_of_steps"


def test_a_valley_in_many_dimensions():
    assert minimize(Quadratic(np.diag([0.0, 1, 2])), [1, 1, 1], "cg").in_valley


@pytest.mark.parametrize(
    ("start", "eta", "words"),
    [
        ((-1.2, 0.5), 0.4, "Out of steps: w jumps about chaotically; η = 0.4 is above"),
        ((-1.2, 0.5), 0.27, "Out of steps: w goes round the same 2 points; η = 0.27 is above"),
        ((-2.2, 0.5), 0.2, "Diverged: η = 0.2 is above 2/λmax = 0.037 for the curvature at the s"),
    ],
)
def test_too_large_a_rate_on_two_wells(start, eta, words):
    assert minimize(Formula("(x^2 - 1)^2 + y^2"), start, "gd", eta=eta).reason.startswith(words)


def first_arrival(f, path, tolerance):
    """The manual's rule for a minimum with curvature, applied to each step in turn."""
    steepest = 0
    for tau, w in enumerate(path):
        g = f.gradient(w)
        steepest = max(steepest, np.linalg.norm(g))
        size = min(1, max(np.linalg.norm(w), np.linalg.norm(path[0])))
        if np.linalg.norm(g) <= tolerance * steepest:
            step = np.linalg.solve(f.hessian(w), g)
            if abs(step).max() <= tolerance * size:
                return tau
    return None


@pytest.mark.parametrize("method", GENERAL)
def test_a_run_stops_at_the_first_step_that_meets_the_rule(method):
    random = np.random.default_rng(GENERAL.index(method))
    bowls = [Quadratic.random(size, random.uniform(2, 60), size) for size in (2, 2, 2, 3, 6)]
    others = [GALLERY[name].objective for name in ("himmelblau", "camel", "two_wells", "booth")]
    arrivals = 0
    for f in [*bowls, *others] * 2:
        start = random.normal(size=f.size) * random.choice([0.3, 2])
        tolerance = random.choice([1e-6, 1e-8])
        run = minimize(f, start, method, max_steps=500, tolerance=tolerance)
        first = first_arrival(f, run.path, tolerance)
        if first is not None or (run.outcome == "converged" and "eta" in run.settings):
            assert first == len(run.steps)
            arrivals += 1
    assert arrivals


def test_the_sentence_counts_the_steps():
    run = minimize(Quadratic([[1.0]]), [1], "gd", eta=0.5)
    assert run.reason == "Converged in 20 steps, to a local minimum."  # 2⁻²⁰ < 10⁻⁶ < 2⁻¹⁹


def test_momentum_on_the_opening_bowl_stops_at_its_first_arrival():
    bowl = Quadratic.rotated(12, 20)
    run = minimize(bowl, [-3, -0.6], "momentum", eta=0.17, mu=0.1)
    assert len(run.steps) == first_arrival(bowl, run.path, 1e-6) == 85


@pytest.mark.parametrize(
    ("text", "method", "reason"),
    [("|x| + |y|", "cg", "sharp minimum"), ("x^2 y^2 + x^2", "gd", "valley")],
)
def test_a_minimum_that_newton_s_step_misses_is_named_on_arrival(text, method, reason):
    run = minimize(Formula(text), [0.7, 1.3], method, max_steps=1000)
    assert reason in run.reason
    assert len(run.steps) < 80


def test_a_point_in_a_valley_is_not_marked_as_a_minimum():
    ring = Formula("(x^2 + y^2 - 1)^2")
    runs = [minimize(ring, start, "bfgs") for start in ([2, 1], [-1, 2])]
    assert all(run.in_valley for run in runs)
    assert not len(with_minima_reached(ring, np.empty((0, 2)), runs))


@pytest.mark.parametrize("surface", [BOWLS["tilted"].objective, Formula("ln(x) + sin(xy)")])
def test_the_quick_evaluations_agree_with_the_plain_ones(surface):
    for w in np.random.default_rng(0).normal(size=(20, 2)):
        error, g = surface.error(w), surface.gradient(w)
        np.testing.assert_equal(surface.error_and_gradient(w), (error, g))
        np.testing.assert_allclose(surface.error_at(*w.tolist()), error, 1e-14)
        np.testing.assert_allclose(surface.error_and_gradient_at(*w.tolist()), (error, *g), 1e-13)
