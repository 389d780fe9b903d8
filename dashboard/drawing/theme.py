"""Every colour, by name, in both themes. The style sheet, the painter and Plotly all read these."""

from collections.abc import Collection
from typing import get_args

import core
from dashboard.drawing.marks import Dash, Marker
from dashboard.scenes.registry import current_registry

SHAPES: tuple[Marker, ...] = get_args(Marker)
DASHES: tuple[Dash, ...] = ("solid", "long", "dotted", "dashed")

# The first six are after Okabe and Ito, and stay apart under the common kinds of colour blindness.
_SERIES = [
    ("#d55e00", "#ff8a4c"),
    ("#0068b0", "#5cb3f2"),
    ("#00866a", "#35cfa0"),
    ("#b04a92", "#ee94cf"),
    ("#a87400", "#f0c040"),
    ("#5b43b8", "#ab9bff"),
    ("#4a5a70", "#b0bfd4"),
    ("#5f7d00", "#b4d455"),
    ("#007f99", "#4fd4ea"),
    ("#b3204a", "#ff7d9b"),
    ("#7a4b2a", "#cfa27c"),
    ("#8a2bb8", "#d18cf5"),
    ("#2f6b2f", "#86d186"),
    ("#26389c", "#8ea2ff"),
    ("#8f1d14", "#ff9a8c"),
]
_ADDED = [5, 4, 8, 9, 7, 11]
"""The series of an app's own methods: far from those of the methods that a race opens with."""
_CLASSES = [1, 0, 2, 3, 4, 5, 8, 10]

COLOURS = {
    "desk": ("#f5f4f0", "#121519"),
    "paper": ("#ffffff", "#1b1f26"),
    "ink": ("#1c2128", "#e9ecf1"),
    "muted": ("#555e6b", "#a9b2c0"),
    "faint": ("#6a7280", "#939cab"),
    "rule": ("#dddcd6", "#333a45"),
    "grid": ("#eeede9", "#262c35"),
    "terrain": ("#3f6fa0", "#6f9bd1"),
    "accent": ("#1d5fc2", "#7db1ff"),
    "good": ("#16714b", "#5fd3a0"),
    "bad": ("#b8281c", "#ff8f84"),
    **{f"series-{i}": pair for i, pair in enumerate(_SERIES)},
    **{f"class-{k}": _SERIES[i] for k, i in enumerate(_CLASSES)},
}
THEMES = {
    theme: {name: pair[side] for name, pair in COLOURS.items()}
    for side, theme in enumerate(["light", "dark"])
}


def series_colour(i: int) -> str:
    return f"series-{i % len(_SERIES)}"


def method_colour(method: str) -> str:
    """A built-in name has a colour of its own. Other names take turns with a few of them."""
    if method in core.METHODS:
        return series_colour(list(core.METHODS).index(method))
    added = [name for name in current_registry().methods if name not in core.METHODS]
    return series_colour(_ADDED[[*added, method].index(method) % len(_ADDED)])


def spare_colours(used: Collection[str]) -> list[str]:
    """The series colours that are not in use, the most distinct first."""
    return [colour for colour in map(series_colour, range(len(_SERIES))) if colour not in used]


def class_colour(k: int) -> str:
    return f"class-{k % len(_CLASSES)}"


def shape_of(i: int) -> Marker:
    return SHAPES[i % len(SHAPES)]


def css_variables() -> str:
    def rule(theme: str) -> str:
        variables = "".join(f"--{name}:{value};" for name, value in THEMES[theme].items())
        return f"[data-theme={theme}]{{color-scheme:{theme};{variables}}}"

    return "\n".join(map(rule, THEMES))
