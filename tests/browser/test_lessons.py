from playwright.sync_api import expect

from dashboard.lessons.files import built_in


def begin(app, name, step=1, query=""):
    lesson = built_in()[name]
    app.visit(f"lessons{query}").page.get_by_role("button").filter(has_text=lesson.title).click()
    for passed in lesson.steps[: step - 1]:
        expect(app.page.locator(".lesson h2")).to_have_text(passed.title)
        app.settle().page.keyboard.press("PageDown")
    expect(app.page.locator(".lesson h2")).to_have_text(lesson.steps[step - 1].title)
    return app.settle()


def test_the_list_of_lessons_fits_the_screen(app):
    entries = app.visit("lessons").page.locator(".catalogue li")
    assert entries.count() == len(built_in())
    for entry in entries.all():
        expect(entry).to_be_in_viewport(ratio=1)


def test_a_clicker_walks_from_one_lesson_to_the_next_and_back(app):
    begin(app, "least-squares", 4).page.keyboard.press("PageDown")
    expect(app.page.locator(".lesson h2")).to_have_text("Every minimum is a bowl")
    assert app.settle().scene["page"] == "race"
    app.page.keyboard.press("PageUp")
    expect(app.page.locator(".lesson h2")).to_have_text("When no formula exists")


def test_a_clicker_counts_each_press_stops_the_player_and_waits_for_a_dialog(app):
    begin(app, "learning-rate").click("Present").page.keyboard.press(" ")
    app.network("stalled")
    for key in "PageDown", "PageDown", "PageDown", "PageUp":
        app.page.keyboard.press(key)
    assert app.network("good").settle().scene["lesson"]["step"] == 3
    expect(app.page.locator(".player .play")).to_have_attribute("title", "Play")
    expect(app.page.locator("header")).not_to_be_in_viewport()
    app.page.keyboard.press("?")
    app.page.keyboard.press("PageDown")
    assert app.settle().scene["lesson"]["step"] == 3


def test_a_prediction_is_not_given_away_until_it_is_run(app):
    verdict = begin(app, "local-minima").page.locator(".verdict")
    expect(verdict).to_be_hidden()
    app.click("Last step")
    expect(verdict).to_be_visible()


def test_a_long_derivation_is_typeset_and_leaves_room_on_a_projector(launch):
    app = begin(launch((1024, 768)), "dual", 3, "?present")
    expect(app.page.locator(".lesson mjx-container").first).to_be_visible()
    assert app.page.locator(".lesson").bounding_box()["height"] < 768 / 4


def test_the_margin_challenge_is_solved_by_hand_and_sent_as_a_link(app, launch):
    scene = begin(app, "best-line", 3).scene
    assert app.text("goal").startswith("Not yet.")
    app.drag(scene["line_from"], (0.7, -1.5)).drag(scene["line_to"], (-0.8, 1.4))
    assert app.text("goal").startswith("Solved.")
    teacher = launch().visit(app.page.url.removeprefix(app.url))
    assert teacher.text("goal") == app.text("goal")
