"""Drives the app in Chromium as a user would. The benchmarks use it too."""

import shutil
from pathlib import Path

from dashboard.pages import PAGES, read_scene
from dashboard.scenes.links import link_to, read_link

# The page's own modules, so that a test can ask where things are.
MODULE = "(name) => import(document.querySelector('script[async]').src.replace('main', name))"

CHROMIUM_FLAGS = [
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI"
]
"""Without them each new window also renders Chromium's own address bar, for a second of CPU."""


def chromium_path():
    names = "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None)


class App:
    module_loader = MODULE

    def __init__(self, page, url):
        self.page, self.url, self.faults = page, url, []
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        page.on("response", lambda r: r.status >= 400 and self.faults.append(f"{r.status} {r.url}"))

    def visit(self, path=""):
        self.page.goto(self.url + path)
        return self.settle()

    def open(self, page="race", query="", **fields):
        """Open a page on a scene with these fields, through its link."""
        scene = read_scene({"page": page, **fields})
        step = "" if scene.step is None else f"&step={scene.step}"
        self.page.goto("about:blank")
        return self.visit(f"{PAGES[page].path}{query}#{link_to(scene)}{step}")

    def settle(self):
        """Wait until the last input has been answered and painted."""
        self.page.locator("body[data-settled] #page > *").first.wait_for(state="attached")
        self.page.evaluate("""async () => {
            const ready = () => document.body.hasAttribute("data-settled") &&
                [...document.querySelectorAll(".stage")].every((stage) => stage.dataset.revision);
            for (let calm = 0, frames = 0; calm < 3; calm = ready() ? calm + 1 : 0) {
                if (++frames > 3000) throw new Error("the page never settled");
                await new Promise(requestAnimationFrame);
            }
        }""")
        return self

    def network(self, mode):
        """Make the network "good", "slow", "stalled" or "down", until the next page load."""
        if not self.page.evaluate("'network' in window"):
            self.page.evaluate(Path(__file__).with_name("network.js").read_text("utf-8"))
        self.page.evaluate("(mode) => { network.mode = mode }", mode)
        return self

    def call(self, module, expression, argument=None):
        """Evaluate an expression with a module of the page as `m`, and an argument as `a`."""
        body = f"const m = await ({self.module_loader})('{module}'); return {expression};"
        return self.page.evaluate(f"async (a) => {{ {body} }}", argument)

    @property
    def scene(self):
        return self.call("state/scene", "m.current()")

    @property
    def linked_scene(self):
        return read_link(self.page.url.partition("#")[2])

    def text(self, name):
        return self.page.locator(f'[data-live="{name}"]').first.text_content()

    @property
    def notice(self):
        return self.page.locator("#notice span").text_content()

    def stage(self, which=0):
        """A main stage by its place on the page, or any stage or chart by its name."""
        if isinstance(which, str):
            return self.page.locator(f'[data-stage="{which}"]')
        return self.page.locator(".stage").nth(which)

    def revision(self, which=0):
        return int(self.stage(which).get_attribute("data-revision"))

    def picture(self):
        """The pixels of every stage and chart."""
        return self.page.evaluate(
            "[...document.querySelectorAll('[data-stage] canvas')].map((c) => c.toDataURL())"
        )

    def pixel(self, place, which=0):
        """Where on the screen a place in a stage's data lies."""
        stage = self.stage(which)
        stage.scroll_into_view_if_needed()
        box = stage.bounding_box()
        module = f"(await ({self.module_loader})('canvas/stage'))"
        script = f"async (e, p) => {module}.stageOf(e).frame().toPixel(p)"
        u, v = stage.evaluate(script, list(place))
        return box["x"] + u, box["y"] + v

    def drag(self, *places, which=0, button="left"):
        """Press at the first place in the data, move through the others, and let go."""
        first, *rest = (self.pixel(place, which) for place in places)
        self.page.mouse.move(*first)
        self.page.mouse.down(button=button)
        for pixel in rest:
            self.page.mouse.move(*pixel, steps=6)
        self.page.mouse.up(button=button)
        return self.settle()

    def click(self, name):
        """Click the button, switch or fold of this name."""
        buttons = self.page.get_by_role("button", name=name, exact=True)
        switches = self.page.get_by_role("switch", name=name, exact=True)
        folds = self.page.locator("summary").filter(has_text=name)
        buttons.or_(switches).or_(folds).first.click()
        return self.settle()

    def choose(self, label, title):
        self.page.get_by_role("combobox", name=label, exact=True).first.select_option(label=title)
        return self.settle()

    def type(self, path, text):
        """Type into the box that edits a path of the scene."""
        box = self.page.locator(f'[data-path="{path}"] input[type=text]').first
        box.fill(text)
        box.press("Enter")
        return self.settle()
