import re

import pytest

from core import InputError
from dashboard.app import create_app
from dashboard.lessons.blanks import filled
from dashboard.lessons.files import built_in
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
        ("start = [1, 1]", 'page = "svm", kernel = "gaus"', "step 2: There is no kernel “gaus”"),
        ("[[limit_1:6]]", "[[speed]]", "step 1: This scene has no measure “speed”"),
        ("start = [1, 1]", "strat = [1, 1]", "step 2: There is no setting called “strat”"),
        ('keep = ["start"]', 'keep = ["strat"]', "step 2: This page has no setting “strat”"),
        ('title = "Tune it"', "", "step 2: “title” is missing"),
        ("[[limit_1:6]]", "[[ Speed ]]", "step 1: This scene has no measure “Speed”"),
        ("[[limit_1:6]]", "[[2*limit_1]]", "step 1: This scene has no measure"),
        ("[[limit_1:6]]", "[[η_1]]", "step 1: This scene has no measure “η_1”"),
        ("[[limit_1:6]]", "[[limit_1:,.2x]]", "step 1: .* has an unknown format"),
        ("[[limit_1:6]]", "[[limit_1], so", "step 1: .* needs a second closing bracket"),
        ('"Tune it"', '"Beat [[speed]]"', "step 2: This scene has no measure “speed”"),
        ('title = "Tune it"', "title = Tune it", "step 2: .*line 9"),
    ],
)
def test_a_mistake_names_the_file_and_the_step(tmp_path, right, wrong, message):
    with pytest.raises(InputError, match=f"01-mine.toml, {message}"):
        library(tmp_path, LESSON.replace(right, wrong))


def test_a_step_in_single_brackets_is_told_to_double_them(tmp_path):
    with pytest.raises(InputError, match=r"Begin each with the line \[\[steps\]\]"):
        library(tmp_path, 'title = "A"\n[steps]\ntitle = "B"')


def test_blanks_are_written_for_prose_or_for_maths():
    text = filled("[[a]], $[[a]]$ and [[b:%]]", {"a": -2e-9, "b": 0.25})
    assert text == r"−2×10⁻⁹, $-2{\times}10^{-9}$ and 25%"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[C]] [[ eta_1 ]] [[eta 1]] [[ eta_1 : 5 ]]", "10 −0.123 −0.123 −0.12346"),
        ("[[c:.2f]] [[eta_1:.1f]] [[eta_1:d]] [[eta_1:.2g]]", "10.00 −0.1 0 −0.12"),
        ("[[eta_1:.1%]] $[[eta_1:.0%]]$ [[eta_1:.1e]]", r"−12.3% $-12\%$ −0.12"),
        ("[[[[c]], 0], [0, [[c]]]]", "[[10, 0], [0, 10]]"),
        (r"\$5 or [[eta_1]] or \$6", r"\$5 or −0.123 or \$6"),
    ],
)
def test_a_blank_is_filled_however_it_is_written(text, expected):
    assert filled(text, {"c": 10, "eta_1": -0.123456}) == expected


@pytest.mark.parametrize(
    "text",
    [
        "[[2,1],[1,3]]",
        "[[a, b], [b, c]]",
        "[[a], [b]]",
        "[[a b] [c d]]",
        "[[1e-3]]",
        r"[[y \ne t]]",
    ],
)
def test_a_matrix_stays_text(text):
    assert filled(text, {}) == text


def test_a_blank_in_a_title_is_filled_or_refused(client, tmp_path):
    site = Site(library=library(tmp_path, LESSON.replace("Predict", "Below [[limit_1:.2f]]")))
    client.http = create_app(site).server.test_client()
    assert "Below 0.55" in client.act("lesson", {"name": "mine", "step": 1}).layout
    with pytest.raises(InputError, match=r"01-mine\.toml: “\[\[kappa\]\]” has a blank"):
        library(tmp_path, LESSON.replace("Mine", "[[kappa]]"))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r'"$\frac{\beta}{\theta} \nabla \nu \rho \lambda\,\underline x$"', None),
        (r'"""$\left(\tau\right) \ne$ isn' + "'" + r't $\times$"""', None),
        (r'"$\\frac12 \\\\ \\nu$ \"a\"\nu\tb \u03b7"', '$\\frac12 \\\\ \\nu$ "a"\nu\tb η'),
        (r'"$$\nx = 1\n$$"  # "\frac', "$$\nx = 1\n$$"),
        ("'''$$\nu = \"\\tau\"$$'''", '$$\nu = "\\tau"$$'),
    ],
)
def test_latex_survives_either_kind_of_quotes(tmp_path, written, meant):
    lessons = library(tmp_path, LESSON.replace('"Arrive in under 20 steps."', written)).lessons
    assert lessons["mine"].steps[1].text == (meant or written.strip('"'))


