"""A method's update rule, with one step's numbers put in, to enough digits to redo the step."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.formatting import number, tex
from dashboard.drawing.numbers import as_printed, tex_matrix, tex_vector
from dashboard.pages.shared.race.tabs.selected_step import SelectedStep

LINE_DIGITS = 18
"""The most digits that fit on one line of the tab."""


def worked_rule(selected: SelectedStep) -> list[str]:
    """Lines of LaTeX: the rule, the rule with numbers, and the move that they give."""
    move = tex_vector(_shown(selected.terms.move))
    return [*_rule(selected), *_with_numbers(selected), rf"\phantom{{\Delta w}} = {move}"]


def _rule(selected: SelectedStep) -> list[str]:
    rule = selected.entry.method.rule
    if selected.newton_matrix is not None and selected.step.probes:
        rule = rf"d = -{_matrix_name(selected)}^{{-1}} g,\quad \Delta w = t\, d"
    return [rule] if len(rule) < 70 else rule.split(r",\quad ")


def _matrix_name(selected: SelectedStep) -> str:
    return "H" if selected.newton_matrix is selected.hessian else r"\tilde H"


def _with_numbers(selected: SelectedStep) -> list[str]:
    step = selected.step
    g, d, rate = step.gradient, step.direction, step.rate
    move, _, memory = selected.terms
    if step.momentum is not None and memory is not None and selected.entry.mu:
        mu = selected.entry.mu
        old = memory / mu
        n = _digits(move, lambda rate, g, mu, old: -rate * g + mu * old, rate, g, mu, old)
        return _sum(rf"\Delta w = -{_product(rate, g, n)}", f"+ {_product(mu, old, n)}")
    if np.array_equal(d, -g) and selected.newton_matrix is None:
        return [rf"\Delta w = -{_product(rate, g, _digits(move, np.multiply, rate, d))}"]
    n = _digits(move, np.multiply, rate, d)
    scaled = rf"\Delta w = {_product(rate, d, n)}"
    if step.beta and step.carried is not None:
        old = step.carried / step.beta  # not the last direction, if that step was rejected
        n = _digits(d, lambda g, beta, old: -g + beta * old, g, step.beta, old)
        carried = f"{'-' if step.beta < 0 else '+'} {_product(abs(step.beta), old, n)}"
        return [*_sum(f"d = -{tex_vector(g, n)}", carried), scaled]
    matrix = selected.newton_matrix
    if matrix is None or len(g) != 2:
        return [f"g = {tex_vector(g)}", scaled]
    n = _digits(d, lambda matrix, g: -np.linalg.solve(matrix, g), matrix, g)
    left = "d" if step.probes else r"\Delta w"
    inverse = f"{left} = -{tex_matrix(matrix, n)}^{{-1}}"
    return [*_sum(inverse, tex_matrix(g[:, None], n), lines=2), *([scaled] if step.probes else [])]


def _product(factor: float, vector: Array, digits: int) -> str:
    return rf"{tex(factor, digits)}\,{tex_vector(vector, digits)}"


def _place(values: ArrayLike, digits: int) -> Array:
    """The value of a unit in the last of so many significant digits."""
    place: Array = 10.0 ** (np.floor(np.log10(np.maximum(np.abs(values), 1e-290))) + 1 - digits)
    return place


def _shown(result: Array) -> Array:
    """A result with zero for each entry that is rounding residue beside the largest."""
    return np.where(abs(result) < 1e-12 * abs(result).max(), 0.0, result)


def _digits(result: Array, rule: Callable[..., Array], *operands: ArrayLike) -> int:
    """The fewest digits of the operands from which `rule` gives the result to three digits."""
    read = np.vectorize(as_printed)
    allowed = np.maximum(_place(result, 3), _place(abs(result).max(), 6)) / 2
    for digits in range(3, 17):
        try:
            redone = rule(*(read(operand, digits) for operand in operands))
        except np.linalg.LinAlgError:  # rounding has made the matrix singular
            continue
        if not (abs(redone - result) > allowed).any():
            return digits
    return 17


def _sum(first: str, second: str, lines: int = 1) -> list[str]:
    """Two terms, each so many `lines` tall, side by side if their digits fit the tab."""
    if sum(map(str.isdigit, first + second)) <= lines * LINE_DIGITS:
        return [f"{first} {second}"]
    return [first, rf"\qquad\quad {{}} {second}"]


def events(selected: SelectedStep) -> str:
    """Whatever is unusual about the step, in words."""
    step = selected.step
    newton = selected.uses_hessian and selected.newton_matrix is not selected.hessian
    turned = newton and selected.newton_matrix is not None
    said = [
        "Rejected: E would have risen." * step.rejected,
        "Restarted along −g." * step.restarted,
        f"Damping λ = {number(step.damping)}." if step.damping is not None else "",
        "H is not positive definite. H̃ is H with each curvature turned upward." * turned,
        "H is singular, so the step is along its curved directions only." * (newton and not turned),
        "g is the gradient of this batch alone." * (step.batch is not None),
        "g is taken at the ring, where momentum alone would lead." * (step.lookahead is not None),
    ]
    return " ".join(filter(None, said))
