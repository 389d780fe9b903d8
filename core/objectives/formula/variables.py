"""Which name in a formula is the first variable, and which is the second."""

import re

from core.objectives.formula.tokens import FormulaError, Token

Pair = tuple[str, str]


def variables_of(text: str, tokens: list[Token], arguments: list[str]) -> Pair:
    """The names of the two variables in the `tokens` of `text`, whose head lists `arguments`."""
    used = [token for token in tokens if token.kind == "variable"]
    pairs = [("x", "y"), *(_numbered_pairs(used[0]) if used else [])]
    if len(arguments) == 2:
        pairs.append((arguments[0], arguments[1]))
    for i, token in enumerate(used):
        pairs = [pair for pair in pairs if token.text in pair]
        if not pairs:
            raise _mismatch(text, used[: i + 1])
    return pairs[0]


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
