"""Questions about a file, and Columns…, as a user meets them."""

import io

import openpyxl

PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def paste(app, text, until):
    app.page.evaluate(PASTE, text)
    app.page.wait_for_selector(until)
    return app.settle()


def confirm(app, until):
    app.page.locator("#preview [value=open]").click()
    app.page.wait_for_selector(f".controls :text('{until}')")
    return app.settle()


def chosen_columns(app):
    app.click("Columns…").page.wait_for_selector("#preview[open]")
    return app.page.locator("#preview th.chosen").all_text_contents()


def test_the_user_picks_one_of_two_readings(app):
    paste(app.visit("fit"), "Year;Price\n1995;123.100\n1996;127.500", "#preview[open]")
    assert app.page.locator("#preview [value=open]").is_disabled()
    assert app.page.get_by_label("Read 123.1", exact=True).is_visible()
    app.page.get_by_label("Read 123100").click()
    scene = confirm(app, "Price against Year").scene
    assert scene["points"]["xy"] == [[1995, 123100], [1996, 127500]]


def test_the_user_picks_a_sheet(app):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for week in 1, 2:
        sheet = book.create_sheet(f"Week {week}")
        for row in ("dose", "effect"), (week, 2.5), (3, 4.5):
            sheet.append(row)
    book.save(file)
    upload = {"name": "a.xlsx", "mimeType": "application/zip", "buffer": file.getvalue()}
    app.visit("fit").page.locator("#file").set_input_files(upload)
    app.page.get_by_label("Week 2").click()
    assert confirm(app, "sheet “Week 2”").scene["points"]["xy"] == [[2, 2.5], [3, 4.5]]


def test_columns_follow_undo_and_outlast_a_reload(app):
    app.visit("fit")
    paste(app, "a,b,c\n1.5,2.5,7.5\n2.5,4.5,9.5", ".controls :text('b against a')")
    paste(app, "p,q\n1.5,2.5\n2.5,4.5", ".controls :text('q against p')")
    assert chosen_columns(app.click("Undo")) == ["a", "b"]
    app.page.locator("#preview select").nth(1).select_option(label="c")
    confirm(app, "c against a").page.reload()
    assert chosen_columns(app.settle()) == ["a", "c"]


def test_noise_keeps_a_point_that_was_added_to_a_ready_made_set(app):
    before = app.open("fit").drag((-1, 2)).scene["points"]["xy"]
    after = app.type("sample.noise", "0.8").scene["points"]["xy"]
    assert (len(after), after[-1]) == (21, before[-1])
    assert after[0] != before[0]
