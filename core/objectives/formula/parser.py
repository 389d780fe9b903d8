r"""Tokens read into a tree by recursive descent, a method for each line of the grammar.

    sum       = signed(product) {("+" | "-") signed(product)}
    product   = power {("*" | "/") signed(power) | power}
    signed(a) = {"+" | "-"} a
    power     = atom ["^" signed(power) | superscript]
    atom      = number | constant | variable | "(" sum ")" | "|" sum "|" | fraction | call
    fraction  = "\frac" atom atom
    call      = function ["^" number | superscript] ("(" sum {"," sum} ")" | signed(power) {power})

Where people would disagree on the meaning, as with 1/2x, the parser asks for brackets.
"""

import math
import re
from collections.abc import Callable
from functools import partial

from core.objectives.formula.functions import call_of, root_of
from core.objectives.formula.reader import TokenReader
from core.objectives.formula.tokens import FormulaError, Token
from core.objectives.formula.tree import Node, apply
from core.objectives.formula.variables import Pair

BRACKETS = {"(": ")", "[": "]", "{": "}", "⦃": "⦄"}
CLOSERS = BRACKETS | {"|": "|", "⟨": "⟩"}
NAMES = ("variable", "constant")
NAMED_NUMBERS = {"pi": math.pi, "e": math.e, "½": 0.5}
TWO_ARGUMENTS = ("min", "max", "pow", "hypot")
SHOWN_AS = {("x", "y"): ("x", "y"), ("x0", "x1"): ("x1", "x2"), ("x1", "x2"): ("x1", "x2")}
"""The names under which a pair is typeset. Any other pair is shown as the weights w1 and w2."""


def parse(text: str) -> tuple[Node, Pair]:
    """The tree of a formula, and the names under which its two variables are shown."""
    parser = _Parser(text)
    tree = parser.sum()
    if parser.next.kind != "end":
        raise parser.unexpected()
    return tree, parser.shown


def disambiguated(text: str) -> str:
    """A saved formula with the brackets that keep the meaning it had in Slopelab's first release.

    That release read "sin 2*x" as sin(2)*x, where `parse` asks. Other text comes back unchanged.
    """
    rewritten = None if re.search(r"[\\$@]|lambda", text) else text
    while rewritten:
        try:
            parse(rewritten)
        except FormulaError as error:
            rewritten = error.literal
        else:
            return rewritten
    return text


