"""`slopelab --mark`, on tables shaped as forms and course systems export them."""

import csv
import io
import os
import subprocess
import sys
import textwrap
from urllib.parse import quote

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard import cli
from dashboard.app import create_app
from dashboard.exports.marks import NO_PART_OF_AN_ANSWER
from dashboard.exports.submissions import links_in
from dashboard.jobs import budget
from dashboard.lessons.library import Library
from dashboard.pages import PAGES, read_scene
from dashboard.scenes.links import link_to, read_link
from dashboard.scenes.scene import Bookmark
from tests.hosting.servers import CHECKOUT

# On E = x² + y², η = 0.5 reaches the minimum in one step, and η = 0.1 shrinks w by 0.8 a step.
LESSON = """
title = "Rates"
[[steps]]
title = "One step"
text = "Choose η."
[steps.scene]
page = "race"
surface = "formula"
formula = "x^2 + y^2"
start = [3, 4]
racers = [{ method = "gd", settings = { eta = 0.1 } }]
[steps.goal]
at_most = { steps_1 = 1 }
at_least = { converged_1 = 1 }
keep = ["formula", "start"]
status = "At η = [[eta_1]]."
"""


def link(eta=0.5, method="gd", **fields):
    racers = [{"method": method, "settings": {"eta": eta}}]
    scene = {"page": "race", "surface": "formula", "formula": "x^2 + y^2", "start": [3, 4]}
    scene |= {"racers": racers, "lesson": {"name": "rates", "step": 1}} | fields
    return f"https://lab.example.edu/#{link_to(read_scene(scene))}"


def as_csv(rows, delimiter=",", encoding="utf-8"):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue().encode(encoding)


def as_workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def rows_of(output):
    return list(csv.DictReader(io.StringIO(output.decode("utf-8-sig"), newline="")))


@pytest.fixture
def arguments(tmp_path):
    (tmp_path / "rates.toml").write_text(LESSON, encoding="utf-8")
    return ["--mark", str(tmp_path / "table"), "--lessons", str(tmp_path)]


@pytest.fixture
def mark(tmp_path, arguments, capsysbinary):
    def mark(table, *more):
        """`table` is a file's bytes, or the cells of one column."""
        data = table if isinstance(table, bytes) else as_csv([["Id", "Link"], *enumerate(table)])
        (tmp_path / "table").write_bytes(data)
        cli.main([*arguments, *map(str, more)])
        return rows_of(capsysbinary.readouterr().out)

    return mark


def column(rows, name):
    return [row[name] for row in rows]


def test_each_row_gets_its_challenge_its_verdict_and_its_measures(mark):
    right, slow, moved = mark([link(), link(0.1), link(start=[0, 1])])
    assert right["Challenge"] == "Rates, step 1: One step"
    assert (right["Solved"], right["Note"], right["steps_1"]) == ("yes", "Solved. At η = 0.5.", "1")
    assert (slow["Solved"], slow["eta_1"]) == ("no", "0.1")
    assert float(slow["error_1"]) == pytest.approx(25 * 0.64 ** int(slow["steps_1"]))
    assert (moved["Solved"], moved["steps_1"]) == ("no", "1")
    assert "keeps “start”" in moved["Note"]


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_delimiter_and_encoding_keeps_every_cell(mark, delimiter, encoding):
    table = [
        ["Name", "Your link; paste it, please", "Remarks"],
        ["Müller, Jürgen", link() + "&amp;step=1", 'Schöne Grüße;\n"a", b;\nc; d|\n\n# e;'],
        ["Zoé Lefèvre", link(0.1) + "&amp;step=2", "I tried 0.1 0.2 0.3 and 12 more"],
        ["#3", "", ""],
    ]
    rows = mark(as_csv(table, delimiter, encoding))
    assert [[row[name] for name in table[0]] for row in rows[:2]] == table[1:3]
    assert column(rows, "Solved") == ["yes", "no", ""]


WRAPPINGS = [
    lambda url: f'<p>Mine:<br><a href="{url}&amp;step=1">{url[:60]}…</a></p>',
    lambda url: f"It is here ({url}). Thanks!",
    lambda url: f"{url} is my answer\n\nAnn",
    lambda url: f"[answer]({url})",
    lambda url: f"https://safe.example/?url={quote(quote(url + '&step=1', safe=''))}&amp;data=05",
    lambda url: "\r\n".join(textwrap.wrap(url, 76)),
    lambda url: url[:90] + "<wbr>" + url[90:120] + "\u200b" + url[120:],
    lambda url: url.partition("#")[2],
]


def test_a_link_is_found_however_it_is_wrapped(mark):
    rows = mark([wrap(link()) for wrap in WRAPPINGS])
    assert {*column(rows, "Note")} == {"Solved. At η = 0.5."}
    assert {*column(rows, "Same answer")} == {"rows 2, 3, 4, 5, 6, 7, 8, 9"}


@given(st.floats(0.001, 1), st.text("abv1 _-.,\n<é", max_size=9))
def test_no_words_after_a_link_change_it(eta, words):
    url = link(eta)
    assert read_link(links_in(f"{url} {words}")[0]) == read_link(url.partition("#")[2])


def test_a_bad_link_is_the_result_of_its_own_row(mark):
    cells = {
        "": "No link.",
        "https://lab.example.edu/svm": "Share gives one",
        link()[:-30]: "cut short",
        link().replace("#v1.", "#v2."): "newer Slopelab",
        link(lesson=None): "not from a challenge",
        link(lesson={"name": "other", "step": 2}): "“other”, which --lessons",
        link(method="mine"): "“mine” in this app. --with",
        link(surface="valley"): "“valley” in this app. --with",
        "#" + link_to(read_scene({"page": "svm", "kernel": "mine"})): "“mine” in this app. --with",
        link(lesson=None, formula="x +"): "Not marked.",
    }
    *bad, good = mark([*cells, link()])
    assert [note in row["Note"] for note, row in zip(cells.values(), bad, strict=True)] == [
        True
    ] * len(cells)
    assert {*column(bad, "Solved")} == {""}
    assert good["Solved"] == "yes"


