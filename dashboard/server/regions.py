"""Sends only the parts of a layout that have changed.

A region is a component with an id and children. Its children and its class each have a key that
names their content, down to the regions inside. The browser says which keys it holds, and gets the
props whose keys differ, since Dash renders anew every component that it is sent.
"""

from typing import Any

from dash.development.base_component import Component

from dashboard.scenes.serialization import component_json, digest


def changes(root: Component, held: dict[str, str]) -> dict[str, object]:
    """The key of every region, and by id the props that the browser must set."""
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
            new = {}
            for prop in "children", "className":
                path = f"{name}.{prop}"
                keys[path] = digest(props.pop(prop, None))
                if keys[path] != held.get(path):
                    new[prop] = getattr(node, prop, None)
            if "children" in new:
                del stale[outside:]
            if new:
                stale.append((name, new))
        return [type(node).__name__, props]

    outline(root)
    return {"keys": keys, "regions": dict(stale)}
