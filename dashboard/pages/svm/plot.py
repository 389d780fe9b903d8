"""A fit on the plane of its points: field, boundary, margins, slack and support vectors."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from core import InputError, Window
from core.arrays import Array, Indices
from core.svm.models import Classifier, Regressor
from core.svm.multiclass import OneAgainstOne
from core.svm.outlines import level_lines, regions, straight_line
from dashboard.drawing.charts import curve
from dashboard.drawing.marks import Area, Dots, Label, Line, Mark, joined, rounded, segments, shaded
from dashboard.drawing.theme import class_colour, series_colour
from dashboard.pages.shared.editor.draw import point_radius, shown_window
from dashboard.pages.svm.solve import Panel, SvmResult

COARSE, FINE = 7_000, 36_000
"""Cells of the field: while the fit is being dragged, and once it rests."""
MAX_KERNEL_VALUES = 3e6
"""Without a fast path, each cell costs a value of the kernel for each support vector."""
STRETCH_FROM = 10
"""The fewest drawn points whose spreads are steady enough to shape the plot."""
MAX_SLACKS = 200
CROWD = 45
"""More rings or slacks than this are drawn faintly, or they would hide the boundary."""
LEVELS = -1, 1, 0
BOUNDARY, CURVE = "boundary", "fitted curve"
_SIDES = np.array([(0, 1.4), (0, -1.4), (1, 1), (-1, 1), (1, -1), (-1, -1), (1.4, 0), (-1.4, 0)])
"""Where a point's label may stand, in ems."""


def kept_colour(i: int) -> str:
    """For the lines that are kept for comparison: unlike the first two classes, and your line."""
    return series_colour((5, 3, 4, 8, 6, 7, 9, 10)[i])


