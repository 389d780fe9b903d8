"""What the SVM page shows. docs/svm-page.md lists the fields."""

import math
from contextlib import suppress
from string import ascii_lowercase, ascii_uppercase
from typing import Annotated, ClassVar, Literal, Self

import numpy as np
from pydantic import Field

import core
from core import InputError
from core.points.generators import CURVE_SETS
from core.points.labels import MAX_CLASSES, ordered_classes
from core.points.points import MAX_POINTS, Points
from core.points.scaling import Standardiser
from dashboard.drawing.ghost import Ghosts
from dashboard.pages.shared.editor.scene import PointScene, PointSet, Sample, Source
from dashboard.pages.svm.params import Positive, SvmParams
from dashboard.pages.svm.split import Split
from dashboard.scenes.scene import Model, Name, Point, action, choice, slider, switch

TASKS = {"classify": "Classify", "regress": "Regress"}
RISK_VIEWS = {"errors": "Errors", "curve": "Curve", "map": "Map", "shatter": "Shatter"}
DUAL_VIEWS = {"plane": "Three points", "saddle": "Saddle", "saddle3d": "In 3-D"}
SWEEPS = {"C": "C", "gamma": "γ", "degree": "Degree"}
SORTS = {"point": "Point", "alpha": "α", "margin": "y·g", "slack": "ξ", "distance": "Distance"}
MAX_RIVALS = 3
MAX_CANDIDATES = 4
RIVAL_KERNELS = "rbf", "poly", "linear"
"""In the order in which they are offered."""
OPENING = Sample(preset="overlap", size=40, seed=7)
"""What the page opens on. No line separates these points."""
DEFAULT_SAMPLE = OPENING.replace(seed=4)
"""The points of a link, file or lesson step that gives none."""

Class = Annotated[int, Field(ge=0, lt=MAX_CLASSES)]


class Scaling(Model):
    mean: Point
    spread: tuple[Positive, Positive]


class TaskSettings(Model):
    """What a change of task replaces, kept for the way back."""

    task: Name
    sample: Sample | None
    kernel: Name
    standardise: bool


