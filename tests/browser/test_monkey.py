"""Random, seeded sequences of what users do. Afterwards the picture must equal its own link's."""

import random

import pytest

MOVES = 25
# These leave the page, open a dialog, or start long work whose progress no link holds.
AVOIDED = ":not([data-command=openFile], [data-command=chooseColumns], [data-path=basins])"
BUTTONS = f"#page button:enabled{AVOIDED}:not(.play, .notch):visible, #page .fold summary:visible"


def spot(box, dice):
    return box["x"] + dice.uniform(0.1, 0.9) * box["width"], box["y"] + dice.uniform(
        0.1, 0.9
    ) * box["height"]


def drag(app, dice, selector):
    target = dice.choice(app.page.locator(selector).all())
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    app.page.mouse.move(*spot(box, dice))
    app.page.mouse.down()
    app.page.mouse.move(*spot(box, dice), steps=4)
    app.page.mouse.up()


def drag_on_a_stage(app, dice):
    before = app.scene
    drag(app, dice, ".stage:visible")
    if before.get("tool") in ("draw", "spray", "flip"):
        assert len(app.settle().scene["points"]["xy"]) >= len(before["points"]["xy"])


def slide(app, dice):
    sizes = "[data-path='sample.size'] *, [data-path=max_steps] *"  # large ones only take longer
    drag(app, dice, f"#page input[type=range]:not({sizes}):visible")


def press_a_button(app, dice):
    dice.choice(app.page.locator(BUTTONS).all()).click()


def choose(app, dice):
    menu = dice.choice(app.page.locator("#page select:visible").all())
    options = menu.locator("option:not([hidden])").all()
    menu.select_option(dice.choice(options).get_attribute("value"))


def undo_and_redo(app, dice):
    before = app.scene.get("points")
    app.page.evaluate("document.activeElement.blur()")
    if app.call("state/scene", "m.canUndo()"):
        app.page.keyboard.press("Control+z")
        app.settle().page.keyboard.press("Control+y")
    assert app.settle().scene.get("points") == before


@pytest.mark.parametrize(
    ("path", "seed"), [(path, seed) for path in ("", "fit", "svm") for seed in (1, 2)]
)
def test_the_picture_always_equals_what_its_link_reopens(launch, path, seed):
    app, dice = launch().visit(path), random.Random(f"{path}{seed}")
    moves = [drag_on_a_stage, slide, press_a_button, choose, undo_and_redo]
    for move in dice.choices(moves, weights=[3, 2, 5, 2, 1], k=MOVES):
        move(app, dice)
        app.settle()
    app.page.mouse.move(0, 0)
    other = launch().visit(app.settle().page.url.removeprefix(app.url))
    assert other.scene == app.scene
    assert other.picture() == app.picture()
