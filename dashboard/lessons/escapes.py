r"""Keeps LaTeX whole in a TOML file, which would read "\frac" as a form feed and "rac"."""

import re

from dashboard.lessons.blanks import MATHS

_STRING = re.compile(
    r"""\#.* | '{3}[\s\S]*?'{3,5} | '.*?'  # a comment and literal strings, which have no escapes
    | (?P<formula> formula \s* = \s* )?
      (?P<quoted> "{3} (\\[\s\S] | [^\\])*? ("{3,5} | \\?\Z) | " (\\. | [^\\"\n])* "? )""",
    re.VERBOSE,
)
_ESCAPE = r'[\\"] | u[0-9A-Fa-f]{4} | U[0-9A-Fa-f]{8} | [ \t]*\r?\n | [bf](?![a-z])'
_IN_PROSE = re.compile(rf"\\ (?P<escape> {_ESCAPE} | [nrt] )?", re.VERBOSE)
_IN_MATHS = re.compile(
    rf"""\\ (?P<escape> {_ESCAPE} | [rt](?![a-zV])
         | (?! (nabla|n[eiu]|neq|neg|not|notin|norm|n[lg]eq|nmid|newline|nolimits) (?![a-z]) ) n )?
    """,
    re.VERBOSE,
)


def with_latex_escaped(toml: str) -> str:
    """The file's text, with each backslash doubled that starts LaTeX between double quotes."""
    return _STRING.sub(_escaped, toml)


def _escaped(string: re.Match[str]) -> str:
    if not string["quoted"]:
        return string[0]
    return "".join(
        (_IN_MATHS if i % 2 or string["formula"] else _IN_PROSE).sub(_doubled, part)
        for i, part in enumerate(MATHS.split(string[0]))
    )


def _doubled(backslash: re.Match[str]) -> str:
    return backslash[0] if backslash["escape"] else "\\\\"
