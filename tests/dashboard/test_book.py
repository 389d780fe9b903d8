"""The book: lessons as one HTML file. tests/browser/test_book.py opens it."""

import base64
import gzip
import re
from html import unescape

import orjson
import pytest

from core import InputError
from dashboard import cli
from dashboard.exports.book import book
from dashboard.exports.markup import markup
from dashboard.lessons import library as libraries
from dashboard.lessons.library import Library
from dashboard.lessons.prose import prose
from dashboard.scenes.links import read_link
from dashboard.scenes.scene import Bookmark

LESSON = r"""
title = "Rates <i>&</i> limits"
course = "Week <3>"
summary = "</script><script>alert(1)</script>"

[[steps]]
title = "Predict <b>κ = [[kappa]]</b>"
text = 'Is $\mark{gd}{\eta_1} < w_*$ *safe*? <img src=x onerror=alert(1)> ![A cat](/cat.png)'
[steps.scene]
page = "race"
condition = 4
racers = [{ method = "gd", settings = { eta = 0.1 } }]
max_steps = 12
step = 0
dials = ["condition"]

[[steps]]
title = "One step"
text = 'It goes downhill: $$\Delta w &= -\eta g \\ &= -\eta H w$$'
scene = { tab = "step", step = 2 }

[[steps]]
title = "From the side"
text = 'A bowl: $$a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+q+r+s+t+u+v+w+x+y+z$$'
scene = { tab = "", arrangement = "relief", enlarged = "relief" }

[[steps]]
title = "A margin"
text = "Two classes."
scene = { page = "svm" }
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A folder of one lesson, and only one shipped lesson, since all of them take 25 s."""
    shipped = {"margin": libraries.built_in()["margin"]}
    monkeypatch.setattr(libraries, "built_in", lambda: shipped)
    (tmp_path / "01-rates.toml").write_text(LESSON, "utf-8")
    return tmp_path


def films_in(page):
    packs = re.findall(r"data-packed>([^<]*)<", page)
    lessons = (orjson.loads(gzip.decompress(base64.b64decode(pack))) for pack in packs)
    return [film for lesson in lessons for film in lesson["films"]]


def test_the_command_writes_own_lessons_then_the_shipped_ones(folder, capsys):
    cli.main(["--book", str(folder / "out.html"), "--lessons", str(folder)])
    page = (folder / "out.html").read_text("utf-8")
    assert re.findall(r'<article id="lesson-(\w+)"', page) == ["rates", "margin"]
    steps = sum(len(lesson.steps) for lesson in Library(folder).lessons.values())
    assert page.count("<figure") == len(films_in(page)) == steps
    assert 'class="live"' not in page
    assert "Drew 2 of 2 lessons" in capsys.readouterr().err


