"""How racers are told apart: by title, colour and dash, also when they use the same method."""

from collections.abc import Sequence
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


def racer_styles(methods: Sequence[str], settings: Sequence[Values]) -> list[RacerStyle]:
    """A style for each racer. The first to use a method has that method's colour."""
    spare = iter(spare_colours([method_colour(method) for method in methods]))
    styles = []
    for i, method in enumerate(methods):
        copies = [
            values for other, values in zip(methods, settings, strict=True) if other == method
        ]
        copy = methods[:i].count(method)
        colour = next(spare) if copy else method_colour(method)
        title = _title(core.METHODS[method], copies, copy)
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
    digits = digits_to_tell([float(other) for other in in_use])
    return f"{setting.label} = {number(float(value), digits)}"
