"""The titles that tell racers apart, also when they use the same method."""

import core
from core.formatting import number
from core.optimizers.settings import Choice, Setting, Switch, Value, Values
from dashboard.drawing.numbers import digits_to_tell


def racer_title(method: core.Method, copies: list[Values], copy: int) -> str:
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
    return f"{setting.symbol} = {number(value, digits)}"
