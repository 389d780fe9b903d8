"""A model that is added with one class and one registry line works throughout the app."""

import re
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest

import core
from dashboard.pages.fit.models import MODELS

DOCS = Path(__file__).parents[3] / "docs"


@pytest.fixture(autouse=True)
def registry():
    with patch.dict(MODELS):
        yield


def test_the_recipe_in_the_manual_adds_a_model_to_the_app(client):
    manual = "".join(path.read_text("utf-8") for path in DOCS.glob("*.md"))
    blocks = re.findall(r"^```python\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)
    (recipe,) = (block for block in blocks if 'MODELS["arctan"]' in block)
    exec(recipe, {"np": np, "core": core})
    assert "Arctangent" in client.open("fit").layout
    assert client.edit(model="arctan").scene["sample"]["preset"] == "step"
    x = np.linspace(-3, 3, 20)
    points = {"xy": np.column_stack([x, 30 * np.arctan(2 * x)]).tolist(), "classes": [0] * 20}
    for tab in "solution", "theory", "convergence", "step":
        assert not client.edit(points=points, standardise=True, tab=tab).refusal
        assert "(a, b) = (30, 2)" in client.text("finding")
    assert client.text("verdict-3").startswith("Converged")
    assert b'"step","a","b","E"' in client.export("Steps")
