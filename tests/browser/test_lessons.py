"""Lessons in the browser, on a course of the tests' own."""

from threading import Thread

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from dashboard.app import create_app
from dashboard.drawing.theme import THEMES, method_colour
from dashboard.lessons.library import Library
from dashboard.server.opening import Site

FIRST = r"""
title = "First lesson"
[[steps]]
title = "Predict"
text = '''The step $\mark{gd}{-\eta g}$ adds up:
$$\Delta w &= -\eta g + \mu \Delta w \\ &= -\eta g (1 + \mu + \dots) \\
&= -\frac{\eta g}{1 - \mu}$$'''
scene = { page = "race", racers = [{ method = "gd" }], step = 0, dials = ["condition"] }
[[steps]]
title = "Look closer"
text = "Here is the side view."
scene = { tab = "step", step = 1, enlarged = "side-view", dials = [] }
[[steps]]
title = "Widen it"
text = "Lower C."
scene = { page = "svm", dials = ["C"] }
[steps.goal]
at_least = { margin_width = 2 }
status = "The margin is [[margin_width]] wide. It must be at least 2, and this takes many words."
"""
SECOND = """
title = "Second lesson"
[[steps]]
title = "Go on"
text = "Points."
scene = { page = "fit" }
"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    (folder / "1-first.toml").write_text(FIRST, "utf-8")
    (folder / "2-second.toml").write_text(SECOND, "utf-8")
    app = create_app(Site(library=Library(folder)))
    server = make_server("127.0.0.1", 0, app.server, threaded=True)
    Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.port}/"
    server.shutdown()


def begin(app, step=1, query=""):
    app.visit(f"lessons{query}").page.get_by_role("button").filter(has_text="First lesson").click()
    expect(app.page.locator(".lesson h2")).to_have_text("Predict")
    return app.click(str(step)) if step > 1 else app.settle()


def test_the_index_paints_the_covers_in_view_and_no_others(launch):
    app = launch((390, 700)).visit("lessons")
    covers = app.page.locator("[data-cover]")
    expect(covers.nth(1)).to_have_attribute("data-painted", "")
    pictures = [covers.nth(i).evaluate("(canvas) => canvas.toDataURL()") for i in (0, 1)]
    assert pictures[0] != pictures[1]
    assert min(map(len, pictures)) > 5000
    assert covers.last.get_attribute("data-painted") is None
    covers.last.scroll_into_view_if_needed()
    expect(covers.last).to_have_attribute("data-painted", "")


def test_a_clicker_walks_from_one_lesson_to_the_next_and_back(app):
    begin(app, 3).page.keyboard.press("PageDown")
    expect(app.page.locator(".lesson h2")).to_have_text("Go on")
    assert app.settle().scene["page"] == "fit"
    expect(app.page.get_by_role("button", name="Next")).to_be_disabled()
    app.page.keyboard.press("PageUp")
    expect(app.page.locator(".lesson h2")).to_have_text("Widen it")


def test_a_clicker_counts_each_press_stops_the_player_and_waits_for_a_dialog(app):
    begin(app).click("Present").page.keyboard.press(" ")
    app.network("stalled")
    for key in "PageDown", "PageDown", "PageUp":
        app.page.keyboard.press(key)
    assert app.network("good").settle().scene["lesson"]["step"] == 2
    expect(app.page.locator(".player .play")).to_have_attribute("title", "Play")
    expect(app.page.locator("header")).not_to_be_in_viewport()
    app.page.keyboard.press("?")
    app.page.keyboard.press("PageDown")
    assert app.settle().scene["lesson"]["step"] == 2


def test_a_step_keeps_its_changes_until_it_is_started_again(app):
    given = begin(app).scene
    app.type("condition", "40").click("Last step").click("3").type("C", "7").click("1")
    assert app.scene == given | {"condition": 40}
    assert app.linked_scene["condition"] == 40
    assert app.click("Next").click("Next").scene["C"] == 7
    assert app.click("1").click("Start this step again").scene == given
    assert app.click("Next").click("Back").scene == given


def test_a_prediction_is_not_given_away_until_it_is_run(app):
    verdict = begin(app).page.locator(".verdict")
    expect(verdict).to_be_hidden()
    app.click("Last step")
    expect(verdict).to_be_visible()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_derivation_is_typeset_in_colour_and_leaves_room_on_a_projector(launch, theme):
    page = begin(launch((1024, 768)), query=f"?present&theme={theme}").page
    expect(page.locator(".derivation [data-mml-node=mtr]")).to_have_count(3)
    symbol = page.locator(".mark-series-0 ~ g use").first
    channels = tuple(bytes.fromhex(THEMES[theme][method_colour("gd")][1:]))
    expect(symbol).to_have_css("fill", f"rgb{channels}")
    expect(page.locator(".lesson .slider")).to_be_in_viewport(ratio=1)
    assert page.locator(".lesson").bounding_box()["height"] < 768 / 3


def test_an_enlarged_chart_is_most_of_the_screen_and_shrinks_again(launch):
    app = begin(launch((1024, 768)), 2, "?present")
    box = app.stage("side-view").bounding_box()
    assert box["width"] * box["height"] > 0.3 * 1024 * 768
    expect(app.page.locator(".player")).to_be_in_viewport()
    expect(app.click("Show everything").stage()).to_be_visible()
    assert app.click("Enlarge the picture").linked_scene["enlarged"] == "panel-0"


def test_a_solved_challenge_is_ticked_and_can_be_sent_as_a_link(app, launch):
    assert begin(app, 3).text("goal").startswith("Not yet.")
    assert app.type("C", "0.01").text("goal").startswith("Solved.")
    teacher = launch()
    expect(teacher.visit("lessons").page.locator("[data-solved]")).to_have_count(0)
    assert teacher.visit(app.page.url.removeprefix(app.url)).text("goal") == app.text("goal")
    expect(app.visit("lessons").page.locator("[data-solved]")).to_have_count(1)


def test_on_a_phone_the_verdict_is_whole_and_in_sight_beside_the_picture(launch):
    app = begin(launch((390, 700), has_touch=True, is_mobile=True), 3)
    app.stage().evaluate("(stage) => stage.scrollIntoView()")
    goal = app.page.locator(".goal")
    expect(goal).to_be_in_viewport(ratio=1)
    assert goal.evaluate("(goal) => goal.scrollHeight <= goal.clientHeight")
