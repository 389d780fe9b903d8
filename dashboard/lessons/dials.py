"""Moves the controls that a lesson's step names from the page to the lesson's card."""

from collections.abc import Sequence

from dash import html
from dash.development.base_component import Component

from dashboard.components.tree import Branch, branches, classes, edited

_WHOLE_CONTROLS = {"slider", "select", "segmented", "chips", "named-matrix"}
"""The classes of the controls that hold their inputs, and move with them."""


def take_dials(layout: Component, paths: Sequence[str]) -> tuple[Component, list[Component]]:
    """The layout without the controls of these paths, and those controls. Some may be absent."""
    if not paths:
        return layout, []
    every = list(branches(layout))
    has_many_panels = sum(bool(_title_of(branch[-1])) for branch in every) > 1
    taken: set[int] = set()
    dials = []
    last_card = None
    for path in paths:
        controls = [_whole(branch) for branch in every if _edits(branch[-1], path)]
        if controls and id(controls[0][-1]) not in taken:
            card = next(filter(_title_of, controls[0]), None) if has_many_panels else None
            dials.append(_dial(controls[0], None if card is last_card else card))
            last_card = card
        taken |= {id(control[-1]) for control in controls}
    return edited(layout, lambda part: None if id(part) in taken else part), dials


def _edits(part: Component, path: str) -> bool:
    """A list of ready-made choices has an action in place of a path, and goes by its name."""
    target = getattr(part, "data-path", None) or getattr(part, "data-action", None)
    return target == path and (hasattr(part, "data-chosen") or hasattr(part, "data-action"))


def _whole(branch: Branch) -> Branch:
    """The branch to the control that an input is part of."""
    ends = (i + 1 for i, part in enumerate(branch) if classes(part) & _WHOLE_CONTROLS)
    return branch[: next(ends, len(branch))]


def _title_of(card: Component) -> list[Component]:
    """A card's heading, after its marker. Anything else has none."""
    if "card" not in classes(card):
        return []
    head = [b[-1] for b in branches(card) if len(b) == 3 and "head" in classes(b[1])]
    for i, part in enumerate(head):
        if isinstance(part, html.H2 | html.H3):
            return [*head[:i], html.Span(getattr(part, "children", None))]
    return []


def _dial(control: Branch, card: Component | None) -> Component:
    """The control in the colour that it had, under the title of its card."""
    *above, part = control
    styles = (getattr(outer, "style", {}) for outer in above)
    tint = {name: value for style in styles for name, value in style.items() if name == "--accent"}
    owner = html.Div(_title_of(card), className="owner") if card is not None else None
    return html.Div([owner, part], className="dial", style=tint)
