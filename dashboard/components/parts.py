"""The pieces of a page: its frame, sections, stages, live text and typeset mathematics."""

from collections.abc import Iterable, Mapping, Sequence

from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components.controls import Content, attributes, button, option
from dashboard.components.enlarge import WHOLE_TAB, enlarge_button, plot
from dashboard.components.icons import icon

Part = Component | None
"""None stands for a part that does not apply."""


def workspace(
    controls: Sequence[Part],
    main: Sequence[Part],
    bar: Sequence[Part],
    tab_bar: Sequence[Part],
    inspector: Part,
) -> Component:
    """Controls on the left, the picture in the middle, the tabs on the right and a bar below.

    The last of `main` is the picture. The others stand above it, level with the tabs.
    """
    reveal = button("Controls", command="controls", symbol="settings", style="quiet")
    regions = {
        "lead": main[:-1],
        "main": main[-1:],
        "bar": [reveal, *bar],
        "tab-bar": tab_bar,
        "inspector": inspector or [],
        "controls": controls,
    }
    inside = [html.Div(parts, className=name, id=name) for name, parts in regions.items()]
    style = "workspace with-tab" if inspector else "workspace"
    return html.Div(inside, className=style, id="workspace")


def section(title: str, *parts: Part) -> Component:
    return html.Section([html.H2(title), *parts], id=_slug("section", title))


def folded(title: str, *parts: Part) -> Component:
    """A section that is closed at first."""
    inside = html.Div(parts, className="stack", id=_slug("fold", title))
    return html.Details([html.Summary(title), inside], className="fold", id=_slug("folded", title))


def _slug(kind: str, title: str) -> str:
    return f"{kind}-{title.lower().replace(' ', '-')}"


def menu(label: str, symbol: str, content: Component, *, bare: bool = False) -> Component:
    """A button with a panel that drops from it."""
    face = [icon(symbol), html.Span(label, className="unseen" if bare else "")]
    summary = html.Summary(face, className="icon" if bare else "quiet", title=label)
    return html.Details([summary, content], className="menu")


def row(*parts: Part) -> Component:
    return html.Div(parts, className="row")


def stack(*parts: Part) -> Component:
    return html.Div(parts, className="stack")


def note(text: Content) -> Component:
    return html.P(text, className="note")


def hint(text: str) -> Component:
    """The one line that says what to try."""
    return html.P(text, className="hint")


def stage(name: str, title: str, refit: str | None = "refit_map") -> Component:
    """Where the drawing of this name is shown, as one of the page's main pictures.

    `refit` is the scene's action that undoes zooming and panning.
    """
    reset = button("Fit the view", action=refit, symbol="frame", style="icon reframe")
    return plot(name, _canvas(name, title, "stage"), reset if refit else None)


def chart(name: str, title: str) -> Component:
    """Where the drawing of this name is shown, as a supporting picture."""
    return plot(name, _canvas(name, title, "chart"))


def _canvas(name: str, title: str, kind: str) -> Component:
    data = attributes(data_stage=name, aria_label=title)
    return html.Div(className=kind, role="application", tabIndex=0, **data)


def card(head: Sequence[Part], body: Part, foot: Sequence[Part], name: str) -> Component:
    """A stage in a frame, with a title above and its outcome below."""
    above = html.Div(head, className="head", id=f"head-{name}")
    below = html.Div(foot, className="foot", id=f"foot-{name}")
    return html.Div([above, body, below], className="card", id=f"card-{name}")


def card_grid(cards: Sequence[Component]) -> Component:
    return html.Div(cards, className=f"cards of-{len(cards)}")


def live(name: str, style: str = "") -> Component:
    """The picture's text of this name. It is updated during a drag."""
    return html.Span(className=style, **attributes(data_live=name))


def facts(names: Mapping[str, str]) -> Component:
    """Live values with their labels, given as label → name."""
    pairs = [html.Div([html.Dt(label), html.Dd(live(name))]) for label, name in names.items()]
    return html.Dl(pairs, className="facts")


def legend(entries: Iterable[tuple[Component, Content]]) -> Component:
    """Glyphs with their meanings."""
    return html.Div(
        [html.Span([key, html.Span(text)]) for key, text in entries], className="legend"
    )


def maths(*lines: str) -> Component:
    """LaTeX, a line each. It must hold none of a user's own text."""
    # Markdown typesets only when it is mounted, so a line that changes needs a new key.
    body = [
        html.Div(dcc.Markdown(rf"$\displaystyle {line}$", mathjax=True), key=line) for line in lines
    ]
    return html.Div(body, className="maths", tabIndex=0)


def table(header: Sequence[Content], rows: Iterable[Sequence[Content] | Component]) -> Component:
    """A row is its cells, or a finished `html.Tr`."""
    body = [r if isinstance(r, Component) else html.Tr([html.Td(cell) for cell in r]) for r in rows]
    head = html.Thead(html.Tr([html.Th(cell) for cell in header]))
    return html.Div(html.Table([head, html.Tbody(body)]), className="table", tabIndex=0)


def progress(done: int, total: int, stop: Component | None = None) -> Part:
    """How far long work has come. It is gone when the work is done."""
    bar = html.Progress(value=str(done), max=total, **attributes(aria_label="Progress"))
    return row(bar, stop) if done < total else None


def player() -> Component:
    """Room for the player, which the browser builds and runs by itself."""
    return html.Div(className="player", id="player", disable_n_clicks=True)


def tab_bar(titles: Mapping[str, str], chosen: str, is_enlarged: bool) -> list[Part]:
    """Tabs that open the inspector by setting the scene's `tab`. A second click closes it."""
    tabs = [option(title, "tab", name, name == chosen, off="") for name, title in titles.items()]
    close = button("Close", path="tab", value="", symbol="close", style="icon")
    corner = [enlarge_button(WHOLE_TAB, is_enlarged, "tab"), close] if chosen in titles else []
    return [html.Div(tabs, className="tabs"), *corner]


def inspector(title: str, *parts: Part) -> Component:
    return html.Section([html.H2(title, className="unseen"), *parts], id=_slug("inspect", title))
