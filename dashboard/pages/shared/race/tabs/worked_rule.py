"""A method's update rule, with one step's numbers put in."""

import numpy as np

from core.formatting import number, tex
from dashboard.drawing.numbers import tex_matrix, tex_vector
from dashboard.pages.shared.race.tabs.selected_step import SelectedStep

MOST_DIGITS = 18


def worked_rule(selected: SelectedStep) -> list[str]:
    """Lines of LaTeX: the rule, then what this step makes of it."""
    step, (move, _, memory) = selected.step, selected.parts
    g, d, rate = tex_vector(step.gradient), tex_vector(step.direction), tex(step.rate)
    plain = np.array_equal(step.direction, -step.gradient)
    lines = selected.entry.method.rule.split(r",\quad ")
    lines = [r",\quad ".join(lines)] if len(selected.entry.method.rule) < 70 else lines
    if step.carried is not None and step.beta and selected.before:
        old = tex_vector(selected.before.direction)
        lines += [*_sum(f"d = -{g}", rf"{_signed(step.beta)}\,{old}"), rf"\Delta w = {rate}\,{d}"]
    elif (
        step.momentum is not None
        and memory is not None
        and (mu := float(selected.run.settings["mu"]))
    ):
        lines += _sum(rf"\Delta w = -{rate}\,{g}", rf"+ {tex(mu)}\,{tex_vector(memory / mu)}")
    elif plain:
        lines.append(rf"\Delta w = -{rate}\,{g}")
    elif selected.entry.racer.method == "newton" and len(move) == 2 and not step.probes:
        hessian = tex_matrix(selected.race.problem.objective.hessian(selected.w))
        lines.append(rf"\Delta w = -{hessian}^{{-1}} {tex_matrix(step.gradient[:, None])}")
    else:
        lines += [f"g = {g}", rf"\Delta w = {rate}\,{d}"]
    return [*lines, rf"\phantom{{\Delta w}} = {tex_vector(move)}"]


def _sum(first: str, second: str) -> list[str]:
    """Two terms on one line, or on two if their digits would not fit the tab."""
    if sum(map(str.isdigit, first + second)) <= MOST_DIGITS:
        return [f"{first} {second}"]
    return [first, rf"\qquad\quad {{}} {second}"]


def _signed(value: float) -> str:
    return ("- " if value < 0 else "+ ") + tex(abs(value))


def events(selected: SelectedStep) -> str:
    """Whatever is unusual about the step, in words."""
    step = selected.step
    said = [
        "Rejected: E would have risen." * step.rejected,
        "Restarted along −g." * step.restarted,
        f"Damping λ = {number(step.damping)}." if step.damping is not None else "",
        "g is the gradient of this batch alone." * (step.batch is not None),
        "g is taken at the ring, where momentum alone would lead." * (step.lookahead is not None),
    ]
    return " ".join(filter(None, said))