class SvmPlot:
    """One stage, worked out with its tab. Models are in fitted units, marks in the points' own."""

    def __init__(self, result: SvmResult, panel: Panel, equal_axes: bool = True) -> None:
        self.result = result
        self.panel = panel
        self.scaler = result.scaler
        self.places = result.scene.data.places
        self.radius = point_radius(len(self.places))
        self.shape = min(max(result.viewport.shapes.get(panel.stage, 1.8), 0.25), 4)
        self.aspect = self._aspect() if equal_axes and not result.scene.regresses else None
        self.window = result.viewport.cover(panel.stage, shown_window(result.scene), self.aspect)
        corners = self.scaler.forward([self.window[::2], self.window[1::2]])
        self.fitted_window = Window(*corners.T.ravel().tolist())
        self.marks = self._rings() if panel.models else []
        self.failure = ""
        """Why the kernel fails in the view, if it does. The support vectors then stand alone."""
        try:
            self.marks = self._fit_marks() + self.marks
        except InputError as failure:
            self.failure = str(failure)

    def _aspect(self) -> float | None:
        """Units of x₂ for each unit of x₁, so that right angles in fitted units look right.

        A few points, or a thin band of them, have spreads that would throw an axis far out.
        """
        scene = self.result.scene
        if not scene.standardise:
            return 1.0
        size = np.diff(np.reshape(scene.window, (2, 2))).ravel()
        is_steady = len(self.places) >= (2 if scene.source else STRETCH_FROM)
        if scene.scaling or (is_steady and (np.ptp(self.places, axis=0) > size / 3).all()):
            return float(np.clip(self.scaler.spread[1] / self.scaler.spread[0], 1e-100, 1e100))
        return 1.0 if size.max() < 2 * size.min() else None

    @cached_property
    def grid(self) -> tuple[Array, Array]:
        """The middles of cells that tile the stage, along each axis."""
        viewport = self.result.viewport
        cells: float = COARSE if viewport.moving and viewport.changed else FINE
        models = [one.model for one in self.panel.models]
        if terms := sum(len(m.support) for m in models if not m.kernel.has_fast_grid):
            cells = min(cells, MAX_KERNEL_VALUES / terms)
        rows = round((cells / self.shape) ** 0.5)
        x0, x1, y0, y1 = self.fitted_window
        columns = round(cells / rows)
        return np.linspace(x0, x1, 2 * columns + 1)[1::2], np.linspace(y0, y1, 2 * rows + 1)[1::2]

    def back(self, fitted: Array) -> Array:
        return rounded(self.scaler.back(fitted), self.window)

    def straight(self, w: Array, b: Array | float) -> Array:
        return self.scaler.back(straight_line(w, b, self.fitted_window))

    def shading(self, values: Array, classes: tuple[int, int], opacity: float = 0.18) -> Mark:
        """Values from −1 to 1 on the grid, in the colours of two classes."""
        palette = [class_colour(classes[0]), "paper", class_colour(classes[1])]
        return shaded((1 + values) / 2, self.window, palette, opacity=opacity)

    def rings(self, points: Indices, colour: str = "ink", wider: float = 0) -> Dots:
        return Dots(self.places[points], colour, 1.5 * self.radius + 2 + wider, hollow=True)

    def halo(self, point: int) -> Dots:
        return Dots(self.places[[point]], "good", 1.5 * self.radius + 8, opacity=0.35)

    def beside(self, points: Indices, texts: Sequence[str], colour: str = "ink") -> list[Mark]:
        """A label for each point, on the side where other points and labels leave most room."""
        x0, x1, y0, y1 = self.window
        em = np.array([x1 - x0, y1 - y0]) / (50 * self.shape, 50)  # a stage is about 50 ems high
        taken = self.places / em
        labels = list[Mark]()
        for point, text in zip(points, texts, strict=True):
            shifts = _SIDES * (0.7 + 0.28 * len(text), 1.1)
            spots = taken[point] + shifts
            others = np.delete(taken, point, axis=0)
            room = np.linalg.norm(spots[:, None] - others, axis=2).min(axis=1, initial=3)
            side = room.argmax()
            taken = np.vstack([taken, spots[side]])
            labels.append(Label(self.places[point], text, colour, shift=(*shifts[side].tolist(),)))
        return labels

    def _fit_marks(self) -> list[Mark]:
        if not (focus := self.panel.focus):
            model = self.panel.fit
            return self._regions(model) if isinstance(model, OneAgainstOne) else []
        if isinstance(focus.model, Regressor):
            return self._tube(focus.model)
        return self._margin(focus.model, focus.classes)

    def _margin(self, model: Classifier, classes: tuple[int, int]) -> list[Mark]:
        g = model.field(*self.grid)
        shading = self.shading(np.tanh(0.7 * g, dtype=np.float32), classes)  # for 255 shades
        if model.is_constant:  # its contours would be rounding error
            return [shading]
        if (w := model.weights) is not None:
            lines = list(self.straight(w, model.bias - np.array(LEVELS)))
        else:
            lines = [self.back(line) for line in level_lines(*self.grid, g, LEVELS)]
        margins = [
            Line(lines[i], class_colour(classes[i]), 1.3, "dashed", name="margins") for i in (0, 1)
        ]
        boundary = Line(lines[2], "ink" if model.optimal else "faint", 2, name=BOUNDARY)
        return [shading, *margins, *self._slack(model), boundary]

    def _slack(self, model: Classifier) -> list[Mark]:
        """From each point inside its margin to that margin. Hundreds would only hide the plot."""
        short = np.flatnonzero(model.slack > 1e-6)
        if len(short) > MAX_SLACKS or not model.optimal:
            return []
        strokes = segments(model.xy[short], model.feet(short))
        return [Line(self.back(strokes), "muted", 1.4, opacity=1 if len(short) <= CROWD else 0.3)]

    def _regions(self, model: OneAgainstOne) -> list[Mark]:
        palette = [class_colour(k) for k in range(len(model.classes))]
        winners, borders = regions(model, *self.grid)
        shading = shaded(winners / (len(palette) - 1), self.window, palette, False, 0.14)
        return [shading, Line(self.back(joined(borders)), "ink", 1.6, name=BOUNDARY)]

    def _tube(self, model: Regressor) -> list[Mark]:
        x = np.linspace(*self.fitted_window[:2], 400)
        epsilon = model.epsilon
        g = model.predict(x)
        low, middle, high = (self.back(curve(x, g + rise)) for rise in (-epsilon, 0, epsilon))
        outside = self.result.problem.xy[model.bound]
        edge = model.predict(outside[:, 0]) + epsilon * np.sign(model.coefficients[model.bound])
        slack = segments(outside, curve(outside[:, 0], edge))
        return [
            Area(np.vstack([low, high[::-1]]), "accent", 0.1),
            Line(joined([low, high]), "accent", 1.3, "dashed", name="tube"),
            Line(self.back(slack), "muted", 1.4),
            Line(middle, "ink", 2, name=CURVE),
        ]

    def _rings(self) -> list[Mark]:
        """A ring for each support vector. It is filled for those at α = C."""
        support, bound = self.panel.support, self.panel.bound
        strength = 1 if len(support) <= CROWD else 0.4
        filled = replace(self.rings(bound), opacity=0.5 * strength)
        free = self.rings(np.delete(support, support.searchsorted(bound)))
        return [
            replace(filled, hollow=False, opacity=0.2 * strength, name="at the limit α = C"),
            filled,
            replace(free, opacity=strength, name="support vectors"),
        ]
