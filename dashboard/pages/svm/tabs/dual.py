"""Dual: the problem in α as a picture. Each view is a tab of its own."""

import math

import numpy as np
from dash.development.base_component import Component

from core import InputError, Window
from core.arrays import Array
from core.formatting import number
from core.svm.outlines import level_lines
from core.svm.small_duals import OneConstraint, dual_plane
from dashboard.components import parts
from dashboard.components.controls import button
from dashboard.components.icons import glyph
from dashboard.components.parts import Part
from dashboard.components.tab import TabUnavailable
from dashboard.drawing.charts import curve, span
from dashboard.drawing.drawing import Axis, Drawing
from dashboard.drawing.marks import Area, Dots, Label, Line, Mark, Trail, joined, rounded, shaded
from dashboard.drawing.picture import Picture
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.tabs.smo import SmoTab
from dashboard.pages.svm.tabs.tab import USE_HARD_MARGIN, ClassifierTab, label_towards

CELLS = 90
VALLEY = "good"
CONSTRAINT = "series-3"
BOX = "series-5"
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class PlaneTab(SmoTab):
    """Three points: the hill Q(α) on the plane Σαy = 0, and the solver's way up it."""

    name = "dual"
    title = "Dual"
    view = "plane"
    hint = "Drag a point, and watch the top of the hill. On an edge, that point's α is 0."
    key = ()

    def solve(self, budget: Budget) -> None:
        count = np.isin(self.result.problem.classes, self.require_pair()).sum()
        if count != 3:
            raise TabUnavailable(
                f"Each point has a multiplier α, so this dual has {count:,} unknowns. With three "
                "points it can be drawn as a hill.",
                button("Replace the points by three", action="dual_example"),
            )
        super().solve(budget)
        self.plane = dual_plane(self.model)
        self.optimum = self.model.alpha[self.plane.pair]
        history = np.array([self.trace.alpha_at(step) for step in range(self.trace.steps + 1)])
        self.path = history[:, self.plane.pair]
        self.reach = _steady_reach(max(self.path.max(), self.optimum.sum()))
        self.window = Window(*np.multiply(self.reach, (-0.2, 1, -0.2, 1)).tolist())
        self.xs, self.ys = _grid(self.window)
        self.heights = self.plane.value(self.xs, self.ys[:, None])
        self.names = [f"α{point}".translate(_SUBSCRIPTS) for point in self.binary.members]

    def marks(self) -> list[Mark]:
        values = zip(self.names, map(number, self.now.alpha), strict=True)
        return self.plot.beside(self.binary.members, [*map(" = ".join, values)])

    def draw(self) -> Picture:
        first, second = (self.names[i] for i in self.plane.pair)
        top = f"{'end' if self.model.indefinite else 'optimum'}, Q = {number(self.model.dual)}"
        marks = [Trail(self.path, "good", 2.2), *_star(self.optimum, top, self.window)]
        chart = Drawing(self.window, marks, self._hill(), (Axis(first), Axis(second)))
        balance = f"The third multiplier is {self.names[self.plane.lone]} = {first} + {second}."
        return Picture({"dual": chart}, {"dual": balance}, self.trace.steps, follows_step=True)

    def _hill(self) -> list[Mark]:
        """One contour passes through the optimum. What the box forbids is veiled."""
        best = self.model.dual
        drops = (np.arange(1, 13) / 5) ** 2
        levels = best * (1 - np.concatenate([[0], drops, -drops[:5]]))
        contours = joined(level_lines(self.xs, self.ys, self.heights, levels.tolist()))
        shares = np.exp(np.minimum(self.heights / best - 1.3, 0))
        allowed = self.plane.feasible(3 * self.reach)
        around = self.reach * np.array([(-4, -4), (4, -4), (4, 4), (-4, 4)])
        limit = f"{self.names[self.plane.lone]} = C"
        return [
            shaded(shares, self.window, ["paper", "terrain"], opacity=0.6),
            Line(rounded(contours, self.window), "terrain", 1, opacity=0.8),
            Area(joined([around, allowed]), "paper", 0.62),
            Line(allowed, BOX, 2.2),
            Label(allowed[1:3].T @ (0.25, 0.75), limit, BOX, "left", (0.5, 0.7), bold=True),
        ]

    def layout(self) -> list[Part]:
        allowed = "α ≥ 0" if math.isinf(self.model.C) else "0 ≤ α ≤ C"
        entries = {"terrain": "hill Q", BOX: allowed, "good": "solver"}
        return [
            parts.chart("dual", "Contours of the dual value over two multipliers"),
            parts.legend((glyph(colour, "line"), name) for colour, name in entries.items()),
            parts.live("dual", "note"),
            self.units_note("All"),
        ]


