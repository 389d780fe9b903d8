"""How racers are told apart: by title, colour and dash, also when they use the same method."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

import core
from core.formatting import number
from core.optimizers.settings import Choice, Setting, Switch, Value, Values
from dashboard.drawing.marks import Dash
from dashboard.drawing.numbers import digits_to_tell
from dashboard.drawing.theme import DASHES, method_colour, spare_colours


class RacerStyle(NamedTuple):
    title: str
    colour: str
    dash: Dash


def racer_styles(
    names: Sequence[str], methods: Sequence[core.Method], settings: Sequence[Values]
) -> list[RacerStyle]:
    """A style for each racer. The first to want a colour has it, and the others get spare ones."""
    wanted = [method_colour(name) for name in names]
    spare = cycle(spare_colours(wanted) or wanted)
    styles = []
    for i, method in enumerate(methods):
        copies = [other for other, name in enumerate(names) if name == names[i]]
        copy = copies.index(i)
        colour = next(spare) if wanted[i] in wanted[:i] else wanted[i]
        title = _title(method, [settings[other] for other in copies], copy)
        styles.append(RacerStyle(title, colour, DASHES[copy % len(DASHES)]))
    return styles


def _title(method: core.Method, copies: list[Values], copy: int) -> str:
    """The method's name, with the settings in which its copies differ, or else with a number."""
    if len(copies) == 1:
        return method.title
    differences = [_differences(method, copies, values) for values in copies]
    own = differences[copy]
    if not own or differences.count(own) > 1:
        own = [str(copy + 1), *own]
    return f"{method.title} ({', '.join(own)})"


def _differences(method: core.Method, copies: list[Values], values: Values) -> list[str]:
    described = []
    for setting in method.settings:
        in_use = {other[setting.name] for other in copies if other and setting.applies(other)}
        if len(in_use) > 1 and values and setting.applies(values):
            described.append(_describe(setting, values[setting.name], in_use))
    return described


def _describe(setting: Setting, value: Value, in_use: set[Value]) -> str:
    if isinstance(setting, Choice):
        return setting.options[str(value)]
    if isinstance(setting, Switch):
        return ("" if value else "not ") + setting.label.lower()
    return equation(setting, float(value), digits_to_tell([float(other) for other in in_use]))


def equation(setting: Setting, value: float, digits: int = 3) -> str:
    """“η = 0.1” for the label “Learning rate η”. A label with no symbol is kept whole."""
    symbol = setting.label.split()[-1]
    return f"{setting.label if symbol.isascii() else symbol} = {number(value, digits)}"
