"""Ten minutes of dragging and switching pages in one tab, with the memory of browser and server.

The browser's figures are taken after it has collected its garbage. The server's caches are
bounded but start empty, so growth is judged over the second half. The renderers' resident memory
includes the requests and replies that Chromium records for Playwright.
"""

from itertools import count
from time import perf_counter

import numpy as np
import psutil

from benchmarks import gestures as do
from benchmarks import rig
from benchmarks.window import chromium
from tests.hosting.servers import slopelab

TOUR = {
    "Race": [do.drag(), do.slide("condition"), do.click('.tabs [data-path="tab"]'), do.zoom()],
    "Fit": [do.drag_point(), do.drag("panel-0"), do.act("reseed")],
    "SVM": [do.drag_point(), do.slide("C"), do.act("reseed")],
}
TITLES = "script heap, MB", "DOM nodes", "listeners", "renderers, MB", "server, MB"


def memory(window, server):
    window.devtools.send("HeapProfiler.collectGarbage")
    heap = window.devtools.send("Runtime.getHeapUsage")["usedSize"] / 2**20
    counters = window.devtools.send("Memory.getDOMCounters")
    browser = window.page.context.browser.new_browser_cdp_session()
    everyone = browser.send("SystemInfo.getProcessInfo")["processInfo"]
    browser.detach()
    renderers = [psutil.Process(p["id"]) for p in everyone if p["type"] == "renderer"]
    resident = (sum(rig.megabytes(processes)) for processes in (renderers, [server.process]))
    return heap, counters["nodes"], counters["jsEventListeners"], *resident


def tour(window, lap):
    seconds = 1 + lap % 7 / 10  # so that each lap ends on new scenes
    for title, gestures in TOUR.items():
        window.page.get_by_role("link", name=title, exact=True).click()
        do.then(*gestures)(window.settle(), seconds)


def main():
    seconds = rig.options(__doc__, seconds=600).parse_args().seconds
    rig.header("minutes", *TITLES)
    minutes, samples = [], []
    with slopelab() as server, chromium() as open_window, open_window(server) as window:
        began = perf_counter()
        window.visit()
        for lap in count():
            tour(window, lap)
            minutes.append((perf_counter() - began) / 60)
            samples.append(memory(window, server))
            rig.row(*(f"{figure:.1f}" for figure in (minutes[-1], *samples[-1])))
            if 60 * minutes[-1] > seconds and lap >= 2:
                break
    half = len(minutes) // 2
    slopes = np.polyfit(minutes[half:], samples[half:], 1)[0]
    rig.row("growth a minute", *(f"{slope:+.2f}" for slope in slopes))


if __name__ == "__main__":
    main()
