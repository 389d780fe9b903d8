"""The page's picture of a model that was fitted elsewhere, such as in a notebook."""

from dataclasses import replace

import numpy as np

from core import InputError
from core.arrays import Array, Indices
from core.formatting import number
from core.points.scaling import needs_standardising
from core.svm.models import Classifier, Regressor
from core.svm.multiclass import OneAgainstOne, Pair
from dashboard.drawing.charts import curve, window_over
from dashboard.drawing.drawing import Drawing
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.pages.shared.editor.layout import class_name
from dashboard.pages.shared.editor.scene import PointSet
from dashboard.pages.svm.draw import counts, stage_drawing, verdict
from dashboard.pages.svm.params import title_of
from dashboard.pages.svm.plot import SvmPlot
from dashboard.pages.svm.scene import SvmScene
from dashboard.pages.svm.solve import Fitted, SvmResult


def picture_of(model: Classifier | Fitted) -> tuple[Drawing, list[str], tuple[Array, Indices]]:
    """The drawing, the lines of its caption, and the points with their classes."""
    if isinstance(model, Classifier):
        whole = Pair(0, 1, np.arange(len(model.y)), model)
        model = OneAgainstOne(model.classes, model.xy, (model.y > 0).astype(np.intp), (whole,))
    if isinstance(model, Regressor):
        if model.x.ndim > 1:
            raise InputError("A regression is drawn against one input, and this one has two.")
        xy = curve(model.x, model.targets)
        points = PointSet(xy=xy.tolist(), classes=(0,) * len(xy), names=("x", "t", "label"))
        names = ["points"]
    else:
        names = [f"class {class_name(str(label))}" for label in model.classes]
        labels = tuple(map(str, range(len(names))))  # the model's own need not be text
        points = PointSet(xy=model.xy.tolist(), classes=model.places.tolist(), labels=labels)
    home = window_over(points.places, 0.15)
    task = "regress" if isinstance(model, Regressor) else "classify"
    scene = SvmScene(points=points, home=home, task=task)
    viewport = Viewport({"plane-0": (home.x1 - home.x0) / (home.y1 - home.y0)})
    result = SvmResult(scene, viewport, Budget(), model)
    plot = SvmPlot(result, result.main, equal_axes=not needs_standardising(points.places))
    drawing = stage_drawing(plot, plot.marks, [])
    markers = [replace(one, name=name) for one, name in zip(drawing.markers, names, strict=True)]
    first = result.main.models[0].model
    title = title_of(type(first.kernel), first.kernel.degree, first.kernel.gamma, first.C)
    tube = f", ε = {number(first.epsilon)}" if isinstance(first, Regressor) else ""
    caption = [f"{title}{tube}. {counts(result, result.main)}", verdict(plot).text]
    return replace(drawing, markers=markers), caption, (points.places, points.kinds)
