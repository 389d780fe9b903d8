"""The tab "Theory": what the eigenvalues predict, beside what the chosen racer did."""

from functools import lru_cache

import numpy as np
from dash import html
from dash.development.base_component import Component

import core
from core import Window
from core.curvature import Shape
from core.formatting import number
from core.landscape import cell_centres
from core.theory.rates import LIMIT_FORMULAS, line_search_rate, predicted_decay, predicted_rate
from core.theory.workings import measured_decay
from dashboard.components import parts
from dashboard.components.controls import Content, button
from dashboard.components.icons import glyph
from dashboard.components.parts import Part
from dashboard.drawing.charts import curve
from dashboard.drawing.drawing import Axis, Drawing, Handle, Layer
from dashboard.drawing.marks import Dots, Label, Line, Mark, Marker, shaded
from dashboard.drawing.picture import Picture
from dashboard.pages.shared.race.layout import racer_chips
from dashboard.pages.shared.race.solve import Entry, RaceResult
from dashboard.pages.shared.race.tabs.tab import HasRace, RaceTab

DECAY_STEPS = 30
EXTREMES: dict[int, tuple[str, Marker]] = {0: ("accent", "circle"), -1: ("bad", "square")}
"""How the gentlest and the stiffest direction are drawn."""


def _bowl(race: RaceResult) -> core.Quadratic | None:
    bowl = race.bowl_of(race.chosen)
    return bowl if bowl and bowl.shape is Shape.BOWL and bowl.eigenvalues[0] > 0 else None


def _is_covered(entry: Entry) -> bool:
    """Whether the theory of fixed rates applies to this racer."""
    return entry.racer.method in LIMIT_FORMULAS and entry.settings.get("schedule") == "constant"


def _eta_mu(entry: Entry) -> tuple[float, float]:
    return float(entry.settings["eta"]), float(entry.settings.get("mu", 0))


def draw_theory(race: RaceResult) -> Picture:
    bowl, entry = _bowl(race), race.chosen
    if not bowl or not entry.run:
        return Picture()
    method, values = entry.racer.method, bowl.eigenvalues
    drawings = {"decay": _decay(bowl, entry, entry.run)}
    predicted = "none"
    if _is_covered(entry):
        predicted = number(float(predicted_rate(method, values, *_eta_mu(entry))), 4)
        drawings["rate-map"] = _rate_map(bowl, entry)
    elif method == "line_search":
        predicted = f"≤ {number(line_search_rate(values) or 0, 4)}"
    measured = core.measured_rate(entry.run.path, bowl.centre)
    texts = {
        "eigenvalues": f"{number(values[0])} … {number(values[-1])}",
        "condition": number(bowl.condition),
        "predicted": predicted,
        "measured": "none" if measured is None else number(measured, 4),
    }
    return Picture(drawings, texts)


def _decay(bowl: core.Quadratic, entry: Entry, run: core.Run) -> Drawing:
    """The extreme eigen-coordinates as shares of their start: dots measured, lines predicted."""
    measured = measured_decay(bowl, run.path[: DECAY_STEPS + 1])
    taus = np.arange(len(measured))
    marks: list[Mark] = [Line([(-1, 0), (DECAY_STEPS + 1, 0)], "rule")]
    for column, (colour, shape) in EXTREMES.items():
        if _is_covered(entry):
            shares = predicted_decay(run.method, bowl.eigenvalues, len(taus) - 1, *_eta_mu(entry))
            marks.append(Line(curve(taus, shares[:, column]), colour, 1.3, opacity=0.7))
        marks.append(Dots(curve(taus, measured[:, column]), colour, 3, shape))
    reach = float(np.clip(abs(np.nan_to_num(measured)).max(), 1, 5))
    window = Window(-0.03 * max(taus[-1], 4), 1.03 * max(taus[-1], 4), -1.25 * reach, 1.45 * reach)
    return Drawing(window, marks, axes=(Axis("step", "count"), Axis("share of the start")))


