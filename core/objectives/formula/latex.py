"""A tree typeset in the order in which it was typed, with brackets wherever they matter."""

from typing import NamedTuple

from core.formatting import tex
from core.objectives.formula.tree import Node, bottom_up

SUM, SIGNED, PRODUCT, POWER, ATOM = range(5)

SYMBOLS = {"pi": r"\pi", "w1": "w_1", "w2": "w_2", "x1": "x_1", "x2": "x_2"}
COMMANDS = {"asin": "arcsin", "acos": "arccos", "atan": "arctan"}
COMMANDS |= {"log2": "log_{2}", "log10": "log_{10}", "sign": "operatorname{sign}"}
ENCLOSURES = {"abs": r"\left|%s\right|", "sqrt": r"\sqrt{%s}", "cbrt": r"\sqrt[3]{%s}"}


class _Piece(NamedTuple):
    text: str
    binding: int
    """How tightly it holds together, from SUM to ATOM."""
    command: str = ""
    """The function that it starts with, if it is a call."""

    def at_least(self, binding: int) -> str:
        return self.text if self.binding >= binding else rf"\left({self.text}\right)"


def to_latex(root: Node) -> str:
    pieces: dict[Node, _Piece] = {}
    for node in bottom_up([root]):
        operands = [pieces[operand] for operand in node.operands]
        pieces[node] = _operation(node.op, operands) if operands else _leaf(node)
    return pieces[root].text


def _leaf(node: Node) -> _Piece:
    if node.spelling == "½":
        return _Piece(r"\frac{1}{2}", POWER)
    if node.value is None or node.spelling.isalpha():
        return _Piece(SYMBOLS.get(node.spelling, node.spelling), ATOM)
    text = tex(node.value, digits=15)
    return _Piece(text, SIGNED if node.value < 0 else PRODUCT if "times" in text else ATOM)


def _operation(op: str, operands: list[_Piece]) -> _Piece:
    a, b = operands[0], operands[-1]
    match op:
        case "+" | "-":
            return _Piece(f"{a.text} {op} {b.at_least(PRODUCT)}", SUM)
        case "neg":
            return _Piece(f"-{a.at_least(PRODUCT)}", SIGNED)
        case "*":
            return _product(a.at_least(PRODUCT), b.at_least(PRODUCT))
        case "/":
            return _Piece(rf"\frac{{{a.text}}}{{{b.text}}}", POWER)
        case "pow" if a.command and b.text.isdigit():
            return _Piece(a.text.replace(a.command, f"{a.command}^{{{b.text}}}", 1), POWER)
        case "pow":
            return _Piece(f"{a.at_least(ATOM)}^{{{b.text}}}", POWER)
    if op in ENCLOSURES:
        return _Piece(ENCLOSURES[op] % a.text, ATOM)
    command, arguments = "\\" + COMMANDS.get(op, op), ", ".join(piece.text for piece in operands)
    return _Piece(rf"{command}\left({arguments}\right)", POWER, command)


def _product(left: str, right: str) -> _Piece:
    """Side by side, unless that would look like one number or a mixed fraction."""
    needs_dot = right.startswith((*"0123456789.", r"\frac"))
    return _Piece(rf"{left} \cdot {right}" if needs_dot else f"{left} {right}", PRODUCT)
