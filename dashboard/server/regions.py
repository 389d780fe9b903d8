"""Sends only the parts of a layout that have changed.

A region is a component with an id and children. Its key names its content, down to the regions
inside it. The browser says which keys it holds, and gets the regions whose keys differ.
"""

from typing import Any

import orjson
from dash.development.base_component import Component

from dashboard.scenes.serialization import digest, encode


def changes(root: Component, held: dict[str, str]) -> dict[str, object]:
    """The key of every region, and the children of those that the browser must replace."""
    keys: dict[str, str] = {}
    _, stale = _outline(orjson.loads(encode(root)), held, keys)
    return {"keys": keys, "regions": stale}


def _outline(node: Any, held: dict[str, str], keys: dict[str, str]) -> tuple[Any, dict[str, Any]]:
    """The node with its regions emptied, and the outermost stale regions in it."""
    if isinstance(node, list):
        parts = [_outline(child, held, keys) for child in node]
        return [part for part, _ in parts], {k: v for _, stale in parts for k, v in stale.items()}
    if not isinstance(node, dict) or node["props"].get("children") is None:
        return node, {}
    props = node["props"]
    inside, stale = _outline(props["children"], held, keys)
    if name := props.get("id"):
        keys[name], inside = digest(inside), None
        if keys[name] != held.get(name):
            stale = {name: props["children"]}
    return [node["type"], {**props, "children": inside}], stale
