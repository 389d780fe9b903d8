"""Risk over the settings: along one of them, and over C and γ. Each is filled in as it goes."""

import math
from contextlib import suppress
from typing import Annotated

import numpy as np
from pydantic import Field, TypeAdapter

from core import InputError, Window
from core.arrays import Array
from core.formatting import number
from core.resumable import Resumable
from core.svm.kernels.base import MAX_DEGREE
from core.svm.multiclass import OneAgainstOne
from core.svm.risk import vc_bound
from core.svm.validation import iter_cross_validated_error
from dashboard.components import parts
from dashboard.components.controls import button, segmented
from dashboard.components.icons import glyph
from dashboard.components.parts import Part
from dashboard.components.tab import TabUnavailable
from dashboard.drawing.charts import curve, span
from dashboard.drawing.drawing import Axis, Drawing, Handle
from dashboard.drawing.marks import Dots, Label, Line, Mark, shaded
from dashboard.drawing.numbers import counted, percent
from dashboard.drawing.picture import Picture
from dashboard.jobs.budget import OUT_OF_TIME, Budget
from dashboard.pages.svm.params import C_DECADES, SvmParams
from dashboard.pages.svm.scene import SWEEPS
from dashboard.pages.svm.tabs.risk import TestSetTab

Share = Annotated[float, Field(ge=0, le=100)] | None
Row = tuple[Share, Share, Share]
_ROWS = TypeAdapter(list[Row])
_ERRORS = TypeAdapter(list[Annotated[float, Field(ge=0, le=1)] | None])
SERIES = {"muted": ("training", 3.8), "good": ("test", 8.4), "bad": ("95% bound", 11.1)}
"""By colour: the name, and how many ems from the left it stands."""


def _half_decades(low: int, high: int) -> Array:
    return np.linspace(low, high, 2 * (high - low) + 1)


def _progress(doing: str, done: int, total: int, budget: Budget) -> str:
    """How far a series has come. Nothing, once it is complete."""
    said = OUT_OF_TIME if budget.out_of_time else f"{doing}: {done} of {total}."
    return said if done < total else ""


class CurveTab(TestSetTab):
    view = "curve"
    hint = "More capacity lowers the training error. Find where the test error turns up."

    def solve(self, budget: Budget) -> None:
        super().solve(budget)
        params = self.panel.params
        inputs = self.result.problem.inputs
        self.offered = [name for name in SWEEPS if name == "C" or params.uses(name)]
        self.sweep = self.scene.sweep if self.scene.sweep in self.offered else "C"
        if self.sweep == "degree":
            self.stops, present = np.arange(1.0, MAX_DEGREE + 1), float(params.degree)
        elif self.sweep == "gamma":
            self.stops = _half_decades(*params.gamma_decades(inputs))
            present = math.log10(params.gamma_on(inputs))
        else:
            self.stops, present = _half_decades(*C_DECADES), math.log10(params.effective_C)
        self.marked = [present] if math.isfinite(present) else []
        """The present value, unless it is the C of a hard margin."""
        first = self._params_at(0).fingerprint(inputs)
        about = self.result.problem.key, self.xy, self.classes, self.sweep, first
        rows = budget.series("curve", _ROWS, about, len(self.stops), self._row)
        self.rows = np.array(rows, dtype=float).reshape(-1, 3)
        self.progress = _progress("Fitting", len(rows), len(self.stops), budget)

    def _params_at(self, i: int) -> SvmParams:
        value = float(self.stops[i] if self.sweep == "degree" else 10 ** self.stops[i])
        margin = "soft" if self.sweep == "C" else self.panel.params.margin
        return self.panel.params.replace(margin=margin, **{self.sweep: value})

    def _row(self, i: int) -> Resumable[Row]:
        model = yield from self.result.problem.iter_fit(self._params_at(i))
        if isinstance(model, OneAgainstOne):
            with suppress(InputError):
                training, test = self.error_of(model)
                first = model.pairs[0].model
                has_bound = len(model.pairs) == 1 and not first.indefinite
                bound = training + vc_bound(first).confidence if has_bound else math.inf
                return training, test, bound if bound < math.inf else None
        return None, None, None

    def draw(self) -> Picture:
        training, test, bound = self.rows.T
        measured = {"muted": training, "good": test}
        errors = self._chart("error", measured, 0.1)
        bounds = self._chart("risk", {"bad": bound, **measured}, 1.0)
        texts = {"curve": self.progress or self._status()}
        return Picture({"risk-errors": errors, "risk-bound": bounds}, texts)

    def _chart(self, title: str, series: dict[str, Array], least_top: float) -> Drawing:
        top = float(np.nanmax([least_top, *np.concatenate([*series.values()])]))
        window = Window(*span([*self.stops, *self.marked], 0.04), -0.16 * top, 1.25 * top)
        marks: list[Mark] = [
            *(Line([(x, window.y0), (x, window.y1)], "ink", 1, "dotted") for x in self.marked),
            Line([(window.x0, 1), (window.x1, 1)], "faint", 1, "dashed"),
        ]
        corner = window.x0, window.y1
        for colour, values in series.items():
            places = curve(self.stops[: len(values)], values)
            name, indent = SERIES[colour]
            marks += [Line(places, colour, 1.8), Dots(places, colour, 3)]
            marks.append(Label(corner, name, colour, "left", (indent, -1), bold=True))
        whole = self.sweep == "degree"
        axes = Axis(SWEEPS[self.sweep], "count" if whole else "log"), Axis(title, grid=True)
        handles = [Handle((self.sweep, None), (x, 0)) for x in self.marked if not whole]
        return Drawing(window, marks, axes=axes, handles=handles)

    def _status(self) -> str:
        gaps = ""
        if failed := int(np.isnan(self.rows[:, 0]).sum()):
            gaps = f"The fit is refused at {counted(failed, 'setting')}: try one to see why. "
        if self.panel.indefinite or len(self.result.present) > 2:
            return gaps + "The bound is for two classes, and a kernel that is not indefinite."
        return gaps + "A bound above 1 says nothing, and there is none where h reaches N."

    def layout(self) -> list[Part]:
        titles = {name: SWEEPS[name] for name in self.offered}
        return [
            segmented("Along", "sweep", titles, self.sweep) if len(titles) > 1 else None,
            parts.chart("risk-errors", "Training and test error along one setting"),
            parts.chart("risk-bound", "The VC bound along one setting"),
            parts.maths(
                r"\text{test} \le \text{training} + "
                r"\sqrt{\tfrac{h(\ln(2N/h) + 1) - \ln(\delta/4)}{N}}"
            ),
            parts.live("curve", "note two-lines"),
        ]


