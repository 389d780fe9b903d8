"""What holds for all the shipped lessons."""

import re
from pathlib import Path

import pytest

from dashboard.jobs.budget import Budget
from dashboard.lessons.files import COURSES, built_in
from dashboard.lessons.library import Library
from dashboard.lessons.prose import prose
from tests.dashboard.courses import fit_claims, methods_claims, race_claims, svm_claims
from tests.dashboard.courses.steps import LIBRARY, STEPS, at, opened

DOCS = (Path(__file__).parents[3] / "docs" / "lessons.md").read_text("utf-8")
TOPICS = fit_claims, methods_claims, race_claims, svm_claims
CLAIMS = [claim for topic in TOPICS for claim in topic.CLAIMS.items()]
CHALLENGES = {place: ways for topic in TOPICS for place, ways in topic.CHALLENGES.items()}


def test_no_two_lessons_share_a_name():
    assert len(built_in()) == len(list(COURSES.rglob("*.toml"))) > 0


@pytest.mark.parametrize("name", built_in())
def test_every_step_is_sound_and_opens(client, name):
    lesson = built_in()[name]
    LIBRARY.check(name, Path(name))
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


@pytest.mark.parametrize(("place", "claim"), CLAIMS, ids=[place for place, _ in CLAIMS])
def test_the_picture_shows_what_the_text_says(place, claim):
    assert claim(at(place))


@pytest.mark.parametrize("place", CHALLENGES)
def test_a_challenge_can_be_solved_but_not_dodged(client, place):
    solution, dodge = CHALLENGES[place]
    assert opened(client, place).text("goal").startswith("Not yet.")
    assert client.edit(**solution).text("goal").startswith("Solved.")
    assert not client.edit(**dodge).text("goal").startswith("Solved.")


def test_every_challenge_is_tested():
    assert set(CHALLENGES) == {place for place, step in STEPS.items() if step.goal}
