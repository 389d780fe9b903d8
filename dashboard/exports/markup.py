"""A Dash layout as plain HTML, less its controls, with its LaTeX as MathML. Text stays text."""

import re
from html import escape
from typing import Any

import mistune
import orjson
from math_core import LatexToMathML

from core.formatting import number
from dashboard.scenes.serialization import encode

_NEEDS_SERVER = {"Button", "Select", "Details", "Graph", "Progress"}
_LEFT_OUT = {"controls", "hint", "toolbar", "track", "tab-bar", "select", "segmented", "enlarge"}
_CODE_OR_MATHS = re.compile(r"`[^`]*`|(?<!\\)(?P<dollars>\$+)(?P<latex>[^$]+)\$+")
_PLACE_OUTSIDE_A_TAG = re.compile(r"\ue000(\d+)\ue000(?![^<]*>)")


def markup(layout: object) -> str:
    return _html(orjson.loads(encode(layout)))


def _html(node: Any) -> str:
    if isinstance(node, list):
        return "".join(map(_html, node))
    if not isinstance(node, dict):
        return "" if node is None else escape(str(node))
    props = node["props"]
    classes = {*props.get("className", "").split()}
    if node["type"] == "Markdown":
        return f"<div>{_markdown(props['children'])}</div>"
    if "sorter" in classes:  # a button that heads a column
        return _html(props["children"])
    if "chips" in classes:  # buttons, of which the chosen one says what a tab is about
        chosen = (chip["props"] for chip in props["children"] if chip)
        words = [chip["children"] for chip in chosen if chip.get("data-chosen") == "true"]
        return f'<div class="legend"><span>{_html(words)}</span></div>'
    if node["type"] in _NEEDS_SERVER or classes & _LEFT_OUT:
        return ""
    if props.get("data-input") == "text":
        value = orjson.loads(props["data-chosen"])
        text = value if isinstance(value, str) else number(value, 5)
        return f'<span class="value">{escape(text)}</span>'
    tag = node["type"].lower()
    return f"<{tag}{_attributes(props)}>{_html(props.get('children'))}</{tag}>"


def _attributes(props: dict[str, Any]) -> str:
    shown = {name: value for name, value in props.items() if name.startswith(("data-", "aria-"))}
    shown["role"] = "img" if "data-stage" in props else props.get("role")
    shown["class"] = props.get("className")
    shown["style"] = ";".join(f"{name}:{value}" for name, value in props.get("style", {}).items())
    return "".join(f' {name}="{escape(str(value))}"' for name, value in shown.items() if value)


class _Renderer(mistune.HTMLRenderer):
    """Escapes HTML. An image becomes a link to it, so that nothing is fetched."""

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return self.link(text or "Image", url, title)


_RENDER = mistune.create_markdown(renderer=_Renderer(), plugins=["table", "strikethrough"])
_MATHML = LatexToMathML(continue_on_error=True, allow_unreliable_rendering=True, fancy_error=False)
"""Escapes text, and knows no command that links or fetches. What it cannot read stays LaTeX."""


def _markdown(source: str) -> str:
    """Each formula is set aside while the rest is read, since its _ and * are no emphasis."""
    formulas: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        if not found["latex"]:
            return found[0]
        is_block = found["dollars"] != "$"
        formulas.append(_MATHML.convert_with_local_state(found["latex"], displaystyle=is_block))
        return f"\ue000{len(formulas) - 1}\ue000"

    text = _CODE_OR_MATHS.sub(set_aside, source.replace("\ue000", ""))
    return _PLACE_OUTSIDE_A_TAG.sub(lambda place: formulas[int(place[1])], str(_RENDER(text)))
