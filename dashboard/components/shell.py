"""What is the same on every page: the document, the top bar, and the places for messages."""

from hashlib import blake2b
from pathlib import Path
from urllib.parse import quote

from dash import html
from dash.development.base_component import Component

from core.points.reading import MAX_FILE_BYTES
from dashboard.components import parts
from dashboard.components.controls import attributes, button
from dashboard.components.icons import icon_styles
from dashboard.drawing.theme import COLOURS, css_variables

_PACKAGE = Path(__file__).parents[1]
ASSETS = next(path for path in (_PACKAGE / "assets", _PACKAGE.parent / "assets") if path.is_dir())
"""Inside the package when it is installed from a wheel, and beside it in a checkout."""


def assets_path() -> str:
    """The assets' URL path. It changes when one of them does, so they can be cached for ever."""
    contents = b"".join(path.read_bytes() for path in sorted(ASSETS.rglob("*.*")))
    return f"assets/{blake2b(contents, digest_size=6).hexdigest()}"


def document(root: str, assets: str) -> str:
    """The index page, as Dash's template."""
    scripts = (path.relative_to(ASSETS).as_posix() for path in sorted(ASSETS.rglob("*.js")))
    fields = {
        "root": root,
        "assets": root + assets,
        "preloads": "".join(
            f'<link rel="modulepreload" href="{root}{assets}/{s}">' for s in scripts
        ),
        # Inline, or the browser would fetch it again whenever the link in the address bar changes.
        "icon": "data:image/svg+xml," + quote((ASSETS / "icon.svg").read_text("utf-8")),
        "preview": Path(__file__).with_name("preview.html").read_text("utf-8"),
        "builder": Path(__file__).with_name("builder.html").read_text("utf-8"),
        "most_bytes": str(MAX_FILE_BYTES),
        "styles": css_variables() + icon_styles() + mark_styles(),
    }
    page = Path(__file__).with_name("index.html").read_text(encoding="utf-8")
    for name, value in fields.items():
        page = page.replace(f"[[{name}]]", value)
    return page


def mark_styles() -> str:
    """The colours of symbols in a lesson's formulas. See `lessons/prose.py`."""
    return "".join(f".mark-{name}~*{{fill:var(--{name});stroke:var(--{name})}}" for name in COLOURS)


def frame(root: str) -> Component:
    """Dash's layout. The regions with an id are filled by the first reply."""
    clips = [
        button("Clip of the player", command="saveClip", value=True, style="item"),
        button("Clip of what you do next", command="saveClip", value=False, style="item"),
    ]
    exports = [
        html.Div(id="picture-items", className="items", disable_n_clicks=True),
        html.Div(clips, id="clip-items", className="items"),
        html.Div(id="export-items", className="items"),
    ]
    top = [
        html.H1(html.A("Slopelab", href=root, className="brand", **attributes(data_page=""))),
        html.Nav(id="navigation"),
        button("Share", command="share", symbol="share", style="quiet"),
        parts.menu("Export", "download", html.Div(exports, id="exports")),
        button("Prepare", command="prepare", symbol="steps", style="quiet"),
        button("Present", command="present", symbol="present", style="quiet"),
        button("Light or dark", command="theme", symbol="theme", style="icon"),
        button("Keys", command="help", symbol="help", style="icon"),
    ]
    page = html.Div(id="page", disable_n_clicks=True)
    return html.Div([html.Header(top), html.Main([html.Div(id="lesson"), page])], className="app")