class SvmScene(PointScene, SvmParams):
    page: Literal["svm"] = "svm"
    task: Annotated[str, choice("Task", TASKS)] = "classify"
    epsilon: Annotated[
        float, slider("Tolerance ε", 0, 1e100, tip="Half the height of the tube")
    ] = 0.2
    rivals: Annotated[tuple[SvmParams, ...], Field(max_length=MAX_RIVALS)] = ()
    """Other settings, each in a panel beside the scene's own."""
    pair: tuple[Class, Class] | None = None
    """Of three or more classes, the two whose margin is shown."""
    scaling: Scaling | None = None
    """Standardise by this, and not by the points as they are now."""
    other_task: TaskSettings | None = None
    ghosts: Ghosts = ()
    """Boundaries that were kept for comparison."""

    sort: Annotated[str, choice("Sort by", SORTS)] = "alpha"
    descending: bool = True
    table_page: Annotated[int, Field(ge=0, le=MAX_POINTS)] = 0
    line_from: Point | None = None
    line_to: Point | None = None
    candidates: Annotated[tuple[tuple[Point, Point], ...], Field(max_length=MAX_CANDIDATES)] = ()
    """Other lines beside yours, each by two points."""
    show_best: Annotated[bool, switch("Show the best line")] = True
    probe: Point | None = None
    """The point x whose distance from the boundary is shown."""
    show_distance: Annotated[bool, switch("Show the point x")] = True
    show_width: Annotated[bool, switch("Show the margin's width")] = True
    dual_view: Annotated[str, choice("View", DUAL_VIEWS)] = "plane"
    risk_view: Annotated[str, choice("View", RISK_VIEWS)] = "errors"
    test_share: Annotated[
        float, slider("Held out", 0.05, 0.9, tip="The share of the points that is kept for testing")
    ] = 0.3
    test_seed: Annotated[int, Field(ge=0, lt=2**31)] = 0
    split: Split | None = None
    """None is the split that the share and the seed give the points as they are now."""
    test_points: PointSet | None = None
    """A second file's points, which are tested on in place of a split."""
    test_name: Name = ""
    sweep: Annotated[str, choice("Along", SWEEPS)] = "C"
    shatter: Literal[3, 4] = 3

    passive: ClassVar[tuple[str, ...]] = (*PointScene.passive, "table_page")
    opening: ClassVar[dict[str, object]] = {"sample": OPENING}
    presets: ClassVar = {**core.CLASS_SETS, **CURVE_SETS}

    @property
    def regresses(self) -> bool:
        return self.task == "regress"

    @property
    def holds_out(self) -> bool:
        """Points are left out of the fit only while the Risk tab tests on them."""
        tests = self.tab == "risk" and self.risk_view != "shatter"
        return tests and not (self.test_points or self.regresses)

    @property
    def current_split(self) -> Split:
        if self.split and (self.split.share, self.split.seed) == (self.test_share, self.test_seed):
            return self.split
        return Split(share=self.test_share, seed=self.test_seed)

    @property
    def line_ends(self) -> tuple[Point, Point]:
        """The handles of your line."""
        x0, x1, y0, y1 = self.window
        return (
            self.line_from or (0.6 * x0 + 0.4 * x1, 0.9 * y0 + 0.1 * y1),
            self.line_to or (0.4 * x0 + 0.6 * x1, 0.1 * y0 + 0.9 * y1),
        )

    @property
    def all_params(self) -> list[SvmParams]:
        """Its own, then its rivals'. A regression has no hard margin."""
        own = SvmParams(**{name: getattr(self, name) for name in SvmParams.model_fields})
        return [r.replace(margin="soft") if self.regresses else r for r in (own, *self.rivals)]

    @property
    def scaler(self) -> Standardiser:
        if self.standardise and self.scaling:
            return Standardiser(np.array(self.scaling.mean), np.array(self.scaling.spread))
        if self.standardise:
            return Standardiser.of(self.data.places)
        return Standardiser(np.zeros(2), np.ones(2))

    def follow(self, changed: frozenset[str]) -> Self:
        scene = self
        if not (scene.points or scene.sample):
            preset = "sine" if scene.regresses else DEFAULT_SAMPLE.preset
            scene = scene.replace(sample=DEFAULT_SAMPLE.replace(preset=preset))
        if "task" in changed:
            scene = scene._after_task_change()
        if "C" in changed and "margin" not in changed:
            scene = scene.replace(margin="soft")
        if "kernel" in changed and scene.coef0 < scene.kernel_class.min_coef0:
            scene = scene.replace(coef0=abs(scene.coef0))
        if changed & {"standardise", "sample"}:
            scene = scene.replace(scaling=None)
        if "sample" in changed:
            scene = scene.replace(split=None)
        return super(SvmScene, scene).follow(changed)

    def _after_task_change(self) -> Self:
        """A ready-made set gives way to one that suits the task. A user's own points stay."""
        back = self.other_task
        if back and back.task != self.task:  # the task was chosen again
            return self
        sample = self.sample if self.is_ready_made else None
        left = self._as_left("classify" if self.regresses else "regress", sample)
        scene = self.replace(standardise=back.standardise) if back else self._scaled_for_task()
        if sample and not self._suits(sample):
            if back and back.sample and self._suits(back.sample):
                sample, kernel = back.sample, back.kernel
            else:
                sample = sample.replace(preset="sine" if self.regresses else OPENING.preset)
                kernel = "rbf" if self.regresses else self.kernel
            scene = scene.replace(sample=sample, kernel=kernel, tab="").choose_preset(sample.preset)
            scene = scene.replace(test_points=self.test_points, test_name=self.test_name)
        return scene.replace(other_task=left, ghosts=())

    def _as_left(self, task: str, sample: Sample | None) -> TaskSettings:
        kernel = self.kernel
        return TaskSettings(task=task, sample=sample, kernel=kernel, standardise=self.standardise)

    def _suits(self, sample: Sample) -> bool:
        return (sample.preset in CURVE_SETS) == self.regresses

    def _scaled_for_task(self) -> Self:
        """C and ε are in the target's units, so their defaults suit only a standardised file."""
        return self.replace(standardise=True) if self.regresses and self.source else self

    def _with_free_gamma(self) -> Self:
        """A γ that was fixed for other points need not suit the scale of new ones."""
        return self.replace(gamma=None, rivals=[r.replace(gamma=None) for r in self.rivals])

    def with_new_points(self) -> Self:
        stale = "pair", "scaling", "line_from", "line_to", "probe", "split", "test_points"
        scene = super().with_new_points().replace(**dict.fromkeys(stale))
        return scene.replace(test_name="", table_page=0, ghosts=(), candidates=())

    def with_file(self, points: Points, source: Source) -> Self:
        scene = super().with_file(points, source)._with_free_gamma()
        unscaled = scene._as_left("classify", None) if self.regresses else None
        return scene._scaled_for_task().replace(other_task=unscaled)

    def with_second_file(self, points: Points, source: Source) -> Self:
        if not points.labels:
            raise InputError("A file of test points needs a column of labels.")
        test = PointSet.of(points)
        test.kinds_among(self.data.labels)
        return self.replace(test_points=test, test_name=source.name, tab="risk")

    @action
    def clear(self) -> Self:
        return super().clear()._with_free_gamma().replace(other_task=None)

    @action
    def add_class(self) -> Self:
        """One more class, which new points are then given."""
        labels = self.data.labels
        if len(labels) == MAX_CLASSES:
            raise InputError(f"{MAX_CLASSES} classes is the most.")
        points = self.data.replace(labels=(*labels, _next_label(labels)))
        return self.replace(points=points, brush=len(labels), tool="draw", pair=None)

    @action
    def add_rival(self) -> Self:
        used = {params.kernel for params in self.all_params}
        unused = [name for name in RIVAL_KERNELS if name not in used]
        own = self.all_params[0]
        rival = own.replace(kernel=unused[0], coef0=1) if unused else SvmParams(kernel="rbf", C=100)
        return self.replace(rivals=(*self.rivals, rival))

    @action
    def remove_rival(self, index: int) -> Self:
        return self.replace(rivals=[rival for i, rival in enumerate(self.rivals) if i != index])

    @action
    def lift_example(self, preset: Literal["circles", "xor"]) -> Self:
        """A set that the kernel of degree 2 lifts into a plain shape: a bowl, or a saddle."""
        return self.choose_preset(preset).replace(kernel="poly", degree=2, gamma=None, coef0=1)

    @action
    def dual_example(self) -> Self:
        """Three points, all of them support vectors, so that the optimum is inside the box."""
        points = PointSet(xy=((-1.5, 1.0), (-0.4, -1.2), (0.8, 0.4)), classes=(0, 0, 1))
        scene = self.replace(points=points, sample=None, source=None, standardise=False)
        return scene.with_new_points()._with_free_gamma()

    @action
    def add_candidate(self) -> Self:
        """Leave a copy of your line where it is now."""
        if len(self.candidates) == MAX_CANDIDATES:
            raise InputError(f"{MAX_CANDIDATES} other lines is the most.")
        return self.replace(candidates=(*self.candidates, self.line_ends))

    @action
    def sort_by(self, column: str) -> Self:
        descending = not self.descending if column == self.sort else column in ("alpha", "slack")
        return self.replace(sort=column, descending=descending, table_page=0)


def _next_label(labels: tuple[str, ...]) -> str:
    """A label that sorts after all these, so that each of them keeps its colour."""
    last = labels[-1]
    names = [*ascii_uppercase, *ascii_lowercase, f"{last}′"]
    if len(last) > 1:
        names.insert(0, "other")
    with suppress(ValueError, OverflowError):
        names.insert(0, str(math.floor(float(last)) + 1))
    for name in names:
        if ordered_classes([*labels, name]) == [*labels, name]:
            return name
    raise InputError(f"No label comes after “{last}”.")
