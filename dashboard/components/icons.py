"""Line icons on a 16 × 16 grid, and the markers of the plots as glyphs for legends."""

from urllib.parse import quote

from dash import html
from dash.development.base_component import Component

_STROKES = {
    "close": "M4 4l8 8M12 4l-8 8",
    "download": "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
    "drag": "M4 2v10.5l2.8-2.6 1.8 4.1 1.9-.9-1.8-3.9h3.8z",
    "draw": "M2.5 13.5l.8-3.3 7.7-7.7 2.5 2.5-7.7 7.7zM9.5 4l2.5 2.5",
    "enlarge": "M9.5 2.5h4v4M13.5 2.5L9.2 6.8M6.5 13.5h-4v-4M2.5 13.5l4.3-4.3",
    "erase": "M6 13L2.5 9.5l7-7 4.5 4.5-6 6zM5.5 6.5L10 11M8 13h5.5",
    "flip": "M2.5 5.5h10L10 3M13.5 10.5h-10L6 13",
    "frame": "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
    "help": "M5.5 5.7a2.5 2.5 0 1 1 3.7 2.2C8.4 8.4 8 8.9 8 10M8 13v.1",
    "laser": "M6.5 8a1.5 1.5 0 1 0 3 0 1.5 1.5 0 1 0-3 0M8 1.5v2M8 12.5v2M1.5 8h2M12.5 8h2"
    "M3.5 3.5l1 1M11.5 11.5l1 1M3.5 12.5l1-1M11.5 4.5l1-1",
    "open": "M2 12.5v-9h4L7.5 5H13v2M2 12.5L4 7h10.5l-2 5.5z",
    "pen": "M2 11c2-5 4.5-8.5 5.5-7.5S4.5 11 6 12s3.5-5 5-4.5S11 13 14 11.5",
    "present": "M2 3h12v8H2zM8 11v2.5M5.5 13.5h5",
    "redo": "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
    "settings": "M2.5 5h5M11 5h2.5M2.5 11H5M8.5 11h5M9.2 3v4M6.8 9v4",
    "share": "M6.5 9.5l3-3M7.5 4.5l1-1a2.8 2.8 0 0 1 4 4l-1 1M8.5 11.5l-1 1a2.8 2.8 0 0 1-4-4l1-1",
    "shrink": "M13.2 6.8h-4v-4M13.5 2.5L9.2 6.8M2.8 9.2h4v4M2.5 13.5l4.3-4.3",
    "shuffle": "M13 8a5 5 0 1 1-1.7-3.7M12 1.8v3H9",
    "spray": "M4 4v.1M8.5 3v.1M12.5 5.5v.1M7.5 7.5v.1M3 9v.1M11.5 10v.1M6.5 12.5v.1",
    "steps": "M2.5 3.5h11M2.5 7.5h6M2.5 11.5h4M11.5 9v5M9 11.5h5",
    "theme": "M13.5 9.5a5.7 5.7 0 1 1-7-7 4.6 4.6 0 0 0 7 7z",
    "trash": "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
    "undo": "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
}


def icon(name: str) -> Component:
    return html.Span(className=f"symbol symbol-{name}")


def icon_styles() -> str:
    """Each icon as a mask, so that it takes the colour of the text around it."""

    def rule(name: str) -> str:
        width = 2.4 if name == "spray" else 1.4
        svg = (
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'>"
            f"<path d='{_STROKES[name]}' fill='none' stroke='black' stroke-width='{width}'"
            " stroke-linecap='round' stroke-linejoin='round'/></svg>"
        )
        return f'.symbol-{name}{{mask-image:url("data:image/svg+xml,{quote(svg, " =/:")}")}}'

    return "\n".join(map(rule, _STROKES))


def glyph(colour: str, shape: str = "circle") -> Component:
    """A marker's shape, or "ring", "line", "dashed" or "patch", in one of the theme's colours."""
    return html.Span(className=f"glyph {shape}", style={"color": f"var(--{colour})"})
