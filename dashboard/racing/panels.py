"""The race's layout: a card for each racer, with its stage, its verdict and its settings."""

from dataclasses import replace

from dash import html
from dash.development.base_component import Component

import core
from dashboard.racing.heat import Entry, Heat, defaults_on
from dashboard.racing.scene import MOST_RACERS
from dashboard.ui import parts
from dashboard.ui.controls import Notch, button, control, control_for, option, select, slider
from dashboard.ui.icons import glyph
from dashboard.ui.parts import Part


def panels(heat: Heat, where: str = "on the contours", refit: str = "refit_map") -> Component:
    """The stages of the race, arranged as the scene says."""
    if heat.scene.arrangement != "panels":
        return with_roster(heat, parts.stage("panel-0", "Every method's path on the contours"))
    cards = [
        _card(
            heat,
            entry,
            parts.stage(f"panel-{entry.index}", f"{entry.method.title} {where}", refit),
        )
        for entry in heat.entries
    ]
    return parts.card_grid(cards)


def with_roster(heat: Heat, *pictures: Component) -> Component:
    """Pictures that all racers share, above a card for each."""
    cards = html.Div([_card(heat, entry, None) for entry in heat.entries], className="roster")
    return html.Div([html.Div(pictures, className="card shared"), cards], className="overlay")


def _card(heat: Heat, entry: Entry, stage: Part) -> Component:
    i = entry.index
    settings = [s for s in entry.method.settings if entry.settings and s.applies(entry.settings)]
    deeper = [_setting(heat, entry, s) for s in settings if not s.primary]
    reset = button("Back to the defaults", action="tune_racer", value=[i, {}], style="link")
    more = parts.stack(*deeper, reset)
    remove = button("Remove", action="remove_racer", value=i, symbol="close", style="icon")
    head = [
        glyph(entry.colour, entry.shape),
        html.H3(parts.live(f"title-{i}")),
        html.Span(
            parts.live(f"counts-{i}"),
            className="counts",
            title="Steps, and evaluations of E, g and H",
        ),
        parts.menu("Settings", "settings", more, bare=True) if settings else None,
        remove if len(heat.entries) > 1 else None,
    ]
    dials = [_setting(heat, entry, s) for s in settings if s.primary]
    tint = {"--accent": f"var(--{entry.colour})"}
    foot = [parts.live(f"verdict-{i}", "verdict"), html.Div(dials, className="dials", style=tint)]
    return parts.card(head, stage, foot, str(i))


def _setting(heat: Heat, entry: Entry, setting: core.Setting) -> Component:
    path, value = f"racers.{entry.index}.settings.{setting.name}", entry.settings[setting.name]
    if isinstance(setting, core.Number) and setting.name == "eta":
        return _rate_slider(heat, entry, setting, path)
    return control_for(setting, path, value)


def _rate_slider(heat: Heat, entry: Entry, setting: core.Number, path: str) -> Component:
    """η, over a range that suits the surface, with its limit and best where theory has them."""
    method, bowl, eta = entry.racer.method, heat.bowl_of(entry), float(entry.settings["eta"])
    usual = float(defaults_on(heat.course, method)["eta"])
    around_usual = replace(setting, low=usual / 100, high=usual * 30)
    if not bowl or method not in core.LIMIT_FORMULAS or bowl.eigenvalues[-1] <= 0:
        return slider(around_usual, path, eta)
    mu = float(entry.settings.get("mu", 0))
    notches = [Notch(core.stability_limit(method, bowl.eigenvalues, mu), "limit", danger=True)]
    if best := core.best_eta(method, bowl.eigenvalues, mu):
        notches.append(Notch(best, "best"))
    if not heat.course.exact:
        return slider(around_usual, path, eta, notches)
    top = 1.3 * max(core.stability_limit(method, bowl.eigenvalues, mu) for mu in (0, 0.7))
    return slider(replace(setting, low=top / 1000, high=top, log=False), path, eta, notches)


def methods_section(heat: Heat) -> Component:
    groups: dict[str, dict[str, str]] = {}
    for name, method in core.METHODS.items():
        group = "Not for this surface" if method.refusal(heat.course.objective) else "Methods"
        groups.setdefault(group, {})[name] = method.title
    add = select("Add a method", groups, action="add_racer", prompt="Add a method…", labelled=False)
    full = parts.note(f"{MOST_RACERS} methods is the most.")
    return parts.section(
        "Methods",
        add if len(heat.entries) < MOST_RACERS else full,
        control(heat.scene, "max_steps"),
    )


def racer_chips(heat: Heat) -> Component:
    """Chooses the racer that a tab is about."""
    chips = [
        option(
            [glyph(e.colour, e.shape), html.Span(e.title)], "selected", e.index, e is heat.chosen
        )
        for e in heat.entries
    ]
    return html.Div(chips, className="chips")


def racer_legend(heat: Heat) -> Component:
    return parts.legend((glyph(entry.colour, entry.shape), entry.title) for entry, _ in heat.runs)