def test_the_same_answer_is_seen_through_any_view(mark):
    looks = {"view": [-9, 9, -9, 9], "tab": "step", "basins": True, "arrangement": "overlay"}
    rows = mark([link(), link(0.4), link(**looks) + "&step=0", link(1), "", "", link(1.0)])
    same = ["rows 2, 4", "", "rows 2, 4", "rows 5, 8", "", "", "rows 5, 8"]
    assert column(rows, "Same answer") == same
    assert rows[2]["Solved"] == "yes"
    assert {f for page in PAGES.values() for f in page.scene.model_fields} > NO_PART_OF_AN_ANSWER


def test_the_last_of_two_answers_in_a_cell_is_marked(mark):
    (row,) = mark([f"First {link(0.1)} and then {link()}"])
    assert row["Solved"] == "yes"
    assert "last of 2 answers" in row["Note"]


def test_each_column_of_links_is_marked_and_a_question_may_quote_one(mark):
    table = [["Week 3"], [], ["Name", "A", f"Open {link(0.1)}"], ["Ann", link(), link(0.2)]]
    (row,) = mark(as_csv(table))
    assert [row[name] for name in row if name.startswith("Solved")] == ["yes", "no"]
    assert (row["Row"], row["Solved (A)"]) == ("4", "yes")


def test_a_bare_list_of_links_loses_no_row(mark):
    assert column(mark(f"{link()}\n{link(0.1)}\n".encode()), "Solved") == ["yes", "no"]


def test_the_longest_links_are_read_whole(mark):
    xy = np.random.default_rng(0).normal(size=(1100, 2))
    points = {"xy": xy.tolist(), "classes": (xy[:, 0] > 0).astype(int).tolist()}
    url = "http://127.0.0.1:8050/svm#" + link_to(read_scene({"page": "svm", "points": points}))
    assert len(url) > 28_000
    book = as_workbook(Notes=[["no links"]], Form=[["Id", "Link"], [7, url]])
    assert [(row["Id"], row["points"]) for row in mark(book)] == [("7", "1100")]
    assert column(mark([f'<a href="{url}">{url}</a>']), "points") == ["1100"]


def test_several_sheets_of_links_need_a_choice(mark, capsysbinary):
    book = as_workbook(One=[["Link"], [link()]], Two=[["Link"], [link(0.1)]])
    with pytest.raises(SystemExit):
        mark(book)
    assert b'--sheet "Two"' in capsysbinary.readouterr().err
    assert column(mark(book, "--sheet", "Two"), "Solved") == ["no"]


@pytest.mark.parametrize(
    ("data", "cause"), [(b"a,b\n1,2\n", b"no link"), (b"", b"empty"), (b"%PDF-1.4", b"a PDF")]
)
def test_a_table_that_cannot_be_marked_is_refused(mark, capsysbinary, data, cause):
    with pytest.raises(SystemExit, match="2"):
        mark(data)
    printed = capsysbinary.readouterr()
    assert (printed.out, cause in printed.err) == (b"", True)


def test_no_text_becomes_a_formula(mark):
    (row,) = mark(as_csv([["=A1", "Link", "Score"], ["@SUM(1)", f"+{link()}", "-2"]]))
    assert (row["'=A1"], row["Link"][:2], row["Score"]) == ("'@SUM(1)", "'+", "-2")


def test_unfinished_work_is_not_marked(mark, monkeypatch):
    mark([link()])  # the lesson's own scene is now known
    monkeypatch.setattr(budget, "TOTAL_SECONDS", 0)
    (row,) = mark([link(0.4999)])
    assert (row["Solved"], "steps_1" in row) == ("", False)
    assert "Out of time" in row["Note"]


def test_a_users_method_is_marked_on_a_windows_console(tmp_path, arguments):
    code = "def mine(f, w, eta=0.1):\n    while True:\n        print('η')\n"
    code += "        w = w - eta * f.gradient(w)\n        yield w\n"
    (tmp_path / "mine.py").write_text(code, encoding="utf-8")
    (tmp_path / "table").write_bytes(as_csv([["Name", "Link"], ["Ζωή", link(method="mine")]]))
    command = [sys.executable, "-m", "dashboard.cli", *arguments, "--with", tmp_path / "mine.py"]
    console = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, cwd=CHECKOUT, env=console, capture_output=True, check=True)
    assert [(row["Name"], row["Solved"]) for row in rows_of(done.stdout)] == [("Ζωή", "yes")]
    assert b"Marked 1 of 1 rows" in done.stderr


def test_every_shipped_challenge_is_marked_as_the_app_judges_it(mark):
    library, http = Library(), create_app().server.test_client()
    links = [
        link_to(library.scene_at(Bookmark(name=name, step=number)))
        for name, lesson in library.lessons.items()
        for number, step in enumerate(lesson.steps, 1)
        if step.goal and step.goal.has_bounds and name != "rates"
    ]
    for one, row in zip(links, mark(links), strict=True):
        request = {"action": {"name": "open", "value": {"path": "", "link": one}}}
        while (reply := http.post("/api/draw", json=request).json)["solving"]:
            request["carry"] = reply["carry"]
        assert row["Solved"] == "no"
        assert row["Note"] in str(reply["picture"]["texts"]["goal"])
