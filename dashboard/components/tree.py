"""Searches and edits a tree of Dash components. An edit makes a copy."""

from collections.abc import Callable, Iterator
from copy import copy
from typing import Any

from dash.development.base_component import Component

Branch = tuple[Component, ...]
"""A component, after all those that contain it."""


def branches(node: object, above: Branch = ()) -> Iterator[Branch]:
    """The branch to each component, in the order of the document."""
    if isinstance(node, list | tuple):
        for child in node:
            yield from branches(child, above)
    elif isinstance(node, Component):
        yield (*above, node)
        yield from branches(getattr(node, "children", None), (*above, node))


def children(component: Component) -> list[Component]:
    return [branch[1] for branch in branches(component) if len(branch) == 2]


def edited(node: Any, edit: Callable[[Component], Component | None]) -> Any:
    """The tree with each component replaced by `edit(component)`, the outermost first."""
    if isinstance(node, list | tuple):
        return [edited(child, edit) for child in node]
    node = edit(node) if isinstance(node, Component) else node
    inside = getattr(node, "children", None)
    return node if inside is None else with_props(node, children=edited(inside, edit))


def with_props(component: Component, **props: object) -> Component:
    changed = copy(component)
    vars(changed).update(props)
    return changed


def classes(component: object) -> set[str]:
    return set(getattr(component, "className", "").split())


def with_class(component: Component, name: str) -> Component:
    return with_props(component, className=f"{getattr(component, 'className', '')} {name}".strip())
