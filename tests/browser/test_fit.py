"""The Fit page under the hand."""

import pytest


def test_dragging_a_point_reshapes_the_bowl_in_a_window_that_keeps_still(app):
    app.open("fit")
    assert app.stage(0).get_attribute("data-stage") == "data"
    before, line, painted = app.scene, app.text("finding"), app.revision(1)
    app.drag((-2, 1), (-1.5, 0.5))
    assert len(app.scene["points"]["xy"]) == len(before["points"]["xy"]) + 1
    assert app.text("finding") != line
    assert app.revision(1) > painted + 1
    assert app.scene["weight_home"] == before["weight_home"]


def test_the_window_follows_a_lost_minimum_only_on_release(app):
    app.open("fit", data_view=(-4, 4, -100, 100))
    home = app.scene["weight_home"]
    app.page.mouse.move(*app.pixel((-3, 90)))
    app.page.mouse.down()
    assert app.settle().scene["weight_home"] == home
    app.page.mouse.up()
    assert app.settle().scene["weight_home"] != home


def test_the_first_points_can_be_drawn_on_a_stage_that_stays_put(app):
    box = app.open("fit").stage().bounding_box()
    assert "no points" in app.click("Clear the points").text("finding")
    assert app.stage().bounding_box() == box
    assert "one point" in app.drag((-1, -1)).text("finding")
    assert app.drag((2, 1)).text("verdict-3").startswith("Converged")
    assert app.stage().bounding_box() == box


def test_the_fits_scrub_without_the_server(app):
    app.open("fit", model="network", max_steps=30)
    last, painted = app.stage().screenshot(), app.revision()
    app.click("First step")
    assert app.stage().screenshot() != last
    assert app.revision() == painted


def test_the_comparison_fills_its_table(app):
    app.open("fit", model="network", tab="compare", starts=2, max_steps=10)
    app.click("Use the classic 1-5-1 sine")
    app.page.wait_for_selector("tr:has-text('Levenberg–Marquardt'):has-text('2/2')")
    assert app.settle().page.locator(".inspector progress").count() == 0


@pytest.mark.parametrize(
    "scene",
    [
        {"page": "fit", "model": "network", "tab": "compare", "starts": 1, "comparing": True},
        {"page": "svm", "kernel": "rbf", "tab": "points"},
    ],
)
def test_an_audience_sees_every_column_of_a_table(app, scene):
    app.page.set_viewport_size({"width": 1366, "height": 768})
    last = app.open(query="?present", **scene).page.locator(".inspector tbody tr").nth(5)
    row, card = last.bounding_box(), app.page.locator(".inspector section").first.bounding_box()
    assert row["x"] + row["width"] < card["x"] + card["width"]
