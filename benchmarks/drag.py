"""The same 60 Hz drag in Chromium, on the app and on the plain-recipe baseline.

Input to paint is the median, over the results, of the time from the movement that a result was
asked for until the frame that shows it. The handle is painted on every frame, without the server.
"""

from benchmarks import rig
from benchmarks.window import LAPTOP, PROJECTOR, PlainWindow, chromium, spiral
from tests.hosting.servers import slopelab

START = -2.8, -0.7
CASES = {
    "Race, 4 × 200 steps": {
        "page": "race",
        "condition": 1000,
        "racers": rig.racers(*rig.SLOW_METHODS),
    },
    "Race, as it opens": {"page": "race"},
    "SVM, 300 points, RBF": {"page": "svm", "kernel": "rbf", "sample": rig.sample("moons", 300)},
}
SETTINGS = (LAPTOP, 0), (PROJECTOR, 0), (LAPTOP, 200)


def drag(window, scene, delay, seconds):
    """The start or the last point, after a short drag that warms both ends."""
    place = scene["points"]["xy"][-1] if "points" in scene else START
    pixels = spiral(window.pixel(place), seconds + 0.5)
    window.delay(delay)
    window.stroke(pixels[:31])
    return window.stroke(pixels[30:])


def compare(window, servers, fields, size, delay, seconds):
    with window(servers[0], size) as app:
        scene = app.open(**fields).scene
        ours = drag(app, scene, delay, seconds)
        if "racers" in fields:
            verdicts = [app.text(f"verdict-{i}") for i in range(4)]
            assert all(verdict.startswith("Out of steps") for verdict in verdicts), verdicts
    with window(servers[1], size, PlainWindow) as other:
        return ours, drag(other.show(rig.plain(scene)), scene, delay, seconds)


def main():
    parser = rig.options(__doc__, seconds=5)
    parser.add_argument("--quick", action="store_true", help="one screen, and no added latency")
    options = parser.parse_args()
    rates, times = (
        ("results/s", "baseline", "frames/s"),
        ("input to paint, ms", "baseline", "ratio"),
    )
    rig.header("drag", "screen", "added ms", *rates, *times, "last input won")
    with slopelab() as app, rig.baseline() as baseline, chromium() as window:
        for title, fields in CASES.items():
            for size, delay in SETTINGS[:1] if options.quick else SETTINGS:
                ours, plain = compare(window, (app, baseline), fields, size, delay, options.seconds)
                figures = ours.results, plain.results, ours.frames, ours.latency, plain.latency
                cells = (f"{figure:.1f}" for figure in (*figures, plain.latency / ours.latency))
                rig.row(
                    title, "{}×{}".format(*size), delay, *cells, "yes" if ours.last_won else "NO"
                )


if __name__ == "__main__":
    main()
