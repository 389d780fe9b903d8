"""The tab "Network": the chosen racer's weights as a diagram, and the spectrum of H there."""

import numpy as np
from dash.development.base_component import Component

import core
from core import Window
from core.arrays import Array
from dashboard.drawing.charts import curve, span
from dashboard.drawing.drawing import Axis, Drawing
from dashboard.drawing.marks import Dots, Label, Line, Mark
from dashboard.page import Picture
from dashboard.pages.fit.fit import Fit
from dashboard.racing.panels import racer_chips
from dashboard.ui import parts
from dashboard.ui.icons import glyph
from dashboard.wording import number

POSITIVE, NEGATIVE = "accent", "bad"
MOST_LABELLED = 5
"""With more hidden units than this, there is no room to write the weights."""


def draw_network(fit: Fit, network: core.Network) -> Picture:
    run = fit.heat.chosen.run
    if not run:
        return Picture()
    w = run.path[fit.heat.row_of(run)]
    values = core.spectrum(network, w)
    texts = {
        "λmax": number(values.max(initial=-np.inf)),
        "λmin": number(values.min(initial=np.inf)),
        "downward": f"{np.count_nonzero(values < 0)} of {len(values)}",
    }
    drawings = {"diagram": _diagram(*network.layers(w)), "spectrum": _spectrum(values)}
    return Picture(drawings, texts, follows_step=True)


def _column(x: float, count: int, reach: float) -> Array:
    """Places for units, from the top down."""
    return curve(np.full(count, x), reach * (1 - (2 * np.arange(count) + 1) / count))


def _diagram(u: Array, v: Array) -> Drawing:
    """Inputs, hidden units and the output, each layer under its constant 1."""
    inputs, hidden = _column(0, u.shape[1], 0.6), _column(1.35, v.shape[1], 1.1)
    output = np.array([2.0, 0.0])
    # Each input writes its weights at its own distance along the links, so that none collide.
    written_at = 0.87, 0.66, 0.45
    links = [(inputs[i], hidden[1 + j], float(w), written_at[i]) for (j, i), w in np.ndenumerate(u)]
    links += [(hidden[j], output, w, 0.35) for j, w in enumerate(v[0])]
    largest = max(abs(u).max(), abs(v).max()) or 1.0
    marks: list[Mark] = [_link(a, b, w / largest) for a, b, w, _ in links]
    if len(u) <= MOST_LABELLED:
        marks += [Label(a + at * (b - a), _weight(w), _ink(w)) for a, b, w, at in links]
    marks += _units(inputs, hidden, output)
    return Drawing(Window(-0.16, 2.16, -1.12, 1.12), marks, axes=None)


def _units(inputs: Array, hidden: Array, output: Array) -> list[Mark]:
    names = ["1", "x"] if len(inputs) == 2 else ["1", "x₁", "x₂"]
    return [
        Dots(hidden[1:], "ink", float(np.clip(60 / len(hidden), 1.2, 5))),
        Dots([*inputs[1:], output], "ink", 5),
        Dots([inputs[0], hidden[0]], "muted", 4, "square"),
        *(Label(at, name, shift=(-1.2, 0)) for at, name in zip(inputs, names, strict=True)),
        Label(hidden[0], "1", shift=(-1.2, 0)),
        Label(output, "y", shift=(1.2, 0)),
    ]


def _weight(w: float) -> str:
    return number(round(w, 2), 2)


def _ink(value: float) -> str:
    return POSITIVE if value >= 0 else NEGATIVE


def _link(a: Array, b: Array, share: float) -> Line:
    return Line([a, b], _ink(share), 0.4 + 4 * abs(float(share)), opacity=0.35)


def _spectrum(values: Array) -> Drawing:
    """The size of each eigenvalue, the largest first."""
    ranked = values[np.argsort(-abs(values))]
    places = curve(1 + np.arange(len(ranked)), np.log10(abs(ranked)))
    radius = 3.2 if len(ranked) < 60 else 1.8
    marks = [
        Dots(places[ranked > 0], POSITIVE, radius),
        Dots(places[ranked < 0], NEGATIVE, radius, "square"),
    ]
    window = Window(*span([0, len(ranked) + 1], 0.02), *span(places[:, 1], 0.15))
    return Drawing(window, marks, axes=(Axis("rank", "count"), Axis("|λ|", "log", grid=True)))


def network_tab(fit: Fit) -> Component:
    entry = fit.heat.chosen
    if not entry.run:
        return parts.inspector("Network", racer_chips(fit.heat), parts.note(entry.verdict))
    return parts.inspector(
        "Network",
        racer_chips(fit.heat),
        parts.chart("diagram", "The network, with each weight as a line"),
        parts.facts({"λmax": "λmax", "λmin": "λmin", "Curving down": "downward"}),
        parts.chart("spectrum", "The eigenvalues of the Hessian"),
        parts.legend([(glyph(POSITIVE), "positive"), (glyph(NEGATIVE, "square"), "negative")]),
        parts.note("Both follow the player. A wide spectrum of H is what slows plain descent."),
    )
