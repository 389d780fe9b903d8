"""A model that is added with one class and one registry line works throughout the app."""

import re
from functools import cached_property
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from numpy.testing import assert_allclose

import core
from core.objectives.fits.base import TwoWeightFit
from core.optimizers.settings import Number
from dashboard.pages.fit.models import MODELS
from dashboard.pages.fit.models.two_weights import BoundaryModel
from dashboard.pages.shared.editor.scene import Sample

DOCS = Path(__file__).parents[3] / "docs"


@pytest.fixture(autouse=True)
def registry():
    with patch.dict(MODELS):
        yield


class HingeFit(TwoWeightFit):
    """E = ½‖w‖² + C Σ max(0, 1 − y wᵀx)."""

    names = ("w₁", "w₂")
    start = np.array([-1.0, 2.0])
    window = core.Window(-3, 3, -3, 3)

    def __init__(self, xy, y, C):
        self.u, self.C, self.patterns = xy * np.reshape(y, (-1, 1)), C, len(xy)

    def errors(self, ws):
        return (ws**2).sum(-1) / 2 + self.C * np.maximum(0, 1 - ws @ self.u.T).sum(-1)

    def error(self, w):
        return float(self.errors(w))

    def pattern_gradients(self, w, batch):
        u = self.u[batch]
        return w / self.patterns - self.C * u * (u @ w < 1)[:, None]

    def gradient(self, w):
        return self.pattern_gradients(w, np.arange(self.patterns)).sum(0)

    def hessian(self, w):
        return np.eye(2)

    def predict(self, ws, x):
        return ws @ x.T

    @cached_property
    def minima(self):
        signs = np.repeat([1, -1], self.patterns)
        return core.fit_svm(np.vstack([self.u, -self.u]), signs, "linear", self.C / 2).weights[None]


class HingeModel(BoundaryModel):
    title, formula, hint = "Hinge", "g = w₁x₁ + w₂x₂", "Drag C."
    sample = Sample(preset="overlap")
    objective_type = HingeFit
    parameters = (Number("C", "C", "The cost of slack", 1.0, 0.01, 100, log=True),)
    levels = (-1, 0, 1)


def test_the_recipe_in_the_manual_adds_a_model_to_the_app(client):
    manual = "".join(path.read_text("utf-8") for path in DOCS.glob("*.md"))
    blocks = re.findall(r"^```python\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)
    (recipe,) = (block for block in blocks if 'MODELS["arctan"]' in block)
    exec(recipe, {})
    assert "Arctangent" in client.open("fit").layout
    assert client.edit(model="arctan").scene["sample"]["preset"] == "step"
    x = np.linspace(-3, 3, 20)
    points = {"xy": np.column_stack([x, 30 * np.arctan(2 * x)]).tolist(), "classes": [0] * 20}
    for tab in "solution", "theory", "convergence", "step":
        assert not client.edit(points=points, standardise=True, tab=tab).refusal
        assert "(a, b) = (30, 2)" in client.text("finding")
    assert client.text("verdict-3").startswith("Converged")
    assert b'"step","a","b","E"' in client.export("Steps")


def test_a_hinge_model_gets_its_slider_its_margins_and_its_script(client):
    MODELS["hinge"] = HingeModel
    points = {"xy": [[-2, 0], [2, 0]], "classes": [0, 1]}
    client.open("fit", model="hinge", points=points, racers=[{"method": "sgd"}], tab="solution")
    assert client.text("finding") == "Best fit: w = (0.5, 0)."
    assert "parameters.C" in client.layout
    assert client.act("enter", ["parameters.C", "0.05"]).text("finding").endswith("(0.2, 0).")
    assert "C must be a number from" in client.edit(parameters={"C": -1}).refusal
    w = client.ask().marks("panel-0", "trail")[0]["xy"][0]
    lines = [film["mark"]["xy"][0] for film in client.marks("data", "film")]
    assert_allclose(np.dot(lines, w), [[-1, -1], [0, 0], [1, 1]], atol=0.01)
    script = client.export("python").decode()
    assert "import HingeFit" in script
    assert "HingeFit(inputs, targets, C=0.05)" in script
