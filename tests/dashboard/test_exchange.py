import pytest
from dash import html
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from core import InputError, Window
from core.formatting import number, tex
from dashboard.drawing.charts import span
from dashboard.drawing.viewport import Viewport
from dashboard.pages import PAGES, read_scene
from dashboard.server.regions import changes
from dashboard.server.request import DrawRequest

JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**63)
    | st.floats(allow_nan=False)
    | st.text(),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=6,
)


def test_layers_and_regions_that_the_browser_holds_are_not_sent_again(client):
    first = client.open().reply
    held = {"layers": list(first["picture"]["layers"]), "regions": first["layout"]["keys"]}
    again = client.ask(**held).reply
    assert (again["picture"]["layers"], again["layout"]["regions"], again["patch"]) == ({}, {}, {})
    client.scene["start"] = [1, 1]
    moved = client.ask(moving=True, **held).reply
    assert {mark["kind"] for marks in moved["picture"]["layers"].values() for mark in marks} == {
        "trail"
    }
    assert "layout" not in moved


def test_only_the_innermost_region_that_changed_is_sent():
    def tree(inner, outer="same", style="plain"):
        return html.Div(html.Div([outer, html.P(inner, id="inner")], id="outer", className=style))

    held = changes(tree("old"), {})["keys"]
    assert changes(tree("new"), held)["regions"] == {"inner": {"children": "new"}}
    assert changes(tree("old", style="wide"), held)["regions"] == {"outer": {"className": "wide"}}
    assert list(changes(tree("new", "other"), held)["regions"]) == ["outer"]


@given(st.floats(0.3, 5), st.floats(0.2, 5))
def test_contours_cover_all_that_a_stage_shows(shape, tall):
    x0, x1, y0, y1 = Viewport(shapes={"a": shape}).cover("a", Window(-1, 1, -tall, tall))
    assert x1 == -x0 >= max(1, tall * shape)
    assert y1 == -y0 >= max(tall, 1 / shape)


def test_a_span_keeps_a_narrow_range_and_opens_an_empty_one():
    assert span([1, 1.000001, float("nan")], margin=0) == (1, 1.000001)
    assert span([0, 0]) == (-1, 1)


def test_a_typed_number_is_read_by_the_server(client):
    client.open().act("enter", ["racers.1.settings.eta", "1/8"])
    assert client.scene["racers"][1]["settings"] == {"eta": 0.125}
    assert (
        client.act("enter", ["condition", "5000"]).refusal
        == "Condition number κ must be a number from 1 to 1000."
    )
    assert "no setting" in client.act("enter", ["racers.9.settings.eta", "1"]).refusal


@pytest.mark.parametrize("name", ["but", "follow", "__init__", "model_fields", "nothing"])
def test_only_actions_can_be_called(client, name):
    assert "no action" in client.open().act(name).refusal


def is_valid(read, fields):
    try:
        read(fields)
    except (InputError, ValidationError):
        return False
    return True


@given(st.data())
def test_a_field_is_refused_only_if_its_value_cannot_be_used(connect, data):
    page = data.draw(st.sampled_from(list(PAGES)))
    field = data.draw(st.sampled_from(list(PAGES[page].scene.model_fields)))
    client = connect().open(page)
    assert client.edit(**{field: client.scene[field]}).reply["picture"]["drawings"]
    value = data.draw(JSON)
    valid = is_valid(read_scene, client.scene | {field: value})
    reply = client.edit(**{field: value}).reply
    assert ("picture" in reply, "refusal" in reply) == (valid, not valid)


@given(st.sampled_from(list(DrawRequest.model_fields)), JSON)
def test_a_request_is_refused_only_if_it_cannot_be_used(connect, field, value):
    client = connect().open(basins=True)
    valid = is_valid(DrawRequest.model_validate, {field: value})
    if field == "scene":
        valid = valid and is_valid(read_scene, value)
    if field == "action":  # no random text names one
        valid = value is None
    reply = client.post("draw", **{field: value}).json
    assert ("picture" in reply, "refusal" in reply) == (valid, not valid)


@pytest.mark.parametrize(
    ("value", "plain", "latex"),
    [
        (-0.0, "0", "0"),
        (0.552786, "0.553", "0.553"),
        (-12345.6, "−12346", "-12346"),
        (999.7, "1000", "1000"),
        (-1.5e-7, "−1.5×10⁻⁷", r"-1.5{\times}10^{-7}"),
        (float("inf"), "∞", r"\text{∞}"),
    ],
)
def test_numbers_are_written_as_people_read_them(value, plain, latex):
    assert (number(value), tex(value)) == (plain, latex)
