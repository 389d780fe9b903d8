"""Times every interaction in benchmarks/catalogue.py, at the usual size and at ten times it.

Each is done in Chromium. The requests that it made are then sent again, over HTTP to a second
server and straight to an app in this process, so that no cache has seen them before.

results/s, frames/s  of a drag or a playback; a slider of whole numbers has few results to give
paint                ms from the input until its effect is painted; of a drag, the median
done                 ms until the page stops changing, with long work, formulas and 3-D views
HTTP, app, solve     ms for a drag's median request, or a click's slowest: through waitress,
                     through Flask alone, and in the page's `solve`, where it calls `core`

With --released, that version then does the same in Chromium, where it has the interaction.
"""

import math
import re
import sys
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from statistics import median
from time import perf_counter

from playwright.sync_api import Error

from benchmarks import rig
from benchmarks.catalogue import INTERACTIONS, USUAL, tenfold
from benchmarks.window import LAPTOP, PAGES, PROJECTOR, WINDOWS, Reading, chromium
from dashboard.app import create_app
from dashboard.server.opening import Site
from dashboard.server.process import tune_process
from tests.hosting.servers import exchange, slopelab

MOST_REPLAYED = 20
INSTANT = 100
"""Milliseconds within which a click should be painted."""


def timed(function, times):
    def call(*arguments, **named):
        began = perf_counter()
        result = function(*arguments, **named)
        times.append(1000 * (perf_counter() - began))
        return result

    return call


class Replayer:
    def __init__(self, server):
        site = Site()
        self.server = server
        self.http = create_app(site).server.test_client()
        self.solves = []
        for name, page in site.pages.items():
            site.pages[name] = replace(page, solve=timed(page.solve, self.solves))

    def times(self, requests, summary=median):
        over_http, in_app = [], []
        self.solves.clear()
        with closing(self.server.connect()) as connection:
            for path, body in requests[:MOST_REPLAYED]:
                timed(exchange, over_http)(connection, path, body.encode())
                timed(self.http.post, in_app)(path, data=body)
        return [summary(times or [math.nan]) for times in (over_http, in_app, self.solves)]


def measure(window, replayer, page, fields, gesture, seconds):
    # The opening is replayed too, so that all three have the same things in their caches.
    replayer.times(window.open(page, **fields).page.evaluate("probe.end().requests"))
    reading = gesture(window, seconds)
    assert not window.faults, window.faults[0]
    assert not window.page.locator("#notice").is_visible(), window.notice
    summary = median if math.isnan(reading.done) else max
    return reading, replayer.times(reading.requests, summary)


def measure_released(window, page, fields, gesture, seconds):
    with suppress(Error, AssertionError):
        return gesture(window.open(page, **fields), seconds)
    window.faults.clear()
    return Reading([])


def cells(figures, digits=0):
    return [f"{figure:.{digits}f}".replace("nan", "") for figure in figures]


def report_clicks(version, readings):
    paints = [reading.latency for reading in readings if reading.done > 0]
    if paints:
        slow = f"{sum(paint > INSTANT for paint in paints)} of {len(paints)} clicks"
        spread = f"median {median(paints):.0f}, worst {max(paints):.0f}"
        print(f"\n{version}: {slow} take over {INSTANT} ms; {spread}")


def cases(pattern, quick):
    for page, interactions in INTERACTIONS.items():
        for title, gesture, own in interactions:
            name, usual = f"{PAGES[page].title}: {title}", USUAL[page] | own
            for size, fields in ("usual", usual), ("× 10", not quick and tenfold(usual)):
                if re.search(pattern, name, re.IGNORECASE) and (fields or size == "usual"):
                    yield name, size, page, fields, gesture


def main():
    parser = rig.options(__doc__, seconds=2, released=True)
    parser.add_argument("pattern", nargs="?", default="", help="only titles that match it")
    parser.add_argument("--quick", action="store_true", help="only the usual size")
    parser.add_argument("--projector", action="store_true", help="at 1920×1080")
    options = parser.parse_args()
    tune_process()
    released = ["0.1.0: results/s", "0.1.0: paint"] if options.released else []
    in_browser = "results/s", "frames/s", "paint", "done"
    rig.header("interaction", "size", *in_browser, "HTTP", "app", "solve", *released)
    screen = PROJECTOR if options.projector else LAPTOP
    failures = 0
    with chromium() as new_window, ExitStack() as stack:
        windows = {}
        for version, checkout in rig.checkouts(options).items():
            server = stack.enter_context(slopelab(cwd=checkout))
            windows[version] = stack.enter_context(new_window(server, screen, WINDOWS[version]))
        replayer = Replayer(stack.enter_context(slopelab()))
        readings = {version: [] for version in windows}
        for name, size, *case in cases(options.pattern, options.quick):
            try:
                ours, times = measure(windows["this"], replayer, *case, options.seconds)
            except (Error, AssertionError) as error:
                rig.row(name, size, f"FAILED: {str(error).splitlines()[0]}")
                windows["this"].faults.clear()
                failures += 1
                continue
            readings["this"].append(ours)
            row = cells([ours.results, ours.frames, ours.latency, ours.done]) + cells(times, 1)
            if options.released:
                theirs = measure_released(windows["0.1.0"], *case, options.seconds)
                readings["0.1.0"].append(theirs)
                row += cells([theirs.results, theirs.latency])
            rig.row(name, size, *row)
    for version, found in readings.items():
        report_clicks(version, found)
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
