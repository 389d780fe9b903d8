"""Risk along one setting: training error, test error and the VC bound, filled in as it goes."""

import math
from typing import Annotated

import numpy as np
from pydantic import Field, TypeAdapter

from core import InputError, Window
from core.arrays import Array
from core.resumable import Resumable
from core.svm.kernels.base import MAX_DEGREE
from core.svm.multiclass import OneAgainstOne
from core.svm.risk import risk
from dashboard.components import parts
from dashboard.components.controls import segmented
from dashboard.components.parts import Part
from dashboard.drawing.charts import curve, span
from dashboard.drawing.drawing import Axis, Drawing, Handle
from dashboard.drawing.marks import Dots, Label, Line, Mark
from dashboard.drawing.numbers import counted
from dashboard.drawing.picture import Picture
from dashboard.jobs.budget import OUT_OF_TIME, Budget
from dashboard.pages.svm.fitting import iter_fit
from dashboard.pages.svm.params import C_DECADES, SvmParams
from dashboard.pages.svm.scene import SWEEPS
from dashboard.pages.svm.tabs.risk import TestSetTab

Share = Annotated[float, Field(ge=0, le=100)] | None
Row = tuple[Share, Share, Share]
_ROWS = TypeAdapter(list[Row])
SERIES = {
    "muted": ("training error", 3.8),
    "good": ("test error", 11.2),
    "bad": ("95% bound", 16.7),
}
"""By colour: the name, and how many ems from the left it stands."""


def half_decades(low: int, high: int) -> Array:
    return np.linspace(low, high, 2 * (high - low) + 1)


class CurveTab(TestSetTab):
    view = "curve"
    hint = "More capacity lowers the training error. Find where the test error turns up."

    def solve(self, budget: Budget) -> None:
        super().solve(budget)
        result = self.result
        self.params = params = result.main.params
        inputs = result.problem.inputs
        self.offered = [name for name in SWEEPS if name == "C" or params.uses(name)]
        self.sweep = self.scene.sweep if self.scene.sweep in self.offered else "C"
        self.stops, present = {
            "C": (half_decades(*C_DECADES), math.log10(params.effective_C)),
            "gamma": (
                half_decades(*params.gamma_decades(inputs)),
                math.log10(params.gamma_on(inputs)),
            ),
            "degree": (np.arange(1.0, MAX_DEGREE + 1), params.degree),
        }[self.sweep]
        self.marked = [present] if math.isfinite(present) else []
        """The present value, unless it is the C of a hard margin."""
        first = self._params_at(0).fingerprint(inputs)
        about = result.problem.key, self.xy, self.classes, self.sweep, first
        rows = budget.series("curve", _ROWS, about, len(self.stops), self._row)
        self.rows = np.array(rows, dtype=float).reshape(-1, 3)
        self.stopped = budget.out_of_time

    def _params_at(self, i: int) -> SvmParams:
        value = float(self.stops[i] if self.sweep == "degree" else 10 ** self.stops[i])
        margin = "soft" if self.sweep == "C" else self.params.margin
        return self.params.replace(margin=margin, **{self.sweep: value})

    def _row(self, i: int) -> Resumable[Row]:
        model = (yield from iter_fit(self.result.problem, self._params_at(i))).model
        if not isinstance(model, OneAgainstOne):
            return None, None, None
        try:
            bound = risk(model.pairs[0].model).bound if len(model.pairs) == 1 else None
            return *self.error_of(model), bound if bound and math.isfinite(bound) else None
        except InputError:
            return None, None, None

    def draw(self) -> Picture:
        training, test, bound = self.rows.T
        measured = {"muted": training, "good": test}
        errors = self._chart("error", measured, 0.1)
        bounds = self._chart("risk", {"bad": bound, **measured}, 1.0)
        texts = {"curve": self._status()}
        return Picture({"risk-errors": errors, "risk-bound": bounds}, texts)

    def _chart(self, title: str, series: dict[str, Array], least_top: float) -> Drawing:
        top = float(np.nanmax([least_top, *np.concatenate([*series.values()])]))
        window = Window(*span([*self.stops, *self.marked], 0.04), -0.16 * top, 1.25 * top)
        marks: list[Mark] = [
            *(Line([(x, window.y0), (x, window.y1)], "ink", 1, "dotted") for x in self.marked),
            Line([(window.x0, 1), (window.x1, 1)], "faint", 1, "dashed"),
        ]
        for colour, values in series.items():
            places = curve(self.stops[: len(values)], values)
            marks += [Line(places, colour, 1.8), Dots(places, colour, 3)]
        corner = window.x0, window.y1
        for colour in series:
            name, indent = SERIES[colour]
            marks.append(Label(corner, name, colour, "left", (indent, -1), bold=True))
        whole = self.sweep == "degree"
        axes = Axis(SWEEPS[self.sweep], "count" if whole else "log"), Axis(title, grid=True)
        handles = [Handle((self.sweep, None), (x, 0)) for x in self.marked if not whole]
        return Drawing(window, marks, axes=axes, handles=handles)

    def _status(self) -> str:
        if len(self.rows) < len(self.stops):
            return (
                OUT_OF_TIME if self.stopped else f"Fitting: {len(self.rows)} of {len(self.stops)}."
            )
        failed = int(np.isnan(self.rows[:, 0]).sum())
        gaps = (
            f"The fit is refused at {counted(failed, 'setting')}: try one to see why. "
            if failed
            else ""
        )
        if self.result.main.fit.indefinite or len(self.result.present) > 2:
            return gaps + "The bound is for two classes, and a kernel that is not indefinite."
        return gaps + "A bound above 1 says nothing, and there is none where h reaches N."

    def layout(self) -> list[Part]:
        along = segmented(
            "Along", "sweep", {name: SWEEPS[name] for name in self.offered}, self.sweep
        )
        return [
            along if len(self.offered) > 1 else None,
            parts.chart("risk-errors", "Training and test error along one setting"),
            parts.chart("risk-bound", "The VC bound along one setting"),
            parts.maths(
                r"\text{test} \le \text{training} + "
                r"\sqrt{\tfrac{h(\ln(2N/h) + 1) - \ln(\delta/4)}{N}}"
            ),
            parts.live("curve", "note two-lines"),
        ]
