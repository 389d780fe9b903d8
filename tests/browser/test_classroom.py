"""The projector, the phone, the keyboard and the screen reader."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PAGES = ["", "fit", "svm", "lessons"]
OVERFLOW = (
    "['Width', 'Height'].map((s) => document.documentElement['scroll' + s] - window['inner' + s])"
)
SERIOUS = """async () => (await axe.run()).violations
    .filter((fault) => ["serious", "critical"].includes(fault.impact))
    .map((fault) => [fault.id, ...fault.nodes.slice(0, 3).map((node) => node.html)])"""


def touch(app, *strokes):
    """Fingers go down at the first pixels, move through the others, and lift."""
    session = app.page.context.new_cdp_session(app.page)
    for i, fingers in enumerate(strokes):
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
        kind = "touchMove" if i else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return app.settle()


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("path", PAGES)
def test_axe_finds_no_serious_fault_on_any_tab(launch, path, theme):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs `npm install`")
    app = launch(color_scheme=theme).visit(path)
    app.page.evaluate(AXE.read_text("utf-8"))
    faults = app.page.evaluate(SERIOUS)
    for tab in app.page.locator(".tabs button").all() if theme == "light" else []:
        tab.click()
        faults += app.settle().page.evaluate(SERIOUS)
    assert not faults


SMALLEST_TYPE = """() => {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const shown = [...document.querySelectorAll("main :is(input[type=text], select)")];
    while (walker.nextNode()) shown.push(walker.currentNode.parentElement);
    const sizes = shown
        .filter((part) => part.checkVisibility() && !part.closest("mjx-container, sub, sup"))
        .map((element) => parseFloat(getComputedStyle(element).fontSize));
    return [Math.min(...sizes), Math.min(...paintedSizes)];
}"""
RECORD_PAINTED_SIZES = """window.paintedSizes = [];
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (...given) {
        paintedSizes.push(parseFloat(this.font.match(/[\\d.]+px/)));
        fillText.apply(this, given);
    };"""


@pytest.mark.parametrize(("page", "tab"), [("race", "theory"), ("fit", ""), ("svm", "points")])
def test_no_text_is_under_22_px_on_a_small_projector(launch, page, tab):
    app = launch((1024, 768))
    app.page.add_init_script(RECORD_PAINTED_SIZES)
    app.open(page, "?present", tab=tab, lesson={"name": "margin", "step": 1})
    assert app.page.evaluate(SMALLEST_TYPE) == [22, 22]
    assert press(app, "c").page.evaluate(SMALLEST_TYPE) == [22, 22]


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_presenting_fills_the_screen_with_large_type(launch, size):
    app = launch(size)
    for path in PAGES[:3]:
        app.visit(path).page.keyboard.press("p")
        assert app.settle().page.evaluate(OVERFLOW) == [0, 0]
        assert not app.page.locator(".controls").is_visible()
        type_size = app.page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)")
        assert type_size >= size[1] / 50
    app.page.keyboard.press("?")
    assert app.page.locator("#keys").is_visible()


def test_an_embedded_page_works_in_an_iframe(app):
    app.page.set_content(f'<iframe src="{app.url}svm?embed" width="900" height="560"></iframe>')
    frame = app.page.frame_locator("iframe")
    frame.locator(".stage[data-revision]").wait_for()
    assert not frame.locator("header").is_visible()


@pytest.mark.parametrize("width", [390, 820])
def test_every_page_fits_a_phone_and_a_tablet(launch, width):
    app = launch((width, 844), has_touch=True, is_mobile=True)
    widths = [
        app.visit(path).page.evaluate("document.documentElement.scrollWidth") for path in PAGES
    ]
    assert widths == [width] * 4


def test_a_finger_adds_one_point_and_two_fingers_only_zoom(launch):
    app = launch((820, 1180), has_touch=True).visit("svm")
    before = app.scene["points"]["xy"]
    touch(app, [app.pixel((2.8, 2))], [app.pixel((2.6, 1.8))], [app.pixel((2, 2))])
    *kept, added = app.scene["points"]["xy"]
    assert (kept, added) == (before, pytest.approx([2, 2], abs=0.03))
    near, far = ([app.pixel((x, 2.2)), app.pixel((-x, 2.2))] for x in (1, 2))
    x0, x1, _, _ = touch(app, near, far).scene["data_view"]
    assert x1 - x0 == pytest.approx(3.2, rel=0.03)
    assert app.scene["points"]["xy"] == [*before, added]


def test_on_a_phone_a_swipe_scrolls_a_tap_adds_and_a_point_can_be_dragged_down(launch):
    app = launch((390, 700), has_touch=True, is_mobile=True)
    points = {"xy": [[-1, 0], [1, 0]], "classes": [0, 1]}
    x, y = app.open("svm", points=points).pixel((1, 0))
    touch(app, *([(x, y + down)] for down in range(0, 80, 10)))
    assert app.scene["points"]["xy"][1][1] < -0.2
    assert app.page.evaluate("scrollY") == 0
    x, y = app.pixel((0, 0.5))
    assert len(touch(app, [(x, y)]).scene["points"]["xy"]) == 3
    before = app.scene["points"]
    touch(app, *([(x - 60, y + 120 - up)] for up in range(0, 120, 15)))
    assert app.scene["points"] == before
    assert app.page.evaluate("scrollY") > 50


def test_on_a_phone_a_tab_opens_in_view(launch):
    app = launch((390, 700), has_touch=True, is_mobile=True).visit().click("Convergence")
    expect(app.stage("convergence")).to_be_in_viewport(ratio=1)


def press(app, *keys):
    for key in keys:
        app.page.keyboard.press(key)
    return app.settle()


def test_the_keyboard_moves_the_start(app):
    app.visit().stage().focus()
    x, y = press(app, "ArrowRight", "ArrowRight", "ArrowUp").scene["start"]
    assert x + 3 == pytest.approx(2 * (y + 0.6), abs=0.03)
    assert x > -2.9


def test_the_keyboard_moves_adds_and_erases_points(app):
    app.open("svm", points={"xy": [[-1, 0], [1, 0]], "classes": [0, 1]}).stage().focus()
    first, (x, y) = press(app, "n", "Enter", "ArrowUp", "ArrowUp", "Enter").scene["points"]["xy"]
    assert (first, x, y > 0.1) == ([-1, 0], pytest.approx(1, abs=0.01), True)
    assert len(press(app, *["ArrowLeft"] * 5, "Enter", "Enter").scene["points"]["xy"]) == 3
    assert len(press(app, "Delete").scene["points"]["xy"]) == 2


def test_reduced_motion_plays_whole_steps_only(launch):
    app = launch(reduced_motion="reduce").visit()
    press(app, " ")
    assert all(float(app.call("controls/player", "m.now()")).is_integer() for _ in range(20))


@pytest.mark.parametrize("path", ["svm", "svm?present"])
def test_the_top_bar_has_room_for_its_links_at_any_width(app, path):
    links = app.visit(path).page.locator("#navigation")
    for width in 360, 390, 620, 700, 800, 900, 1024, 1280:
        app.page.set_viewport_size({"width": width, "height": 768})
        assert links.evaluate("(nav) => nav.scrollWidth - nav.clientWidth") == 0, width
