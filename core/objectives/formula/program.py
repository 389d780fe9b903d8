"""Trees turned into straight-line Python, which is ten times as quick as walking them.

None of the typed text is involved: the function is made of names made here, which also stand for
its numbers, and the operations of the whitelist.
"""

from collections.abc import Callable
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from core.arrays import Array
from core.objectives.formula.tree import ON_ARRAYS, ON_FLOATS, Node, bottom_up

OPERATORS = {"neg": "-({})"} | {op: f"({{}}) {op} ({{}})" for op in "+-*/"}
TEMPLATE = """
def formula(x, y):
    try: {steps}return {results}
    except failures: return as_numpy_would(x, y)
"""


class Program:
    """The values of several trees. Where the first is undefined, so are all."""

    def __init__(self, *roots: Node) -> None:
        self._steps: dict[tuple[str, ...], str] = {}
        """Each operation and its operands, with the name of its result. Equal ones are one."""
        self._constants: dict[float, str] = {}
        names: dict[Node, str] = {}
        for node in bottom_up(roots):
            names[node] = self._name(node, [names[operand] for operand in node.operands])
        self._numbers = {name: value for value, name in self._constants.items()}
        self._results = [names[root] for root in roots]
        self.at = self._compiled()
        """The values at one point (x, y), as floats. One tree gives one float."""

    def over(self, ws: Array) -> list[Array]:
        """Return the values at the points `ws`, of shape (..., 2)."""
        known: dict[str, Any] = {"x": ws[..., 0], "y": ws[..., 1], **self._numbers}
        with np.errstate(all="ignore"):
            for (op, *operands), name in self._steps.items():
                known[name] = ON_ARRAYS[op](*[known[operand] for operand in operands])
        results = [known[name] for name in self._results]
        if len(results) == 1 and self._steps:
            return results
        undefined = np.broadcast_to(np.isnan(results[0]), ws.shape[:-1])
        return [np.where(undefined, np.nan, values) for values in results]

    def _name(self, node: Node, operands: list[str]) -> str:
        if node.value is not None:
            return self._constants.setdefault(node.value, f"c{len(self._constants)}")
        is_square = node.op == "pow" and node.operands[1].value == 2
        step = ("*", operands[0], operands[0]) if is_square else (node.op, *operands)
        return self._steps.setdefault(step, f"t{len(self._steps)}") if operands else node.op

    def _compiled(self) -> Callable[[float, float], Any]:
        steps = "".join(f"{name} = {_expression(*step)}; " for step, name in self._steps.items())
        source = TEMPLATE.format(steps=steps, results=", ".join(self._results))
        constants = compile(source, "<formula>", "exec").co_consts
        code = next(constant for constant in constants if isinstance(constant, CodeType))
        names = {"__builtins__": {}, **self._numbers, **ON_FLOATS}
        names["failures"] = ArithmeticError, ValueError
        names["as_numpy_would"] = lambda x, y: np.squeeze(self.over(np.array((x, y)))).tolist()
        return FunctionType(code, names)


def _expression(op: str, *operands: str) -> str:
    return OPERATORS[op].format(*operands) if op in OPERATORS else f"{op}({', '.join(operands)})"
