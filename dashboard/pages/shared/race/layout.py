"""The race's layout: a card for each racer, with its stage, its verdict and its settings."""

from dataclasses import replace
from functools import lru_cache

from dash import html
from dash.development.base_component import Component

from core import Method
from core.optimizers.settings import Number, Setting, Value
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
from dashboard.pages.shared.race.methods import is_built_in
from dashboard.pages.shared.race.scene import MOST_RACERS
from dashboard.pages.shared.race.solve import RaceResult, RacerResult, RateScale
from dashboard.scenes.registry import current_registry

ADDED = "Your own"
UNSUITED = "Not for this surface"
NO_DIAL = "It chooses its own steps."


def panels(race: RaceResult, where: str = "on the contours", refit: str = "refit_map") -> Component:
    """The stages of the race, arranged as the scene says."""
    if race.scene.arrangement != "panels":
        return with_roster(race, parts.stage("panel-0", f"Every method's path {where}"))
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
    return html.Div(
        [html.Div(pictures, className="card shared"), roster(race)], className="overlay"
    )


def roster(race: RaceResult) -> Component:
    """A card for each racer, without a stage."""
    return html.Div([_card(race, entry, None) for entry in race.entries], className="roster")


def _card(race: RaceResult, entry: RacerResult, stage: Part) -> Component:
    i = entry.index
    dials, menu = _settings(i, entry.method, entry.rate_scale, race.problem.exact, **entry.settings)
    remove = button("Remove", action="remove_racer", value=i, symbol="close", style="icon")
    head = [
        racer_key(race, entry),
        html.H3(parts.live(f"title-{i}")),
        parts.live(f"verdict-{i}", "verdict"),
        menu if entry.settings or entry.racer.settings else None,
        remove if len(race.entries) > 1 else None,
    ]
    tint = {"--accent": f"var(--{entry.colour})"}
    if entry.run and is_built_in(entry.method) and not dials:
        dials = [parts.note(NO_DIAL)]
    foot = [html.Div(dials, className="racer-dials", style=tint)]
    return parts.card(head, stage, foot, str(i))


@lru_cache(maxsize=64, typed=True)
def _settings(
    i: int, method: Method, scale: RateScale | None, exact: bool, /, **values: Value
) -> tuple[list[Component], Component]:
    """A racer's dials, and the menu of its other settings. A drag seldom changes them."""
    dials: list[Component] = []
    deeper: list[Component] = []
    for setting in (s for s in method.settings if values and s.applies(values)):
        path = f"racers.{i}.settings.{setting.name}"
        made = _setting(setting, path, values[setting.name], scale, exact)
        (dials if setting.primary else deeper).append(made)
    reset = button("Back to the defaults", action="tune_racer", value=[i, {}], style="link")
    return dials, parts.menu("Settings", "settings", parts.stack(*deeper, reset), bare=True)


def _setting(
    setting: Setting, path: str, value: Value, scale: RateScale | None, exact: bool
) -> Component:
    if isinstance(setting, Number):  # a screen reader names a slider by its help
        setting = replace(setting, help=f"{setting.label}. {setting.help}")
    if not (isinstance(setting, Number) and setting.name == "eta" and scale):
        return control_for(setting, path, value)
    local = "" if exact else "local\xa0"
    notches = [Notch(scale.limit, f"{local}limit", danger=True)] if scale.limit else []
    notches += [Notch(scale.best, f"{local}best")] if scale.best else []
    scaled = replace(setting, low=scale.low, high=scale.high, log=scale.log)
    return slider(scaled, path, float(value), notches)


def methods_section(race: RaceResult) -> Component:
    groups: dict[str, dict[str, str]] = {ADDED: {}}
    for name, method in current_registry().methods.items():
        group = method.family if is_built_in(method) else ADDED
        unsuited = method.refusal(race.problem.objective)
        groups.setdefault(UNSUITED if unsuited else group, {})[name] = method.title
    groups[UNSUITED] = groups.pop(UNSUITED, {})
    groups = {title: group for title, group in groups.items() if group}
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
        option([racer_key(race, e), html.Span(e.title)], "selected", e.index, e is race.chosen)
        for e in race.entries
    ]
    return html.Div(chips, className="chips")


def racer_legend(race: RaceResult) -> Component:
    return parts.legend((racer_key(race, entry), entry.title) for entry, _ in race.runs)


def racer_key(race: RaceResult, entry: RacerResult) -> Component:
    """A racer's marker, on a piece of its line if any racer's line is dashed."""
    marker = glyph(entry.colour, entry.shape)
    if all(other.dash == "solid" for other in race.entries):
        return marker
    line = glyph(entry.colour, "line" if entry.dash == "solid" else f"dashed {entry.dash}")
    return html.Span([line, marker], className="racer-key")