class SaddleTab(ClassifierTab):
    """One constraint: the Lagrangian over the length of w and the price α, from above."""

    name = "dual"
    title = "Dual"
    view = "saddle"
    hint = "Drag a ringed point towards the other class. Its price α rises."

    def solve(self, budget: Budget) -> None:
        if self.scene.margin == "soft":
            cause = "The saddle is drawn for one constraint that cannot be broken."
            raise TabUnavailable(cause, USE_HARD_MARGIN)
        self.require_model()
        self.problem = OneConstraint(self.model.margin_width / 2)
        self.w, self.alpha = self.problem.saddle
        self.window = Window(0, _steady_reach(self.w), 0, _steady_reach(self.alpha))
        self.ws, self.alphas = _grid(self.window)
        self.heights = self.problem.lagrangian(self.ws, self.alphas[:, None])
        self.value = self.model.primal
        self.valley = curve(self.problem.lowest_w(self.alphas), self.alphas)
        self.constraint = curve(np.full(CELLS, self.w), self.alphas)

    def draw(self) -> Picture:
        rises = (self.heights - self.value) / self.value
        steps = np.arange(-10, 11) / 5
        contours = joined(level_lines(self.ws, self.alphas, rises, (steps * abs(steps)).tolist()))
        shares = (1 + np.sign(rises) * np.tanh(np.sqrt(abs(rises)))) / 2
        marks: list[Mark] = [
            shaded(shares, self.window, ["terrain", "paper", "series-4"], opacity=0.45),
            Line(rounded(contours, self.window), "faint", 1, opacity=0.55),
            Line(self.constraint, CONSTRAINT, 2.2),
            Line(self.valley, VALLEY, 2.6),
            *_star(np.array(self.problem.saddle), f"saddle, J = {number(self.value)}", self.window),
        ]
        chart = Drawing(self.window, [], marks, (Axis("length of w"), Axis("price α")))
        return Picture({"dual": chart}, self._texts())

    def _texts(self) -> dict[str, str]:
        d, w, alpha = map(number, (self.problem.d, self.w, self.alpha))
        said = f"The nearest point is at d = {d}{self.result.units}, so w = {w} and α = {alpha}."
        return {"dual": said}

    def layout(self) -> list[Part]:
        heights = [(glyph("terrain", "patch"), "low J"), (glyph("series-4", "patch"), "high J")]
        return self._around(parts.chart("dual", "Contours of the Lagrangian"), *heights)

    def _around(self, picture: Part, *key: tuple[Component, str]) -> list[Part]:
        lines = (glyph(VALLEY, "line"), "best w"), (glyph(CONSTRAINT, "line"), "w·d = 1")
        return [
            picture,
            parts.legend([*key, *lines]),
            parts.maths(r"J = \tfrac12 w^2 - \alpha\,(w\,d - 1)"),
            parts.live("dual", "note"),
        ]

    def measures(self) -> dict[str, float]:
        return {"saddle_alpha": self.alpha, "nearest": self.problem.d}


class Saddle3DTab(SaddleTab):
    view = "saddle3d"
    hint = "Turn the saddle. The top of the green path is the bottom of the valley across it."

    def solve(self, budget: Budget) -> None:
        super().solve(budget)
        self.figure = figure = self.figure3d(("w", "α", "J"), self.window, span(self.heights, 0))
        coarse = self.ws[::3], self.alphas[::3], self.heights[::3, ::3]
        figure.surface(coarse, "terrain", 0.45, is_mesh=True)
        for line, colour in (self.valley, VALLEY), (self.constraint, CONSTRAINT):
            figure.line(line, self.problem.lagrangian(*line.T), colour)
        size = 8 if self.scene.enlarged else 4
        figure.dots(np.array([(self.w, self.alpha)]), np.array([self.value]), "ink", size=size)

    def draw(self) -> Picture:
        return Picture(texts=self._texts())

    def layout(self) -> list[Part]:
        return self._around(self.figure.component())


def _star(at: Array, text: str, window: Window) -> list[Mark]:
    """A star, with its label on the side that has more room."""
    side = 1 if at[0] < (window.x0 + window.x1) / 2 else -1
    return [Dots([at], "ink", 7, "star"), label_towards(at, text, "ink", np.array([side, 1]))]


def _steady_reach(value: float) -> float:
    """The end of an axis that shows a value. It moves in jumps, so that a drag moves the value."""
    if not 1e-90 < value < 1e90:
        raise InputError("The multipliers are too large or too small to draw. Try Standardise.")
    return 2.0 ** math.ceil(math.log2(1.3 * value))


def _grid(window: Window) -> tuple[Array, Array]:
    """The middles of cells that tile the window, along each axis."""
    xs, ys = np.linspace(window[::2], window[1::2], 2 * CELLS + 1)[1::2].T
    return xs, ys