def last_scene(folder, *steps):
    tables = "".join(f'[[steps]]\ntitle = "B"\ntext = "C"\n{step}\n' for step in steps)
    lessons = library(folder, f'title = "A"\n{tables}')
    return lessons.scene_of(lessons.lessons["mine"].steps[-1])


@pytest.mark.parametrize(
    ("before", "change", "surface"),
    [
        ("bowl", r'formula = "\tan x + y^2"', "formula"),
        ("bowl", "hessian = [1, 0, 2]", "matrix"),
        ("bowl", "dimensions = 5, condition = 3", "wide"),
        ("wide", "condition = 3", "wide"),
        ("tilted", "condition = 3", "bowl"),
        ("bowl", 'formula = "x^2", surface = "tilted"', "tilted"),
    ],
)
def test_a_step_shows_the_surface_that_it_describes(tmp_path, before, change, surface):
    first = f'scene = {{ page = "race", surface = "{before}", max_steps = 3 }}'
    assert last_scene(tmp_path, first, f"scene = {{ {change} }}").surface == surface


def test_a_new_sample_replaces_the_points_of_a_link_or_of_the_step_before(client, tmp_path):
    far = {"xy": [[50, 50], [60, 70]], "classes": [0, 1]}
    link = f'link = "{client.open("svm", points=far).reply["address"]["link"]}"'
    points = 'scene = { page = "svm", points = { xy = [[50, 50], [60, 70]], classes = [0, 1] } }'
    sample = 'scene.sample = { preset = "blobs", size = 12 }'
    expected = last_scene(tmp_path, f'scene.page = "svm"\n{sample}')
    assert len(expected.points.xy) == 12
    for steps in [f"{link}\n{sample}"], [link, sample], [points, sample]:
        scene = last_scene(tmp_path, *steps)
        assert (scene.points, scene.home) == (expected.points, expected.home)
    assert len(last_scene(tmp_path, link, sample, "scene.sample.size = 20").points.xy) == 20


def test_a_step_that_sets_c_means_the_soft_margin(tmp_path):
    hard = 'scene = { page = "svm", margin = "hard" }'
    assert last_scene(tmp_path, hard, "scene.C = 5").margin == "soft"


def test_a_goal_without_bounds_is_reported_and_never_solved(client, tmp_path, caplog):
    text = re.sub(r"at_(most|least) = .*", "", LESSON)
    client.http = create_app(Site(library=library(tmp_path, text))).server.test_client()
    assert "01-mine.toml, step 2: The goal has no at_most or at_least" in caplog.text
    assert client.act("lesson", {"name": "mine", "step": 2}).text("goal").startswith("It takes")


def test_a_formula_with_two_readings_opens_as_it_always_did(tmp_path, caplog):
    scene = last_scene(tmp_path, 'scene = { page = "race", formula = "y^2 + sin 2*x^2" }')
    assert scene.formula == "y^2 + sin(2)*x^2"
    assert "step 1: “y^2 + sin 2*x^2” can be read in two ways" in caplog.text


def test_hidden_files_and_folders_are_not_lessons(tmp_path):
    (tmp_path / "._01-mine.toml").write_bytes(b"\0\5\x16\7\xff")
    (tmp_path / ".backup").mkdir()
    (tmp_path / ".backup" / "01-mine.toml").write_text(LESSON)
    assert library(tmp_path).lessons.keys() == {"mine", *built_in()}
