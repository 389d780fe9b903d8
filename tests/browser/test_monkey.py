"""Random, seeded sequences of what users do, on good and bad networks.

After each burst of actions, every control shows the scene's value, the picture and the controls
are those that the link opens, and no point has gone unless that was asked for.
`MONKEY_SEEDS=20` runs that many seeds on each page.
"""

import os
import random
import re

import pytest

BURSTS = 12
SEEDS = range(int(os.environ.get("MONKEY_SEEDS", "1")))
NETWORKS = {"good": 5, "slow": 3, "stalled": 3, "down": 1}
TEXTS = ["2", "3", "0.5", "1/4", "12", "0", "-1e9", "abc", "", "x^2 + 3y^2", "x^2 + (y"]

# These open a dialog, or start long work that only takes time.
AVOIDED = """[data-command=openFile], [data-command=chooseColumns], [data-path=basins], .play,
    [data-path='sample.size'] *, [data-path=max_steps] *, [data-value='"compare"']"""
# The actions, paths and commands that ask for other points.
REPLACES_POINTS = re.compile(r"clear|choose_|reseed|keep_|use_|sample|task|model|undo|redo")

PICK = """([selector, avoided, share]) => {
    const all = [...document.querySelectorAll(`#page :is(${selector}):not(${avoided})`)]
        .filter((element) => element.checkVisibility({ visibilityProperty: true }));
    window.picked = all[Math.floor(share * all.length)];
    picked?.scrollIntoView({ block: "nearest" });
    return picked?.getBoundingClientRect().toJSON();
}"""
RECORD_USE = """for (const type of ["click", "input", "change"]) {
    addEventListener(type, ({ target }) => {
        const { path, action, command } =
            target.closest("[data-path], [data-action], [data-command]")?.dataset ?? {};
        used.push(path ?? action ?? command ?? "");
    }, true);
}
window.used = [];"""
CONTROLS = """[...document.querySelectorAll("#page :is([data-input] input, [data-chosen])")]
    .filter((control) => !control.matches("div")).map((control) => ({
        path: control.closest("[data-path]")?.dataset.path,
        kind: control.type,
        scale: control.parentElement.dataset.scale,
        refused: control.ariaInvalid === "true",
        option: control.dataset.value,
        shown: control.ariaPressed ?? control.ariaChecked ?? control.value,
    }))"""


class Monkey:
    def __init__(self, app, seed):
        self.app, self.dice = app, random.Random(seed)
        self.mouse, self.keyboard = app.page.mouse, app.page.keyboard
        self.expected = set()
        """The points that must still be there."""

    def points(self):
        return [tuple(xy) for xy in self.app.call("state/scene", "m.read('points.xy') ?? []")]

    def pick(self, selector):
        """Two random pixels of a random visible element, which becomes `picked` in the page."""
        box = self.app.page.evaluate(PICK, [selector, AVOIDED, self.dice.random()])
        shares = [(self.dice.uniform(0.1, 0.9), self.dice.uniform(0.1, 0.9)) for _ in range(2)]
        return box and [
            (box["x"] + u * box["width"], box["y"] + v * box["height"]) for u, v in shares
        ]

    def drag(self, selector):
        if pixels := self.pick(selector):
            self.mouse.move(*pixels[0])
            self.mouse.down()
            self.mouse.move(*pixels[1], steps=3)
            self.mouse.up()

    def drag_on_a_stage(self):
        before = self.points()
        self.drag(".stage")
        after = self.points()
        if len(after) < len(before) and self.app.scene["tool"] != "erase":
            return  # the drag cannot have removed them, so they are still expected
        self.expected = self.expected - {*before} | {*after}

    def slide(self):
        self.drag("input[type=range]")

    def click(self, count=1):
        if pixels := self.pick("button:enabled, summary"):
            self.mouse.click(*pixels[0], click_count=count)

    def double_click(self):
        self.click(count=2)

    def choose(self):
        if self.pick("select"):
            self.app.page.evaluate(
                """(share) => {
                    const options = [...picked.options].filter((option) => !option.hidden);
                    picked.focus();
                    picked.value = options[Math.floor(share * options.length)].value;
                    picked.dispatchEvent(new Event("change", { bubbles: true }));
                }""",
                self.dice.random(),
            )

    def type(self):
        if self.pick("input[type=text]"):
            self.app.page.evaluate("picked.focus(), picked.select()")
            self.keyboard.press("Delete")
            self.keyboard.type(self.dice.choice(TEXTS))
            self.keyboard.press(self.dice.choice(["Enter", "Tab", "Escape"]))

    def tab(self):
        self.keyboard.press(self.dice.choice(["Tab", "Shift+Tab"]))

    def undo(self):
        self.keyboard.press(self.dice.choice(["Control+z", "Control+z", "Control+y"]))
        self.app.page.evaluate("used.push('undo')")

    def burst(self):
        """A few actions, with no wait for the server. Returns their names."""
        moves = {self.drag_on_a_stage: 4, self.slide: 2, self.click: 4, self.double_click: 2}
        moves |= {self.choose: 2, self.type: 4, self.tab: 1, self.undo: 2}
        [network] = self.dice.choices([*NETWORKS], [*NETWORKS.values()])
        chosen = self.dice.choices([*moves], [*moves.values()], k=1 if network == "good" else 4)
        self.expected = {*self.points()}
        self.app.network(network)
        for move in chosen:
            move()
        self.app.network("good")
        self.mouse.move(0, 0)
        # The keyboard's cursor on a stage is no part of a scene.
        self.app.page.evaluate("document.querySelector('[data-stage]:focus')?.blur()")
        self.app.settle()
        return [network, *(move.__name__ for move in chosen)]


def check_controls(app, controls):
    values = app.call("state/scene", "a.map(({ path }) => path && m.read(path))", controls)
    for control, value in zip(controls, values, strict=True):
        if value is None or control["refused"]:
            continue
        if control["kind"] == "text":
            shown = control["shown"] if isinstance(value, str) else float(control["shown"])
            assert shown == pytest.approx(value, rel=1e-4), control
        elif control["kind"] == "range" and control["scale"] != "linear":
            assert 10 ** float(control["shown"]) == pytest.approx(value, rel=0.01, abs=0.5), control
        elif isinstance(value, bool) and control["option"] == "true":
            assert control["shown"] == str(value).lower(), control


def comparable(control):
    """A slider on a log scale may rest anywhere that rounds to its value."""
    is_log = control["kind"] == "range" and control["scale"] != "linear"
    return control["path"] if is_log else control


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("path", ["", "fit", "svm"])
def test_the_page_always_shows_its_scene_and_loses_no_point(launch, path, seed):
    app, other = launch(), launch()
    app.page.add_init_script(RECORD_USE)
    monkey = Monkey(app.visit(path), f"{path}{seed}")
    for _ in range(BURSTS):
        done = monkey.burst()
        used = app.page.evaluate("used.splice(0)")
        print(done, used)
        if not any(map(REPLACES_POINTS.match, used)):
            assert monkey.expected <= {*monkey.points()}
        controls = app.page.evaluate(CONTROLS)
        check_controls(app, controls)
        other.visit(app.page.url.removeprefix(app.url))
        assert other.scene == app.scene
        for ours, theirs in zip(controls, other.page.evaluate(CONTROLS), strict=True):
            assert ours["refused"] or comparable(ours) == comparable(theirs)
        is_same_picture = other.picture() == app.picture()
        assert is_same_picture
