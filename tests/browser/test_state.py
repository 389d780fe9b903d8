"""The scene is the only state: controls show it, and a refusal takes back nothing else."""

import pytest
from playwright.sync_api import expect

from dashboard.scenes.links import read_link


def methods(app):
    return [racer["method"] for racer in app.scene["racers"]]


@pytest.mark.parametrize("waits", [True, False])
def test_typing_and_tabbing_through_the_hessian(app, waits):
    app.open(surface="matrix").network("good" if waits else "stalled")
    boxes = app.page.locator(".matrix input")
    boxes.first.select_text()
    for digit in "4335":
        app.page.keyboard.type(digit)
        app.page.keyboard.press("Tab")
        if waits:
            app.settle()
    assert app.network("good").settle().scene["hessian"] == [4, 3, 5]
    assert [box.input_value() for box in boxes.all()] == [*"4335"]


def test_undo_works_from_a_list_and_from_a_box(app):
    app.visit().page.get_by_role("combobox", name="Surface").focus()
    app.choose("Surface", "A bowl from its Hessian").page.keyboard.press("Control+z")
    assert app.settle().scene["surface"] == "bowl"
    box = app.page.get_by_label("κ, exactly")
    app.type("condition", "50").page.keyboard.type("7")
    app.page.keyboard.press("Control+z")
    assert (app.settle().scene["condition"], box.input_value()) == (50, "50")
    app.page.keyboard.press("Control+z")
    assert (app.settle().scene["condition"], box.input_value()) == (12, "12")


def test_typing_goes_on_in_a_box_that_a_reply_moves(app):
    app.visit("svm").network("stalled")
    app.call("state/scene", "m.edit('kernel', 'poly')")
    app.page.locator("[data-path=C] input[type=text]").select_text()
    app.page.keyboard.type("12")
    app.network("good").settle().page.keyboard.type("3\n")
    assert (app.settle().scene["kernel"], app.scene["C"]) == ("poly", 123)


def test_a_mistyped_formula_stays_until_it_is_mended_or_discarded(app):
    app.open(surface="formula", formula="x^2 + y^2").type("formula", "x^4 + (y")
    box = app.page.get_by_label("Formula in x and y")
    app.drag((0.5, 0.5)).click("Overlaid")
    assert (box.input_value(), app.scene["formula"]) == ("x^4 + (y", "x^2 + y^2")
    expect(box).to_have_attribute("aria-invalid", "true")
    box.press("Escape")
    assert box.input_value() == "x^2 + y^2"


def test_a_refusal_after_an_outage_takes_back_only_what_was_refused(launch):
    app = launch(permissions=["clipboard-read", "clipboard-write"]).visit("svm")
    before = app.scene
    app.network("down")
    for place in (2.8, 2), (-2.8, 2), (2.8, -2):
        app.page.mouse.click(*app.pixel(place))
    app.page.locator("[data-path=C] input[type=text]").fill("0")
    app.page.mouse.click(*app.pixel((-2.8, -2)))
    app.page.get_by_role("button", name="Share").click()
    expect(app.page.locator("#share")).to_contain_text("Nothing has been copied yet")
    expect(app.page.locator("#offline")).to_be_visible()
    scene = app.network("good").settle().linked_scene
    assert len(scene["points"]["xy"]) == len(before["points"]["xy"]) + 4
    assert (scene["C"], app.notice[:23]) == (before["C"], "Cost of slack C must be")
    expect(app.page.locator("#share")).to_contain_text("on the clipboard")
    assert app.page.evaluate("navigator.clipboard.readText()") == app.page.url


def test_changes_that_wait_for_the_server_keep_their_order_and_their_undo_steps(app):
    before = app.visit("svm").scene["points"]
    app.network("stalled").page.get_by_role("button", name="Clear the points").click()
    app.page.mouse.move(*app.pixel((2.8, 2)))
    app.page.mouse.down()
    app.page.mouse.move(*app.pixel((2, 2)), steps=3)
    app.page.mouse.up()
    [point] = app.network("good").settle().scene["points"]["xy"]
    assert point == pytest.approx([2, 2], abs=0.03)
    assert app.click("Undo").scene["points"]["xy"] == []
    assert app.click("Undo").scene["points"] == before


def test_reloading_a_course_page_keeps_each_embedded_drawing(app):
    link = app.visit("svm").page.url.replace("#", "?embed#")
    count = len(app.scene["points"]["xy"])
    course = f'<link rel="icon" href="data:,"><iframe src="{link}" width="900" height="560">'
    app.page.route("**/course", lambda route: route.fulfill(body=course, content_type="text/html"))

    def load():
        app.page.goto(f"{app.url}course")
        app.page.frame_locator("iframe").locator("[data-settled] .stage[data-revision]").wait_for()
        return app.page.frames[-1]

    inner = load()
    inner.locator(".stage").click(position={"x": 80, "y": 30})
    inner.locator("[data-settled]").wait_for()
    drawn = inner.url
    assert len(read_link(drawn.partition("#")[2])["points"]["xy"]) == count + 1
    assert load().url == drawn


def test_a_double_click_removes_one_method_and_the_down_arrow_adds_none(app):
    others = methods(app.visit())[1:]
    remove = app.page.get_by_role("button", name="Remove").first
    remove.click()
    app.settle()
    app.page.mouse.down(click_count=2)
    app.page.mouse.up(click_count=2)
    assert methods(app.settle()) == others
    app.page.get_by_role("combobox", name="Add a method").focus()
    for _ in range(3):
        app.page.keyboard.press("ArrowDown")
    assert methods(app.settle()) == others


def test_a_double_click_on_close_draws_nothing_on_the_stage_beneath(app):
    points = app.open("svm", tab="points").scene["points"]
    app.page.evaluate("""addEventListener("pointerdown", (event) => { window.press = event })""")
    app.page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { value: 0 })")
    app.page.add_style_tag(content=".with-tab .tab-bar { padding-top: 12rem }")
    app.click("Close").page.mouse.down(click_count=2)
    app.page.mouse.up(click_count=2)
    assert app.page.evaluate("press.target.matches('.stage canvas')")
    assert app.settle().scene["points"] == points


def test_share_gives_the_present_link_while_writes_to_the_address_are_spaced_out(app):
    app.page.add_init_script("""window.writes = 0;
        const write = history.replaceState.bind(history);
        history.replaceState = (...all) => (writes++, write(...all));""")
    app.open(query="?present", condition=1000, step=0)
    url = app.page.evaluate("""async () => {
        for (let i = 0; i < 120; i++) document.querySelector("[data-play=forward]").click();
        document.querySelector("[data-command=share]").click();
        await new Promise(setTimeout);
        return document.querySelector("#share input").value;
    }""")
    assert url.endswith("&step=120")
    assert app.page.evaluate("writes") < 50
    assert app.settle().page.url.replace("?present", "") == url


def test_a_phone_can_stop_presenting(launch):
    app = launch((390, 844), has_touch=True, is_mobile=True).visit("?present")
    app.page.get_by_role("button", name="Present").tap()
    assert not app.page.locator("html.presenting").count()
    size = app.page.evaluate("getComputedStyle(document.querySelector('.exact input')).fontSize")
    assert size == "16px"
