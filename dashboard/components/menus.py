"""The parts of the top bar that depend on the page."""

from collections.abc import Iterable

from dash import html
from dash.development.base_component import Component

from dashboard.components import parts
from dashboard.components.controls import attributes, button
from dashboard.components.page import AnyPage


def navigation(pages: Iterable[AnyPage], present: AnyPage, root: str) -> list[Component]:
    return [
        html.A(
            page.title,
            href=root + page.path,
            **attributes(data_page="", aria_current="page" if page is present else "false"),
        )
        for page in pages
    ]


def export_items(page: AnyPage, scripts: Iterable[str]) -> list[Component]:
    """`scripts` has the titles of those that apply to the present scene."""

    def item(label: str, kind: str) -> Component:
        return button(label, command="download", value=kind, style="item")

    if not page.sheets:
        return [parts.note("There is no picture on this page.")]
    return [
        item("Animation as one HTML file", "html"),
        item("This lesson as a handout", "handout"),
        *(item(f"{title} as CSV", title) for title in page.sheets),
        item("Scene as JSON", "scene"),
        *(button(f"Copy as {t}", command="copyScript", value=t, style="item") for t in scripts),
    ]
