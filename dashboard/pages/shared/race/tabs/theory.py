"""The tab "Theory": what the eigenvalues predict, beside what the chosen racer did."""

from functools import lru_cache

import numpy as np

import core
from core import Window
from core.formatting import number
from core.landscape import cell_centres
from core.optimizers.method import Recurrence
from core.optimizers.verdict import Outcome
from core.theory.rates import line_search_rate, predicted_decay, predicted_rate
from core.theory.workings import is_exact_steepest_descent, measured_decay
from dashboard.components import parts
from dashboard.components.controls import button
from dashboard.components.icons import glyph
from dashboard.components.parts import Part
from dashboard.drawing.charts import curve
from dashboard.drawing.drawing import Axis, Drawing, Handle, Layer
from dashboard.drawing.marks import Dots, Label, Line, Mark, Marker, shaded
from dashboard.drawing.numbers import vector
from dashboard.drawing.picture import Picture
from dashboard.jobs.budget import Budget
from dashboard.pages.shared.race.solve import RacerResult, bowl_for
from dashboard.pages.shared.race.tabs.tab import HasRace, RaceTab

DECAY_STEPS = 30
EXTREMES: dict[int, tuple[str, Marker]] = {0: ("accent", "circle"), -1: ("bad", "square")}
"""How the gentlest and the stiffest direction are drawn."""
DIRECTIONS = {0: "gentle", -1: "steep"}
FACTS = {"Predicted rate": "predicted", "Measured rate": "measured"}
RATE_NOTE = "The rate is the share of the distance to the minimum that a step leaves."
NO_BOWL = "The theory of rates needs a minimum where E curves up every way. This run leads to none."


