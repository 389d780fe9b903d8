"""Results painted a second in a 60 Hz drag in Chromium, with a round trip added to each request.

It also gives the size of the reply for a surface that is too fine for contours.
"""

import orjson

from benchmarks import gestures as do
from benchmarks import rig
from benchmarks.window import WINDOWS, chromium
from tests.hosting.servers import slopelab

DRAGS = {"Race": ("", do.drag()), "Fit": ("fit", do.drag_point()), "SVM": ("svm", do.drag_point())}
ROUND_TRIPS = 0, 50, 150
FINE_SURFACE = {"page": "race", "surface": "formula", "formula": "sin(100x)cos(100y)"}


def drags(window, path, gesture, seconds):
    """Two cells for each round trip. A short drag comes first, to warm both ends."""
    for round_trip in ROUND_TRIPS:
        window.visit(path).delay(round_trip)
        gesture(window, 1)
        reading = gesture(window, seconds)
        assert reading.last_won
        window.delay(0)
        yield from (f"{reading.results:.0f}", f"{reading.latency:.0f}")


def reply_kilobytes(checkout):
    with slopelab(cwd=checkout) as server:
        _, reply = server.fetch("/api/draw", orjson.dumps({"scene": FINE_SURFACE}))
    assert "picture" in orjson.loads(reply)
    return len(reply) // 1000


def main():
    options = rig.options(__doc__, seconds=4, released=True).parse_args()
    rig.header("version", f"reply for {FINE_SURFACE['formula']}, kB")
    for title, checkout in rig.checkouts(options).items():
        rig.row(title, reply_kilobytes(checkout))
    columns = (f"{ms} ms: {what}" for ms in ROUND_TRIPS for what in ("results/s", "input to paint"))
    rig.header("page as it opens", "version", *columns)
    with chromium() as new_window:
        for page, (path, gesture) in DRAGS.items():
            for title, checkout in rig.checkouts(options).items():
                with slopelab(cwd=checkout) as server, new_window(server, kind=WINDOWS[title]) as w:
                    rig.row(page, title, *drags(w, path, gesture, options.seconds))


if __name__ == "__main__":
    main()
