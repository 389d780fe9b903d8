"""Lets any picture of a workspace, or its open tab, fill the page."""

from collections.abc import Iterator
from typing import Any

from dash import html
from dash.development.base_component import Component

from dashboard.components.controls import attributes, button
from dashboard.components.tree import (
    Branch,
    branches,
    children,
    classes,
    edited,
    with_class,
    with_props,
)

WHOLE_TAB = "tab"


def enlarge_button(name: str, is_enlarged: bool, what: str = "picture") -> Component:
    if is_enlarged:
        return button("Show everything", path="enlarged", value="", symbol="shrink", style="icon")
    label = f"Enlarge the {what}"
    return button(label, path="enlarged", value=name, symbol="enlarge", style="icon")


def plot(name: str, *parts: Component | None, style: str = "", **props: Any) -> Component:
    """The frame of a picture, with a button that enlarges it."""
    corner = html.Div(enlarge_button(name, False), className="enlarge")
    named = attributes(data_plot=name, className=f"plot {style}".strip())
    return html.Div([*parts, corner], **named, **props)


def with_enlarged(workspace: Component, name: str) -> Component:
    """The workspace without all that competes with the picture of this name, or the whole tab."""
    called = (branch for branch in branches(workspace) if _is_called(branch, name))
    return _alone(workspace, chosen) if name and (chosen := next(called, None)) else workspace


def _is_called(branch: Branch, name: str) -> bool:
    if name == WHOLE_TAB:
        return len(branch) > 1 and "inspector" in classes(branch[-2])
    return getattr(branch[-1], "data-plot", None) == name


def _alone(workspace: Component, chosen: Branch) -> Component:
    """Marks the way to the chosen part, and removes its rivals along that way."""
    column = chosen[1]
    in_tab = "inspector" in classes(column)
    closed = {"lead", "main"} if in_tab else {"tab-bar", "inspector"}
    holders = {id(part) for part in chosen[1:]}
    beside = {id(part) for part in chosen[1:-1]}
    rivals = {
        id(branch[-1])
        for branch in branches(column)
        if len(branch) > 1 and id(branch[-2]) in beside and _competes(branch[-1], in_tab)
    }
    rivals |= {id(legend) for legend in _legends_of_others(chosen)}

    def edit(part: Component) -> Component | None:
        if part is workspace:
            return with_class(part, "of-tab" if in_tab else "of-picture")
        if "enlarge" in classes(part) and any(part is own for own in children(chosen[-1])):
            return with_props(part, children=enlarge_button("", True))
        if id(part) in holders:
            return with_class(part, "enlarged")
        if classes(part) & closed:
            return with_props(part, children=[])
        return None if id(part) in rivals else part

    alone: Component = edited(workspace, edit)
    return alone


def _legends_of_others(chosen: Branch) -> Iterator[Component]:
    """A legend belongs to the pictures that stand between it and the legend before."""
    pictures: list[Component] = []
    for part in children(chosen[-2]):
        if "plot" in classes(part):
            pictures.append(part)
        elif "legend" in classes(part):
            if pictures and not any(picture is chosen[-1] for picture in pictures):
                yield part
            pictures = []


def _competes(part: Component, in_tab: bool) -> bool:
    """Other pictures and tables do, and so does a tab's prose. Legends and verdicts do not."""
    inside = [branch[-1] for branch in branches(part)]
    if any(classes(one) & {"plot", "table"} for one in inside):
        return True
    is_live = any(hasattr(one, "data-live") for one in inside)
    return in_tab and not is_live and bool(classes(part) & {"maths", "note", "fold"})
