"""The tab "Network": the chosen racer's weights as a diagram, and the spectrum of H there."""

import numpy as np

from core import InputError, Window
from core.arrays import Array
from core.formatting import number
from core.theory.workings import spectrum
from dashboard.components import parts
from dashboard.components.icons import glyph
from dashboard.components.parts import Part
from dashboard.drawing.charts import curve, span
from dashboard.drawing.drawing import Axis, Drawing
from dashboard.drawing.marks import Dots, Label, Line, Mark
from dashboard.drawing.picture import Picture
from dashboard.jobs.budget import Budget
from dashboard.pages.fit.solve import FitResult
from dashboard.pages.fit.tabs.tab import FitTab
from dashboard.pages.shared.race.layout import racer_chips

POSITIVE, NEGATIVE = "accent", "bad"
MOST_LABELLED = 5
"""With more hidden units than this, there is no room to write the weights."""
COLUMN = 0.9
"""The width of a column of weights, where the network is 2 wide."""


class NetworkTab(FitTab):
    name, title = "network", "Network"

    @classmethod
    def controls(cls, result: FitResult) -> list[Part]:
        return [racer_chips(result.race)]

    def solve(self, budget: Budget) -> None:
        network = self.result.require_model().objective
        if not (run := self.race.chosen.run):
            raise InputError(self.race.chosen.verdict)
        w = run.path[self.race.row_of(run)]
        self.layers = network.layers(w)
        self.eigenvalues = spectrum(network, w)

    def draw(self) -> Picture:
        values = self.eigenvalues
        texts = {
            "λmax": number(values.max(initial=-np.inf)),
            "λmin": number(values.min(initial=np.inf)),
            "downward": f"{np.count_nonzero(values < 0)} of {len(values)}",
        }
        drawings = {"diagram": _diagram(*self.layers), "spectrum": _spectrum(values)}
        return Picture(drawings, texts, follows_step=True)

    def layout(self) -> list[Part]:
        note = "Curvatures that differ widely slow plain descent. Zeros are not plotted."
        if self.result.scene.standardise:
            note += " The weights and H are those of the scaled points."
        return [
            parts.chart("diagram", "The network, with each weight as a line"),
            parts.facts({"Largest λ": "λmax", "Least λ": "λmin", "Negative": "downward"}),
            parts.chart("spectrum", "The eigenvalues of the Hessian"),
            parts.legend([(glyph(POSITIVE), "positive"), (glyph(NEGATIVE, "square"), "negative")]),
            parts.note(note),
        ]


def _column(x: float, count: int, reach: float) -> Array:
    """Places for units, from the top down."""
    return curve(np.full(count, x), reach * (1 - (2 * np.arange(count) + 1) / count))


def _diagram(u: Array, v: Array) -> Drawing:
    """Inputs, hidden units and the output, each layer under its constant 1."""
    inputs, hidden = _column(0, u.shape[1], 0.6), _column(1.1, v.shape[1], 1.1)
    output = np.array([2.0, 0.0])
    names = ["1", "x"] if len(inputs) == 2 else ["1", "x₁", "x₂"]
    links = [(inputs[i], hidden[1 + j], w) for (j, i), w in np.ndenumerate(u)]
    links += [(hidden[j], output, w) for j, w in enumerate(v[0])]
    largest = max(abs(u).max(), abs(v).max()) or 1.0
    marks: list[Mark] = [
        *(Line([a, b], _colour(w), 0.4 + 4 * abs(w / largest), opacity=0.35) for a, b, w in links),
        Dots(hidden[1:], "ink", float(np.clip(60 / len(hidden), 1.2, 5))),
        Dots([*inputs[1:], output], "ink", 5),
        Dots([inputs[0], hidden[0]], "muted", 4, "square"),
        *(Label(at, name, shift=(-1.2, 0)) for at, name in zip(inputs, names, strict=True)),
        Label(hidden[0], "1", shift=(-1.2, 0)),
        Label(output, "y", shift=(1.2, 0)),
    ]
    if len(u) > MOST_LABELLED:
        return Drawing(Window(-0.2, 2.2, -1.12, 1.12), marks, axes=None)
    columns = {f"{name} →": weights for name, weights in zip(names, u.T, strict=True)}
    marks += _table(columns | {"→ y": v[0]}, hidden[:, 1])
    return Drawing(Window(-0.45, 2.35 + COLUMN * (len(names) + 1), -1.12, 1.4), marks, axes=None)


def _table(columns: dict[str, Array], heights: Array) -> list[Mark]:
    """The weights in rows, each level with its hidden unit. The constant has only a weight out."""
    marks: list[Mark] = []
    for i, (title, weights) in enumerate(columns.items(), 1):
        x, rows = 2.3 + COLUMN * i, zip(heights[-len(weights) :], weights, strict=True)
        marks.append(Label((x, 1.24), title, "muted", "right"))
        marks += [Label((x, y), number(round(w, 2), 2), _colour(w), "right") for y, w in rows]
    return marks


def _colour(value: float) -> str:
    return POSITIVE if value >= 0 else NEGATIVE


def _spectrum(values: Array) -> Drawing:
    """The size of each eigenvalue, the largest first."""
    ranked = values[np.argsort(-abs(values))]
    places = curve(1 + np.arange(len(ranked)), np.log10(abs(ranked)))
    radius = 4 if len(ranked) < 60 else 1.8
    marks = [
        Dots(places[ranked > 0], POSITIVE, radius),
        Dots(places[ranked < 0], NEGATIVE, radius, "square"),
    ]
    window = Window(*span([0, len(ranked) + 1], 0.06), *span(places[:, 1], 0.3))
    axes = Axis("rank", "count"), Axis("Curvature |λ|", "log", grid=True)
    return Drawing(window, marks, axes=axes)
