"""The laser pointer, the pen, and clips."""

import base64
from xml.etree import ElementTree

from playwright.sync_api import expect

from dashboard.drawing.theme import THEMES
from tests.browser.test_classroom import press, touch
from tests.browser.test_export import download

INK, LASER = "series-11", "bad"
COLOUR_AT = """([u, v]) => {
    const canvas = document.elementsFromPoint(u, v).find((e) => e.matches("[data-stage] canvas"));
    const { left, top } = canvas.getBoundingClientRect();
    return [...canvas.getContext("2d").getImageData(u - left, v - top, 1, 1).data.slice(0, 3)];
}"""
# The size of a video, and for its first and last frames how many pixels are near each colour.
DECODE = """async ([bytes, colours]) => {
    const video = document.createElement("video");
    const event = (name) => new Promise((resolve, reject) => {
        video.addEventListener(name, resolve, { once: true });
        video.onerror = () => reject(video.error.message);
    });
    const file = Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt());
    video.src = URL.createObjectURL(new Blob([file]));
    await event("loadeddata");
    const size = [video.videoWidth, video.videoHeight];
    const context = new OffscreenCanvas(...size).getContext("2d");
    const counts = [];
    let opening;
    for (const time of [0.001, 1000]) {
        video.currentTime = time;
        await event("seeked");
        // The event can come while the video still shows its first frame.
        const stamp = () => new VideoFrame(video).timestamp;
        opening ??= stamp();
        for (let i = 0; i < 100 && counts.length && stamp() === opening; i++)
            await new Promise((wake) => setTimeout(wake, 50));
        context.drawImage(video, 0, 0);
        const { data } = context.getImageData(0, 0, ...size);
        counts.push(colours.map(([r, g, b]) => {
            let count = 0;
            for (let i = 0; i < data.length; i += 4)
                count += Math.hypot(data[i] - r, data[i + 1] - g, data[i + 2] - b) < 35;
            return count;
        }));
    }
    return [size, ...counts];
}"""


def rgb(name, theme="light"):
    return list(bytes.fromhex(THEMES[theme][name][1:]))


def shows(app, name, place, which=0, theme="light"):
    return app.settle().page.evaluate(COLOUR_AT, app.pixel(place, which)) == rgb(name, theme)


def strokes(app):
    return app.call(
        "canvas/stage",
        "import(a).then((ink) => m.stages().flatMap(ink.inkOn).length)",
        app.page.evaluate(
            "document.querySelector('script[async]').src.replace('main', 'canvas/ink')"
        ),
    )


def decoded(launch, saved, *names):
    """In a blank window, because the app's own policy lets it load no video."""
    video = base64.b64encode(saved.value.path().read_bytes()).decode()
    return launch().page.evaluate(DECODE, [video, [rgb(name) for name in names]])


def test_the_laser_and_the_pen_leave_the_scene_alone_and_ink_keeps_its_place(app):
    scene = app.visit("svm?present").scene
    assert shows(app.click("Laser pointer").drag((-2, 1), (-2, 1.5)), LASER, (-2, 1.5))
    app.click("Pen").drag((-2.5, 1), (-1.5, 1))
    assert (app.scene, strokes(app)) == (scene, 1)
    assert shows(app, INK, (-2, 1))
    app.page.mouse.move(*app.pixel((-1, 0)))
    app.page.mouse.wheel(0, -100)
    app.page.set_viewport_size({"width": 1100, "height": 800})
    assert shows(press(app, "t"), INK, (-2, 1), theme="dark")
    assert app.scene["data_view"] != scene["data_view"]
    app.page.mouse.move(500, 1)
    svg = ElementTree.fromstring(download(app, "The whole picture as SVG"))
    assert [path.get("stroke") for path in svg.iter()].count(THEMES["dark"][INK]) == 1
    app.page.mouse.move(500, 500)
    app.click("Drag").drag((-2, -1.5))
    assert len(app.scene["points"]["xy"]) == len(scene["points"]["xy"]) + 1