def _rate_map(bowl: core.Quadratic, entry: Entry) -> Drawing:
    """The rate for every η and μ. Plain descent is the bottom edge of momentum's map."""
    method = "momentum" if entry.racer.method == "gd" else entry.racer.method
    window, backdrop = _rate_backdrop(method, bowl.eigenvalues[0], bowl.eigenvalues[-1])
    settings = f"racers.{entry.index}.settings"
    paths = f"{settings}.eta", f"{settings}.mu" if "mu" in entry.settings else None
    limits = Window(window.x1 / 500, window.x1, 0, 0.99 if paths[1] else 0)
    handle = Handle(paths, _eta_mu(entry), colour=entry.colour, limits=limits)
    shown = window._replace(y0=-0.06)
    return Drawing(shown, backdrop=[backdrop], axes=(Axis("η"), Axis("μ")), handles=[handle])


@lru_cache(maxsize=8)
def _rate_backdrop(method: str, least: float, greatest: float) -> tuple[Window, Layer]:
    values, mus = (least, greatest), np.linspace(0, 1, 21)
    edge = curve([core.stability_limit(method, values, mu) for mu in mus], mus)
    window = Window(0, 1.06 * edge[:, 0].max(), 0, 1)
    cells = cell_centres(window, 150, 90)
    rates = predicted_rate(method, values, cells[..., 0], cells[..., 1])
    best = core.best_tuning(method, values)
    assert best, "a bowl has a best tuning"
    speed = np.where(rates < 1, np.log(rates) / np.log(max(best.rate, 0.05)), np.nan)
    marks = (
        shaded(np.ceil(10 * speed) / 10, window, ["paper", "terrain"], opacity=0.9),
        Line(edge, "bad", 1.8),
        Label(edge[6], "diverges", "bad", "left", (0.7, 0)),
        Dots([best[:2]], "ink", 5, "star"),
    )
    return window, Layer(*marks)


def theory_tab(race: RaceResult) -> list[Part]:
    bowl, entry = _bowl(race), race.chosen
    if not bowl:
        reason = "The theory of rates needs a minimum where E curves up every way."
        return [parts.note(reason)]
    if not entry.run:
        return [racer_chips(race), parts.note(entry.verdict)]
    local = "E is no bowl, so this holds only close to the minimum."
    keys = [
        (glyph(*EXTREMES[0]), "along λmin"),
        (glyph(*EXTREMES[-1]), "along λmax"),
    ]
    law: Content = ["(1 − ηλ)", html.Sup("τ")] if entry.racer.method == "gd" else "predicted"
    return [
        racer_chips(race),
        None if race.problem.exact else parts.note(local),
        parts.facts(
            {
                "λ": "eigenvalues",
                "κ": "condition",
                "Predicted rate": "predicted",
                "Measured": "measured",
            }
        ),
        parts.chart("decay", "Each eigen-coordinate, step by step"),
        parts.legend([*keys, (glyph("muted", "line"), law)] if _is_covered(entry) else keys),
        *_rate_map_parts(bowl, entry),
    ]


def _rate_map_parts(bowl: core.Quadratic, entry: Entry) -> list[Component]:
    best = core.best_tuning(entry.racer.method, bowl.eigenvalues) if _is_covered(entry) else None
    if not best:
        return [parts.note("Choose descent or momentum at a constant η to see the map of rates.")]
    tuned = {"eta": best.eta} | ({"mu": min(best.mu, 0.999)} if "mu" in entry.settings else {})
    use = button("Use the best", action="tune_racer", value=[entry.index, tuned], style="link")
    return [
        parts.chart("rate-map", "The rate of convergence for each η and μ"),
        parts.note(["Drag on the map. Deeper is faster, and the star is fastest. ", use]),
    ]


class TheoryTab(RaceTab[HasRace]):
    name, title = "theory", "Theory"

    def draw(self) -> Picture:
        return draw_theory(self.race)

    def layout(self) -> list[Part]:
        return theory_tab(self.race)
