"""Under the content security policy, in Chromium. A breach is a console error, and so a failure."""

from threading import Thread

from dash import Input, Output, dcc, html
from playwright.sync_api import expect
from werkzeug.serving import make_server

from dashboard.app import create_app
from dashboard.pages import PAGES

IMAGES = """async () => {
    const canvas = document.querySelector(".stage canvas");
    const blob = await new Promise((done) => canvas.toBlob(done));
    const images = [canvas.toDataURL(), URL.createObjectURL(blob)].map(
        (src) => Object.assign(new Image(), { src }));
    await Promise.all(images.map((image) => image.decode()));
    Object.assign(document.createElement("a"), { href: images[1].src, download: "a.png" }).click();
    return images.map((image) => image.width === canvas.width);
}"""


def test_pages_formulas_and_relief_work_and_ask_nothing_of_other_hosts(app):
    asked = []
    app.page.on("request", lambda request: asked.append(request.url))
    for page in PAGES.values():
        app.visit(page.path)
    app.open("race", surface="rosenbrock", arrangement="relief")
    app.page.wait_for_selector(".maths mjx-container svg")
    app.page.wait_for_selector(".relief .gl-container canvas", timeout=60_000)
    assert [url for url in asked if not url.startswith((app.url, "data:", "blob:"))] == []


def test_images_made_in_the_page_show_and_download(app):
    with app.visit().page.expect_download() as download:
        assert app.page.evaluate(IMAGES) == [True, True]
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_course_page_can_embed_the_app(app, tmp_path):
    course = tmp_path / "course.html"
    course.write_text(f'<iframe src="{app.url}?embed" width="900" height="600"></iframe>')
    app.page.goto(course.as_uri())
    app.page.frame_locator("iframe").locator(".stage[data-revision]").first.wait_for()
    assert app.page.frames[1].title().endswith("Slopelab")


def test_the_app_takes_callbacks_like_any_dash_app(launch):
    app = create_app()
    extra = [dcc.Input("a", id="name"), html.P(id="server-side"), html.P(id="client-side")]
    app.layout = html.Div([*extra, app.layout])
    app.callback(Output("server-side", "children"), Input("name", "value"))(str.upper)
    app.clientside_callback(
        "(a) => a + a", Output("client-side", "children"), Input("name", "value")
    )
    server = make_server("127.0.0.1", 0, app.server, threaded=True)
    Thread(target=server.serve_forever, daemon=True).start()
    try:
        page = launch(at=f"http://127.0.0.1:{server.port}/").visit().page
        page.locator("#name").fill("ab")
        expect(page.locator("#server-side")).to_have_text("AB")
        expect(page.locator("#client-side")).to_have_text("abab")
    finally:
        server.shutdown()
