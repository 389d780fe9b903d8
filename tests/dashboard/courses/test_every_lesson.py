"""What holds for all the shipped lessons."""

import re
from pathlib import Path

import pytest

from dashboard.jobs.budget import Budget
from dashboard.lessons.files import COURSES, built_in
from dashboard.lessons.library import Library
from dashboard.lessons.prose import prose
from tests.dashboard.courses import test_fit, test_methods, test_race, test_svm
from tests.dashboard.courses.steps import LIBRARY, STEPS, opened

DOCS = (Path(__file__).parents[3] / "docs" / "lessons.md").read_text("utf-8")


def test_no_two_lessons_share_a_name():
    assert len(built_in()) == len(list(COURSES.rglob("*.toml"))) > 0


@pytest.mark.parametrize("name", built_in())
def test_every_step_is_sound_and_opens(client, name):
    lesson = built_in()[name]
    LIBRARY.check(lesson, Path(name))
    assert lesson.summary
    for i, step in enumerate(lesson.steps):
        assert not opened(client, f"{name} {i + 1}").refusal
        assert step.title in client.layout


def test_the_manuals_example_loads(tmp_path):
    (tmp_path / "03-rates.toml").write_text(re.search("```toml(.*?)```", DOCS, re.S)[1], "utf-8")
    predict, tune = Library(tmp_path).lessons["rates"].steps
    assert LIBRARY.measures_of(predict, Budget())["diverged_1"]
    assert not tune.goal.is_met(LIBRARY.measures_of(tune, Budget()))


def test_every_measure_in_the_manual_exists():
    listed = set(re.findall(r"`([a-z]\w*)`", DOCS.partition("| Page |")[2]))
    assert listed <= {
        name for step in STEPS.values() for name in LIBRARY.measures_of(step, Budget())
    }


def test_punctuation_stays_with_its_formula():
    sources = [block.children.children for block in prose("$a$, $b$ or $$c$$.")]
    assert sources == [r"$a\text{,}$ $b$ or", "$$\nc.\n$$"]


def test_every_challenge_is_tested():
    tested = {
        place for one in (test_fit, test_methods, test_race, test_svm) for place in one.CHALLENGES
    }
    assert tested == {place for place, step in STEPS.items() if step.goal}
