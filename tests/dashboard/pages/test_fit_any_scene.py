"""Any valid scene of the Fit page gives a picture or a sentence, at rest and in mid-drag."""

from hypothesis import given, settings
from hypothesis import strategies as st

import core
from dashboard.pages.fit.models import MODELS
from dashboard.pages.fit.tabs import TABS

TAME = st.integers(-2, 2) | st.floats(-3, 3).map(lambda value: round(value, 2))
WILD = st.sampled_from([1e-300, 1e-49, 1e-9, 1e9, 1e9 + 1, -1e49, 1e100]) | st.floats(-1e100, 1e100)
PLACES = st.tuples(TAME, TAME) | st.tuples(TAME | WILD, TAME | WILD)


@st.composite
def point_sets(draw):
    scales = draw(st.tuples(*[st.sampled_from([1, 1, 1, 0, 1e-40, 1e-6, 1e6, 1e40])] * 2))
    scaled = st.tuples(TAME, TAME).map(lambda xy: (xy[0] * scales[0], xy[1] * scales[1]))
    xy = draw(st.lists(scaled, max_size=8) | st.lists(PLACES, max_size=5))
    kinds = draw(st.sampled_from([2, 2, 2, 2, 1, 3]))
    return {"xy": xy, "classes": [i % kinds for i in range(len(xy))], "labels": ["A", "B", "C"]}


RACERS = st.sampled_from([{"method": name} for name in core.METHODS]) | st.builds(
    lambda name, eta: {"method": name, "settings": {"eta": eta}},
    st.sampled_from(["gd", "momentum", "sgd", "adam"]),
    st.sampled_from([1e-9, 1.0, 1e6]),
)
SCENES = st.fixed_dictionaries(
    {
        "model": st.sampled_from(list(MODELS)),
        "points": point_sets(),
        "racers": st.lists(RACERS, min_size=1, max_size=3),
        "tab": st.sampled_from(["", *(tab.name for tab in TABS)]),
        "arrangement": st.sampled_from(["panels", "overlay"]),
        "standardise": st.booleans(),
        "parameters": st.fixed_dictionaries(
            {"C": st.sampled_from([1e-3, 1, 1e3]), "squared": st.booleans()}
        ),
        "hidden": st.sampled_from([1, 2, 7]),
        "max_steps": st.sampled_from([1, 25]),
        "step": st.sampled_from([None, 0, 3]),
        "start": st.none() | PLACES,
        "data_view": st.sampled_from([None, None, (-1e99, 1e99, 0, 1e-90), (5, 5.001, -1, 1)]),
        "view": st.sampled_from([None, None, (-1e99, 1e99, -1e99, 1e99), (0, 1e-90, 0, 1e-90)]),
        "comparing": st.booleans(),
        "starts": st.just(1),
        "target": st.just(1e4),
    }
)


@settings(max_examples=120)
@given(scene=SCENES, moved=PLACES)
def test_any_scene_gives_a_picture_or_a_sentence(connect, scene, moved):
    client = connect().open("fit", **scene)
    assert client.text("finding") or client.text("verdict-0")
    xy = client.scene["points"]["xy"] = [list(moved), *client.scene["points"]["xy"]]
    client.scene["points"]["classes"].append(1)
    for hand in {"moving": True, "hover": {"stage": "panel-0", "at": moved}}, {}:
        assert not client.ask(changed=["points"], **hand).refusal
        drawings = client.reply["picture"]["drawings"].keys()
        assert "data" in drawings
        assert drawings & {"panel-0", "epochs"}
    assert client.scene["points"]["xy"] == xy
