"""The server's processor time for one result of a drag, and for the request that ends the drag.

With --released, another checkout answers the same requests, in turns with this one.
Each checkout runs in a process of its own, behind Flask's test client.
"""

import math
import os
import re
import subprocess
import sys
from statistics import geometric_mean, median
from time import process_time

import orjson

from benchmarks import rig

MOVES = 5
"""In one drag."""
SLIDERS = {"condition": (8, 40), "C": (0.5, 5), "gamma": (0.5, 2)}


def race(surface, *methods, **fields):
    racers = {"racers": rig.racers(*methods)} if methods else {}
    return {"page": "race", "surface": surface, **racers, **fields}


def typed(formula):
    return race("formula", formula=formula)


def fit(model, **fields):
    return {"page": "fit", "model": model, **fields}


def rbf(preset, size):
    return {"page": "svm", "kernel": "rbf", "sample": rig.sample(preset, size)}


DRAGS = {
    "Race as it opens": ("", "start"),
    "Race as it opens, κ": ("", "condition"),
    "Rosenbrock": (race("rosenbrock"), "start"),
    "Himmelblau": (race("himmelblau"), "start"),
    "Six-hump camel": (race("camel"), "start"),
    "Beale, four other methods": (race("beale", "adam", "nesterov", "bfgs", "newton"), "start"),
    "typed, waves": (typed("sin(2x) + (x^2 + xy + 2y^2)/3"), "start"),
    "typed, logarithm": (typed("ln(1 + x^2 + 5(y - x/2)^2) + x^2/9"), "start"),
    "Fit as it opens": ("fit", "points"),
    "Fit as it opens, start": ("fit", "start"),
    "Fit, line, 300 points": (fit("line", sample=rig.sample("line", 300)), "points"),
    "Fit, logistic": (fit("logistic"), "points"),
    "Fit, tanh": (fit("tanh"), "points"),
    "Fit, tanh, 300 points": (fit("tanh", sample=rig.sample("step", 300)), "points"),
    "Fit, sine": (fit("sine"), "points"),
    "Fit, network": (fit("network"), "points"),
    "Fit, network, 400 points": (fit("network", sample=rig.sample("wave", 400)), "points"),
    "Fit, classifier": (fit("classifier"), "points"),
    "SVM as it opens": ("svm", "points"),
    "RBF, 100 points": (rbf("circles", 100), "points"),
    "RBF, 300 points": (rbf("moons", 300), "points"),
    "RBF, 300 points, γ": (rbf("moons", 300), "gamma"),
}
"""By title: the path of a page or a scene, and the field that is dragged."""


class Browser:
    """Holds a scene, layers and regions, and sends the requests that a browser would."""

    def __init__(self, http, opening, field):
        self.http = http
        self.field = field
        self.moves = 0
        self.held = {}
        address = {"path": opening} if isinstance(opening, str) else {"path": "", "scene": opening}
        reply, _ = self.post(action={"name": "open", "value": address})
        self.window = next(iter(reply["picture"]["drawings"].values()))["window"]
        if field == "start":
            self.window = reply["picture"]["drawings"]["panel-0"]["window"]

    def post(self, **request):
        """The reply, and the milliseconds that it took."""
        body = orjson.dumps(self.held | request)
        began = process_time()
        data = self.http.post("/api/draw", data=body).data
        spent = 1000 * (process_time() - began)
        reply = orjson.loads(data)
        assert "picture" in reply, reply
        drawings = reply["picture"]["drawings"].values()
        self.held["scene"] = reply.get("scene") or self.held["scene"] | reply["patch"]
        self.held["carry"] = reply["carry"]
        self.held["layers"] = [key for one in drawings for key in one["backdrop"] + one["layers"]]
        if "layout" in reply:
            self.held["regions"] = reply["layout"]["keys"]
        return reply, spent

    def move(self):
        """Go a little further round an ellipse, and return the path that changed."""
        self.moves += 1
        across = 0.5 + 0.3 * math.cos(0.21 * self.moves)
        up = 0.5 + 0.3 * math.sin(0.21 * self.moves)
        scene = self.held["scene"]
        if self.field in SLIDERS:
            low, high = SLIDERS[self.field]
            scene[self.field] = low + across * (high - low)
            return self.field
        x0, x1, y0, y1 = self.window
        place = [x0 + across * (x1 - x0), y0 + up * (y1 - y0)]
        if self.field == "start":
            scene["start"] = place
            return "start"
        scene["points"]["xy"][0] = place
        return "points.xy.0"

    def drag(self):
        """The milliseconds for each result in motion, on average, and for the one at rest."""
        moving = [self.post(changed=[self.move()], moving=True, held=True)[1] for _ in range(MOVES)]
        return sum(moving) / MOVES, self.post()[1]


def serve(checkout):
    """For each title on the standard input, make that drag in a checkout and print its times."""
    sys.path.insert(0, checkout)
    from dashboard.wsgi import server

    browsers = {}
    for line in sys.stdin.buffer:
        title = orjson.loads(line)
        if title not in browsers:
            browsers[title] = Browser(server.test_client(), *DRAGS[title])
        print(orjson.dumps(browsers[title].drag()).decode(), flush=True)


def start(checkout):
    """This script, in a process that imports the app from a checkout."""
    return subprocess.Popen(
        [sys.executable, "-m", "benchmarks.server", "--serve", checkout],
        env=os.environ | rig.ONE_BLAS_THREAD,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )


def drag_in(process, title):
    process.stdin.write(orjson.dumps(title) + b"\n")
    process.stdin.flush()
    return orjson.loads(process.stdout.readline())


def compare(checkouts, titles, rounds):
    processes = [start(checkout) for checkout in checkouts]
    columns = ["ms", "released", "ratio"] if len(processes) > 1 else ["ms"]
    rig.header("drag", *(f"{when}: {c}" for when in ("moving", "at rest") for c in columns))
    ratios = {"moving": {}, "at rest": {}}
    for title in titles:
        drags = [[drag_in(process, title) for process in processes] for _ in range(rounds)]
        cells = []
        for i, when in enumerate(ratios):
            times = [[drag[i] for drag in turn] for turn in drags]
            cells += [f"{median(column):.1f}" for column in zip(*times, strict=True)]
            if len(processes) > 1:
                ratios[when][title] = median(ours / theirs for ours, theirs in times)
                cells.append(f"{ratios[when][title]:.2f}")
        rig.row(title, *cells)
    for process in processes:
        process.communicate()
    for when, found in ratios.items():
        if found:
            worst = max(found, key=found.get)
            mean = geometric_mean(found.values())
            print(f"\n{when}: geometric mean {mean:.2f}, worst {found[worst]:.2f} ({worst})")


def main():
    parser = rig.options(__doc__, released=True)
    parser.add_argument("pattern", nargs="?", default="", help="only the drags that match it")
    parser.add_argument("--rounds", type=int, default=7, help="default: %(default)s")
    parser.add_argument("--serve", metavar="DIR", help="be the process of one checkout")
    args = parser.parse_args()
    if args.serve:
        return serve(args.serve)
    checkouts = rig.checkouts(args).values()
    return compare(checkouts, [t for t in DRAGS if re.search(args.pattern, t)], args.rounds)


if __name__ == "__main__":
    main()