class TheoryTab(RaceTab[HasRace]):
    name = "theory"
    title = "Theory"

    def solve(self, budget: Budget) -> None:
        entry = self.race.chosen
        run = entry.run
        bowl = bowl_for(self.race.problem, run) if run else None
        self.bowl = bowl if bowl and bowl.is_positive else None
        if not (run and self.bowl):
            return
        values = self.bowl.eigenvalues
        self.converged = run.outcome is Outcome.CONVERGED
        self.measured_rate = core.measured_rate(run.path, self.bowl.centre)
        self.measured = measured_decay(self.bowl, run.path[: DECAY_STEPS + 1])
        self.noisy = entry.method.is_noisy(entry.settings)
        self.bound = line_search_rate(values) if is_exact_steepest_descent(run) else None
        self.best = None
        constant = entry.settings.get("schedule", "constant") == "constant"
        if (theory := entry.method.theory) and constant and not self.noisy:
            self.best = core.best_tuning(theory, values)
            self.eta = float(entry.settings["eta"])
            self.rate = float(predicted_rate(theory, values, self.eta, entry.mu))
            steps = len(self.measured) - 1
            self.predicted = predicted_decay(theory, values, steps, self.eta, entry.mu)
            # Plain descent is the bottom edge of momentum's map.
            self.rate_map = _rate_map(theory._replace(momentum=True), values[0], values[-1])

    def marks(self, entry: RacerResult) -> list[Mark]:
        """A ring around the minimum that the theory is about."""
        plane = self.result.plane
        if self.race.problem.exact or not (self.bowl and plane and entry is self.race.chosen):
            return []
        return [Dots([plane.project(self.bowl.centre)], entry.colour, 10, hollow=True)]

    def draw(self) -> Picture:
        if not self.bowl:  # during a drag the charts stay in the layout, so they are emptied
            reason = NO_BOWL if self.race.chosen.run else self.race.chosen.verdict
            blank = dict.fromkeys(["decay", "rate-map"], Drawing(Window(0, 1, 0, 1), axes=None))
            return Picture(blank, dict.fromkeys(FACTS.values(), "none") | {"scope": reason})
        drawings = {"decay": self._draw_decay()}
        predicted = "none" if self.bound is None else f"≤ {_rate(self.bound)}"
        if self.best:
            predicted = _rate(self.rate)
            drawings["rate-map"] = self._draw_rate_map()
        texts = {
            "scope": self._scope(self.bowl),
            "predicted": predicted,
            "measured": "none" if self.measured_rate is None else _rate(self.measured_rate),
        }
        for column, name in DIRECTIONS.items():
            what = f"{name} direction," if self.bowl.size > 1 else "curvature"
            texts[name] = f"{what} λ = {number(self.bowl.eigenvalues[column])}"
        return Picture(drawings, texts)

    def layout(self) -> list[Part]:
        head = [self.chips(), parts.live("scope", "note")]
        if not self.bowl:
            return head
        entry = self.race.chosen
        numbers = [parts.facts(FACTS), parts.note(RATE_NOTE)] if self.race.scene.numbers else []
        keys = [(glyph(*EXTREMES[i]), parts.live(name)) for i, name in DIRECTIONS.items()]
        keys = keys[-self.bowl.size :]  # one weight has one direction
        decay = [*head, *numbers, parts.chart("decay", "Each eigen-coordinate, step by step")]
        if not self.best:
            advice = "Choose descent or momentum at a constant η to see the map of rates."
            return [*decay, parts.legend(keys), parts.note(advice), self.options()]
        tuned = {"eta": self.best.eta}
        if "mu" in entry.settings:
            tuned["mu"] = min(self.best.mu, 0.999)
        legend = parts.legend([*keys, (glyph("muted", "line"), "predicted")])
        use = button("Use the best", action="tune_racer", value=[entry.index, tuned], style="link")
        return [
            *decay,
            None if self.race.scene.enlarged == "rate-map" else legend,
            parts.chart("rate-map", "The rate of convergence for each η and μ"),
            parts.note("Drag on the map. Deeper is faster."),
            self.options(use),
        ]

    def _scope(self, bowl: core.Quadratic) -> str:
        """Where the theory holds, and why it predicts nothing for some racers."""
        entry = self.race.chosen
        said = []
        if not self.race.problem.exact:
            place = vector(bowl.centre.round(6))
            which = "this run reaches" if self.converged else "this run has not reached"
            said.append(f"This holds only near the ringed minimum at {place}, which {which}.")
            said.append(f"There κ = {number(bowl.condition)}.")
        if self.noisy:
            said.append("Here g is noisy, so the theory of exact gradients predicts no rate.")
        if not entry.method.rule:
            said.append("This method is your own, so its rate is measured and not predicted.")
        return " ".join(said)

    def _draw_decay(self) -> Drawing:
        """The extreme eigen-coordinates as shares of their start, measured and predicted."""
        taus = np.arange(len(self.measured))
        marks: list[Mark] = [Line([(-1, 0), (DECAY_STEPS + 1, 0)], "rule")]
        for column, (colour, shape) in EXTREMES.items():
            if self.best:
                marks.append(Line(curve(taus, self.predicted[:, column]), colour, 1.3, opacity=0.7))
            marks.append(Dots(curve(taus, self.measured[:, column]), colour, 3, shape))
        reach = float(np.clip(abs(np.nan_to_num(self.measured)).max(), 1, 5))
        last = max(taus[-1], 4)
        window = Window(-0.03 * last, 1.03 * last, -1.25 * reach, 1.45 * reach)
        return Drawing(window, marks, axes=(Axis("step", "count"), Axis("Share of the way left")))

    def _draw_rate_map(self) -> Drawing:
        entry = self.race.chosen
        window, backdrop = self.rate_map
        settings = f"racers.{entry.index}.settings"
        mu_path = f"{settings}.mu" if "mu" in entry.settings else None
        limits = Window(window.x1 / 500, window.x1, 0, 0.99 if mu_path else 0)
        paths = f"{settings}.eta", mu_path
        handle = Handle(paths, (self.eta, entry.mu), colour=entry.colour, limits=limits)
        shown = window._replace(y0=-0.15)
        return Drawing(
            shown,
            backdrop=[backdrop],
            axes=(Axis("Learning rate η"), Axis("Momentum μ")),
            handles=[handle],
        )


def _rate(rate: float) -> str:
    """Four decimals tell 0.9992 from 1, and leave no residue where a step lands exactly."""
    return number(round(rate, 4), 4)


@lru_cache(maxsize=8)
def _rate_map(method: Recurrence, least: float, greatest: float) -> tuple[Window, Layer]:
    """The rate for every η and μ."""
    values = least, greatest
    mus = np.linspace(0, 1, 21)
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
        Dots([best[:2]], "ink", 13, "star"),  # larger than the handle, which may stand on it
        Label(best[:2], "fastest", "ink", "right", (-1.6, 0), bold=True),
    )
    return window, Layer(*marks)
