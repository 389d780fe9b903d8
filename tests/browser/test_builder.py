"""Preparing a lesson in the browser, and opening one from a file."""

from dashboard.lessons.library import Library
from tests.browser.test_export import download
from tests.dashboard.test_drafts import HANDWRITTEN

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
ACTIVE_TEXT = r"""
<img src="/a.png" onerror="window.ran = 1"> <script>window.ran = 1</script>

![a](/b.png) ![b][r] !![c](/c.png) [d](javascript:window.ran=1) <javascript:window.ran=1> [e][r]
[f] (/f) [g](&#106;avascript:window.ran=1)

[r]: /d.png

$\href{/e}{x}$ $\require{html}$ $\style{background:url(/f.png)}{x}$ $\color{red}x$ $\bbox[red]{x}$
$\mmlToken{mi}[href="/g", style="background:url(/g.png)"]{x}$ $\def\a{b}$ $\unicode{65}$
&#92;(&#92;href{/h}{x}&#92;) &#36;&#92;require{bbox}&#36; $&#92;href{/i}{x}$ \\(\\color{red}x\\)
$$\begin {CD} a \end{CD}$$ $\mark{accent}{w}$
"""


def drop(app, text, name="rates.toml"):
    with app.page.expect_response("**/lesson/open"):
        app.page.evaluate(DROP, [name, text])


def heading(app, title):
    app.page.locator(".lesson h2", has_text=title).wait_for()
    return app.settle()


def titles(app):
    return [box.input_value() for box in app.page.get_by_label("Title of the step").all()]


def test_steps_are_collected_ordered_kept_presented_and_saved(app, tmp_path):
    app.open("race", condition=7).click("Prepare").click("Add this as a step")
    app.page.get_by_role("link", name="SVM").click()
    app.settle().click("Add this as a step")
    app.page.get_by_label("Title of the step").first.fill("Bowl")
    app.page.get_by_label("Text of the step").last.press_sequentially("p t")
    app.page.get_by_title("Show this step").first.click()
    heading(app, "Bowl").click("Move down")
    assert (app.scene["lesson"]["step"], app.scene["condition"]) == (2, 7)
    app.click("Delete the step")
    assert titles(app) == ["Bowl"]
    app.page.keyboard.press("Control+z")
    app.settle().page.reload()
    heading(app, "Bowl").click("Prepare")
    assert titles(app) == ["", "Bowl"]

    with app.page.expect_download() as saved:
        app.click("Save the lesson")
    saved.value.save_as(tmp_path / saved.value.suggested_filename)
    first, second = Library(tmp_path).lessons["your-lesson"].steps
    assert (first.text, first.scene["page"], second.scene["condition"]) == ("p t", "svm", 7)

    heading(app.click("Present the lesson"), "Step 1")
    app.page.keyboard.press("PageDown")
    assert heading(app, "Bowl").scene["page"] == "race"


def test_a_dropped_lesson_works_and_its_links_open_elsewhere(app, launch):
    drop(app.visit("lessons"), HANDWRITTEN)
    heading(app, "κ is 20")
    moving = "m.excerpt({ name: 'rates', step: a }, true)"
    assert app.call("state/draft", moving, 1) is None
    heading(app.click("Next"), "Tune it").type("condition", "4")
    assert app.text("goal") == "Solved. κ is 4."

    link = app.page.url.removeprefix(app.url)
    other = launch().visit(link)
    assert other.scene["condition"] == 4
    assert "does not have" in other.page.locator(".lesson").text_content()
    app.page.evaluate("sessionStorage.clear(); sessionStorage.setItem = () => {}")
    app.page.goto("about:blank")
    heading(app.visit(link), "Tune it")

    for answer, count in ("Cancel", 2), ("Add the steps to it", 4), ("Replace it", 2):
        drop(app, HANDWRITTEN)
        app.click(answer)
        assert app.call("state/draft", "m.current().steps.length") == count


def test_text_runs_and_fetches_nothing_and_full_storage_is_said(app):
    app.visit()
    app.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    requested = []
    app.page.on("request", lambda request: requested.append(request.url))
    step = f"title = '<b>Bold</b>'\ntext = '''{ACTIVE_TEXT}'''\nscene = {{ page = 'race' }}"
    drop(app, f"title = 'T'\n[[steps]]\n{step}")
    words = heading(app, "<b>Bold</b>").page.locator(".lesson .words")
    words.locator("g.mark-accent").wait_for(state="attached")
    app.settle()
    assert "<script>" in words.text_content()
    assert words.locator("img, script, a, [style*=url]").count() == 0
    assert app.page.evaluate("window.ran") is None
    assert [url for url in requested if "/api/" not in url and "/_dash-comp" not in url] == []
    assert app.page.get_by_text("storage is full or denied").is_visible()


def test_a_lesson_from_the_file_picker_becomes_a_handout(app, tmp_path):
    (tmp_path / "rates.toml").write_text(HANDWRITTEN, "utf-8")
    app.visit().click("Prepare")
    with app.page.expect_file_chooser() as picker:
        app.click("Open a lesson")
    picker.value.set_files(tmp_path / "rates.toml")
    page = download(heading(app, "κ is 20"), "This lesson as a handout").decode()
    assert page.count("<figure") == 2
    assert "Tune it" in page
