"""Controls. Each names in data attributes the path that it edits or the action that it asks for,
and the scripts in assets/controls do the rest, so a new control needs no callback.

Those scripts alone set what a control shows. A slider or a box is rendered as an empty host, in
which they build the input. `data-chosen` is the value to show where the scene has none.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from dash import html
from dash.development.base_component import Component

from core.optimizers.settings import Choice, Number, Setting, Switch
from dashboard.components.icons import icon
from dashboard.scenes.scene import Control, Model
from dashboard.scenes.serialization import encode

Content = Component | str | Sequence[Component | str | None]
Options = Mapping[Any, str]


class Notch(NamedTuple):
    """A value that is marked on a slider, and that a click on the mark chooses."""

    value: float
    label: str
    danger: bool = False
    """Whether the track beyond it is drawn as unsafe."""


def attributes(**values: object) -> dict[str, Any]:
    """`data_path="a"` as `{"data-path": "a"}`, without those that are None."""
    return {name.replace("_", "-"): v for name, v in values.items() if v is not None}


def as_json(value: object) -> str:
    return encode(value).decode()


def setting_of(model: Model, name: str) -> Setting:
    """The declaration of a field that was made with `slider`, `choice` or `switch`."""
    metadata = type(model).model_fields[name].metadata
    return next(item.setting for item in metadata if isinstance(item, Control))


def control(model: Model, name: str, within: str = "", **overrides: Any) -> Component:
    """The control of a declared field. `within` is the path of the model, if it is nested."""
    setting = replace(setting_of(model, name), **overrides)
    return control_for(setting, f"{within}.{name}".lstrip("."), getattr(model, name))


def control_for(setting: Setting, path: str, value: Any) -> Component:
    match setting:
        case Number():
            return slider(setting, path, value)
        case Switch():
            return toggle(setting.label, path, value, setting.help)
        case Choice() if sum(map(len, setting.options.values())) + 3 * len(setting.options) < 36:
            return segmented(setting.label, path, setting.options, value, setting.help)
        case Choice():
            return select(setting.label, setting.options, value, path=path, tip=setting.help)


def slider(setting: Number, path: str, value: float, notches: Sequence[Notch] = ()) -> Component:
    """A track to drag, beside a box in which to type the exact value."""
    position = math.log10 if setting.log else float
    low, high = position(min(setting.low, value)), position(max(setting.high, value))
    fine = 10.0 ** (math.floor(math.log10(high - low or 1)) - 2)
    step = 1 if setting.integer and not setting.log else fine
    low = math.ceil(round(low / step, 6)) * step  # the browser counts its steps from here
    scale = "linear" if not setting.log else "log-whole" if setting.integer else "log"

    def share(notch: Notch) -> float:
        return (position(notch.value) - low) / (high - low)

    limits = {"data_min": f"{low:.12g}", "data_max": f"{high:.12g}", "data_scale": scale}
    limits["data_step"] = "any" if setting.log else f"{step:.1g}"
    track = _input_host("range", setting.help or setting.label, path, value, "rail", **limits)
    room = {"data_digits": 5, "data_letters": 6}
    box = _input_host("text", f"{setting.label}, exactly", path, value, "exact", **room)
    marks = [_notch(notch, share(notch), path) for notch in notches if 0 <= share(notch) <= 1]
    limit = min([share(notch) for notch in notches if notch.danger], default=2)
    last_word = setting.label.rpartition(" ")[2]
    symbol = last_word if len(last_word) <= 2 else None
    return html.Div(
        [
            html.Span(setting.label, className="label", **attributes(data_symbol=symbol)),
            html.Div([track, *marks], className="track", style={"--limit": limit}),
            box,
        ],
        className="slider wordy" if len(setting.label) > 8 else "slider",
        title=setting.help,
        **attributes(data_path=path),
    )


def _notch(notch: Notch, share: float, path: str) -> Component:
    return html.Button(
        notch.label,
        className="notch danger" if notch.danger else "notch",
        style={"--at": share},
        title=f"Set it to {notch.value:.4g}",
        **attributes(data_path=path, data_value=as_json(notch.value)),
    )


def _input_host(
    kind: str, label: str, path: str, value: float | str, style: str, **data: object
) -> Component:
    """The place of an input. Its key stops React from reusing the element for anything else."""
    chosen = as_json(value if isinstance(value, str) else float(value))
    named = attributes(data_input=kind, data_label=label, data_path=path, data_chosen=chosen)
    key = f"{kind} {path} {label}"
    return html.Div(className=style, key=key, disable_n_clicks=True, **named, **attributes(**data))


def number_box(name: str, path: str, value: float) -> Component:
    return _input_host("text", name, path, value, "box", data_digits=12)


def text_box(name: str, path: str, value: str) -> Component:
    return _input_host("text", name, path, value, "box")


def toggle(label: str, path: str, on: bool, tip: str = "") -> Component:
    data = attributes(data_path=path, data_value="true", data_off="false", data_chosen=as_json(on))
    return html.Button(label, className="switch", role="switch", title=tip, key=path, **data)


def option(
    content: Content, path: str, value: object, chosen: bool, tip: str = "", off: str | None = None
) -> Component:
    """A button that sets a path, and looks pressed while it is the chosen one.

    If `off` is given, a click on the pressed button sets the path to that.
    """
    data = attributes(data_path=path, data_value=as_json(value), data_chosen=as_json(chosen))
    data |= attributes(data_off=None if off is None else as_json(off))
    return html.Button(content, title=tip, key=f"{path} {value}", **data)


def segmented(
    label: str, path: str, options: Mapping[Any, Content], value: object, tip: str = ""
) -> Component:
    buttons = [option(title, path, key, key == value) for key, title in options.items()]
    named = attributes(aria_label=label)
    return html.Div(buttons, className="segmented", role="group", title=tip or label, **named)


def select(
    label: str,
    options: Options | Mapping[str, Options],
    value: object = None,
    *,
    path: str | None = None,
    action: str | None = None,
    prompt: str = "",
    labelled: bool = True,
    tip: str = "",
) -> Component:
    """A drop-down list, whose options may be in titled groups. A prompt stands for no value."""

    def items(entries: Mapping[Any, Any]) -> list[Component]:
        return [
            html.Option(title, value=as_json(key))
            if isinstance(title, str)
            else html.Optgroup(items(title), label=key)
            for key, title in entries.items()
        ]

    first = [html.Option(prompt, value="null", hidden=True)] if prompt else []
    data = attributes(data_path=path, data_action=action, data_chosen=as_json(value))
    name = html.Span(label, className="label" if labelled else "unseen")
    return html.Label(
        [name, html.Select(first + items(options), **data)], className="select", title=tip
    )


def button(
    label: str,
    *,
    action: str | None = None,
    path: str | None = None,
    command: str | None = None,
    value: object = None,
    symbol: str = "",
    style: str = "",
) -> Component:
    """A button that asks for a scene's action, sets a path, or gives the browser a command.

    In the style "icon" it shows its symbol alone. An action with the symbol "close" removes
    something, so a double click counts once.
    """
    bare = "icon" in style
    return html.Button(
        [icon(symbol) if symbol else None, None if bare else html.Span(label)],
        className=style or "button",
        title=label if symbol else "",
        **attributes(key=command, data_removes="true" if action and symbol == "close" else None),
        **attributes(data_action=action, data_path=path, data_command=command),
        **attributes(data_value=as_json(value), aria_label=label if symbol else None),
    )
