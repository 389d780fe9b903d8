"""Tokens read into a tree by recursive descent, a method for each line of the grammar.

    sum      = term {("+" | "-") term}
    term     = ("+" | "-") term | power {("*" | "/") signed | power}
    signed   = ("+" | "-") signed | power
    power    = atom ["^" signed | superscript]
    atom     = number | constant | variable | "(" sum ")" | "|" sum "|" | call
    call     = function ["^" number | superscript] ("(" sum {"," sum} ")" | signed {power})

Where people would disagree on the meaning, as with 1/2x, the parser asks for brackets.
"""

import math
from collections.abc import Callable
from functools import partial

from core.objectives.formula.tokens import FormulaError, Token, tokenize
from core.objectives.formula.tree import Node, apply

MAX_DEPTH = 40
CLOSERS = {"(": ")", "[": "]", "{": "}", "|": "|"}
NAMES = ("variable", "constant")
NAMED_NUMBERS = {"pi": math.pi, "e": math.e, "½": 0.5}
PAIRS = (("x", "y"), ("w1", "w2"), ("x1", "x2"))
TWO_ARGUMENTS = ("min", "max", "pow")


def parse(text: str) -> tuple[Node, tuple[str, str]]:
    """The tree, and the names that the text uses for the two variables."""
    parser = _Parser(list(tokenize(text)))
    tree = parser.sum()
    if parser.next.kind != "end":
        raise _unexpected(parser.next)
    return tree, parser.pair or PAIRS[0]


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.waiting = tokens[::-1]
        self.last = tokens[-1]
        self.open: list[str] = []
        self.pair: tuple[str, str] | None = None

    @property
    def next(self) -> Token:
        return self.waiting[-1]

    def take(self, *kinds: str) -> Token | None:
        if self.next.kind not in kinds:
            return None
        self.last = self.waiting.pop()
        return self.last

    def inside(self, opener: Token, read: Callable[[], Node]) -> Node:
        """Every recursion passes through here, where its depth is limited."""
        if len(self.open) == MAX_DEPTH:
            raise FormulaError(f"this is nested more than {MAX_DEPTH} deep.", opener.position)
        self.open.append(opener.kind)
        node = read()
        self.open.pop()
        return node

    def factor_follows(self) -> bool:
        """Whether a product goes on with no sign, as in 2x or 3(x + 1)."""
        if self.next.kind == "number":
            raise _ambiguous(self.next, "put * or ^ before this number")
        if self.next.kind == "|":
            return [kind for kind in self.open if kind in CLOSERS][-1:] != ["|"]
        return self.next.kind in (*NAMES, "function", *CLOSERS)

    def sum(self) -> Node:
        node = self.term()
        while sign := self.take("+", "-"):
            node = _checked(sign, sign.kind, node, self.term())
        return node

    def term(self) -> Node:
        if sign := self.take("+", "-"):
            return _with_sign(sign, self.inside(sign, self.term))
        node, after_bars = self.power(), False
        while True:
            after_bars |= self.last.kind == "|"
            if times := self.take("*"):
                node, after_bars = _checked(times, "*", node, self.signed()), False
            elif slash := self.take("/"):
                node = self.quotient(slash, node)
            elif not self.factor_follows():
                return node
            elif after_bars and self.next.kind == "|" != self.last.kind:
                raise _ambiguous(self.next, "these bars pair up in two ways, so write abs(…)")
            else:
                node = _checked(self.next, "*", node, self.power())

    def quotient(self, slash: Token, top: Node) -> Node:
        bottom = self.signed()
        if bottom.value == 0:
            raise FormulaError("this divides by zero.", slash.position)
        is_coefficient = top.op == bottom.op == "number" and (
            self.next.spaced or self.next.kind in CLOSERS
        )
        if self.factor_follows() and not is_coefficient:
            raise _ambiguous(self.next, "write (a/b)c or a/(bc)")
        return _checked(slash, "/", top, bottom)

    def signed(self) -> Node:
        if sign := self.take("+", "-"):
            return _with_sign(sign, self.inside(sign, self.signed))
        return self.power()

    def power(self) -> Node:
        base = self.atom()
        if raised := self.take("superscript"):
            return _checked(raised, "pow", base, _number(raised))
        if not (caret := self.take("^")):
            return base
        exponent = self.inside(caret, self.signed)
        # x^2y is x²y to everyone, but e^2x and 2^xy are not so plain.
        if self.last.kind not in CLOSERS.values() and not self.next.spaced:
            runs_on = self.next.kind in NAMES if exponent.value is None else base.spelling == "e"
            if runs_on and self.factor_follows():
                raise _ambiguous(self.next, "write a^(bc) or (a^b)c")
        return _checked(caret, "pow", base, exponent)

    def atom(self) -> Node:
        if token := self.take("number", "constant"):
            return _number(token)
        if token := self.take("variable"):
            return self.variable(token)
        if name := self.take("function"):
            return self.inside(name, partial(self.call, name))
        if token := self.take(*CLOSERS):
            (node,) = self.enclosed(token, count=1)
            return apply("abs", node) if token.kind == "|" else node
        raise _unexpected(self.next)

    def variable(self, token: Token) -> Node:
        self.pair = self.pair or next(pair for pair in PAIRS if token.text in pair)
        if token.text not in self.pair:
            problem = f"{token.text} does not go with {' and '.join(self.pair)}: keep to one pair."
            raise FormulaError(problem, token.position)
        return Node("xy"[self.pair.index(token.text)], spelling=token.text)

    def enclosed(self, opener: Token, count: int) -> list[Node]:
        nodes = [self.inside(opener, self.sum)]
        while len(nodes) < count and self.take(","):
            nodes.append(self.inside(opener, self.sum))
        if self.next.kind == "end":
            raise FormulaError(f"this “{opener.text}” is never closed.", opener.position)
        if not self.take(CLOSERS[opener.kind]):
            raise _unexpected(self.next)
        return nodes

    def call(self, name: Token) -> Node:
        exponent = self.exponent_of_function()
        count = 2 if name.text in TWO_ARGUMENTS else 1
        opener = self.take("(", "[", "{")
        arguments = self.enclosed(opener, count) if opener else [self.bare_argument(name)]
        if len(arguments) < count:
            raise FormulaError(f"write {name.text}(a, b), with two arguments.", name.position)
        node = _checked(name, name.text, *arguments)
        return _checked(name, "pow", node, exponent) if exponent else node

    def exponent_of_function(self) -> Node | None:
        """The 2 of sin²x."""
        if not (mark := self.take("^", "superscript")):
            return None
        exponent = self.take("number") if mark.kind == "^" else mark
        if exponent is None or not exponent.text.isdigit():
            raise _ambiguous(mark, "write f(x)^n for a power, or asin, acos or atan for an inverse")
        return _number(exponent)

    def bare_argument(self, name: Token) -> Node:
        """The 2x of sin 2x. A root sign covers one factor only."""
        node = self.signed()
        while name.text != "sqrt" and self.next.kind in NAMES:
            if self.next.spaced and node.value is None:
                raise _ambiguous(self.next, f"put brackets round what {name.text} applies to")
            node = _checked(self.next, "*", node, self.power())
        doubtful = NAMES if name.text == "sqrt" else ("/", "(", "[", "{")
        if self.next.kind in doubtful and not self.next.spaced:
            raise _ambiguous(self.next, f"put brackets round what {name.text} applies to")
        return node


def _number(token: Token) -> Node:
    value = NAMED_NUMBERS.get(token.text) or float(token.text)
    return _finite(token, Node("number", value=value, spelling=token.text))


def _with_sign(sign: Token, node: Node) -> Node:
    return -node if sign.kind == "-" else node


def _checked(token: Token, op: str, *operands: Node) -> Node:
    return _finite(token, apply(op, *operands))


def _finite(token: Token, node: Node) -> Node:
    if node.value is None or math.isfinite(node.value):
        return node
    problem = "is not a real number" if math.isnan(node.value) else "is too large a number"
    raise FormulaError(f"this {problem}.", token.position)


def _ambiguous(token: Token, advice: str) -> FormulaError:
    return FormulaError(f"this can be read in two ways: {advice}.", token.position)


def _unexpected(token: Token) -> FormulaError:
    if token.kind == "end":
        return FormulaError("a number, a variable or a bracket is missing.", token.position)
    hint = " Write decimals with a point." if token.kind == "," else ""
    return FormulaError(f"“{token.text}” does not belong here.{hint}", token.position)
