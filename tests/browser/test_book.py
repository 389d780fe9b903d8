"""The book from a file with no network, and printing: of the book and of the live page."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from dashboard.drawing.theme import THEMES
from dashboard.exports.book import book
from dashboard.lessons.library import Library
from tests.browser.test_export import download
from tests.browser.test_pictures import SVG, whole_picture, words_in
from tests.dashboard.test_book import LESSON


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    (folder / "rates.toml").write_text(LESSON, "utf-8")
    path = folder / "book.html"
    path.write_text(book(Library(folder), ["rates"]), "utf-8")
    return path


def opened(launch, file, size=(1366, 768)):
    page = launch(size, offline=True).page
    page.goto(file.as_uri())
    page.wait_for_selector("body[data-settled]")
    return page


def on_paper(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")


def test_the_book_typesets_and_each_figure_plays_by_itself(launch, file):
    page = opened(launch, file)
    first, second = page.locator("figure").all()[:2]
    marked = page.locator(".words math mi").first
    red, green, blue = bytes.fromhex(THEMES["light"]["series-0"][1:])
    expect(marked).to_have_css("color", f"rgb({red}, {green}, {blue})")
    expect(first).to_contain_text("κ4", use_inner_text=False)
    expect(first.locator(".verdict")).to_be_hidden()
    pixels = "(canvas) => canvas.toDataURL()"
    unplayed = first.locator("canvas").evaluate(pixels)
    first.get_by_role("button", name="Play").click()
    first.get_by_role("button", name="Last step").click()
    expect(first.locator(".verdict")).to_be_visible()
    ended = first.locator("canvas").evaluate(pixels)
    assert ended != unplayed

    formulas = second.locator(".inspector").text_content()
    second.get_by_role("button", name="Play").click()
    second.get_by_role("button", name="First step").click()
    expect(second.locator(".count")).to_have_text("step 0 of 12")
    expect(second.locator(".inspector")).not_to_have_text(formulas)
    expect(second.locator(".inspector math").first).to_be_visible()
    assert first.locator("canvas").evaluate(pixels) == ended
    assert not page.locator(".math-core-error").count()


def test_a_phone_paints_what_is_near_and_paper_gets_every_picture(launch, file):
    page = opened(launch, file, (390, 600))
    page.wait_for_selector("figure [data-revision]")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert not page.locator("figure").last.locator("canvas").first.evaluate("(one) => one.width")
    is_cut = "(all) => all.some((one) => one.scrollWidth > one.clientWidth)"
    assert not page.locator(".display").evaluate_all(is_cut)
    on_paper(page)
    assert not page.locator(".display").evaluate_all(is_cut)
    assert page.locator("[data-stage] > svg:visible").count() == page.locator(".plot").count()
    clips = page.locator("clipPath").evaluate_all("(all) => all.map((clip) => clip.id)")
    assert len(clips) == len(set(clips))
    assert not page.locator("button:visible").count()


def test_the_live_page_prints_as_a_light_vector_figure(app):
    page = app.open(query="?theme=dark", tab="step", step=1).page
    page.locator(".inspector mjx-container > svg").first.wait_for()
    on_screen = app.picture()
    on_paper(page)
    copies = page.locator("[data-stage] > svg:visible")
    assert copies.count() == page.locator("[data-stage]:visible").count() > 1
    assert copies.first.locator("path").first.get_attribute("fill") == THEMES["light"]["paper"]
    expect(page.locator(".inspector mjx-container > svg").first).to_be_visible()
    assert page.locator("button:visible, canvas:visible").all_inner_texts() == ["Gradient descent"]
    page.emulate_media(media="screen")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert app.settle().picture() == on_screen


def test_a_lesson_is_saved_as_a_handout(app, launch, tmp_path):
    app.open("svm", lesson={"name": "margin", "step": 2})
    file = tmp_path / "handout.html"
    file.write_bytes(download(app, "This lesson as a handout"))
    app.click("Leave the lesson").click("Export")
    expect(app.page.get_by_role("button", name="This lesson as a handout")).to_be_hidden()
    page = opened(launch, file)
    assert page.locator("figure").count() == len(Library().lessons["margin"].steps)
    assert page.locator("a.live").first.get_attribute("href").startswith(f"{app.url}svm#v1.")


def test_a_picture_is_headed_by_the_formula_of_its_surface(app):
    shown = app.open(surface="tilted").page.locator(".bowl-formula").inner_text()
    assert shown in words_in(whole_picture(app))
    app.open(surface="rosenbrock").page.locator(".caption mjx-container > svg").wait_for()
    panel = ElementTree.fromstring(download(app, "Momentum on the contours as SVG"))
    assert len(list(panel.iter(f"{SVG}image"))) == 1
