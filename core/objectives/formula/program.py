"""Trees turned into straight-line Python, which is ten times as quick as walking them.

No text is involved: the function is assembled from syntax nodes that hold only floats, names made
here, and the operations of the whitelist.
"""

import ast
from collections.abc import Callable, Sequence
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from core.arrays import Array
from core.objectives.formula.tree import ON_ARRAYS, ON_FLOATS, Node, bottom_up

INFIX = {"+": ast.Add, "-": ast.Sub, "*": ast.Mult, "/": ast.Div}

TEMPLATE = """
def formula(x, y):
    try: ...
    except failures: return as_numpy_would(x, y)
"""

AtPoint = Callable[[float, float], Any]
Step = tuple[str, tuple[str | float, ...]]
"""An operation, and its operands as names or numbers."""


class Program:
    """The values of several trees. Where the first is undefined, so are all."""

    def __init__(self, *roots: Node) -> None:
        self._steps, self._results = _flatten(roots)
        self.at = _assemble(self._steps, self._results, self._as_numpy_would)
        """The values at one point (x, y), as floats. One tree gives one float."""

    def _as_numpy_would(self, x: float, y: float) -> object:
        return np.squeeze(self.over(np.array((x, y)))).tolist()

    def over(self, ws: Array) -> list[Array]:
        known = {"x": ws[..., 0], "y": ws[..., 1]}

        def look_up(operands: Sequence[str | float]) -> list[Array | float]:
            return [known[name] if isinstance(name, str) else name for name in operands]

        with np.errstate(all="ignore"):
            for (op, operands), name in self._steps.items():
                known[name] = ON_ARRAYS[op](*look_up(operands))
        results = look_up(self._results)
        if len(results) == 1 and self._steps:
            return [np.asarray(results[0])]
        undefined = np.broadcast_to(np.isnan(results[0]), ws.shape[:-1])
        return [np.where(undefined, np.nan, values) for values in results]


def _flatten(roots: Sequence[Node]) -> tuple[dict[Step, str], list[str | float]]:
    """The steps in order, each with the name of its result. Equal steps are taken once."""
    steps: dict[Step, str] = {}
    names: dict[Node, str | float] = {}
    for node in bottom_up(roots):
        if node.value is not None or not node.operands:
            names[node] = node.op if node.value is None else node.value
            continue
        operands = tuple(names[operand] for operand in node.operands)
        is_square = node.op == "pow" and operands[1] == 2
        step = ("*", (operands[0], operands[0])) if is_square else (node.op, operands)
        names[node] = steps.setdefault(step, f"t{len(steps)}")
    return steps, [names[root] for root in roots]


def _assemble(steps: dict[Step, str], results: list[str | float], fallback: AtPoint) -> AtPoint:
    body: list[ast.stmt] = [
        ast.Assign([ast.Name(name, ast.Store())], _expression(*step))
        for step, name in steps.items()
    ]
    values = [_operand(result) for result in results]
    body.append(ast.Return(ast.Tuple(values, ast.Load()) if len(values) > 1 else values[0]))
    module = ast.parse(TEMPLATE)
    vars(module.body[0])["body"][0].body = body
    constants = compile(ast.fix_missing_locations(module), "<formula>", "exec").co_consts
    code = next(constant for constant in constants if isinstance(constant, CodeType))
    names = {"failures": (ArithmeticError, ValueError), "as_numpy_would": fallback, **ON_FLOATS}
    return FunctionType(code, {"__builtins__": {}, **names})


def _expression(op: str, operands: tuple[str | float, ...]) -> ast.expr:
    arguments = [_operand(operand) for operand in operands]
    if op in INFIX:
        return ast.BinOp(arguments[0], INFIX[op](), arguments[1])
    if op == "neg":
        return ast.UnaryOp(ast.USub(), arguments[0])
    return ast.Call(_operand(op), arguments, [])


def _operand(operand: str | float) -> ast.expr:
    return ast.Name(operand, ast.Load()) if isinstance(operand, str) else ast.Constant(operand)
