"""A slow server, and one that goes away."""

import pytest


def test_with_a_slow_server_the_handle_follows_and_the_last_input_wins(app):
    app.visit()
    held = []
    app.page.route("**/api/draw", lambda route: held.append(route))
    still, revision = app.stage().screenshot(), app.revision()
    app.page.mouse.move(*app.pixel((1, 1)))
    app.page.mouse.down()
    app.page.mouse.move(*app.pixel((2, -1)), steps=15)
    app.page.mouse.up()
    assert app.stage().screenshot() != still
    assert (len(held), app.revision()) == (1, revision)
    app.page.unroute("**/api/draw")
    assert app.settle().linked_scene["start"] == pytest.approx([2, -1], abs=0.02)


def test_work_done_while_the_server_is_away_is_kept_and_caught_up(app):
    count = len(app.visit("svm").scene["points"]["xy"])
    app.page.route("**/api/draw", lambda route: route.abort())
    for place in (2.8, 2), (-2.8, 2):
        app.page.mouse.click(*app.pixel(place))
    app.page.wait_for_selector("#offline:visible")
    app.page.unroute("**/api/draw")
    app.page.wait_for_selector("#offline", state="hidden")
    assert len(app.settle().linked_scene["points"]["xy"]) == count + 2
    assert all("ERR_FAILED" in fault for fault in app.faults)
    app.faults.clear()
