"""The race's layout: a card for each racer, with its stage, its verdict and its settings."""

from dataclasses import replace

from dash import html
from dash.development.base_component import Component

import core
from core.optimizers.settings import Number, Setting
from core.theory.rates import LIMIT_FORMULAS, best_eta
from dashboard.components import parts
from dashboard.components.controls import (
    Notch,
    button,
    control,
    control_for,
    option,
    select,
    slider,
)
from dashboard.components.icons import glyph
from dashboard.components.parts import Part
from dashboard.pages.shared.race.scene import MOST_RACERS
from dashboard.pages.shared.race.solve import Entry, RaceResult, defaults_on


def panels(race: RaceResult, where: str = "on the contours", refit: str = "refit_map") -> Component:
    """The stages of the race, arranged as the scene says."""
    if race.scene.arrangement != "panels":
        return with_roster(race, parts.stage("panel-0", "Every method's path on the contours"))
    cards = [
        _card(
            race,
            entry,
            parts.stage(f"panel-{entry.index}", f"{entry.method.title} {where}", refit),
        )
        for entry in race.entries
    ]
    return parts.card_grid(cards)


def with_roster(race: RaceResult, *pictures: Component) -> Component:
    """Pictures that all racers share, above a card for each."""
    cards = html.Div([_card(race, entry, None) for entry in race.entries], className="roster")
    return html.Div([html.Div(pictures, className="card shared"), cards], className="overlay")


def _card(race: RaceResult, entry: Entry, stage: Part) -> Component:
    i = entry.index
    settings = [s for s in entry.method.settings if entry.settings and s.applies(entry.settings)]
    deeper = [_setting(race, entry, s) for s in settings if not s.primary]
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
        remove if len(race.entries) > 1 else None,
    ]
    dials = [_setting(race, entry, s) for s in settings if s.primary]
    tint = {"--accent": f"var(--{entry.colour})"}
    foot = [parts.live(f"verdict-{i}", "verdict"), html.Div(dials, className="dials", style=tint)]
    return parts.card(head, stage, foot, str(i))


def _setting(race: RaceResult, entry: Entry, setting: Setting) -> Component:
    path, value = f"racers.{entry.index}.settings.{setting.name}", entry.settings[setting.name]
    if isinstance(setting, Number) and setting.name == "eta":
        return _rate_slider(race, entry, setting, path)
    return control_for(setting, path, value)


def _rate_slider(race: RaceResult, entry: Entry, setting: Number, path: str) -> Component:
    """η, over a range that suits the surface, with its limit and best where theory has them."""
    method, bowl, eta = entry.racer.method, race.bowl_of(entry), float(entry.settings["eta"])
    usual = float(defaults_on(race.problem, method)["eta"])
    around_usual = replace(setting, low=usual / 100, high=usual * 30)
    if not bowl or method not in LIMIT_FORMULAS or bowl.eigenvalues[-1] <= 0:
        return slider(around_usual, path, eta)
    mu = float(entry.settings.get("mu", 0))
    notches = [Notch(core.stability_limit(method, bowl.eigenvalues, mu), "limit", danger=True)]
    if best := best_eta(method, bowl.eigenvalues, mu):
        notches.append(Notch(best, "best"))
    if not race.problem.exact:
        return slider(around_usual, path, eta, notches)
    top = 1.3 * max(core.stability_limit(method, bowl.eigenvalues, mu) for mu in (0, 0.7))
    return slider(replace(setting, low=top / 1000, high=top, log=False), path, eta, notches)


def methods_section(race: RaceResult) -> Component:
    groups: dict[str, dict[str, str]] = {}
    for name, method in core.METHODS.items():
        group = "Not for this surface" if method.refusal(race.problem.objective) else "Methods"
        groups.setdefault(group, {})[name] = method.title
    add = select("Add a method", groups, action="add_racer", prompt="Add a method…", labelled=False)
    full = parts.note(f"{MOST_RACERS} methods is the most.")
    return parts.section(
        "Methods",
        add if len(race.entries) < MOST_RACERS else full,
        control(race.scene, "max_steps"),
    )


def racer_chips(race: RaceResult) -> Component:
    """Chooses the racer that a tab is about."""
    chips = [
        option(
            [glyph(e.colour, e.shape), html.Span(e.title)], "selected", e.index, e is race.chosen
        )
        for e in race.entries
    ]
    return html.Div(chips, className="chips")


def racer_legend(race: RaceResult) -> Component:
    return parts.legend((glyph(entry.colour, entry.shape), entry.title) for entry, _ in race.runs)
