"""One HTML file that needs no server: it holds the app's styles, fonts and painter."""

import base64
import gzip
import re
from functools import cache
from html import escape
from pathlib import Path

from dashboard.components.shell import ASSETS
from dashboard.drawing.theme import css_variables
from dashboard.scenes.serialization import encode

_IMPORT = re.compile(r'from "(\.[./\w-]+\.js)"')


def document(title: str, body: str, style: str, theme: str = "light") -> str:
    """`body` is HTML, and `style` is the class of the whole document."""
    return f"""<!doctype html>
<html lang="en" class="{style}" data-theme="{theme}">
<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)} · Slopelab</title><link rel="icon" href="data:,">
<style>{_styles()}{_math_font() if "<math" in body else ""}</style>
{body}
<script type="importmap">{encode({"imports": _modules()}).decode()}</script>
<script type="module">import "offline.js";</script>
</html>"""


def packed(data: bytes) -> str:
    """An element that holds data for `unpacked` in assets/export/offline.js."""
    text = base64.b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode()
    return f'<script type="application/gzip" data-packed>{text}</script>'


def _data_uri(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


@cache
def _math_font() -> str:
    """Browsers need a font made for mathematics, and not every system has one."""
    font = _data_uri("font/woff2", (ASSETS / "fonts/math.woff2").read_bytes())
    return f'@font-face {{ font-family: "Slopelab Math"; src: url({font}) }}'


@cache
def _styles() -> str:
    sheets = "".join(path.read_text("utf-8") for path in sorted(ASSETS.rglob("*.css")))
    font = _data_uri("font/woff2", (ASSETS / "fonts/inter.woff2").read_bytes())
    return css_variables() + sheets.replace("../fonts/inter.woff2", font)


@cache
def _modules() -> dict[str, str]:
    """offline.js and all that it imports, each as a data URI under its bare name."""
    modules, waiting = {}, [ASSETS / "export/offline.js"]
    while waiting:
        path = waiting.pop()
        source = path.read_text("utf-8")
        bare = _IMPORT.sub(lambda found: f'from "{Path(found[1]).name}"', source)
        modules[path.name] = _data_uri("text/javascript", bare.encode())
        imported = (path.parent / name for name in _IMPORT.findall(source))
        waiting += [other for other in imported if other.name not in modules]
    return modules