def test_undo_takes_the_newest_action_whether_ink_or_edit(app):
    def after(*keys):
        return len(press(app, *keys).scene["points"]["xy"]) - points, strokes(app)

    points = len(app.visit("svm?present").scene["points"]["xy"])
    press(app, "d").drag((-2, 1))
    press(app, "Escape").drag((-2, -1.5))
    press(app, "d").drag((2, -1), (2, -2))
    assert after("w") == (1, 0)
    assert [after("Control+z") for _ in range(4)] == [(1, 2), (1, 1), (0, 1), (0, 0)]
    assert [after("Control+y") for _ in range(4)] == [(0, 1), (1, 1), (1, 2), (1, 0)]
    # The order holds when the scene's history is full, too.
    app.network("stalled")
    app.call("state/scene", "[...Array(205).keys()].forEach((i) => m.update('C', () => i + 2))")
    app.page.mouse.click(*app.pixel((-2, 1)))
    app.call("state/scene", "m.update('C', () => 0.5)")
    app.page.keyboard.press("Control+z")
    assert (app.scene["C"], strokes(app)) == (206, 1)


def test_a_finger_draws_on_a_chart_and_the_ink_stays_with_its_step(launch):
    app = launch((1024, 768), has_touch=True)
    app.open("race", "?present", tab="convergence", lesson={"name": "downhill", "step": 1})
    scene = app.click("Pen").scene
    box = app.stage("convergence").bounding_box()
    u, v = box["x"] + box["width"] / 2, box["y"] + 30
    touch(app, [(u, v)], [(u, v + 20)], [(u, v + 40)])
    assert app.page.evaluate(COLOUR_AT, [u, v + 30]) == rgb(INK)
    assert app.scene == scene
    assert strokes(press(app, "PageDown")) == 0
    assert strokes(press(app, "PageUp")) == 1


def test_a_clip_of_the_player_runs_from_the_first_step_to_the_verdict(app, launch):
    app.open(racers=[{"method": "gd"}]).choose("Speed", "240 / s").click("Export")
    with app.page.expect_download() as saved:
        app.page.get_by_role("button", name="Clip of the player").click()
    size, first, last = decoded(launch, saved, "series-0")
    assert (saved.value.suggested_filename, size) == ("slopelab-clip.mp4", [1280, 720])
    assert last[0] > first[0] + 200  # the path has grown


def test_a_clip_of_what_one_does_shows_ink_and_laser_and_falls_back_to_webm(app, launch):
    app.page.add_init_script("MediaRecorder.isTypeSupported = (type) => type === 'video/webm'")
    press(app.visit("svm?present"), "l").page.mouse.move(*app.pixel((-2, -1.5)))
    press(app, "r")
    expect(app.page.locator("#recording")).to_contain_text("of at most 3:00")
    press(app, "d").drag((-3, 1), (-1, 1))
    with app.page.expect_download() as saved:
        app.page.keyboard.press("r")
    _, first, last = decoded(launch, saved, INK, LASER)
    assert saved.value.suggested_filename == "slopelab-clip.webm"
    assert first[0] == 0
    assert last[0] > 200
    assert first[1] > last[1] + 50


def test_a_clip_that_cannot_be_made_is_refused_with_its_cause(app):
    def refusal():
        return app.click("Export").click("Clip of the player").notice

    app.open(racers=[{"method": "gd", "settings": {"eta": 1e-4}}], max_steps=200)
    app.choose("Speed", "1 / s")
    assert "would last 3:22, and the limit is 3 minutes" in refusal()
    app.page.evaluate("delete window.MediaRecorder")
    assert "This browser cannot record video" in refusal()


def test_the_undo_and_redo_buttons_serve_ink_too(app):
    press(app.visit("svm?present"), "d").drag((2, -1), (2, -2))
    assert strokes(app.click("Undo")) == 0
    assert strokes(app.click("Redo")) == 1
