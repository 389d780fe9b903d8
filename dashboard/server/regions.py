"""Sends only the parts of a layout that have changed.

A region is a component with an id and children. Its key names its content, down to the regions
inside it. The browser says which keys it holds, and gets the regions whose keys differ.
"""

from typing import Any

from dash.development.base_component import Component

from dashboard.scenes.serialization import component_json, digest


def changes(root: Component, held: dict[str, str]) -> dict[str, object]:
    """The key of every region, and the children of those that the browser must replace."""
    keys: dict[str, str] = {}
    stale: list[tuple[str, object]] = []

    def outline(node: Any) -> Any:
        """The node with its regions emptied. It notes their keys, and the outermost stale ones."""
        if isinstance(node, list | tuple):
            return [outline(child) for child in node]
        if (children := getattr(node, "children", None)) is None:
            return node
        props, outside = component_json(node)["props"], len(stale)
        props["children"] = outline(children)
        if name := props.get("id"):
            keys[name] = digest(props.pop("children"))
            if keys[name] != held.get(name):
                stale[outside:] = [(name, children)]
        return [type(node).__name__, props]

    outline(root)
    return {"keys": keys, "regions": dict(stale)}
