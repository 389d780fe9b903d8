"""Copy as SciPy: the script stands alone, has the screen's surface, and ends where it does."""

import numpy as np
import pytest

import core
from core.objectives.curve import Curve
from core.objectives.formula.tree import ON_ARRAYS
from dashboard.pages.shared.race.numpy_source import numpy_source


def racers(*methods):
    return [{"method": method} for method in methods]


def run_script(client, **names):
    script = client.export("SciPy").decode()
    assert "core" not in script
    exec(script, names)
    return names


SCENES = {
    "bowl": {"surface": "shewchuk"},
    "wide": {"surface": "wide", "dimensions": 6},
    "rosenbrock": {"surface": "rosenbrock"},
    "booth": {"surface": "booth"},
    "formula": {"surface": "formula", "formula": "exp(x - 1) + exp(-x) + (y - x/2)^2"},
    "one variable": {"surface": "formula", "formula": "(x^2 - 2)^2", "start": [2, 0]},
    **{model: {"page": "fit", "model": model} for model in ("line", "logistic", "tanh")},
}


@pytest.mark.parametrize("name", SCENES)
def test_scipy_ends_at_the_minimum_on_screen(client, name):
    client.open(**SCENES[name], racers=racers("cg", "bfgs", "newton", "lm", "gd"))
    runs = {run.method: run for _, run in client.solved().result.race.runs}
    results = run_script(client)["results"]
    assert len(results) == len(runs) - 1
    for result in results.values():
        assert abs(result.x) == pytest.approx(abs(runs["bfgs"].path[-1]), abs=1e-3)


def test_least_squares_takes_fewer_residuals_than_weights(client):
    client.open(surface="formula", formula="(x + y - 2)^2", start=[0, 0], racers=racers("lm"))
    assert run_script(client)["results"]["lm"].x.sum() == pytest.approx(2)


def test_the_script_says_what_differs_and_what_scipy_lacks(client):
    script = client.open(racers=racers("gd", "adam")).export("SciPy").decode()
    assert "line searches and stopping rules differ" in script
    assert "SciPy does not have: Gradient descent, Adam." in script
    assert run_script(client)["results"]["BFGS"].x == pytest.approx([0, 0], abs=1e-6)


def test_with_nothing_to_fit_there_is_no_script(client):
    client.open("fit", points={"xy": [], "classes": []})
    with pytest.raises(core.InputError, match="nothing to copy"):
        client.export("SciPy")


UNARY = sorted(ON_ARRAYS.keys() - {"+", "-", "*", "/", "pow", "neg", "min", "max", "sign"})
FORMULAS = [
    *(f"{name}(x y) - y" for name in UNARY),
    "x - (y - x) - -y + x/(y/x)/(2y) + min(x, y) max(x, 2y)",
    "(-x)^2 - x^2 y + (x^y)^3 + x^(y^3) + 2^(-x) + (-2)^2 x",
    "(x - 1)^2 + 3(x y - 2)^2",
    "sin(" * 18 + "x y" + ")" * 18,
]
X = np.random.default_rng(0).normal(size=(7, 2))
SURFACES = [
    *map(core.Formula, FORMULAS),
    Curve(core.Formula("(x^2 - 1)^2")),
    Curve(core.Formula("y^3 - y")),
    *(fit(*X.T) for fit in (core.LineFit, core.TanhFit, core.SineFit)),
    core.LogisticFit(X, [0, 1, 1, 0, 1, 0, 0]),
    core.Network(X[:, 0], X[:, 1], 3),
    core.Network(X, X**2, 4),
]


@pytest.mark.parametrize("surface", SURFACES)
def test_the_written_surface_is_the_one_on_screen(surface):
    source = numpy_source(surface)
    names = {"np": np}
    exec(source.text(), names)
    assert len(source.text()) < 20_000
    for w in np.random.default_rng(1).uniform(0.2, 0.9, (3, surface.size)):
        for name in source.functions.keys() - {"forward"}:
            assert names[name](w) == pytest.approx(getattr(surface, name)(w), abs=1e-12)
