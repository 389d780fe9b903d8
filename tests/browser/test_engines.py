"""The main job in Firefox and WebKit: open, drag, type, share and export."""

import os
import shutil
import struct
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from dashboard.scenes.links import read_link
from tests.browser.engines import ENGINES, ENTER, until

SETTLED = """!!$("body[data-settled] .stage") &&
    [...document.querySelectorAll(".stage")].every((stage) => stage.dataset.revision)"""
# A download would open the browser's own dialog, so the page's files are caught as they leave.
WATCH = """{
    Object.assign(window, { faults: [], files: [] });
    addEventListener("error", ({ message }) => faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
    addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
    const createObjectURL = URL.createObjectURL;
    URL.createObjectURL = (file) => {
        if (file.name) {
            const reader = new FileReader();
            reader.onload = () => files.push(reader.result.split("base64,")[1]);
            reader.readAsDataURL(file);
        }
        return createObjectURL(file);
    };
    HTMLAnchorElement.prototype.click = () => {};
}"""


@pytest.fixture(params=ENGINES)
def window(request, tmp_path):
    start, programs, packages = ENGINES[request.param]
    if not all(map(shutil.which, programs)):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"needs {' and '.join(programs)}: see `apt install {packages}`")
    with start(tmp_path) as window:
        yield window


def scene_with(window, condition):
    """The scene in the address bar, once it meets `condition` and is painted."""

    def settled_scene():
        link = window.evaluate(f"({SETTLED}) && location.hash.slice(1)")
        return link and condition(scene := read_link(link)) and scene

    return until(settled_scene)


def add_a_point(window, page):
    window.click(f'#navigation a[href$="{page}"]')
    before = scene_with(window, lambda scene: scene["page"] == page)["points"]["xy"]
    window.drag(".stage", (0.2, 0.1))
    after = scene_with(window, lambda scene: scene["points"]["xy"] != before)["points"]["xy"]
    x, y = after.pop()
    assert after == before
    assert x < 0 < y


def choose_export(window, selector):
    window.click("header details:has(#export-items) > summary")
    window.click(selector)


def exported(window, selector):
    choose_export(window, selector)
    return b64decode(window.wait_for("files.pop()"))


def dialog_text(window, name):
    """The text that an open dialog offers. It is then closed."""
    text = window.wait_for("$(`#${a}[open] :is(input, textarea)`)?.value", name)
    window.wait_for("$(`#${a}`).textContent.includes('It is on the clipboard')", name)
    assert window.evaluate("$(`#${a}`).offsetHeight < 0.85 * innerHeight", name)
    window.evaluate("$(`#${a}`).close()", name)
    return text


def test_the_main_job(window, url):
    window.visit(url)
    window.wait_for(SETTLED)
    window.evaluate(WATCH)
    before = window.evaluate("$('.stage canvas').toDataURL()")
    window.drag(".stage", (0.3, 0.3), (0.5, 0.3), (0.8, 0.75))
    x, y = scene_with(window, lambda scene: scene["start"] and scene["start"][1] < 0)["start"]
    assert y < 0 < x
    assert window.evaluate("$('.stage canvas').toDataURL()") != before

    box = '[data-path="condition"] input[type=text]'
    window.click(box)
    window.evaluate("$(a).select()", box)
    window.type("37" + ENTER)
    scene = scene_with(window, lambda scene: scene["condition"] == 37)

    window.click("[data-command=share]")
    link = dialog_text(window, "share")
    assert read_link(link.partition("#")[2]) == scene

    png = exported(window, '[aria-label="The whole picture as PNG"]')
    assert png.startswith(b"\x89PNG")
    assert min(struct.unpack(">II", png[16:24])) > 1000
    svg = ElementTree.fromstring(exported(window, '[aria-label="The whole picture as SVG"]'))
    assert "Gradient descent" in [element.text for element in svg.iter()]
    assert exported(window, "[data-command=download][data-value*=Steps]").count(b"\n") > 10
    choose_export(window, "[data-command=copyScript]")
    assert "37" in dialog_text(window, "script")

    for page in "fit", "svm":
        add_a_point(window, page)
    assert window.evaluate("faults") == []
