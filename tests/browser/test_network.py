"""A slow network, a slow server, and one that goes away."""

import time

import numpy as np
import pytest
from playwright.sync_api import expect

from dashboard.server import reply, routes


def sweep(app, *places):
    """Press at the first place, and take a second to move through the others."""
    pixels = np.array([app.pixel(place) for place in places])
    app.page.mouse.move(*pixels[0])
    app.page.mouse.down()
    for share in np.linspace(0, len(places) - 1, 50):
        app.page.mouse.move(*(np.interp(share, range(len(places)), axis) for axis in pixels.T))
        time.sleep(0.02)
    app.page.mouse.up()
    return app.settle()


def test_over_a_network_a_drag_has_several_requests_in_flight_and_the_last_wins(app, launch):
    sweep(app.visit().network("slow"), (1, 1), (-2, 1), (2, -1))
    assert 2 < app.page.evaluate("network.mostInFlight") <= 6
    assert app.linked_scene["start"] == pytest.approx([2, -1], abs=0.02)
    is_same_picture = launch().visit(app.page.url.removeprefix(app.url)).picture() == app.picture()
    assert is_same_picture


def test_when_the_server_is_the_wait_a_drag_has_one_request_in_flight(app, monkeypatch):
    def slow_reply(*arguments):
        time.sleep(0.2)
        return reply.reply_to(*arguments)

    app.visit().network("good")
    monkeypatch.setattr(routes, "reply_to", slow_reply)
    sweep(app, (1, 1), (2, -1))
    assert app.page.evaluate("network.mostInFlight") == 1


def test_a_slider_that_returns_while_replies_are_on_their_way_gives_its_points_back(app):
    before = app.visit("svm").scene["points"]
    sweep(app.network("slow"), (2.8, 2), (2.5, 2)).page.keyboard.press("Control+z")
    there_and_back = """(async () => {
        const size = m.read("sample.size");
        m.hold();
        for (const more of [5, 0]) {
            m.edit("sample.size", size + more);
            await new Promise((resume) => setTimeout(resume, 70));
        }
        m.release();
    })()"""
    app.settle().call("state/scene", there_and_back)
    assert app.settle().scene["points"] == before


def test_with_a_slow_server_the_handle_follows_and_the_last_input_wins(app):
    app.visit().network("stalled")
    still, revision = app.stage().screenshot(), app.revision()
    app.page.mouse.move(*app.pixel((1, 1)))
    app.page.mouse.down()
    app.page.mouse.move(*app.pixel((2, -1)), steps=15)
    app.page.mouse.up()
    assert app.stage().screenshot() != still
    assert app.revision() == revision
    app.network("good")
    assert app.settle().linked_scene["start"] == pytest.approx([2, -1], abs=0.02)
    assert app.page.evaluate("network.requests.length") < 8  # not one for each movement


def test_a_newer_edit_overtakes_a_request_that_is_never_answered(app):
    app.visit().page.route("**/api/draw", lambda route: None, times=1)
    app.page.get_by_role("button", name="Overlaid").click()
    expect(app.page.locator("#busy")).to_be_visible()
    app.page.get_by_role("slider", name="long axis").press("ArrowRight")
    scene = app.settle().linked_scene
    assert (scene["arrangement"], scene["angle"]) == ("overlay", 21)


def test_the_end_of_a_drag_overtakes_an_earlier_request_that_is_never_answered(app):
    sweep(app.visit().network("slow"), (1, 1), (2, -1))
    app.page.route("**/api/draw", lambda route: None, times=1)
    short_drag = """(async () => {
        m.hold();
        for (const angle of [30, 40]) {
            m.edit("angle", angle);
            await new Promise((resume) => setTimeout(resume, 100));
        }
        m.release();
    })()"""
    app.call("state/scene", short_drag)
    assert app.settle().linked_scene["angle"] == 40


def test_unfinished_work_goes_on_while_a_drag_is_paused_and_an_export_waits_for_it(app):
    left = [0]

    def unfinished(route):
        reply = route.fetch().json()
        left[0] -= 1
        route.fulfill(json=reply | {"unfinished": left[0] > 0, "solving": left[0] > 0})

    app.visit().page.route("**/api/draw", unfinished)
    left[0] = 8
    app.page.mouse.move(*app.pixel((1, 1)))
    app.page.mouse.down()
    app.settle()
    assert left[0] <= 0
    left[0] = 10**6
    app.page.mouse.up()
    saved = []
    app.page.on("download", lambda file: saved.append(file))
    app.page.locator("header summary").click()
    app.page.get_by_role("button", name="The whole picture as SVG").click()
    expect(app.page.locator("#busy")).to_be_visible()
    app.page.wait_for_timeout(300)
    assert not saved
    with app.page.expect_download():
        left[0] = 0
    app.settle().page.unroute_all(behavior="wait")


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
