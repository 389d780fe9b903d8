"""Text cut into numbers, names and symbols. Whatever is not listed here is refused."""

import re
import string
from collections.abc import Iterator
from typing import NamedTuple

from core.errors import InputError
from core.objectives.formula.tree import ON_ARRAYS

MAX_LENGTH = 500

ALIASES = {"log": "ln", "√": "sqrt", "π": "pi", "**": "^"}
ALIASES |= {"arcsin": "asin", "arccos": "acos", "arctan": "atan"}
FUNCTIONS = {name for name in ON_ARRAYS if name.isalpha() and name != "neg"}
FUNCTIONS |= {alias for alias, name in ALIASES.items() if name in FUNCTIONS}

# One character for one, so that positions stay true.
LOOKALIKES = str.maketrans(string.ascii_uppercase + "−–·⋅∙×∗÷", string.ascii_lowercase + "--*****/")
PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻₀₁₂", "0123456789+-012", "_{}")

HEAD = re.compile(r"\s*([a-vz]|loss|cost|error)\s*(\([\w\s,{}]*\)\s*)?:?=")
TOKEN = re.compile(
    rf"""
      (?P<skip>        \s+ | np\. | math\. )
    | (?P<number>      ([0-9]+\.?[0-9]* | \.[0-9]+) (e[-+]?[0-9]+)? | ½ )
    | (?P<superscript> [⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+ )
    | (?P<function>    log(_?(2|10)(?=\s*\() | _(2|10)(?![0-9]) | ₂ | ₁₀)
                       | {"|".join(sorted(FUNCTIONS, key=len, reverse=True))} )
    | (?P<constant>    pi | π | e )
    | (?P<variable>    [wx](_?[12] | _\{{[12]\}} | [₁₂]) | x | y )
    | (?P<symbol>      \*\* | [-+*/^|,()\[\]{{}}] )
    """,
    re.VERBOSE,
)


class FormulaError(InputError):
    """A mistake in a formula. `position` indexes its text; the message counts from one."""

    def __init__(self, problem: str, position: int) -> None:
        super().__init__(f"At position {position + 1}: {problem}")
        self.position = position


class Token(NamedTuple):
    kind: str
    """A group of `TOKEN`, or "end". A symbol is its own kind."""
    text: str
    position: int
    spaced: bool
    """Whether a space comes before it."""


def tokenize(text: str) -> Iterator[Token]:
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"a formula may have at most {MAX_LENGTH} characters.", MAX_LENGTH)
    text = text.translate(LOOKALIKES)
    position = head.end() if (head := HEAD.match(text)) else 0
    while position < len(text):
        match = TOKEN.match(text, position)
        if match is None:
            raise _unknown(text, position)
        if match.lastgroup != "skip":
            yield _token(match, spaced=text[position - 1 : position].isspace())
        position = match.end()
    yield Token("end", "", len(text), spaced=False)


def _token(match: re.Match[str], spaced: bool) -> Token:
    kind, word = str(match.lastgroup), ALIASES.get(match[0], match[0])
    if kind == "symbol":
        return Token(word, word, match.start(), spaced)
    return Token(kind, word.translate(PLAIN), match.start(), spaced)


def _unknown(text: str, position: int) -> FormulaError:
    for word in re.finditer(r"[^\W\d_]+", text):
        if word.start() <= position < word.end():
            hint = "Use x and y, or w1 and w2, and functions such as sin, exp and ln."
            return FormulaError(f"“{word[0]}” is not a known name. {hint}", word.start())
    if text[position] == "=":
        return FormulaError("only a name such as f(x, y) may come before “=”.", position)
    return FormulaError(f"{text[position]!r} has no meaning in a formula.", position)
