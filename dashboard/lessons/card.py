"""The card beside the page that holds a lesson's step."""

import re
from collections.abc import Callable

from dash import html
from dash.development.base_component import Component

from core import InputError
from dashboard.components import parts
from dashboard.components.controls import as_json, attributes, button
from dashboard.components.tree import branches, classes, with_props
from dashboard.drawing.picture import Picture
from dashboard.jobs.budget import Budget
from dashboard.lessons.blanks import Measures
from dashboard.lessons.inert import inert
from dashboard.lessons.library import Library, Words
from dashboard.lessons.prose import prose
from dashboard.scenes.scene import Bookmark, Scene

SHORT_TEXT = 300
"""Characters that fit a column in Present at 1024 × 768, above two dials."""


def words_of(library: Library, mark: Bookmark | None, budget: Budget) -> Words | None:
    """A draft was not checked at start-up, so its mistakes are said in place of its text."""
    if not mark or not (step := library.step_at(mark)):
        return None
    try:
        return library.words_of(mark, budget)
    except InputError as error:
        mistake = re.sub(r"[\\$]", lambda sign: f"&#{ord(sign[0])};", str(error))
        text = inert(f"**This step has a mistake.** {mistake}")
        return Words(step.title or f"Step {mark.step}", text)


def draw_goal(library: Library, scene: Scene, measures: Callable[[], Measures] | None) -> Picture:
    """The verdict on a challenge. `measures` is None while the scene is being worked out."""
    if not ((step := library.step_at(scene.lesson)) and step.goal):
        return Picture()
    return Picture(texts={"goal": library.judge(scene, measures()) if measures else "Working…"})


def lesson_card(
    library: Library,
    mark: Bookmark | None,
    words: Words | None,
    dials: list[Component],
    page: Component,
) -> list[Component]:
    """`page` is the layout that the card stands beside."""
    if not mark:
        return []
    leave = button("Leave the lesson", path="lesson", symbol="close", style="icon")
    if not words:
        missing = f"This picture is from a lesson, “{mark.name}”, that this server does not have."
        return [html.Section([parts.note(missing), leave], className="lesson missing")]
    lesson = library.lessons[mark.name]
    again = button(
        "Start this step again", action="lesson", value=mark, symbol="shuffle", style="icon"
    )
    goal = lesson.steps[mark.step - 1].goal
    buttons = [_step_button(to, len(lesson.steps), mark) for to in lesson.marks(mark.name)]
    steps = html.Div(buttons, className="steps", role="group", **attributes(aria_label="Steps"))
    back = _turn(library, mark, "Back", -1, "turn-back")
    onward = _turn(library, mark, "Next", 1, "strong turn-next")
    card = [
        html.Div([parts.note(lesson.title), html.H2(words.title)], className="heading"),
        html.Div([again, leave], className="exits"),
        html.Div(prose(words.text), className="words", tabIndex=0),
        html.Div(dials, className="step-dials", id="step-dials"),
        parts.live("goal", "goal") if goal else None,
        html.Div([steps, parts.row(back, onward)], className="turns"),
    ]
    style = "lesson" + " with-dials" * lesson.names_its_dials + " short" * _is_short(words, page)
    is_bare = not (words.text.strip() or dials or goal)
    return [html.Section(card, className=style + " bare" * is_bare)]


def _is_short(words: Words, page: Component) -> bool:
    """Whether the text fits a narrow column, and a single picture can fill the rest."""
    shown = [classes(branch[-1]) for branch in branches(page)]
    has_tab = "with-tab" in shown[0] and not shown[0] & {"of-picture", "of-tab"}
    has_one_picture = sum("plot" in style for style in shown) == 1 and not has_tab
    letters = len(re.sub(r"\\mark\{.*?\}|\\[a-zA-Z]+|[{}$]", "", words.text))
    return has_one_picture and letters <= SHORT_TEXT and "$$" not in words.text


def _step_button(to: Bookmark, count: int, mark: Bookmark) -> Component:
    current = "step" if to == mark else "false"
    turns = attributes(data_action="turn", data_value=as_json(to), aria_current=current)
    return html.Button(to.step, title=f"Step {to.step} of {count}", **turns)


def _turn(library: Library, mark: Bookmark, label: str, steps: int, style: str) -> Component:
    """Back or Next, which run on through the course."""
    turn = button(label, action="turn", value=steps, style=f"button {style}")
    return with_props(turn, disabled=not library.turned(mark, steps))
