"""Simulated students. Each holds a scene and sends the requests that a browser would."""

import gzip
from base64 import b64encode
from contextlib import closing
from itertools import count

import numpy as np
import orjson

from benchmarks import rig
from core.optimizers.driver import MAX_STEPS
from core.points.points import MAX_POINTS
from dashboard.pages import read_scene
from dashboard.pages.fit.models.network import MOST_WORK
from dashboard.scenes.serialization import digest
from tests.hosting.servers import exchange

REST_EVERY = 5
"""One request in this many finds the hand at rest, and so asks for the controls and link too."""


def scene_of(number):
    """Bowls, line fits and SVMs in turn, no two alike."""
    fields = (
        {"page": "race", "condition": 4 + 0.37 * number, "angle": number % 90},
        {"page": "fit", "sample": rig.sample("line", 100, number)},
        {"page": "svm", "kernel": "rbf", "sample": rig.sample("moons", 300, number)},
    )[number % 3]
    return read_scene(fields).follow(frozenset()).model_dump(mode="json")


def picture_of(reply):
    """A key for all that a reply shows. Layers are named by their content.

    It is None if the work is unfinished, as that picture depends on the clock.
    """
    if reply["unfinished"]:
        return None
    return digest([reply["picture"]["drawings"], reply["picture"]["texts"]])


class Student:
    path = "/api/draw"

    def __init__(self, number):
        self.scene, self.random = scene_of(number), np.random.default_rng(number)
        self.turns, self.held, self.answers = count(number), {}, []

    def move(self):
        """Put the start or the last point somewhere new, and return the path that changed."""
        place = self.random.uniform(-1.5, 1.5, 2).round(4).tolist()
        if points := self.scene.get("points"):
            points["xy"][-1] = place
            return f"points.xy.{len(points['xy']) - 1}"
        self.scene["start"] = place
        return "start"

    def request(self):
        moving = bool(self.held) and next(self.turns) % REST_EVERY > 0
        return {"changed": [self.move()], "scene": self.scene, "moving": moving, **self.held}

    def ask(self, connection):
        body = orjson.dumps(self.request())
        status, data = exchange(connection, self.path, body, {"Accept-Encoding": "gzip"})
        assert status == 200, data
        self.take(body, orjson.loads(gzip.decompress(data) if data[:1] == b"\x1f" else data))

    def take(self, body, reply):
        assert "picture" in reply, reply
        drawings = reply["picture"]["drawings"].values()
        self.scene |= reply["patch"]
        self.held["carry"] = reply["carry"]
        self.held["layers"] = [key for one in drawings for key in one["backdrop"] + one["layers"]]
        if "layout" in reply:
            self.held["regions"] = reply["layout"]["keys"]
        self.answers.append((body, picture_of(reply)))

    def verdicts(self, http):
        """Each of its answers, against the one that it gets with an app to itself."""
        for body, seen in self.answers:
            alone = picture_of(orjson.loads(http.post(self.path, data=body).data))
            yield "unfinished" if not (seen and alone) else "right" if seen == alone else "wrong"


class PlainStudent(Student):
    """The same student, on the baseline."""

    path = "/_dash-update-component"

    def request(self):
        self.move()
        return {
            "output": "..graph.figure...done.data..",
            "outputs": [{"id": "graph", "property": "figure"}, {"id": "done", "property": "data"}],
            "inputs": [{"id": "scene", "property": "data", "value": rig.plain(self.scene)}],
        }

    def take(self, body, reply):
        assert reply["response"]["graph"]["figure"]["data"]


def heaviest_requests():
    """The limits of each page and of a file, without end. No two can share a cached answer."""
    most, long = MAX_POINTS, {"max_steps": MAX_STEPS, "tab": "convergence"}
    slow = rig.racers(*["line_search", "adam", "gd", "rmsprop"] * 2)
    rows = np.random.default_rng(0).normal(size=(530_000, 2))
    file = b64encode("".join(f"{x:.6f},{y:.6f}\n" for x, y in rows).encode()).decode()
    narrow = {"kernel": "rbf", "gamma": 100, "C": 1e4}
    for turn in count():
        race = {"page": "race", "surface": "rosenbrock", "start": [-1.2, 1 + turn / 999]}
        svm = {"page": "svm", "sample": rig.sample("overlap", most, turn), "rivals": [narrow] * 3}
        fit = {
            "page": "fit",
            "model": "network",
            "hidden": 64,
            "sample": rig.sample("wave", MOST_WORK // (3 * 64 + 1), turn),
        }
        upload = {"name": "large.csv", "data": file, "seed": turn}
        yield {"scene": race | long | {"racers": slow}}
        yield {"scene": svm | narrow}
        yield {"scene": fit | long | {"racers": rig.racers(*["lm", "bfgs", "cg", "scg"] * 2)}}
        yield {"scene": {"page": "svm"}, "action": {"name": "open_file", "value": upload}}


def be_heavy(server, requests, going):
    """Send them back to back, each on a new connection so that every worker gets its share."""
    sent = 0
    while going():
        with closing(server.connect()) as connection:
            status, data = exchange(connection, Student.path, orjson.dumps(next(requests)))
        assert status == 200, data
        assert b'"picture"' in data, data
        sent += 1
    return sent
