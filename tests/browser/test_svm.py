"""The SVM page under the hand."""

import pytest

PAIR = {"xy": [(-1, 0), (1, 0)], "classes": [0, 1]}

PIXELS = """() => {
    const canvas = document.querySelector(".stage canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return [...data.filter((_, i) => i % 37 === 0)];
}"""


def points(app):
    return app.scene["points"]


def test_the_fit_follows_each_point_tool_and_undo(app):
    app.open("svm", points=PAIR, margin="hard")
    app.drag((1, 0), (2, 0))
    assert float(app.text("width")) == pytest.approx(3, abs=0.03)
    app.drag((0, 0))
    assert points(app)["classes"] == [0, 1, 0]
    assert float(app.text("width")) == pytest.approx(2, abs=0.03)
    app.click("Flip the class").drag((0, 0))
    assert float(app.text("width")) == pytest.approx(1, abs=0.03)
    app.click("Spray").drag((-2.5, -1), (-2.5, 1))
    assert len(points(app)["xy"]) > 6
    app.click("Undo").click("Erase").drag((-1, 0))
    assert "one class" in app.text("verdict-0")
    assert app.click("Undo").text("support") == "2"


def test_not_separable_offers_a_soft_margin_without_resizing_the_stage(app):
    app.open("svm", points=PAIR, margin="hard")
    box = app.stage().bounding_box()
    app.drag((2, 0))
    assert "Not separable" in app.text("verdict-0")
    assert app.stage().bounding_box() == box
    assert "w = 0" in app.click("Use a soft margin").text("verdict-0")  # −, +, − on one line


def test_rows_and_points_light_each_other(app):
    app.open("svm", points=PAIR, tab="points")
    app.page.mouse.move(*app.pixel((1, 0)))
    app.page.locator("#tip").get_by_text("α = 0.5").wait_for()
    assert app.page.locator("tr.lit").get_attribute("data-point") == "1"


def test_your_line_moves_by_its_handles_and_adds_no_point(app):
    app.open("svm", points=PAIR, margin="hard", tab="line", line_from=(-1, -2), line_to=(0, 2))
    app.drag((-1, -2), (0, -2))
    assert "Within 5%" in app.text("line-verdict")
    assert len(points(app)["xy"]) == 2


def test_the_player_steps_through_smo(app):
    app.open("svm", tab="smo").click("First step")
    assert app.text("smo-dual") == "0"
    assert app.click("Step forward").text("support") == "2"


def test_a_press_in_the_map_sets_c_and_gamma(app):
    few = {"preset": "moons", "size": 8}
    app.open("svm", sample=few, kernel="rbf", margin="hard", tab="risk", risk_view="map")
    scene = app.drag((2, -1), which="risk-map").scene
    assert (scene["C"], scene["gamma"]) == pytest.approx((100, 0.1), rel=0.1)
    assert scene["margin"] == "soft"


def test_a_crowd_is_painted_the_same_under_the_hand_as_at_rest(app):
    app.open("svm", sample={"preset": "blobs", "size": 600})
    app.page.mouse.move(*app.pixel((0, 2)))
    app.page.mouse.down()
    app.page.mouse.move(*app.pixel((-2.5, 2)), steps=5)
    held = app.settle().page.evaluate(PIXELS)
    app.page.mouse.up()
    resting = app.settle().page.evaluate(PIXELS)
    assert max(abs(a - b) for a, b in zip(held, resting, strict=True)) <= 8


def test_erasing_a_point_and_undoing_it_keep_the_split(app):
    def sides():
        codes = app.scene["split"]["codes"]
        return {tuple(xy): code % 2 for xy, code in zip(points(app)["xy"], codes, strict=True)}

    app.open("svm", sample={"preset": "moons", "size": 20}).click("Risk")
    before = sides()
    app.click("Erase").drag(points(app)["xy"][3])
    assert sides().items() < before.items()
    app.click("Undo")
    assert sides() == before


def test_the_point_x_and_a_candidate_line_follow_the_pointer(app):
    app.open("svm", points=PAIR, margin="hard", tab="margin", probe=(-1, 1))
    assert float(app.drag((-1, 1), (2, 1)).text("margin-r")) == pytest.approx(2, abs=0.03)
    app.open("svm", points=PAIR, tab="line", candidates=[[(2, -1), (2, 1)]])
    scene = app.drag((2, 1), (0.5, 1)).scene
    assert scene["candidates"][0][1] == pytest.approx((0.5, 1), abs=0.03)
    assert len(points(app)["xy"]) == 2


def test_a_kept_boundary_is_in_the_link_until_it_is_removed(app):
    app.open("svm", points=PAIR).click("Keep for comparison").drag((1, 0), (2, 0))
    assert [x for x, _ in app.linked_scene["ghosts"][0]["xy"]] == [0, 0]
    assert not app.click("Remove the kept boundaries").scene["ghosts"]
