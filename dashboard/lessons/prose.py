r"""A lesson's text as Markdown: its paragraphs, `$$` derivations and `\mark` colours."""

import re
from collections.abc import Callable

from dash import dcc, html
from dash.development.base_component import Component

from core import InputError
from dashboard.drawing.theme import COLOURS, method_colour
from dashboard.lessons.blanks import MATHS
from dashboard.scenes.registry import current_registry

_DISPLAY = re.compile(r"(?<!\\)\$\$([^$]+)\$\$([.,:;?]?)")
_STOPPED_MATHS = re.compile(r"(?<!\\)(\$[^$]+)\$([.,:;?]?)")
_MARK = re.compile(r"\\mark\b\s*(?:\{(?P<colour>[^{}]*)\}\s*\{)?")
_BRACE = re.compile(r"\\.|[{}]")


def prose(text: str) -> list[Component]:
    """Markdown typesets only when it is mounted, so each block has its text as its key."""
    blocks = []
    pieces = _DISPLAY.split(with_colours(text))
    for i in range(0, len(pieces), 3):
        if paragraphs := pieces[i].strip():
            blocks.append((_unbroken(paragraphs), "paragraphs"))
        if i + 1 < len(pieces):
            blocks.append(_display(pieces[i + 1], stop=pieces[i + 2]))
    return [
        html.Div(dcc.Markdown(source, mathjax=True), className=kind, key=f"{i} {source}")
        for i, (source, kind) in enumerate(blocks)
    ]


def _display(latex: str, stop: str) -> tuple[str, str]:
    r"""Lines that end in \\ are aligned at their &, with no need for an environment."""
    latex = " ".join(latex.split()) + stop
    outside = re.sub(r"\\begin\{(\w+)\}.*?\\end\{\1\}", "", latex)
    if "\\\\" in outside:
        latex = rf"\begin{{aligned}}{latex}\end{{aligned}}"
    is_derivation = latex.startswith(r"\begin{align")
    return f"$$\n{latex}\n$$", "display derivation" if is_derivation else "display"


def _unbroken(text: str) -> str:
    """With the punctuation after a formula moved inside it, so that no line begins with a comma."""
    return _STOPPED_MATHS.sub(lambda m: rf"{m[1]}\text{{{m[2]}}}$" if m[2] else m[0], text)


def _class_switch(colour: str) -> str:
    """Dash's MathJax has no colour package, so an empty token's class colours what follows it."""
    return rf"\mmlToken{{mi}}[class=mark-{colour}]{{}}"


def with_colours(text: str, switch: Callable[[str], str] = _class_switch) -> str:
    r"""The text with each `\mark` as plain LaTeX. Raises `InputError` for one that is wrong.

    `switch` gives the LaTeX that turns on a colour, for the rest of its group.
    """
    parts = MATHS.split(text)
    if any(_MARK.search(part) for part in parts[::2]):
        raise InputError(r"\mark works only in maths, as in $\mark{accent}{\text{words}}$.")
    return "".join(_coloured(part, switch) for part in parts)


def _coloured(latex: str, switch: Callable[[str], str]) -> str:
    if not (mark := _MARK.search(latex)):
        return latex
    end = _closing_brace(latex, mark.end())
    if not mark["colour"] or end is None:
        raise InputError(r"\mark needs a colour and a formula, as in \mark{accent}{w}.")
    colour = switch(_colour(mark["colour"].strip()))
    body = _coloured(latex[mark.end() : end], switch)
    body = body.replace(r"\text{", r"\textsf{")  # words, in type like that of their sentence
    return f"{latex[: mark.start()]}{{{colour}{{{body}}}}}{_coloured(latex[end + 1 :], switch)}"


def _closing_brace(latex: str, start: int) -> int | None:
    depth = 1
    for brace in _BRACE.finditer(latex, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return brace.start()
    return None


def _colour(name: str) -> str:
    if name in COLOURS:
        return name
    if name in current_registry().methods:
        return method_colour(name)
    known = "accent, good, bad, ink, muted, class-0, series-0"
    raise InputError(f"There is no colour “{name}”. Use a method's name, or one such as {known}.")