class _Parser(TokenReader):
    @property
    def shown(self) -> Pair:
        return SHOWN_AS.get(self.variables, ("w1", "w2"))

    def factor_follows(self) -> bool:
        """Whether a product goes on with no sign, as in 2x or 3(x + 1)."""
        if self.next.kind == "number":
            raise self.ambiguous("put * or ^ before this number")
        if self.next.kind == "|":
            return [kind for kind in self.open if kind in CLOSERS][-1:] != ["|"]
        return self.next.kind in (*NAMES, "function", "fraction", *CLOSERS)

    def sum(self) -> Node:
        node = self.signed(self.product)
        while sign := self.take("+", "-"):
            node = _checked(sign, sign.kind, node, self.signed(self.product))
        return node

    def product(self) -> Node:
        node = self.power()
        after_bars = False
        while True:
            after_bars |= self.last.kind == "|"
            if times := self.take("*"):
                node = _checked(times, "*", node, self.signed(self.power))
                after_bars = False
            elif slash := self.take("/"):
                node = self.quotient(slash, node)
            elif not self.factor_follows():
                return node
            elif after_bars and self.next.kind == "|" != self.last.kind:
                raise self.ambiguous("these bars pair up in two ways, so write abs(…)")
            else:
                node = self.juxtaposed(node)

    def juxtaposed(self, left: Node) -> Node:
        first = self.next
        if self.last.kind == "variable" and self.looks_at(r"\[\d+\]"):
            product = f"{self.text[: first.position]}*{self.text[first.position :]}"
            raise FormulaError("a variable takes one index only.", first.position, product)
        right = self.power()
        neighbour = left.operands[1] if left.op == "*" else left
        if first.kind == "fraction" and all(map(_is_digits, (neighbour, *right.operands))):
            raise self.ambiguous("put + or * before this fraction", at=first)
        return _checked(first, "*", left, right)

    def quotient(self, slash: Token, top: Node) -> Node:
        bottom = self.signed(self.power)
        node = _checked(slash, "/", top, bottom)
        is_coefficient = top.op == bottom.op == "number" and (
            self.next.spaced or self.next.kind in CLOSERS
        )
        if self.factor_follows() and not is_coefficient:
            raise self.ambiguous("write (a/b)c or a/(bc)")
        return node

    def signed(self, read: Callable[[], Node]) -> Node:
        if not (sign := self.take("+", "-")):
            return read()
        node = self.inside(sign, partial(self.signed, read))
        return -node if sign.kind == "-" else node

    def power(self) -> Node:
        before = self.last
        base = self.atom()
        if raised := self.take("superscript"):
            return _checked(raised, "pow", base, _number(raised))
        if not (caret := self.take("^")):
            return base
        first = self.next
        may_be_index = base.op in ("x", "y") and self.looks_at(r"\{\(\d\)\}")
        exponent = self.inside(caret, partial(self.signed, self.power))
        if may_be_index:
            raise self.ambiguous("write x_1 for an index, or x^2 for a power", caret, since=caret)
        in_exponent = [kind for kind in self.open if kind not in ("+", "-")][-1:] == ["^"]
        if in_exponent and self.is_matlab and caret.typed != "**":  # MATLAB works from the left
            raise self.ambiguous("write (a^b)^c or a^(b^c)", at=caret, since=before)
        is_enclosed = self.last_opener is first and self.last.kind in CLOSERS.values()
        if not is_enclosed and not self.next.spaced:
            self.check_end_of_exponent(base, caret, exponent)
        return _checked(caret, "pow", base, exponent)

    def check_end_of_exponent(self, base: Node, caret: Token, exponent: Node) -> None:
        """x^2y and x^2/2 are plain to everyone, but e^2x, e^-x^2/2 and x^1/2 are not."""
        sign = self.next.kind
        varies = exponent.value is None
        is_exp = base.spelling == "e"
        runs_on = sign in NAMES if varies else is_exp
        if runs_on and self.last.kind not in CLOSERS.values() and self.factor_follows():
            raise self.ambiguous("write a^(bc) or (a^b)c")
        unsigned = exponent.operands[0] if exponent.op == "neg" else exponent
        if unsigned.spelling == "1":
            doubtful = sign == "/"
        elif self.is_matlab or caret.typed == "**":  # code means what its language says
            doubtful = False
        elif varies:
            like_logistic = not unsigned.operands and self.after_next.kind in BRACKETS
            like_gaussian = exponent.op == "neg" and self.looks_at(r"-[^-+/*()\s]*[xyw]")
            doubtful = like_gaussian or (sign == "/" and not like_logistic)
        elif is_exp:
            doubtful = sign in ("*", "/")
        else:
            is_half = sign == "/" and self.after_next.text == "2"
            doubtful = is_half and base.op in ("+", "-") and (exponent.value or 0) % 2 == 1
        if doubtful:
            raise self.ambiguous(f"write a^(b{sign}c) or (a^b){sign}c", since=caret)

    def atom(self) -> Node:
        if token := self.take("number", "constant"):
            return _number(token)
        if token := self.take("variable"):
            i = self.variables.index(token.text)
            return Node("xy"[i], spelling=self.shown[i])
        if name := self.take("function"):
            return self.inside(name, partial(self.call, name))
        if bar := self.take("fraction"):
            return self.inside(bar, partial(self.fraction, bar))
        if token := self.take(*CLOSERS):
            (node,) = self.enclosed(token, count=1)
            return node if token.kind in BRACKETS else apply("abs", node)
        raise self.unexpected()

    def fraction(self, bar: Token) -> Node:
        self.split_digit()
        top = self.atom()
        self.split_digit()
        return _checked(bar, "/", top, self.atom())

    def enclosed(self, opener: Token, count: int) -> list[Node]:
        nodes = [self.inside(opener, self.sum)]
        while len(nodes) < count and self.take(","):
            nodes.append(self.inside(opener, self.sum))
        if self.next.kind == "end":
            raise FormulaError(f"this “{opener.typed}” is never closed.", opener.position)
        if not self.take(CLOSERS[opener.kind]):
            raise self.unexpected()
        self.last_opener = opener
        return nodes

    def call(self, name: Token) -> Node:
        is_latex = name.typed.startswith("\\")
        has_degree = name.text == "sqrt" and (is_latex or self.looks_at(r"\[\d+\]\{"))
        if has_degree and (opener := self.take("[")):
            (degree,) = self.enclosed(opener, count=1)
            return _finite(name, root_of(self.atom(), degree))
        exponent = self.exponent_of_function()
        count = 2 if name.text in TWO_ARGUMENTS else 1
        opener = self.take(*BRACKETS)
        first = self.next
        arguments = self.enclosed(opener, count) if opener else [self.bare_argument(name)]
        if len(arguments) < count:
            raise FormulaError(f"write {name.text}(a, b), with two arguments.", name.position)
        # LaTeX does not show braces, so \sin{x}^2 looks like sin x², and \sin{2}x like sin 2x.
        is_unseen = is_latex and opener and opener.kind == "{" and first.kind not in CLOSERS
        runs_on = self.next.kind == "^" or (
            self.next.kind in (*NAMES, "{") and not self.next.spaced
        )
        if is_unseen and runs_on and name.text != "sqrt":
            raise self.ambiguous(f"put brackets round what {name.text} applies to")
        node = _finite(name, call_of(name.text, arguments))
        return _checked(name, "pow", node, exponent) if exponent else node

    def exponent_of_function(self) -> Node | None:
        """The 2 of sin²x."""
        if not (mark := self.take("^", "superscript")):
            return None
        exponent = None
        if mark.kind == "superscript":
            exponent = _number(mark)
        elif self.next.kind in ("number", "{"):
            exponent = self.atom()
        if exponent is None or not _is_digits(exponent):
            advice = "write f(x)^n for a power, or asin, acos or atan for an inverse"
            raise self.ambiguous(advice, at=mark)
        return exponent

    def bare_argument(self, name: Token) -> Node:
        """The 2x of sin 2x. A root sign covers one factor only."""
        advice = f"put brackets round what {name.text} applies to"
        before = self.last
        first = self.next
        node = self.signed(self.power)
        # The digits of log3 x or sin2 x may be a base or a power.
        is_glued = first is self.last and first.kind == "number" and first.position == name.end
        doubtful = is_glued and (self.next.spaced or name.text + first.text == "ln10")
        doubtful &= name.text != "sqrt" and self.next.kind in NAMES
        while name.text != "sqrt" and self.next.kind in NAMES:
            if self.next.spaced and node.value is None:
                raise self.ambiguous(advice)
            node = _checked(self.next, "*", node, self.power())
        if doubtful:
            raise self.ambiguous(advice, at=first, since=before)
        if self.argument_may_go_on(name, node):
            is_new = self.next.spaced or self.next.kind not in (*NAMES, *BRACKETS)
            raise self.ambiguous(advice, since=before if is_new else None)
        return node

    def argument_may_go_on(self, name: Token, argument: Node) -> bool:
        """Whether the next token may be meant as part of an argument without brackets."""
        sign = self.next.kind
        if sign in ("+", "-") and self.last.kind not in CLOSERS.values():
            is_norm = name.text == "sqrt" and argument.op == "pow"  # √x²+y²
            is_gaussian = name.text == "exp" and argument.op == "neg" and sign == "-"
            return is_norm or (is_gaussian and self.looks_at(r"-\s*[^-+/*()\s]*[xyw]"))
        if name.text == "sqrt":
            signs = ("*", "/") if name.typed.isalpha() else ()
            return sign in (*NAMES, *signs) and not self.next.spaced
        if argument.value is not None:  # few people want the sine of 2
            return sign in ("*", "/") or (sign != "number" and self.factor_follows())
        if self.next.spaced:
            return False
        if self.next.typed == "*":
            return self.after_next.kind != "function"
        return sign in ("/", "fraction", *BRACKETS)


def _is_digits(node: Node) -> bool:
    return node.op == "number" and node.spelling.isdigit()


def _number(token: Token) -> Node:
    value = NAMED_NUMBERS.get(token.text) or float(token.text)
    return _finite(token, Node("number", value=value, spelling=token.text))


def _checked(token: Token, op: str, *operands: Node) -> Node:
    if op == "/" and operands[1].value == 0:
        raise FormulaError("this divides by zero.", token.position)
    return _finite(token, apply(op, *operands))


def _finite(token: Token, node: Node) -> Node:
    if node.value is None or math.isfinite(node.value):
        return node
    problem = "is not a real number" if math.isnan(node.value) else "is too large a number"
    raise FormulaError(f"this {problem}.", token.position)
