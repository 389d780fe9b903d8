"""The cross-validated error over C and γ, filled in a slice at a time. A press sets both."""

import math
from typing import Annotated

import numpy as np
from pydantic import Field, TypeAdapter

from core import InputError, Window
from core.formatting import number
from core.resumable import Resumable
from core.svm.validation import iter_cross_validated_error
from dashboard.components import parts
from dashboard.components.icons import glyph
from dashboard.components.parts import Part
from dashboard.components.tab import TabUnavailable
from dashboard.drawing.drawing import Axis, Drawing, Handle
from dashboard.drawing.marks import Dots, Mark, shaded
from dashboard.drawing.numbers import counted, percent
from dashboard.drawing.picture import Picture
from dashboard.jobs.budget import OUT_OF_TIME, Budget
from dashboard.pages.svm.params import C_DECADES
from dashboard.pages.svm.tabs.risk import TestSetTab
from dashboard.pages.svm.tabs.risk_curve import half_decades
from dashboard.pages.svm.tabs.tab import setter

_ERRORS = TypeAdapter(list[Annotated[float, Field(ge=0, le=1)] | None])


class MapTab(TestSetTab):
    view = "map"
    hint = "Press in the map to set C and γ together. The deeper the green, the fewer the errors."

    def solve(self, budget: Budget) -> None:
        super().solve(budget)
        result = self.result
        self.params = result.main.params
        problem = result.problem
        if not self.params.uses("gamma"):
            cause = f"The {self.params.kernel_class.title} kernel has no γ."
            raise TabUnavailable(cause, setter("Use the RBF kernel", kernel="rbf"))
        if (np.bincount(problem.classes) > 1).sum() < 2:
            raise InputError("Cross-validation needs two classes of two points each.")
        self.now = math.log10(self.params.C), math.log10(self.params.gamma_on(problem.inputs))
        self.cs = half_decades(*C_DECADES)
        self.gammas = half_decades(*self.params.gamma_decades(problem.inputs))
        self.cells = np.array([(c, gamma) for c in self.cs for gamma in self.gammas])
        about = (
            problem.key,
            self.params.replace(C=1, gamma=None, margin="soft").fingerprint(problem.inputs),
            self.scene.test_seed,
        )
        self.found = budget.series("map", _ERRORS, about, len(self.cells), self._error)
        self.stopped = budget.out_of_time
        self.errors = np.full(len(self.cells), np.nan)
        self.errors[: len(self.found)] = np.array(self.found, dtype=float)

    def _error(self, cell: int) -> Resumable[float | None]:
        problem = self.result.problem
        C, gamma = (10 ** self.cells[cell]).tolist()
        seed = self.scene.test_seed
        try:
            kernel = self.params.replace(gamma=gamma).kernel_on(problem.inputs)
            return (
                yield from iter_cross_validated_error(
                    problem.xy, problem.classes, kernel, C, 5, seed
                )
            )
        except InputError:  # the cell stays blank
            return None

    @property
    def best(self) -> int | None:
        """Of equally good cells, the first has the smallest C, and so the widest margin."""
        return None if np.isnan(self.errors).all() else int(np.nanargmin(self.errors))

    def draw(self) -> Picture:
        (c0, g0), (c1, g1) = self.cells[0] - 0.25, self.cells[-1] + 0.25
        window = Window(c0, c1, g0, g1)
        marks = list[Mark]()
        if (best := self.best) is not None:
            excess = self.errors - self.errors[best]
            shares = np.sqrt(excess / (np.nanmax(excess) or 1)).reshape(len(self.cs), -1).T
            field = shaded(shares, window, ["good", "grid"], smooth=False, opacity=0.8)
            starred = [best] if len(self.found) == len(self.cells) else []
            marks = [field, Dots(self.cells[starred], "ink", 6, "star")]
        axes = Axis("C", "log"), Axis("γ", "log")
        handle = Handle(("C", "gamma"), self.now, limits=window)
        chart = Drawing(
            window._replace(y0=g0 - 0.4, y1=g1 + 0.4), [], marks, axes, handles=[handle]
        )
        return Picture({"risk-map": chart}, {"map": self._status()})

    def _status(self) -> str:
        if len(self.found) < len(self.cells):
            progress = f"Cross-validating: {len(self.found)} of {len(self.cells)}."
            return OUT_OF_TIME if self.stopped else progress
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
