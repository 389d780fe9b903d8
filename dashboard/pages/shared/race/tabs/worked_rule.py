"""A method's update rule, with one step's numbers put in, to enough digits to redo the step."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.formatting import number, tex
from core.theory.workings import without_residue
from dashboard.drawing.numbers import as_printed, tex_matrix, tex_vector
from dashboard.pages.shared.race.tabs.selected_step import SelectedStep

MAX_DIGITS = 5
"""A sum that needs more, since its terms nearly cancel, is not written out."""
LINE_DIGITS = 12
"""The most digits that fit on one line of the tab."""


def worked_rule(selected: SelectedStep) -> list[str]:
    """Lines of LaTeX: the rule, the rule with numbers, and the move that they give."""
    move = _vector(selected.terms.move)
    gradient = f"g = {_vector(selected.step.gradient)}"
    if not selected.step.bare and (worked := _with_numbers(selected)):
        return [*_rule(selected), *worked, rf"\phantom{{\Delta w}} = {move}"]
    return [*_rule(selected), gradient, rf"\Delta w = {move}"]


def _rule(selected: SelectedStep) -> list[str]:
    rule = selected.entry.method.rule
    if rule and selected.newton_matrix is not None and selected.step.probes:
        rule = rf"d = -{_matrix_name(selected)}^{{-1}} g,\quad \Delta w = t\, d"
    return rule.split(r",\quad ") if len(rule) >= 70 else [rule] * bool(rule)


def _matrix_name(selected: SelectedStep) -> str:
    return "H" if selected.newton_matrix is selected.hessian else r"\tilde H"


def _with_numbers(selected: SelectedStep) -> list[str]:
    """The rule with this step's numbers, or nothing if they would need too many digits."""
    step = selected.step
    g = without_residue(step.gradient)
    d = step.direction
    rate = step.rate
    move, _, memory = selected.terms
    if memory is not None and step.momentum is not None and memory.any():
        if not (mu := selected.entry.mu):  # a user's method, with its own name for μ
            return []
        old = memory / mu
        n = _digits(move, lambda rate, g, mu, old: -rate * g + mu * old, rate, g, mu, old)
        return _sum(rf"\Delta w = -{_product(rate, g, n)}", f"+ {_product(mu, old, n)}") * (n > 0)
    n = _digits(move, np.multiply, rate, d) or MAX_DIGITS
    if selected.is_along_gradient and selected.newton_matrix is None:
        return [rf"\Delta w = -{_product(rate, g, n)}"]
    scaled = rf"\Delta w = {_product(rate, d, n)}"
    if step.beta and step.carried is not None:
        old = step.carried / step.beta  # not the last direction, if that step was rejected
        if n := _digits(d, lambda g, beta, old: -g + beta * old, g, step.beta, old):
            carried = f"{'-' if step.beta < 0 else '+'} {_product(abs(step.beta), old, n)}"
            return [*_sum(f"d = -{_vector(g, n)}", carried), scaled]
    if selected.newton_matrix is not None and len(g) == 2:
        matrix = np.array([without_residue(row) for row in selected.newton_matrix])
        if n := _digits(d, lambda matrix, g: -np.linalg.solve(matrix, g), matrix, g):
            left = "d" if step.probes else r"\Delta w"
            inverse = f"{left} = -{tex_matrix(matrix, n)}^{{-1}}"
            column = tex_matrix(g[:, np.newaxis], n)
            return [*_sum(inverse, column, lines=2), *([scaled] if step.probes else [])]
    return [] if rate == 1 else [f"g = {_vector(g)}", scaled]


def _vector(values: Array, digits: int = 3) -> str:
    return tex_vector(without_residue(values), digits)


def _product(factor: float, vector: Array, digits: int) -> str:
    return rf"{tex(factor, digits)}\,{_vector(vector, digits)}"


def _place(values: ArrayLike, digits: int) -> Array:
    """The value of a unit in the last of so many significant digits."""
    place: Array = 10.0 ** (np.floor(np.log10(np.maximum(np.abs(values), 1e-290))) + 1 - digits)
    return place


def _digits(result: Array, rule: Callable[..., Array], *operands: ArrayLike) -> int:
    """The fewest digits of the operands from which `rule` gives the result to three, or 0."""
    read = np.vectorize(as_printed)
    allowed = np.maximum(_place(result, 3), _place(abs(result).max(), 6)) / 2
    for digits in range(3, MAX_DIGITS + 1):
        try:
            redone = rule(*(read(operand, digits) for operand in operands))
        except np.linalg.LinAlgError:  # rounding has made the matrix singular
            continue
        if not (abs(redone - result) > allowed).any():
            return digits
    return 0


def _sum(first: str, second: str, lines: int = 1) -> list[str]:
    """Two terms, each so many `lines` tall, side by side if their digits fit the tab."""
    if sum(map(str.isdigit, first + second)) <= lines * LINE_DIGITS:
        return [f"{first} {second}"]
    return [first, rf"\qquad\quad {{}} {second}"]


def events(selected: SelectedStep) -> str:
    """Whatever is unusual about the step, in words."""
    step = selected.step
    entry = selected.entry
    matrix = selected.newton_matrix
    turned = matrix is not None and matrix is not selected.hessian
    noisy = entry.method.is_noisy(entry.settings)
    said = [
        "Rejected: E would have risen." * step.rejected,
        "Restarted along −g." * step.restarted,
        f"Damping λ = {number(step.damping)}." if step.damping is not None else "",
        "H is not positive definite. H̃ is H with each curvature turned upward." * turned,
        "H is singular, so the step is along its curved directions only." * selected.is_singular,
        "g is noisy: it is the true gradient plus a random error." * noisy,
        "g is the gradient of this batch alone." * (step.batch is not None),
        "g is taken at the ring, where momentum alone would lead." * (step.lookahead is not None),
    ]
    return " ".join(filter(None, said))
