"""Text cut into numbers, names and symbols. Whatever is not listed here is refused."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from core.errors import InputError
from core.objectives.formula.functions import COMPOUNDS
from core.objectives.formula.spellings import PlainText
from core.objectives.formula.tree import ON_ARRAYS

MAX_LENGTH = 500

ALIASES = {"log": "ln", "√": "sqrt", "π": "pi", "ℯ": "e", "sgn": "sign", "power": "pow"}
ALIASES |= {"**": "^", ".^": "^", ".*": "*", "·": "*", "./": "/"}
ALIASES |= {"arcsin": "asin", "arccos": "acos", "arctan": "atan", "absolute": "abs", "fabs": "abs"}
ALIASES |= {"minimum": "min", "maximum": "max"}
FUNCTIONS = {name for name in ON_ARRAYS if name.isalpha() and name != "neg"} | set(COMPOUNDS)
FUNCTIONS |= {alias for alias, name in ALIASES.items() if name in FUNCTIONS}

DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻₀₁₂", "0123456789+-012")


def _any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of these words that matches."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"


_ARGUMENTS = r"[\w\s,{}\\]*"
HEAD = re.compile(
    rf"""\s*
    ( def \s+ \w+ \s* \( (?P<defined>{_ARGUMENTS}) \) \s* : \s* )?
    ( return \b
    | ( (?! \\?({_any_of(FUNCTIONS)} | [wxyθπ\d_])+ \b ) \\?[^\W\d][\w{{}}]*  # not an equation
      | y (?= \s* = .* (@ | lambda | x[(\[][\d:,\s]+[)\]]) ) )
      \s* ( \( (?P<named>{_ARGUMENTS}) \) \s* )? :?= )?
    \s* ( lambda \s (?P<python>{_ARGUMENTS}) : | @ \s* \( (?P<matlab>{_ARGUMENTS}) \) )?
    """,
    re.VERBOSE,
)
SUBSCRIPT = r"_?[012] | _[0-9] | _\{\s*[0-9]+\s*\} | [₀₁₂]"
INDEX = r"""\s* \[ \s* ((:|\.\.\.)\s*,\s*)? -?[0-9]+ \s* (,\s*:\s*)? \]
          | \s* \( \s* (:\s*,\s*)? [0-9] \s* (,\s*:\s*)? \)
          | (?<!frac\s.) \{[0-9]\}"""


class FormulaError(InputError):
    """A mistake in a formula. `position` indexes its text; the message counts from one.

    If the formula can be read in two ways, `literal` may hold it rewritten so that only the
    reading by strict precedence is left.
    """

    def __init__(self, problem: str, position: int, literal: str | None = None) -> None:
        super().__init__(f"At position {position + 1}: {problem}")
        self.position = position
        self.literal = literal


class Token(NamedTuple):
    kind: str
    """A group of the token pattern, "head" or "end". A symbol is its own kind."""
    text: str
    """In one spelling: "^" for ** and .^, and "w1" for w_1 and w(1)."""
    typed: str
    position: int
    spaced: bool = False
    """Whether a space comes before it."""

    @property
    def end(self) -> int:
        return self.position + len(self.typed)

    @property
    def is_matlab(self) -> bool:
        is_element = self.kind == "variable" and self.typed.endswith(")")
        return is_element or "@" in self.text or self.typed in (".^", ".*", "./")


def tokenize(typed: str) -> tuple[list[Token], list[str]]:
    """The tokens of a formula, and the names that a head such as f(a, b) = gives to its variables.

    The first token is of kind "head", and may be empty. The last is of kind "end".
    """
    if len(typed) > MAX_LENGTH:
        raise FormulaError(f"a formula may have at most {MAX_LENGTH} characters.", MAX_LENGTH)
    plain = PlainText(typed)
    head = HEAD.match(plain.text)
    assert head, "every part of a head is optional"
    listed = head["python"] or head["matlab"] or head["named"] or head["defined"] or ""
    arguments = re.findall(r"\\?[^\W\d][\w{}]*", listed)
    matches = _token_pattern(arguments).finditer(plain.text, head.end())
    tokens = [_token(match, plain) for match in matches]
    first, last = Token("head", head[0], "", 0), Token("end", "", "", len(typed))
    return [first, *tokens, last], list(map(_variable_name, arguments))


def _token_pattern(arguments: list[str]) -> re.Pattern[str]:
    """One argument names a vector, and two name the variables."""
    vectors = _any_of(["w", "x", "θ", *(arguments if len(arguments) == 1 else [])])
    scalars = _any_of({*arguments} - {"x", "y"} if len(arguments) == 2 else [])
    return re.compile(
        rf"""
          (?P<number>      ([0-9]+ (\.(?![/^]|\*[^*]) [0-9]*)? | \.[0-9]+) (e[-+]?[0-9]+)? | ½ )
        | (?P<superscript> [⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+ )
        | (?P<fraction>    \\[dtc]?frac )
        | (?P<function>    \\?( log( (2|10)(?=\s*[(\[{{|⟨] | \s+[\w√\\]) | ₂ | ₁₀
                                   | _([0-9]+|e) | _\{{([0-9]+|e)\}} )
                              | (?!(a|arc)tan2\( | exp2\() ({_any_of(FUNCTIONS)}) ) )
        | (?P<variable>    ({vectors}) ({SUBSCRIPT}) | ({vectors}|y) ({INDEX})
                           | (?!pi)({scalars}) | x | y )
        | (?P<constant>    pi | π | e | ℯ )
        | (?P<symbol>      \*\* | \.[*/^] | [-+*·/^|,()\[\]{{}}⦃⦄⟨⟩] )
        | (?P<unknown>     \S )
        """,
        re.VERBOSE,
    )


def _token(match: re.Match[str], plain: PlainText) -> Token:
    kind = str(match.lastgroup)
    word = match[0].removeprefix("\\")
    if kind == "unknown":
        raise _unknown(match, plain)
    if kind == "variable":
        word = _variable_name(word)
    else:
        word = re.sub(r"(?<=.)[_{}]", "", ALIASES.get(word, word).translate(DIGITS))
    spaced = plain.text[: match.start()][-1:].isspace()
    return Token(word if kind == "symbol" else kind, word, *plain.origin(match), spaced)


def _variable_name(spelling: str) -> str:
    return re.sub(r"[^\w-]|_", "", spelling.translate(DIGITS))


def _unknown(match: re.Match[str], plain: PlainText) -> FormulaError:
    for word in re.finditer(r"\\?[^\W\d_]+(\d+(?=\())?", plain.text):
        if word.start() <= match.start() < word.end():
            name, position = plain.origin(word)
            hint = "Use x and y, or w1 and w2, and functions such as sin, exp and ln."
            return FormulaError(f"“{name}” is not a known name. {hint}", position)
    typed, position = plain.origin(match)
    if typed == "=":
        return FormulaError("only a name such as f(x, y) may come before “=”.", position)
    shown = f"“{typed}”" if typed.isprintable() else repr(typed)
    return FormulaError(f"{shown} has no meaning in a formula.", position)
