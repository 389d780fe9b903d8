"""Files in; links, pictures and animations out."""

import struct
from xml.etree import ElementTree

import pytest

TABLE = "id,<b>a</b>,$x$,c,kind\n1,0.5,2.5,7.1,u\n2,1.5,0.5,8.2,v\n3,2.5,1.5,9.3,u\n4,1,1.2,3.3,v\n"
SEND = """([kind, text]) => {
    const data = new DataTransfer();
    if (kind === "drop") data.items.add(new File([text], "dropped.csv"));
    else data.setData("text/plain", text);
    const event = kind === "drop" ? new DragEvent(kind, { dataTransfer: data })
                                  : new ClipboardEvent(kind, { clipboardData: data });
    dispatchEvent(event);
}"""


def choose_file(app, text, name="table.csv"):
    with app.page.expect_file_chooser() as chooser:
        app.page.get_by_role("button", name="Open a file…").click()
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": text.encode()})


def wait_for_source(app, name):
    app.page.wait_for_selector(f".controls :text('{name}')")
    return app.settle()


def download(app, name):
    app.click("Export")
    with app.page.expect_download() as saved:
        app.page.get_by_role("button", name=name).first.click()
    return saved.value.path().read_bytes()


@pytest.mark.parametrize(("kind", "name"), [("drop", "dropped.csv"), ("paste", "pasted cells")])
def test_points_can_be_dropped_or_pasted(app, kind, name):
    app.visit("fit").page.evaluate(SEND, [kind, "1,5\t2\r\n2,5\t3,25\r\n4\t1\r\n"])
    assert wait_for_source(app, name).scene["points"]["xy"] == [[1.5, 2], [2.5, 3.25], [4, 1]]


def test_columns_can_be_changed_and_their_names_stay_text(app):
    choose_file(app.visit("svm"), TABLE)
    wait_for_source(app, "table.csv").click("Columns…")
    app.page.locator("#preview select").nth(1).select_option(label="c")
    app.page.wait_for_selector("#preview th.chosen:text-is('c')")
    assert not app.page.locator("b").count()
    app.click("Open").page.wait_for_timeout(200)
    assert app.settle().scene["points"]["xy"][0] == [0.5, 7.1]
    svg = ElementTree.fromstring(download(app, "The whole picture as SVG"))
    assert "<b>a</b>" in [element.text for element in svg.iter()]


@pytest.mark.parametrize(
    ("text", "cause"), [("", "empty"), ("1,2\n" * 2_700_000, "over 10 MB")], ids=["empty", "huge"]
)
def test_a_bad_file_gets_its_cause_and_the_points_stay(app, text, cause):
    before = app.visit("svm").scene
    choose_file(app, text)
    app.page.wait_for_selector(f"#notice :text('{cause}')")
    assert app.settle().scene == before


def test_a_reload_a_trip_and_a_link_lose_nothing(app, launch):
    scene = app.visit("svm").drag((2.8, 2)).scene
    app.page.reload()
    assert app.settle().scene == scene
    app.page.get_by_role("link", name="Race").click()
    assert app.settle().scene["page"] == "race"
    app.page.get_by_role("link", name="SVM").click()
    assert app.settle().scene == scene
    app.page.go_back()
    assert app.settle().scene["page"] == "race"
    app.page.go_forward()
    other = launch().visit(app.settle().page.url.removeprefix(app.url))
    assert other.scene == scene
    assert other.picture() == app.picture()


def test_a_scene_too_large_for_a_link_survives_a_reload(app):
    scene = app.visit("fit").type("sample.size", "9000").drag((0, 2)).scene
    assert "#" not in app.page.url
    app.page.reload()
    assert app.settle().scene == scene
    app.click("Share").page.wait_for_selector("#share :text('too large for a link')")


def test_a_damaged_link_opens_the_page_and_says_why(launch):
    link = launch().visit("svm").page.url
    app = launch()
    app.visit(link.removeprefix(app.url)[:-40])
    assert "cut short" in app.notice
    assert app.scene["page"] == "svm"


def test_share_copies_the_link_and_shows_its_code(launch):
    app = launch(permissions=["clipboard-read", "clipboard-write"]).visit().click("Share")
    app.page.wait_for_selector("#share img[src]")
    assert app.page.evaluate("navigator.clipboard.readText()") == app.page.url
    assert "only on this computer" in app.page.locator("#share").text_content()


def test_pictures_come_at_slide_resolution_with_their_words(app):
    app.open(tab="convergence")
    width, height = struct.unpack(">II", download(app, "The whole picture as PNG")[16:24])
    assert width >= 1600
    assert height >= 1080
    svg = ElementTree.fromstring(download(app, "Convergence on a log scale as SVG"))
    assert {"step", "Momentum"} <= {element.text for element in svg.iter()}


@pytest.mark.parametrize("scene", [{}, {"page": "fit"}, {"page": "svm", "tab": "smo"}], ids=str)
def test_the_animation_plays_from_a_file_with_no_server(app, launch, tmp_path, scene):
    file = tmp_path / "film.html"
    file.write_bytes(download(app.open(**scene), "Animation as one HTML file"))
    alone = launch(offline=True)
    alone.page.goto(file.as_uri())
    alone.page.get_by_role("button", name="Last step").click()
    ended = alone.stage().screenshot()
    alone.page.get_by_role("button", name="Play").click()
    alone.page.wait_for_selector(".count:text-matches('step [1-9] of')")
    assert alone.stage().screenshot() != ended
