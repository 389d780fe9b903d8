"""What a scene puts first: an enlarged picture, a lesson's dials, and its coloured symbols."""

import re

import pytest

from core import InputError
from dashboard.components import parts
from dashboard.components.enlarge import with_enlarged
from dashboard.lessons.files import built_in
from dashboard.lessons.prose import prose, with_colours
from dashboard.pages import PAGES, read_scene

LESSON = {"name": next(iter(built_in())), "step": 1}
VIEWS = [
    {"page": name, "tab": tab}
    for name, page in PAGES.items()
    for tab in ("", *page.tabs_for(read_scene({"page": name})))
] + [{"page": "race", "arrangement": "relief"}]


def pictures(client):
    """The names of the stages, charts and 3-D views in the layout."""
    return re.findall(r'(?:"data-stage":"|"id":"(?=relief"))([^"]+)"', client.layout)


def region(client, name):
    return str(client.reply["layout"]["regions"][name])


@pytest.mark.parametrize("view", VIEWS, ids=lambda view: "-".join(view.values()))
def test_every_picture_has_a_button_that_leaves_it_alone_on_the_page(client, view):
    names = pictures(client.open(**view))
    has_player = '"id":"player"' in client.layout
    buttons = re.findall(r'[{}][^{}]*"data-path":"enlarged"[^{}]*', client.layout)
    offered = [re.search(r'"data-value":"\\"([^\\]+)', button)[1] for button in buttons]
    assert sorted(offered) == sorted(names + ["tab"] * bool(view.get("tab")))
    for name in names[0], names[-1]:
        assert pictures(client.edit(enlarged=name)) == [name]
        assert ('"id":"player"' in client.layout) == has_player


def test_an_enlarged_panel_keeps_its_own_verdict_and_an_absent_name_is_ignored(client):
    plain = client.open().layout
    assert client.edit(enlarged="nothing").layout == client.edit(enlarged="tab").layout == plain
    assert re.findall(r"verdict-\d", client.edit(enlarged="panel-1").layout) == ["verdict-1"]


def test_an_enlarged_chart_keeps_its_own_legend_and_no_other():
    def legend(name):
        return parts.legend([(None, name)])

    a, b, c = (parts.chart(name, "") for name in "abc")
    inspector = parts.inspector("", a, legend("first"), b, c, legend("second"))
    workspace = parts.workspace([], [], [], [], inspector)
    for name, kept in ("a", "first"), ("b", "second"), ("c", "second"):
        assert re.findall("first|second", str(with_enlarged(workspace, name))) == [kept]


def test_an_enlarged_tab_stays_so_from_tab_to_tab_and_a_chart_does_not(client):
    assert pictures(client.open(tab="convergence", enlarged="tab")) == ["convergence"]
    assert client.edit(tab="theory").scene["enlarged"] == "tab"
    assert client.edit(tab="").scene["enlarged"] == ""
    assert client.open(tab="theory", enlarged="decay").edit(tab="step").scene["enlarged"] == ""


@pytest.mark.parametrize(
    ("page", "path"),
    [
        ("race", "racers.1.settings.mu"),
        ("race", "surface"),
        ("race", "gradients"),
        ("fit", "sample.noise"),
        ("svm", "margin"),
        ("svm", "tool"),
        ("svm", "keep_support"),
    ],
)
def test_a_dial_moves_to_the_lesson_and_back_when_that_is_left(client, page, path):
    client.open(page, lesson=LESSON, dials=[path, "absent", path])
    assert f"'{path}'" not in region(client, "page")
    assert f"'{path}'" in region(client, "lesson")
    assert region(client, "lesson").count("'className': 'dial'") == 1
    assert f"'{path}'" in region(client.edit(lesson=None), "page")


def test_a_dial_outlives_the_panel_that_an_enlarged_picture_displaces(client):
    client.open(lesson=LESSON, dials=["racers.1.settings.mu"], enlarged="panel-0")
    assert all(part in region(client, "lesson") for part in ("settings.mu", "title-1", "series-1"))


def test_marks_nest_and_keep_escaped_braces():
    token = r"\mmlToken{mi}[class=mark-%s]{}"
    inner = "{" + token % "good" + "{y}}"
    expected = "$x_{" + token % "series-0" + r"{\{" + inner + "}}$"
    assert with_colours(r"$x_\mark{gd}{\{\mark {good} {y}}$") == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"$\mark{purple}{x}$", "no colour “purple”"),
        (r"$\mark{gd}x$", "needs a colour and a formula"),
        (r"$\mark{gd}{x$", "needs a colour and a formula"),
        (r"\mark{gd}{x}", "only in maths"),
    ],
)
def test_a_wrong_mark_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        with_colours(text)


def test_display_maths_stands_alone_and_only_its_own_lines_are_aligned():
    matrix = r"H = \begin{pmatrix} 1 \\ 2 \end{pmatrix}"
    blocks = prose(rf"So $x$, or $$a &= b \\ &= c$$. Then $${matrix}$$")
    assert [block.children.children for block in blocks] == [
        r"So $x\text{,}$ or",
        "$$\n" + r"\begin{aligned}a &= b \\ &= c.\end{aligned}" + "\n$$",
        "Then",
        f"$$\n{matrix}\n$$",
    ]


def test_a_turn_goes_to_any_step(client):
    client.act("lesson", LESSON).act("turn", LESSON | {"step": 3})
    assert client.scene["lesson"]["step"] == 3
    assert "no step 99" in client.act("turn", LESSON | {"step": 99}).refusal


@pytest.mark.parametrize(
    "view",
    [{"page": "race", "arrangement": "relief"}, {"page": "svm", "kernel": "poly", "tab": "lift"}],
    ids=["relief", "lift"],
)
def test_a_3d_view_has_the_type_size_of_the_page(client, view):
    layout = client.open(**view).ask(font_size=25).layout
    assert '"size":25.0' in layout
    assert layout.count('"tickfont":{"size":20.0}') == 3
