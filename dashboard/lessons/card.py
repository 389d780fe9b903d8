"""The card beside the page that holds a lesson's step."""

import re
from typing import NamedTuple

from dash import html
from dash.development.base_component import Component

from core import InputError
from dashboard.components import parts
from dashboard.components.controls import as_json, attributes, button
from dashboard.components.tree import branches, classes, with_props
from dashboard.jobs.budget import Budget
from dashboard.lessons.blanks import filled, has_blanks
from dashboard.lessons.draft import Draft
from dashboard.lessons.inert import inert
from dashboard.lessons.lesson import Lesson
from dashboard.lessons.library import WORKING, Library
from dashboard.lessons.prose import prose
from dashboard.lessons.turns import turned
from dashboard.scenes.scene import Bookmark

SHORT_TEXT = 300
"""Characters that fit a column in Present at 1024 × 768, above two dials."""


class Words(NamedTuple):
    """A step's title and text, with their blanks filled."""

    title: str
    text: str


def words_of(library: Library, mark: Bookmark | None, budget: Budget) -> Words | None:
    if not mark or not (step := library.step_at(mark)):
        return None
    if not isinstance(library.lessons[mark.name], Draft):
        return Words(library.title_of(step, budget), library.text_of(step, budget))
    # A draft was not checked at start-up, so its mistakes are said in place of its text.
    untitled = f"Step {mark.step}"
    try:
        needs_measures = step.goal or has_blanks(step.title) or has_blanks(step.text)
        measures = library.measures_of(step, budget) if needs_measures else {}
        if measures is None:
            return Words("…", WORKING)
        library.check_step(step, measures)
        text = inert(filled(step.text, measures))
        return Words(filled(step.title, measures) or untitled, text)
    except InputError as error:
        mistake = re.sub(r"[\\$]", lambda sign: f"&#{ord(sign[0])};", str(error))
        return Words(step.title or untitled, inert(f"**This step has a mistake.** {mistake}"))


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
    card = [
        html.Div([parts.note(lesson.title), html.H2(words.title)], className="heading"),
        html.Div([again, leave], className="exits"),
        html.Div(prose(words.text), className="words", tabIndex=0),
        html.Div(dials, className="step-dials", id="step-dials"),
        parts.live("goal", "goal") if goal else None,
        html.Div([_steps(lesson, mark), parts.row(*_turns(library, mark))], className="turns"),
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


def _steps(lesson: Lesson, mark: Bookmark) -> Component:
    """A numbered button for each step."""
    buttons = [
        html.Button(
            number,
            title=f"Step {number} of {len(lesson.steps)}",
            **attributes(
                data_action="turn",
                data_value=as_json(mark.replace(step=number)),
                aria_current="step" if number == mark.step else "false",
            ),
        )
        for number in range(1, len(lesson.steps) + 1)
    ]
    return html.Div(buttons, className="steps", role="group", **attributes(aria_label="Steps"))


def _turns(library: Library, mark: Bookmark) -> list[Component]:
    """Back and Next, which run on through the course."""
    turns = ("Back", -1, "button turn-back"), ("Next", 1, "button strong turn-next")
    return [
        with_props(
            button(label, action="turn", value=steps, style=style),
            disabled=not turned(library, mark, steps),
        )
        for label, steps, style in turns
    ]