class MapTab(TestSetTab):
    view = "map"
    hint = "Press in the map to set C and γ together. The deeper the green, the fewer the errors."

    def solve(self, budget: Budget) -> None:
        super().solve(budget)
        params = self.panel.params
        problem = self.result.problem
        if not params.uses("gamma"):
            cause = f"The {params.kernel_class.title} kernel has no γ."
            raise TabUnavailable(cause, button("Use the RBF kernel", path="kernel", value="rbf"))
        if (np.bincount(problem.classes) > 1).sum() < 2:
            raise InputError("Cross-validation needs two classes of two points each.")
        self.now = math.log10(params.C), math.log10(params.gamma_on(problem.inputs))
        self.cs = _half_decades(*C_DECADES)
        self.gammas = _half_decades(*params.gamma_decades(problem.inputs))
        self.cells = np.array([(c, gamma) for c in self.cs for gamma in self.gammas])
        others = params.replace(C=1, gamma=None, margin="soft").fingerprint(problem.inputs)
        self.seed = self.scene.test_seed
        about = problem.key, others, self.seed
        self.found = budget.series("map", _ERRORS, about, len(self.cells), self._error)
        self.progress = _progress("Cross-validating", len(self.found), len(self.cells), budget)
        self.errors = np.full(len(self.cells), np.nan)
        self.errors[: len(self.found)] = np.array(self.found, dtype=float)
        # Of equally good cells, the first has the smallest C, and so the widest margin.
        self.best = None if np.isnan(self.errors).all() else int(np.nanargmin(self.errors))

    def _error(self, cell: int) -> Resumable[float | None]:
        problem = self.result.problem
        C, gamma = (10 ** self.cells[cell]).tolist()
        try:
            kernel = self.panel.params.replace(gamma=gamma).kernel_on(problem.inputs)
            folds = iter_cross_validated_error(problem.xy, problem.classes, kernel, C, 5, self.seed)
            return (yield from folds)
        except InputError:  # the cell stays blank
            return None

    def draw(self) -> Picture:
        (c0, g0), (c1, g1) = self.cells[0] - 0.25, self.cells[-1] + 0.25
        window = Window(c0, c1, g0, g1)
        marks = list[Mark]()
        if (best := self.best) is not None:
            excess = self.errors - self.errors[best]
            shares = np.sqrt(excess / (np.nanmax(excess) or 1)).reshape(len(self.cs), -1).T
            field = shaded(shares, window, ["good", "grid"], smooth=False, opacity=0.8)
            marks = [field, Dots(self.cells[[] if self.progress else [best]], "ink", 6, "star")]
        axes = Axis("C", "log"), Axis("γ", "log")
        handle = Handle(("C", "gamma"), self.now, limits=window)
        taller = window._replace(y0=g0 - 0.4, y1=g1 + 0.4)
        chart = Drawing(taller, [], marks, axes, handles=[handle])
        return Picture({"risk-map": chart}, {"map": self.progress or self._status()})

    def _status(self) -> str:
        failed = self.found.count(None)
        blanks = f"A fold's fit is refused in {counted(failed, 'blank cell')}." if failed else ""
        if (best := self.best) is None:
            return blanks
        C, gamma = map(number, 10 ** self.cells[best])
        least = percent(self.errors[best], 1)
        most = percent(np.nanmax(self.errors), 1)
        return f"From {most} wrong down to {least}, at C = {C} and γ = {gamma}. {blanks}"

    def layout(self) -> list[Part]:
        return [
            parts.chart("risk-map", "Cross-validated error over C and γ"),
            parts.legend([(glyph("ink", "star"), "least error"), (glyph("ink", "ring"), "in use")]),
            parts.live("map", "note two-lines"),
            parts.note(
                "Five folds: each fifth of the training points is tested on a fit to the rest."
            ),
        ]
