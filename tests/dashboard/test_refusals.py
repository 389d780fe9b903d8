"""Whatever pydantic refuses reaches the user as a plain sentence that names the setting."""

import math
import re

import pytest
from pydantic import ValidationError

from core import InputError
from dashboard.pages import PAGES, read_scene
from dashboard.scenes.refusals import cause_of

ODD_VALUES = [None, True, -1, 0.5, 10**30, 1e200, -1e200, math.nan, "", "a" * 6000, "\ud800"]
ODD_VALUES += [[], [1], [1] * 9, [[]], ["a", "b"], {}, {"a": 1}, {1: 1}]
JARGON = re.compile(r"should|valid|tuple|dictionary|instance|\b(str|int|float|bool)\b|\d{13}|\[")
NESTED = {
    "race": {"racers": [{"method": "gd", "settings": {"eta": 0.1}}], "view": [0, 1, 0, 1]},
    "fit": {"source": {"name": "a"}, "start": [0, 0], "lesson": {"name": "a", "step": 1}},
    "svm": {"rivals": [{}], "pair": [0, 1], "scaling": {"mean": [0, 0], "spread": [1, 1]}},
}


def spoiled(value):
    """Copies of a value, each with an odd value in one place."""
    yield from ODD_VALUES
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from (value | {name: odd} for odd in spoiled(inner))
    elif isinstance(value, list) and value:
        yield from ([odd, *value[1:]] for odd in spoiled(value[0]))
        yield value + value[:1] * 9


@pytest.mark.parametrize("page", PAGES)
def test_every_field_is_refused_in_plain_words(page):
    scene = PAGES[page].completed(read_scene({"page": page, **NESTED[page]}))
    refused = set()
    for field, value in scene.model_dump(mode="json").items():
        for odd in spoiled(value):
            try:
                type(scene).model_validate({field: odd})
            except ValidationError as error:
                sentence = str(cause_of(error))
                refused.add(field)
                if not isinstance(error.errors()[0].get("ctx", {}).get("error"), InputError):
                    assert f"“{field}" in sentence
                    assert not JARGON.search(sentence), sentence
                    assert sentence.endswith(".")
    assert refused == set(type(scene).model_fields)


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"hessian": [1, 2, 3, 4]}, "“hessian” has too many values: 3 is the most."),
        ({"hessian": [1, 2]}, "“hessian.2” is missing."),
        ({"start": [1e200, 0]}, "“start.0” must be at most 1×10¹⁰⁰."),
        ({"start": "here"}, "“start” must be a list."),
        ({"view": 3}, "“view” must be a list."),
        ({"step": 1.5}, "“step” must be a whole number."),
        ({"step": 10**6}, "“step” must be at most 10000."),
        ({"racers": []}, "“racers” has too few values: 1 is the least."),
        ({"colour": 1}, "There is no setting called “colour”."),
    ],
)
def test_a_refusal_says_what_the_setting_must_be(client, fields, sentence):
    assert client.open().edit(**fields).refusal == sentence


def test_a_value_of_several_kinds_and_an_actions_value_are_refused_plainly(client):
    racer = {"method": "gd", "settings": {"eta": []}}
    assert client.open().edit(racers=[racer]).refusal.startswith("“racers.0.settings.eta” must be")
    assert client.act("remove_racer", "first").refusal == "The value must be a whole number."
