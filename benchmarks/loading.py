"""How soon the command answers and the first picture is painted, against the baseline.

A cold visit has an empty cache, and a repeat visit comes back from a blank page with the cache
of the first. Each figure is a median.
"""

from statistics import median
from time import perf_counter

from benchmarks import rig
from benchmarks.window import PlainWindow, Window, chromium
from tests.hosting.servers import slopelab


def first_answer(start):
    """From starting the process until it has served its document."""
    began = perf_counter()
    with start() as server:
        assert server.fetch("/")[0] == 200
        return 1000 * (perf_counter() - began)


def first_picture(window):
    """From the start of the navigation."""
    window.page.goto("about:blank")
    return window.visit().page.evaluate("probe.last()[1]")


def visits(window, server, kind):
    with window(server, kind=kind) as opened:
        return first_picture(opened), first_picture(opened)


def main():
    parser = rig.options(__doc__)
    parser.add_argument("--quick", action="store_true", help="once, in place of five times")
    rounds = range(1 if parser.parse_args().quick else 5)
    columns = []
    with chromium() as window:
        for start, kind in (slopelab, Window), (rig.baseline, PlainWindow):
            answers = [first_answer(start) for _ in rounds]
            with start() as server:
                cold, repeat = zip(*(visits(window, server, kind) for _ in rounds), strict=True)
            columns.append(map(median, (answers, cold, repeat)))
    rig.header("ms", "Slopelab", "baseline", "ratio")
    titles = "Command to first answer", "First picture, cold", "First picture, repeat"
    for title, ours, plain in zip(titles, *columns, strict=True):
        rig.row(title, f"{ours:.0f}", f"{plain:.0f}", f"{plain / ours:.2f}")


if __name__ == "__main__":
    main()
