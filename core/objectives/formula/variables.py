"""Which name in a formula is the first variable, and which is the second."""

import re

from core.objectives.formula.tokens import FormulaError, Token, Tokens
from core.objectives.formula.tree import Node

Pair = tuple[str, str]
SHOWN_AS = {("x", "y"): ("x", "y"), ("x0", "x1"): ("x1", "x2"), ("x1", "x2"): ("x1", "x2")}
"""The names under which a pair is typeset. Any other pair is shown as the weights w1 and w2."""


def variables_of(text: str, source: Tokens) -> tuple[dict[str, Node], Pair]:
    """The leaf for each name in the tokens of `text`, and the names to show for the two."""
    used = [token for token in source.tokens if token.kind == "variable"]
    pairs = [("x", "y"), *(_numbered_pairs(used[0]) if used else [])]
    if len(source.arguments) == 2:
        pairs.append((source.arguments[0], source.arguments[1]))
    for i, token in enumerate(used):
        pairs = [pair for pair in pairs if token.text in pair]
        if not pairs:
            raise _mismatch(text, used[: i + 1])
    shown = SHOWN_AS.get(pairs[0], ("w1", "w2"))
    leaves = {name: Node("xy"[i], spelling=shown[i]) for i, name in enumerate(pairs[0])}
    return leaves, shown


def _numbered_pairs(token: Token) -> list[Pair]:
    """The two ways to count. If 1 is the only index, square brackets count from 0, as in NumPy."""
    vector = token.text.rstrip("-0123456789")
    from_zero = (f"{vector}0", f"{vector}1")
    from_one = (f"{vector}1", f"{vector}2")
    return [from_zero, from_one] if token.typed.endswith("]") else [from_one, from_zero]


def _mismatch(text: str, used: list[Token]) -> FormulaError:
    """The error for the last of these names, which makes no pair with those before it."""
    *before, last = used
    others = " and ".join({token.text: token.typed for token in before}.values())
    if before:
        problem = f"{last.typed} does not go with {others}: keep to one pair of variables."
    else:
        problem = f"there is no {last.typed}: the two variables are numbered 0 and 1, or 1 and 2."
    for token in used:
        if re.fullmatch(r"[xyXY]\s*[(\[{][-\d\s]+[)\]}]", token.typed):
            product = f"{text[: token.position + 1]}*{text[token.position + 1 :]}"
            return FormulaError(f"{problem} Write * for a product.", last.position, product)
    return FormulaError(problem, last.position)
