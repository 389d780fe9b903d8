"""The manual's examples run, its links lead somewhere, and it names every field of every scene."""

import json
import re
from pathlib import Path
from unittest.mock import patch

import pytest

import core
from core.svm.kernels import KERNELS
from dashboard import create_app
from dashboard.pages import PAGES, read_scene
from dashboard.pages.fit.models import MODELS
from dashboard.pages.race.tabs import TABS
from tests.dashboard.conftest import Client

ROOT = Path(__file__).parents[1]
MANUAL = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def pages_with(language):
    fence = re.compile(rf"^```{language}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    found = {path.name: fence.findall(text) for path, text in sorted(MANUAL.items())}
    return [pytest.param(blocks, id=name) for name, blocks in found.items() if blocks]


@pytest.fixture
def registries():
    """Undoes whatever an example registers."""
    tabs = TABS.copy()
    with (
        patch.dict(core.METHODS),
        patch.dict(core.GALLERY),
        patch.dict(MODELS),
        patch.dict(KERNELS),
    ):
        yield
    TABS[:] = tabs


@pytest.mark.parametrize("blocks", pages_with("python"))
def test_python_examples_run(blocks, registries):
    names = {}
    exec("\n".join(blocks), names)
    assert names["core"] is core


def test_each_recipe_adds_its_part_to_the_app(registries):
    (recipes,) = (page.values[0] for page in pages_with("python") if page.id == "architecture.md")
    exec("\n".join(recipes), {})
    client = Client(create_app().server.test_client())
    settings = {"eta": 0.5}
    racers = [{"method": "normalised", "settings": settings}]
    client.open(surface="matyas", racers=racers, max_steps=4, tab="length")
    assert client.text("length") == "2"
    client.open("svm", kernel="cauchy", sample={"preset": "circles"}, margin="hard")
    assert client.text("errors") == "0"
    assert "Arctangent" in client.open("fit", model="arctan").layout


@pytest.mark.parametrize("blocks", pages_with("json"))
def test_scene_examples_are_valid(blocks):
    for fields in map(json.loads, blocks):
        fields.pop("slopelab", None)
        assert read_scene(fields).page == fields["page"]


def test_links_lead_to_files():
    targets = [
        path.parent / target
        for path, text in MANUAL.items()
        for target in re.findall(r"\]\(([\w./-]+)[#)]", text)
    ]
    assert not [target for target in targets if not target.exists()]


def test_every_field_of_every_scene_is_documented():
    manual = "".join(MANUAL.values())
    fields = {name for page in PAGES.values() for name in page.scene.model_fields}
    assert not [name for name in fields if f"`{name}`" not in manual]
