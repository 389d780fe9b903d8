"""The controls for points: where they come from, and the tools that edit them."""

import re
from collections.abc import Mapping

from dash import html
from dash.development.base_component import Component

from core.points.scaling import needs_standardising
from dashboard.components import parts
from dashboard.components.controls import attributes, button, control, option, select
from dashboard.components.icons import glyph, icon
from dashboard.components.parts import Part
from dashboard.drawing.numbers import counted
from dashboard.drawing.theme import class_colour, shape_of
from dashboard.pages.shared.editor.scene import TOOLS, PointScene
from dashboard.pages.shared.editor.upload import rows_left_out

LONGEST_CLASS_NAME = 18


def points_section(scene: PointScene, presets: Mapping[str, str], *extra: Part) -> Component:
    """`presets` are the titles of the ready-made sets that suit the present model."""
    sample = scene.sample
    chosen = sample.preset if sample and sample.preset in presets else None
    prompt = "" if chosen else "Your own points"
    sets = select("Set", presets, chosen, action="choose_preset", prompt=prompt, labelled=False)
    again = button("Draw them again", action="reseed", symbol="shuffle", style="icon")
    return parts.section(
        "Points",
        parts.row(sets, again if sample else None),
        *([control(sample, name, "sample") for name in ("size", "noise")] if sample else []),
        button("Open a file…", command="openFile", symbol="open"),
        _source_note(scene),
        *extra,
    )


def _source_note(scene: PointScene) -> Part:
    source = scene.source
    if not source:
        return None
    sheet = f", sheet “{source.sheet}”" if source.sheet else ""
    sample = f", a sample of {source.sampled_from:,}" if source.sampled_from else ""
    x, y, label = scene.data.names
    by_label = f", by {label}" if len({*scene.data.classes}) > 1 else ""
    said = (
        f"{source.name}{sheet}: {counted(len(scene.data.xy), 'point')}{sample}. "
        f"Showing {y} against {x}{by_label}. {rows_left_out(source)} "
    )
    return parts.note([said, button("Columns…", command="chooseColumns", style="link")])


def standardise_parts(scene: PointScene, label: str = "Standardise") -> list[Part]:
    """The switch, and why it is or ought to be on."""
    uneven = needs_standardising(scene.data.places)
    so = "so the fit is to standardised points." if scene.standardise else "so the wider one rules."
    reason = parts.note(f"The two spreads differ by over 5×, {so}")
    return [control(scene, "standardise", label=label), reason if uneven else None]


def toolbar(scene: PointScene, labelled: bool = True) -> Component:
    tools = []
    for name, title in TOOLS.items():
        if labelled or name != "flip":
            face = icon(name), html.Span(title, className="unseen")
            tools.append(option([*face], "tool", name, name == scene.tool, title))
    brushes = [
        option([*class_key(k, label)], "brush", k, k == scene.brush, "The class of new points")
        for k, label in enumerate(scene.data.labels)
    ]
    history = [
        button("Undo", command="undo", symbol="undo", style="icon"),
        button("Redo", command="redo", symbol="redo", style="icon"),
        button("Clear the points", action="clear", symbol="trash", style="icon"),
    ]
    # The gap keeps each button in its place: the browser marks undo and redo as disabled itself.
    groups = [
        html.Div(tools, className="segmented"),
        html.Div(brushes, className="segmented") if labelled else None,
    ]
    marked = attributes(data_labelled="true" if labelled else "false")
    return html.Div([*groups, *history], className="toolbar", id="toolbar", **marked)


def class_glyph(k: int) -> Component:
    return glyph(class_colour(k), shape_of(k))


def class_key(k: int, label: str) -> tuple[Component, Component]:
    """A class's marker and its name."""
    return class_glyph(k), html.Span(class_name(label), title=label)


def class_name(label: str) -> str:
    """A label as it is shown: a negative number has a true minus, and a long text ends in "…"."""
    name = re.sub(r"^-(?=[\d.]+$)", "−", label)
    return name if len(name) <= LONGEST_CLASS_NAME else f"{name[: LONGEST_CLASS_NAME - 1]}…"


def point_stage(name: str, title: str) -> Component:
    return parts.stage(name, title, refit="refit_view")
