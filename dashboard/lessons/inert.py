"""Keeps the text of a lesson from anywhere as text: showing it fetches and runs nothing."""

import re

_WORD_JOINER = "\u2060"
_COMMANDS = """
    require mmlToken href style class cssId def let newcommand renewcommand newenvironment
    renewenvironment toggle mathtip texttip bbox boldsymbol bra ket braket set ketbra Bra Ket
    Braket Set Ketbra cancel bcancel xcancel cancelto color definecolor textcolor colorbox
    fcolorbox enclose xtwoheadrightarrow xtwoheadleftarrow xmapsto xlongequal xtofrom Newextarrow
    ce pu unicode verb
"""
"""Those of MathJax that take an address or a style, define others, or load an extension."""

_ACTIVE = re.compile(
    rf"""! (?=\[)                                    # an image
    | \] (?= \s* [(:] (?! \s* https?:// ) )          # a link, unless it leads to a web page
    | < (?= (?!https?://) [^\s<>$]+ [:@] [^\s<>$]* > )
    | \\ (?= ({"|".join(_COMMANDS.split())}) (?![a-zA-Z]) )
    | \\ (?= (begin|end) (?! [a-zA-Z] | [ ]* \{{ (?!CD|prooftree) [a-zA-Z*]+ \}} ) )
    """,
    re.VERBOSE,
)


def inert(text: str) -> str:
    """The text with an invisible character in each active construct. Markdown escapes HTML."""
    return _ACTIVE.sub(lambda start: start[0] + _WORD_JOINER, text)
