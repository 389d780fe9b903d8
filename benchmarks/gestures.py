"""What a user can do. Each function makes a gesture: given a window and a time, it gives a Reading.

Controls are found by the path or the action that they carry, so that rewording breaks nothing.
"""

import json
from itertools import cycle

import numpy as np

from benchmarks.window import HERTZ, link, spiral

RADII = cycle(range(35, 66, 2))
"""Each drag has a course of its own, or the server would remember the answers."""
REVEAL = """(element) => {
    for (let fold = element; (fold = fold.parentElement?.closest("details")); ) {
        if (!fold.open) fold.querySelector("summary").click();
    }
    element.scrollIntoView({ block: "nearest" });
}"""


def _find(window, selector):
    element = window.page.locator(selector).first
    element.evaluate(REVEAL, timeout=5000)
    window.settle()
    return element


def _spot(element, across=0.3, down=0.4):
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag(stage=0, **keys):
    """On a stage that is given by its place or its name, with whichever tool is selected."""
    return lambda w, seconds: w.stroke(spiral(_spot(w.stage(stage)), seconds, next(RADII)), **keys)


def pan(stage=0):
    return drag(stage, modifiers=8)  # Shift


def drag_from(path, stage=0):
    """Take hold of the place that the scene has at a path."""

    def gesture(window, seconds):
        place = window.call("state/scene", "m.read(a)", path)
        return window.stroke(spiral(window.pixel(place, stage), seconds, next(RADII)))

    return gesture


def drag_point(stage=0):
    return drag_from("points.xy.3", stage)


def zoom(stage=0):
    def gesture(window, seconds):
        x, y = _spot(window.stage(stage))
        turns = 12 * np.sin(np.arange(round(seconds * HERTZ)) / 9 + 0.5)
        wheel = {"type": "mouseWheel", "x": x, "y": y, "deltaX": 0}
        return window.motion([wheel | {"deltaY": turn} for turn in turns])

    return gesture


def slide(path, low=0.1, high=0.9):
    """To and fro between two shares of the track. The path "step" is the player's."""
    holder = ".player" if path == "step" else f'[data-path="{path}"]'

    def gesture(window, seconds):
        track = _find(window, f"{holder} input[type=range]")
        (left, y), (right, _) = _spot(track, low, 0.5), _spot(track, high, 0.5)
        shares = np.abs(np.arange(round(seconds * HERTZ) + 1) / 47.3 % 2 - 1)
        return window.stroke([(right - share * (right - left), y) for share in shares])

    return gesture


def click(selector):
    return lambda window, _: window.once(_find(window, selector).click)


def pick(path, value):
    """Set a path by its button, its switch or its list."""
    return _choose("data-path", path, value)


def act(action, value=None):
    return _choose("data-action", action, value)


def command(name, value=None):
    return _choose("data-command", name, value)


def _choose(attribute, name, value):
    text, named = json.dumps(value, separators=(",", ":")), f'[{attribute}="{name}"]'

    def gesture(window, _):
        control = _find(window, f"button{named}[data-value='{text}'], select{named}")
        is_list = control.evaluate("(element) => element.matches('select')")
        return window.once((lambda: control.select_option(text)) if is_list else control.click)

    return gesture


def enter(path, text):
    def gesture(window, _):
        box = _find(window, f'[data-path="{path}"] input[type=text]')
        box.fill(text)
        return window.once(lambda: box.press("Enter"))

    return gesture


def key(name):
    return lambda window, _: window.once(lambda: window.page.keyboard.press(name))


def play(window, seconds):
    window.page.locator(".player select").select_option("60")
    window.page.locator(".player .play").click()
    return window.watch(seconds)


def upload(window, _):
    """A CSV file with as many points as the scene has."""
    xy = np.random.default_rng(5).normal(size=(len(window.scene["points"]["xy"]), 2))
    text = "x,y,kind\n" + "".join(f"{x:.4f},{y:.4f},{int(x + y**2 > 1)}\n" for x, y in xy)
    file = {"name": "points.csv", "mimeType": "text/csv", "buffer": text.encode()}
    return window.once(lambda: window.page.locator("#file").set_input_files(file))


def follow_link(**changes):
    """Go to the link of this scene with some fields changed."""

    def gesture(window, _):
        to = link(**window.scene | changes)
        return window.once(lambda: window.page.evaluate("(to) => { location.hash = to }", to))

    return gesture


def then(*gestures):
    """One after another. The last is the one that is timed."""
    return lambda window, seconds: [gesture(window, seconds) for gesture in gestures][-1]
