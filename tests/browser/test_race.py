import math

import pytest


def requests_of(app):
    sent = []
    app.page.on("request", lambda request: sent.append(request.url))
    return sent


def pixels_per_unit(app, which):
    origin, across, up = (app.pixel(place, which) for place in [(0, 0), (1, 0), (0, 1)])
    return across[0] - origin[0], origin[1] - up[1]


def test_the_first_screen_fits_has_equal_axes_and_asks_no_other_host(app):
    sent = requests_of(app)
    app.visit()
    assert app.page.locator(".stage").count() == 4
    assert app.page.evaluate("document.documentElement.scrollHeight") == 768
    scales = [scale for which in range(4) for scale in pixels_per_unit(app, which)]
    assert scales[::2] == pytest.approx(scales[1::2])
    # Rows can differ by the browser's unit of layout, 1/64 px, and a stage is 3.4 units high.
    assert scales == pytest.approx([scales[0]] * 8, abs=1 / 64 / 3)
    assert all(url.startswith((app.url, "data:")) for url in sent)


def test_the_start_goes_where_it_is_dragged_and_undo_takes_back_the_whole_drag(app):
    app.visit()
    before = [app.revision(which) for which in range(4)]
    app.drag((1, 1), (2, 0), (2.5, -1), which=2)
    assert app.scene["start"] == pytest.approx([2.5, -1], abs=0.02)
    assert all(app.revision(which) > before[which] + 1 for which in range(4))
    assert app.linked_scene["start"] == app.scene["start"]
    app.page.keyboard.press("Control+z")
    assert app.settle().scene["start"] is None


def test_paths_follow_a_slider_before_it_is_let_go(app):
    app.visit()
    box = app.page.get_by_role("slider", name="Learning rate").first.bounding_box()
    app.page.mouse.move(box["x"] + 0.3 * box["width"], box["y"] + box["height"] / 2)
    app.page.mouse.down()
    app.page.mouse.move(box["x"] + 0.95 * box["width"], box["y"] + box["height"] / 2, steps=8)
    assert app.settle().text("verdict-0").startswith("Diverged: η = 0.2")
    app.page.mouse.up()
    app.settle().click("best")
    assert app.scene["racers"][0]["settings"]["eta"] == pytest.approx(2 / (10 + 10 / 12))


def test_a_slider_keeps_the_focus_while_the_keys_move_it(app):
    app.visit().page.get_by_role("slider", name="long axis").focus()
    for _ in range(3):
        app.page.keyboard.press("ArrowRight")
        app.settle()
    assert app.scene["angle"] == 23


def test_a_refused_number_is_explained_and_the_box_shows_the_value_in_use(app):
    app.visit().type("condition", "1e9")
    assert app.notice == "Condition number κ must be a number from 1 to 1000."
    assert app.page.get_by_label("κ, exactly").input_value() == "12"


def test_a_mistake_in_a_formula_stays_and_is_selected(app):
    app.open(surface="formula", formula="x^2 + y^2").type("formula", "x^2 + $y")
    assert "7" in app.notice
    assert app.page.evaluate("document.activeElement.selectionStart") == 6
    assert app.scene["formula"] == "x^2 + y^2"
    app.type("formula", "x^4 + 3y^2")
    assert (app.notice, app.scene["formula"]) == ("", "x^4 + 3y^2")


def test_the_player_needs_no_server_and_its_step_is_in_the_link(app):
    app.visit()
    sent, count = requests_of(app), app.page.locator(".player .count")
    ended = app.stage().screenshot()
    app.click("First step").click("Step forward")
    assert app.stage().screenshot() != ended
    app.page.keyboard.press(" ")
    app.page.wait_for_function(
        "() => /step [3-9] /.test(document.querySelector('.count').textContent)"
    )
    app.page.keyboard.press(" ")
    app.page.get_by_role("slider", name="Step", exact=True).fill("7")
    app.page.keyboard.press("ArrowLeft")
    assert not sent
    app.page.reload()
    assert app.settle().scene["step"] == 6
    assert count.text_content().startswith("step 6 of")


def test_zoom_and_pan_move_every_panel_alike(app):
    app.visit()
    (before, _), under = pixels_per_unit(app, 3), app.pixel((1, 0.5))
    app.page.mouse.move(*under)
    app.page.mouse.wheel(0, -100)
    app.page.wait_for_timeout(400)
    assert math.dist(app.settle().pixel((1, 0.5)), under) < 1.5
    assert pixels_per_unit(app, 3) == pytest.approx((before * math.exp(0.2),) * 2)
    app.drag((0, 0), (1, 0), button="middle")
    assert app.scene["start"] is None
    assert app.click("Fit the view").scene["view"] is None


def test_the_formula_is_typeset_anew_for_another_method(app):
    app.open(tab="step", step=1).page.wait_for_selector(".maths svg")
    beta = '.maths [data-c="1D6FD"]'
    assert not app.page.locator(beta).count()
    app.click("Conjugate gradient").page.wait_for_selector(beta, state="attached")


def test_dragging_on_the_rate_map_sets_eta_and_mu(app):
    app.open(tab="theory", selected=1).drag((0.1, 0.2), (0.2, 0.6), which="rate-map")
    assert app.scene["racers"][1]["settings"] == pytest.approx({"eta": 0.2, "mu": 0.6}, abs=0.01)


def test_the_3d_view_holds_the_surface_and_each_path(app):
    app.open(surface="rosenbrock", arrangement="relief").page.wait_for_selector(".relief canvas")
    kinds = app.page.evaluate("document.querySelector('.js-plotly-plot').data.map((t) => t.type)")
    assert kinds == ["surface"] + ["scatter3d"] * 4


def test_a_diverging_path_is_never_drawn_where_it_does_not_go(app):
    def left_of_the_start(eta):
        racers = [{"method": "gd", "settings": {"eta": eta}}]
        app.open(surface="matrix", hessian=(1, 0, 10), start=(0, 1), racers=racers)
        return app.page.screenshot(clip=app.stage().bounding_box() | {"width": 200})

    assert left_of_the_start(0.25) == left_of_the_start(0.05)


def test_the_first_screen_shows_the_bowls_formula_without_mathjax(app):
    sent = requests_of(app)
    assert app.visit().text("formula").startswith("E = ½ (1.91 w₁²")
    assert not [url for url in sent if "mathjax" in url.lower()]


def test_the_start_is_dragged_along_a_curve_and_the_old_path_can_be_kept(app):
    app.open(surface="formula", formula="x^2", racers=[{"method": "gd"}])
    app.click("Keep for comparison").drag((-2, 4), (1.5, 6))
    assert app.scene["start"] == pytest.approx([1.5, 0], abs=0.02)
    assert app.linked_scene["ghosts"][0]["xy"][0] == [-2, 4]


def test_a_sliders_box_shows_as_many_digits_as_fit(app):
    app.open(racers=[{"method": "momentum", "settings": {"eta": 0.0123456, "mu": 0.552786}}])
    boxes = app.page.locator(".racer-dials .exact input").all()
    assert [box.input_value() for box in boxes] == ["0.0123", "0.5528"]
    assert all(box.evaluate("(box) => box.scrollWidth <= box.clientWidth") for box in boxes)
