"""An exported picture shows what the screen shows, and nothing that it hides."""

from xml.etree import ElementTree

from tests.browser.test_export import download

SVG = "{http://www.w3.org/2000/svg}"


def whole_picture(app):
    return ElementTree.fromstring(download(app, "The whole picture as SVG"))


def words_in(picture):
    return " ".join(element.text for element in picture.iter(f"{SVG}text"))


def test_a_picture_of_a_prediction_does_not_give_the_outcome(app):
    app.open(step=0, lesson={"name": "local-minima", "step": 1})
    verdict = app.text("verdict-0")
    assert verdict
    assert verdict not in words_in(whole_picture(app))
    assert verdict in words_in(whole_picture(app.click("Last step")))


def test_the_whole_picture_has_the_open_tab_with_its_formulas(app):
    without = whole_picture(app.open(step=1))
    app.open(tab="step", step=1).page.locator(".inspector mjx-container > svg").first.wait_for()
    picture = whole_picture(app)
    assert app.page.locator('.tabs [aria-pressed="true"]').text_content() in words_in(picture)
    assert words_in(picture).count("Gradient descent") == 2  # its panel, and the tab
    assert len(list(picture.iter(f"{SVG}image"))) > len(list(without.iter(f"{SVG}image")))
