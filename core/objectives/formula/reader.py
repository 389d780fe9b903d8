"""A place in a formula's tokens, and the errors that point at one."""

import re
from collections.abc import Callable

from core.objectives.formula.tokens import FormulaError, Token, tokenize
from core.objectives.formula.tree import Node
from core.objectives.formula.variables import variables_of

MAX_DEPTH = 40


class TokenReader:
    def __init__(self, text: str) -> None:
        tokens, arguments = tokenize(text)
        self.text = text
        self.variables = variables_of(text, tokens, arguments)
        self.is_matlab = any(token.is_matlab for token in tokens)
        self.waiting = tokens[::-1]
        self.last = self.waiting.pop()
        self.last_opener: Token | None = None
        """The opening bracket of the pair that closed last."""
        self.open: list[str] = []
        """The kinds of the brackets, calls, powers and signs that the next token is inside."""

    @property
    def next(self) -> Token:
        return self.waiting[-1]

    @property
    def after_next(self) -> Token:
        return self.waiting[-2:][0]

    def looks_at(self, pattern: str) -> bool:
        """Whether the typed text matches, from the next token on."""
        return bool(re.match(pattern, self.text[self.next.position :]))

    def take(self, *kinds: str) -> Token | None:
        """The next token, if it is of one of these kinds."""
        if self.next.kind not in kinds:
            return None
        self.last = self.waiting.pop()
        return self.last

    def split_digit(self) -> None:
        r"""Make a token of the next digit alone, as LaTeX does in \frac12."""
        token = self.next
        if token.kind == "number" and token.text.isdigit() and len(token.text) > 1:
            first = token._replace(text=token.text[0], typed=token.text[0])
            rest = Token("number", token.text[1:], token.text[1:], first.end)
            self.waiting[-1:] = [rest, first]

    def inside(self, opener: Token, read: Callable[[], Node]) -> Node:
        """Every recursion passes through here, where its depth is limited."""
        if len(self.open) == MAX_DEPTH:
            raise FormulaError(f"this is nested more than {MAX_DEPTH} deep.", opener.position)
        self.open.append(opener.kind)
        node = read()
        self.open.pop()
        return node

    def ambiguous(
        self, advice: str, at: Token | None = None, since: Token | None = None
    ) -> FormulaError:
        """Refuses the next token. Strict precedence would bracket all that follows `since`."""
        literal = None
        if since:
            inner = self.text[since.end : self.last.end].strip()
            literal = f"{self.text[: since.end]}({inner}){self.text[self.last.end :]}"
        position = (at or self.next).position
        return FormulaError(f"this can be read in two ways: {advice}.", position, literal)

    def unexpected(self) -> FormulaError:
        token = self.next
        if token.kind == "end":
            return FormulaError("a number, a variable or a bracket is missing.", token.position)
        is_decimal = token.kind == "," and self.last.kind == self.after_next.kind == "number"
        hint = " Write decimals with a point." if is_decimal else ""
        return FormulaError(f"“{token.typed}” does not belong here.{hint}", token.position)
