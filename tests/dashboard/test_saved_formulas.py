"""A saved formula that is now refused when typed still opens, with the meaning that it had."""

import pytest

from dashboard.pages import read_scene
from dashboard.scenes.links import link_to, scene_file


@pytest.mark.parametrize(
    ("saved", "opened"), [("sin 2*x + y^2", "sin(2)*x + y^2"), ("e^-x^2/2", "e^(-x^2)/2")]
)
def test_a_formula_with_two_readings_opens_from_a_link_and_a_file(client, saved, opened):
    scene = read_scene({"page": "race", "surface": "formula", "formula": saved, "start": [1, 2]})
    client.act("open", {"path": "", "link": link_to(scene)})
    assert (client.scene["formula"], client.scene["start"]) == (opened, [1, 2])
    assert client.open().open_file(scene_file(scene), "a.json").scene["formula"] == opened
    assert "two ways" in client.edit(formula=saved).refusal
