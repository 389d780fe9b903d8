"""A Chromium window with a pointer that moves on a clock, and a probe that times what follows."""

import json
import math
import time
import zlib
from base64 import urlsafe_b64encode
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import websocket
from playwright.sync_api import sync_playwright

from dashboard.server.opening import Site
from tests.browser.driver import CHROMIUM_FLAGS, MODULE, App, chromium_path
from tests.hosting.servers import free_port

HERTZ = 60.5
"""At exactly 60, the wait for the next frame would be one accident of phase for a whole run."""
LAPTOP, PROJECTOR = (1366, 768), (1920, 1080)
PAGES = Site().pages


@dataclass(frozen=True)
class Reading:
    """Times are in milliseconds."""

    requests: list
    """The path and the body of each."""
    latency: float = math.nan
    """From an input until its result is painted. For a drag, the median."""
    done: float = math.nan
    """Until the page has stopped changing."""
    results: float = math.nan
    frames: float = math.nan
    """Like `results`, a second."""
    last_won: bool = True


class Window(App):
    def __init__(self, page, url, debugging_port):
        super().__init__(page, url)
        page.set_default_timeout(60_000)
        page.add_init_script(path=Path(__file__).with_name("probe.js"))
        self.devtools = page.context.new_cdp_session(page)
        target = self.devtools.send("Target.getTargetInfo")["targetInfo"]["targetId"]
        self._devtools_url = f"ws://127.0.0.1:{debugging_port}/devtools/page/{target}"

    def open(self, page, **fields):
        self.page.goto("about:blank")
        return self.visit(f"{PAGES[page].path}#{link(page=page, **fields)}")

    def delay(self, milliseconds):
        """Add this to every round trip."""
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        self.devtools.send("Network.enable")
        self.devtools.send(
            "Network.emulateNetworkConditions", unlimited | {"latency": milliseconds}
        )

    def play(self, events):
        """One mouse event a frame. Playwright would wait for each, and so hide the lag."""
        connection = websocket.create_connection(
            self._devtools_url, suppress_origin=True, timeout=60
        )
        with closing(connection):
            began = time.perf_counter()
            for i, event in enumerate(events):
                time.sleep(max(0, began + i / HERTZ - time.perf_counter()))
                order = {"id": i, "method": "Input.dispatchMouseEvent", "params": event}
                connection.send(json.dumps(order))
            for _ in events:
                connection.recv()

    def stroke(self, pixels, **keys):
        """Press at the first pixel, move through the others, and let go."""
        held = {"button": "left", "buttons": 1, **keys}
        moves = [{"type": "mouseMoved", "x": x, "y": y, **held} for x, y in pixels]
        press = moves[0] | {"type": "mousePressed", "clickCount": 1}
        release = moves[-1] | {"type": "mouseReleased", "buttons": 0, "clickCount": 1}
        return self.motion([press, *moves[1:], release])

    def motion(self, events):
        self.page.evaluate("probe.begin()")
        self.play(events)
        self.page.wait_for_timeout(50)
        self.settle()
        notes = self.page.evaluate("probe.end()")
        end, seconds = notes["moved"], (len(events) - 2) / HERTZ
        paints = [(asked, shown) for asked, shown in notes["paints"] if asked]
        return Reading(
            notes["requests"],
            latency=median(shown - asked for asked, shown in paints) if paints else math.nan,
            results=_rate([shown for _, shown in paints], end, seconds) or math.nan,
            frames=_rate(notes["frames"], end, seconds),
            last_won=bool(paints) and paints[-1][0] == end,
        )

    def once(self, act):
        """Time one click, key or choice."""
        self.page.evaluate("probe.begin(), probe.watch()")
        act()
        while not self.settle().page.evaluate("probe.isCalm()"):
            self.page.wait_for_timeout(100)
        notes = self.page.evaluate("probe.end()")
        since = [shown - notes["began"] for shown in notes["changes"] if shown > notes["began"]]
        return Reading(
            notes["requests"], min(since, default=math.nan), max(since, default=math.nan)
        )

    def watch(self, seconds):
        """Count the frames of whatever is going on."""
        self.page.evaluate("probe.begin()")
        time.sleep(seconds)
        notes, now = self.page.evaluate("[probe.end(), performance.now()]")
        return Reading(notes["requests"], frames=_rate(notes["frames"], now, seconds))


class PlainWindow(Window):
    """A window on the baseline."""

    def settle(self):
        self.page.wait_for_selector(".stage[data-revision]")
        before = None
        while (now := self.revision()) != before:
            before = now
            self.page.wait_for_timeout(1000)
        return self

    def show(self, scene):
        self.visit().page.evaluate("show", scene)
        return self.settle()

    def pixel(self, place, which=0):
        return self.page.evaluate("pixelOf", list(place))


class ReleasedWindow(Window):
    """A window on version 0.1.0, whose modules were in one folder."""

    module_loader = f"(name) => ({MODULE})(name.split('/').at(-1))"


WINDOWS = {"this": Window, "0.1.0": ReleasedWindow}


def link(**fields):
    """A link with only these fields, so that any version opens it."""
    packed = urlsafe_b64encode(zlib.compress(json.dumps(fields).encode()))
    return f"v1.{packed.decode().rstrip('=')}"


def _rate(times, end, seconds):
    return sum(end - 1000 * seconds < moment <= end for moment in times) / seconds


def spiral(pixel, seconds, radius=45):
    """Pixels from this one, a frame apart. None comes twice, so that no cache can answer."""
    turns = [i / HERTZ / 1.37 for i in range(round(seconds * HERTZ) + 1)]
    (x, y), sizes = pixel, (radius * (1 + 0.4 * math.sin(turn)) for turn in turns)
    return [
        (x + size * (1 - math.cos(math.tau * turn)), y + 0.7 * size * math.sin(math.tau * turn))
        for turn, size in zip(turns, sizes, strict=True)
    ]


@contextmanager
def chromium():
    """Yields a function that opens a window with an empty cache, for the length of a `with`."""
    port = free_port()
    with sync_playwright() as playwright:
        arguments = [f"--remote-debugging-port={port}"]
        browser = playwright.chromium.launch(
            executable_path=chromium_path(), args=[*CHROMIUM_FLAGS, *arguments]
        )

        @contextmanager
        def window(server, size=LAPTOP, kind=Window):
            with browser.new_context(viewport={"width": size[0], "height": size[1]}) as context:
                opened = kind(context.new_page(), server.url, port)
                time.sleep(1)  # Chromium is busy for a moment with its own parts of a window
                yield opened
                assert not opened.faults, opened.faults

        yield window
