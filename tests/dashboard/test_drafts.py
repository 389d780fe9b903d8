"""Lessons that a browser holds: opened from a file, shown, and saved."""

import base64
import random

import pytest

from core import InputError
from dashboard.lessons.draft import Draft, draft_file, read_draft
from dashboard.lessons.files import COURSES, lesson_files, parse_lesson
from dashboard.lessons.inert import inert
from dashboard.lessons.library import Library
from dashboard.pages import PAGES, read_scene
from dashboard.scenes.links import link_to

HANDWRITTEN = r"""
title = "Rates"
[[steps]]
title = "κ is [[kappa]]"
text = "So $\kappa = [[kappa]]$."
scene = { page = "race", condition = 20 }
[[steps]]
title = "Tune it"
goal = { at_most = { kappa = 5 }, keep = ["surface"], status = "κ is [[kappa]]." }
"""
STEP = '[[steps]]\ntitle = "A"\nscene = { page = "race" }\n'


def opened(client, text, name="03-my-rates.toml"):
    upload = {"name": name, "data": base64.b64encode(text.encode()).decode()}
    return client.http.post("/api/lesson/open", json=upload).json


def show(client, draft, step):
    action = {"name": "lesson", "value": {"name": draft["name"], "step": step}}
    return client.ask(action=action, draft=draft)


def saved_and_read(*steps):
    draft = Draft(name="mine", title="Mine", steps=steps)
    return parse_lesson(draft_file(draft, PAGES).decode(), "mine.toml").steps


def test_a_handwritten_lesson_has_its_blanks_and_its_goal_and_is_not_kept(client):
    draft = opened(client, HANDWRITTEN)
    assert draft["name"] == "my-rates"
    assert "κ is 20" in show(client, draft, 1).layout
    assert show(client, draft, 2).text("goal") == "Not yet. κ is 20."
    client.scene["condition"] = 4
    assert client.ask(draft=draft, moving=True).text("goal") == "Solved. κ is 4."
    assert "does not have" in client.ask().layout
    assert client.reply["picture"]["drawings"]


def test_a_file_does_not_hide_a_lesson_of_the_server(client):
    assert opened(client, HANDWRITTEN, "momentum.toml")["name"] == "momentum (yours)"


@pytest.mark.parametrize("text", ["[[kapa]]", "[[kappa:z]]", r"\mark{a}{b}", r"$\mark{a}{b}$"])
def test_a_mistake_in_a_step_is_said_beside_its_picture(client, text):
    show(client, opened(client, f"title = 'T'\n{STEP}text = '{text}'"), 1)
    assert "This step has a mistake" in client.layout
    assert client.reply["picture"]["drawings"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (STEP * 101, "at most 100 steps"),
        (STEP + f"text = '{'a' * 5001}'", "at most 5,000 characters"),
        ("#" * 2**22, "over 4 MB"),
        (STEP.replace("race", "rice"), "step 1: A scene must name its page"),
        (STEP.replace("}", ", step = 07:30:00 }"), "step 1"),
        (STEP.replace("}", f", start = [{10**30}, 0] }}"), "step 1: A whole number is too large"),
        ("", "it has no steps"),
        ("a = " + "[" * 9999, "nested too deeply"),
        ('a = "' + '\\"' * 30_000, "Unterminated"),
        (STEP + f'text = "{"$" * 60_000}"', "at most 5,000 characters"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_with_its_cause(client, text, cause):
    assert cause in opened(client, f"title = 'T'\n{text}")["refusal"]


def test_a_file_that_is_not_text_is_refused():
    with pytest.raises(InputError, match=r"a\.toml: It is not text in UTF-8"):
        read_draft(b"\xff\xfe", "a.toml", PAGES, set())


def test_every_shipped_lesson_opens_and_saves_unchanged():
    for path in lesson_files(COURSES).values():
        first = read_draft(path.read_bytes(), path.name, PAGES, set())
        second = read_draft(draft_file(first, PAGES), path.name, PAGES, set())
        assert first.model_dump(exclude={"steps"}) == second.model_dump(exclude={"steps"})
        for a, b in zip(first.steps, second.steps, strict=True):
            assert (a.title, a.text, a.goal) == (b.title, b.text, b.goal)
            assert read_scene(a.scene) == read_scene(b.scene)


def test_collected_scenes_are_a_file_that_a_server_reads(client, tmp_path):
    rng = random.Random(0)
    rows = "".join(f"{rng.random()},{rng.random()},{i % 2}\n" for i in range(2000))
    scenes = [client.open(page).scene for page in ("race", "svm", "fit")]
    scenes[0]["step"] = 3
    scenes.append(client.open_file(rows.encode()).scene)
    assert not link_to(read_scene(scenes[-1]))
    draft = Draft(name="a", title="A", steps=[{"title": "", "scene": scene} for scene in scenes])
    (tmp_path / "mine.toml").write_bytes(draft_file(draft, PAGES))
    steps = Library(tmp_path).lessons["mine"].steps
    assert [read_scene(step.scene) for step in steps] == list(map(read_scene, scenes))
    assert steps[1].title == "Step 2"


def test_any_text_survives_saving():
    rng = random.Random(1)
    pieces = [*"\\\"'$#\n\tneé ", r"\nabla", r"\frac", '"""', "'''", "[steps]", "formula = "]
    texts = ["".join(rng.choices(pieces, k=12)) for _ in range(100)]
    steps = saved_and_read(*({"title": "A", "text": t, "scene": {"page": "race"}} for t in texts))
    assert [step.text for step in steps] == texts


def test_ordinary_text_is_left_alone():
    text = r"[See](https://example.org) $a<b$, $\delta \setminus \begin{cases} [x] \end{cases}$!"
    assert inert(text) == text
