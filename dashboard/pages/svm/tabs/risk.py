"""Risk: how the SVM does on points that it has not seen. Each view is a tab of its own."""

from contextlib import suppress

import numpy as np
from dash.development.base_component import Component

from core import InputError, Window
from core.formatting import number
from core.svm.multiclass import OneAgainstOne
from core.svm.risk import vc_bound
from core.svm.validation import confusion, roc
from dashboard.components import parts
from dashboard.components.controls import Content, button, control
from dashboard.components.icons import glyph
from dashboard.components.parts import Part
from dashboard.drawing.charts import curve
from dashboard.drawing.drawing import Axis, Drawing
from dashboard.drawing.marks import Area, Dots, Line, Mark
from dashboard.drawing.numbers import counted, percent
from dashboard.drawing.picture import Picture
from dashboard.drawing.theme import class_colour, shape_of
from dashboard.jobs.budget import Budget
from dashboard.pages.shared.editor.layout import class_glyph, class_key
from dashboard.pages.svm.draw import NONE
from dashboard.pages.svm.solve import SvmResult
from dashboard.pages.svm.tabs.tab import ClassifierTab


class TestSetTab(ClassifierTab):
    """A view with test points: those that are held out, or a second file's."""

    name, title = "risk", "Risk"

    @classmethod
    def controls(cls, result: SvmResult) -> list[Part]:
        scene = result.scene
        views = super().controls(result)
        if scene.test_points:
            split = button("Split instead", path="test_points", style="link")
            said = f"Tested on {scene.test_name}: {counted(len(scene.test_points.xy), 'point')}. "
            return [*views, parts.note([said, split])]
        seed = (scene.test_seed + 1) % 2**31
        again = button("Split again", path="test_seed", value=seed, symbol="shuffle", style="icon")
        second = button("Test on a second file…", command="openFile", value="second", style="link")
        return [*views, parts.row(control(scene, "test_share"), again), parts.note(second)]

    def solve(self, budget: Budget) -> None:
        result = self.result
        self.require_classes()
        if second := self.scene.test_points:
            self.places = second.places
            self.classes = second.kinds_among(self.scene.data.labels)
        else:
            self.places = self.plot.places[result.held_out]
            self.classes = result.whole.classes[result.held_out]
        if not len(self.classes):
            raise InputError("There are too few points to hold any out for testing.")
        marker = glyph("faint", "speck") if second else glyph("good", "frame")
        self.key = ((marker, "test point"),)
        self.xy = result.scaler.forward(self.places)

    def marks(self) -> list[Mark]:
        if not self.scene.test_points:
            return [Dots(self.places, "good", 1.4 * self.plot.radius + 2, "square", True, 0.55)]
        return [
            Dots(self.places[self.classes == k], class_colour(k), 2.2, shape_of(k), opacity=0.5)
            for k in np.unique(self.classes)
        ]

    def error_of(self, model: OneAgainstOne) -> tuple[float, float]:
        """On the training points, and on the test points."""
        problem = self.result.problem
        training = model.errors(problem.xy, problem.classes) / len(problem.xy)
        return training, model.errors(self.xy, self.classes) / len(self.xy)

    def measures(self) -> dict[str, float]:
        found = dict[str, float]()
        if isinstance(model := self.panel.fit, OneAgainstOne):
            with suppress(InputError):  # the kernel fails on the test points, or it has no bound
                training, test = self.error_of(model)
                found = {"training_error": training, "test_error": test}
                found["training_points"] = len(self.result.problem.xy)
                if len(model.pairs) == 1:
                    vc = vc_bound(model.pairs[0].model)
                    found |= {"h": vc.h, "bound": training + vc.confidence}
        return found


class ErrorsTab(TestSetTab):
    view = "errors"
    hint = "The machine has not seen the test points. Raise C or γ, and compare the two errors."

    def solve(self, budget: Budget) -> None:
        super().solve(budget)
        if not isinstance(model := self.panel.fit, OneAgainstOne):
            raise InputError(self.panel.cause)
        self.errors = self.error_of(model)
        predicted = model.votes(self.xy).argmax(axis=-1)
        self.missed = self.places[predicted != self.classes]
        self.confused, self.counts = confusion(self.classes, predicted)
        self.roc = self._roc()
        self.key = (*self.key, (glyph("bad", "disc"), "test error"))

    def marks(self) -> list[Mark]:
        radius = 5 if self.scene.test_points else 2 * self.plot.radius + 2
        return [Dots(self.missed, "bad", radius, opacity=0.4), *super().marks()]

    def _roc(self) -> tuple[Drawing, float] | None:
        """Of the pair in view, if both its classes have test points. The area comes with it."""
        focus = self.panel.focus
        if not (focus and {*focus.classes} <= {*self.classes.tolist()}):
            return None
        own = np.isin(self.classes, focus.classes)
        g = focus.model.decision(self.xy[own]) / focus.model.scale
        found = roc(self.classes[own] == focus.classes[1], g.round(9))  # so that ties stay ties
        rates = curve(found.false_positive, found.true_positive)
        marks: list[Mark] = [
            Area(np.vstack([rates, (1, 0)]), "accent", 0.1),
            Line([(0, 0), (1, 1)], "faint", 1, "dashed"),
            Line(rates, "accent", 2),
            Dots([rates[np.flatnonzero(found.thresholds > 0)[-1]]], "ink", 4.5),
        ]
        axes = Axis("false positive rate", grid=True), Axis("true positive rate", grid=True)
        return Drawing(Window(-0.04, 1.04, -0.13, 1.16), marks, axes=axes), found.area

    def draw(self) -> Picture:
        training, test = (percent(error, 1) for error in self.errors)
        area = number(self.roc[1]) if self.roc else NONE
        texts = {"training-error": training, "test-error": test, "roc-area": area}
        return Picture({"roc": self.roc[0]} if self.roc else {}, texts)

    def layout(self) -> list[Part]:
        names = {"Training error": "training-error", "Test error": "test-error"}
        shown = [parts.facts({**names, "Area under the curve": "roc-area"}), self._matrix()]
        if not self.roc:
            return [*shown, parts.note("A ROC curve needs one pair, with test points of both.")]
        about = "This ROC curve shows what other thresholds on g would give. The dot is g = 0."
        return [*shown, parts.chart("roc", "The ROC curve"), parts.note(about)]

    def _matrix(self) -> Component:
        classes = self.confused.tolist()
        labels = self.scene.data.labels
        names: list[Content] = [[*class_key(k, labels[k])] for k in classes]
        counts = zip(names, self.counts.tolist(), strict=True)
        rows = [[name, *(f"{count:,}" for count in row)] for name, row in counts]
        fits_twice = sum(len(labels[k]) + 4 for k in classes) <= 32
        headings: list[Content] = names if fits_twice else [[class_glyph(k)] for k in classes]
        return parts.stack(parts.table(["True ↓  taken for →", *headings], rows))
