"""The cross-validated error over C and γ, filled in a slice at a time. A press sets both."""

import math
from typing import Annotated

import numpy as np
from pydantic import Field, TypeAdapter

import core
from core import InputError, Window
from dashboard.drawing.drawing import Axis, Drawing, Handle
from dashboard.drawing.marks import Dots, Mark, shaded
from dashboard.page import Picture
from dashboard.pages.svm.controls import C_DECADES, gamma_decades
from dashboard.pages.svm.study import Study
from dashboard.pages.svm.tabs.risk_curve import SECONDS_A_FIT, half_decades
from dashboard.pages.svm.tabs.tab import Needs, Tab, require_classes, setter
from dashboard.ui import parts
from dashboard.ui.icons import glyph
from dashboard.ui.parts import Part
from dashboard.wording import counted, number, percent

_ERRORS = TypeAdapter(list[Annotated[float, Field(ge=0, le=1)] | None])


class MapTab(Tab):
    hint = "Press in the map to set C and γ together. The deeper the green, the fewer the errors."

    def __init__(self, study: Study) -> None:
        super().__init__(study)
        require_classes(study)
        self.recipe, problem = study.main.recipe, study.problem
        if self.recipe.kernel == "linear":
            raise Needs("The linear kernel has no γ.", setter("Use the RBF kernel", kernel="rbf"))
        if (np.bincount(problem.kinds) > 1).sum() < 2:
            raise InputError("Cross-validation needs two classes of two points each.")
        self.now = math.log10(self.recipe.C), math.log10(self.recipe.gamma_on(problem.inputs))
        self.cs = half_decades(*C_DECADES)
        self.gammas = half_decades(*gamma_decades(self.recipe.kernel, problem.inputs))
        self.cells = np.array([(c, gamma) for c in self.cs for gamma in self.gammas])
        about = problem.key, self.recipe.but(C=1, gamma=None, margin="soft"), self.scene.test_seed
        self.found = study.ask.progress("map", _ERRORS, about, len(self.cells), self._error)
        self.errors = np.full(len(self.cells), np.nan)
        self.errors[: len(self.found)] = np.array(self.found, dtype=float)

    def _error(self, cell: int) -> float | None:
        problem, (C, gamma) = self.study.problem, (10 ** self.cells[cell]).tolist()
        limit, seed = min(SECONDS_A_FIT, self.study.ask.time_left), self.scene.test_seed
        try:
            kernel = self.recipe.but(gamma=gamma).kernel_on(problem.inputs)
            return core.cross_validated_error(problem.xy, problem.kinds, kernel, C, 5, seed, limit)
        except InputError:  # beyond float64, so the cell stays blank
            return None

    @property
    def best(self) -> int | None:
        """Of equally good cells, the first has the smallest C, and so the widest margin."""
        return None if np.isnan(self.errors).all() else int(np.nanargmin(self.errors))

    def picture(self) -> Picture:
        (c0, g0), (c1, g1) = self.cells[0] - 0.25, self.cells[-1] + 0.25
        window, marks = Window(c0, c1, g0, g1), list[Mark]()
        if (best := self.best) is not None:
            excess = self.errors - self.errors[best]
            shares = np.sqrt(excess / (np.nanmax(excess) or 1)).reshape(len(self.cs), -1).T
            field = shaded(shares, window, ["good", "grid"], smooth=False, opacity=0.8)
            marks = [field, Dots(self.cells[[best]], "ink", 6, "star")]
        axes = Axis("C", "log"), Axis("γ", "log")
        handle = Handle(("C", "gamma"), self.now, limits=window)
        chart = Drawing(
            window._replace(y0=g0 - 0.4, y1=g1 + 0.4), marks, axes=axes, handles=[handle]
        )
        return Picture({"risk-map": chart}, {"map": self._status()})

    def _status(self) -> str:
        if len(self.found) < len(self.cells):
            return f"Cross-validating: {len(self.found)} of {len(self.cells)}."
        failed = self.found.count(None)
        blanks = f"No optimum was found in {counted(failed, 'blank cell')}." if failed else ""
        if (best := self.best) is None:
            return blanks
        C, gamma = map(number, 10 ** self.cells[best])
        least, most = percent(self.errors[best], 1), percent(np.nanmax(self.errors), 1)
        return f"From {most} wrong down to {least}, at C = {C} and γ = {gamma}. {blanks}"

    def parts(self) -> list[Part]:
        return [
            parts.chart("risk-map", "Cross-validated error over C and γ"),
            parts.legend([(glyph("ink", "star"), "least error"), (glyph("ink", "ring"), "in use")]),
            parts.live("map", "note two-lines"),
            parts.note("Five folds: each fifth of the points is tested on a fit to the rest."),
        ]
