import pytest

from core import InputError
from dashboard.app import create_app
from dashboard.lessons.lesson import filled
from dashboard.lessons.library import Library
from dashboard.server.opening import Site

LESSON = r"""
title = "Mine"
[[steps]]
title = "Predict"
text = 'The limit is $\eta = [[limit_1:6]]$.'
scene = { page = "race", surface = "tilted", racers = [{ method = "gd" }], step = 0 }

[[steps]]
title = "Tune it"
text = "Arrive in under 20 steps."
scene = { start = [1, 1] }
[steps.goal]
at_most = { steps_1 = 19 }
at_least = { converged_1 = 1 }
keep = ["start"]
status = "It takes [[steps_1]] steps."
"""


def library(folder, text=LESSON):
    (folder / "01-mine.toml").write_text(text, encoding="utf-8")
    return Library(folder)


@pytest.fixture
def student(client, tmp_path):
    client.http = create_app(Site(library=library(tmp_path))).server.test_client()
    return client


def test_a_teachers_lesson_is_listed_and_quotes_its_scene(student):
    assert "Mine" in student.open("lessons").layout
    assert "0.552786" in student.act("lesson", {"name": "mine", "step": 1}).layout
    assert "0.552786" in student.edit(surface="boyd").layout


def test_a_step_goes_on_from_the_one_before(student):
    scene = student.act("lesson", {"name": "mine", "step": 2}).scene
    assert (scene["surface"], scene["start"], scene["step"]) == ("tilted", [1, 1], None)


def test_a_challenge_is_checked_and_travels_as_a_link(student):
    link = student.act("lesson", {"name": "mine", "step": 2}).reply["address"]["link"]
    assert (
        student.act("open", {"path": "", "link": link}).text("goal").startswith("Not yet. It takes")
    )
    assert student.act("tune_racer", [0, {"eta": 0.4}]).text("goal").startswith("Solved.")
    assert "keeps “start”" in student.edit(start=[0, 0]).text("goal")


def test_a_link_from_a_lesson_that_is_missing_still_opens(client):
    client.open(surface="boyd", lesson={"name": "elsewhere", "step": 3})
    assert "does not have" in client.layout
    assert client.marks("panel-0", "trail")


def test_a_step_can_be_a_pasted_link(client, tmp_path):
    link = client.open(angle=-33).reply["address"]["link"]
    text = f'title = "A"\n[[steps]]\ntitle = "B"\ntext = "C"\nlink = "http://host/#{link}&step=4"'
    scene = library(tmp_path, "\ufeff" + text.replace("\n", "\r\n")).lessons["mine"].steps[0].scene
    assert (scene["angle"], scene["step"]) == (-33, 4)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"gd"', '"sgd2"', "step 1: There is no method “sgd2”"),
        ("[[limit_1:6]]", "[[speed]]", "step 1: This scene has no measure “speed”"),
        ("start = [1, 1]", "strat = [1, 1]", "step 2: There is no setting called “strat”"),
        ('keep = ["start"]', 'keep = ["strat"]', "step 2: This page has no setting “strat”"),
        ('title = "Tune it"', "", "step 2: Cannot use “title”"),
        ('title = "Tune it"', "title = Tune it", "step 2: .*line 9"),
    ],
)
def test_a_mistake_names_the_file_and_the_step(tmp_path, right, wrong, message):
    with pytest.raises(InputError, match=f"01-mine.toml, {message}"):
        library(tmp_path, LESSON.replace(right, wrong))


def test_blanks_are_written_for_prose_or_for_maths():
    text = filled("[[a]], $[[a]]$ and [[b:%]]", {"a": -2e-9, "b": 0.25})
    assert text == r"−2×10⁻⁹, $-2{\times}10^{-9}$ and 25%"