def test_a_book_draws_ones_own_method(folder):
    (folder / "code.py").write_text(
        "def halving(f, w):\n    while True:\n        w = w / 2\n        yield w\n\n"
        "methods = [halving]\n"
    )
    (folder / "01-rates.toml").write_text(
        'title = "Mine"\n[[steps]]\ntitle = "Go"\ntext = "So."\n'
        'scene = { page = "race", racers = [{ method = "halving" }] }'
    )
    out = folder / "out.html"
    cli.main(["--book", str(out), "--lessons", str(folder), "--with", str(folder / "code.py")])
    assert films_in(out.read_text("utf-8"))[0]["last"] > 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--book", "01-rates.toml"], "must end in .html"),
        (["--book", "absent/out.html"], "there is no folder absent"),
        (["--book", "out.html", "--live", "example.org"], "not the address of an app"),
        (["--live", "https://example.org"], "needs --book"),
    ],
)
def test_a_wrong_command_is_told_why(folder, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(folder)
    with pytest.raises(SystemExit):
        cli.main(arguments)
    assert cause in capsys.readouterr().err
    assert [path.read_text("utf-8") for path in folder.iterdir()] == [LESSON]


def test_each_link_opens_its_step_in_the_live_app(folder):
    library = Library(folder)
    page = book(library, ["rates"], "https://example.org/lab/?theme=dark")
    links = [unescape(link).split("#") for link in re.findall(r'"live" href="(.*?)"', page)]
    assert [address for address, _ in links[2:]] == [
        "https://example.org/lab/?theme=dark",
        "https://example.org/lab/svm?theme=dark",
    ]
    for step, (_, fragment) in enumerate(links, 1):
        scene = library.scene_at(Bookmark(name="rates", step=step))
        assert type(scene).model_validate(read_link(fragment)) == scene
    with pytest.raises(InputError, match="not the address"):
        book(library, ["rates"], "javascript:alert(1)")


def test_a_teachers_text_stays_text(folder):
    page = book(Library(folder), ["rates", "margin"])
    assert not re.search(r"<(i|b|img|3)\b|<script>", page[page.index("</style>") :])
    assert "Predict &lt;b&gt;κ = 4&lt;/b&gt;" in page
    assert '<a href="/cat.png">A cat</a>' in page


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$a_1 * b_2 * c$ is *so*", "<mi>c</mi></math> is <em>so</em>"),
        (r"$\{x < y\}$", "<mi>x</mi><mo>&lt;</mo><mi>y</mi>"),
        (r"From \$5 to \$6", "From $5 to $6"),
        (r"From \$5 to 6\$.", "From $5 to 6$."),
        ("$$- a$$", '<math display="block">'),
        ("`$x$` and $y$", "<code>$x$</code> and <math><mi>y</mi></math>"),
        (r"$$a &= b \\ &= c$$", '<math display="block"><mtable'),
        (r"$\text{<img>}$", "<mtext>&lt;img&gt;</mtext>"),
        (r"$\href{/a}{<b>}$", r"<code>\href{/a}{&lt;b&gt;}</code>"),
        ("[go](javascript:alert(1))", 'href="#harmful-link"'),
    ],
)
def test_formulas_become_mathml_and_the_rest_is_markdown(text, expected):
    assert expected in markup(prose(text))


def test_a_formula_is_never_written_into_a_tag():
    assert "<math" not in markup(prose('[a](/b "$x$")'))


def test_a_3d_view_gives_way_to_the_map(folder):
    page = book(Library(folder), ["rates"])
    assert page.count("The 3-D view is left out") == 1
    assert "panel-0" in films_in(page)[2]["shots"][-1]["drawings"]


def test_only_a_lesson_has_a_handout(client):
    assert "Open one first" in client.open().post("export/handout").json["refusal"]


def handout_of(client, text):
    step = {"title": "", "text": text, "scene": {"page": "race", "condition": 4}}
    draft = {"name": "draft-a", "title": "Week 3", "steps": [step]}
    scene = {"page": "race", "lesson": {"name": "draft-a", "step": 1}}
    body, headers = {"scene": scene, "draft": draft}, {"Origin": "https://example.org"}
    return client.http.post("/api/export/handout", json=body, headers=headers)


def test_the_browsers_lesson_has_a_handout_whose_text_is_inert(client):
    reply = handout_of(client, r"κ is [[kappa]]. ![a](/a.png) [b](/b) $\href{/c}{x}$")
    assert reply.headers["Content-Disposition"].endswith("slopelab-week-3.html")
    words = re.search(r'<div class="words">.*?<figure', reply.text, re.DOTALL)[0]
    assert "κ is 4." in words
    assert r"\href" not in words
    (link,) = re.findall(r'href="(.*?)"', words)
    assert link.startswith("https://example.org/#")
    assert not read_link(unescape(link).partition("#")[2]).get("lesson")


def test_a_mistake_in_the_browsers_lesson_is_named_with_its_step(client):
    assert re.match(r"Week 3, step 1.*kapa", handout_of(client, "[[kapa]]").json["refusal"])
