"""A method's update rule, with one step's numbers put in."""

import numpy as np

from dashboard.racing.moment import Moment
from dashboard.wording import number, tex, tex_matrix, tex_vector

MOST_DIGITS = 18


def worked_rule(moment: Moment) -> list[str]:
    """Lines of LaTeX: the rule, then what this step makes of it."""
    step, (move, _, memory) = moment.step, moment.parts
    g, d, rate = tex_vector(step.gradient), tex_vector(step.direction), tex(step.rate)
    plain = np.array_equal(step.direction, -step.gradient)
    lines = moment.entry.method.rule.split(r",\quad ")
    lines = [r",\quad ".join(lines)] if len(moment.entry.method.rule) < 70 else lines
    if step.carried is not None and step.beta and moment.before:
        old = tex_vector(moment.before.direction)
        lines += [*_sum(f"d = -{g}", rf"{_signed(step.beta)}\,{old}"), rf"\Delta w = {rate}\,{d}"]
    elif (
        step.momentum is not None
        and memory is not None
        and (mu := float(moment.run.settings["mu"]))
    ):
        lines += _sum(rf"\Delta w = -{rate}\,{g}", rf"+ {tex(mu)}\,{tex_vector(memory / mu)}")
    elif plain:
        lines.append(rf"\Delta w = -{rate}\,{g}")
    elif moment.entry.racer.method == "newton" and len(move) == 2 and not step.probes:
        hessian = tex_matrix(moment.heat.course.objective.hessian(moment.w))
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


def events(moment: Moment) -> str:
    """Whatever is unusual about the step, in words."""
    step = moment.step
    said = [
        "Rejected: E would have risen." * step.rejected,
        "Restarted along −g." * step.restarted,
        f"Damping λ = {number(step.damping)}." if step.damping is not None else "",
        "g is the gradient of this batch alone." * (step.batch is not None),
        "g is taken at the ring, where momentum alone would lead." * (step.lookahead is not None),
    ]
    return " ".join(filter(None, said))
