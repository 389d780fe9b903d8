"""What the SVM page shows. docs/svm-page.md lists the fields."""

from string import ascii_uppercase
from typing import Annotated, ClassVar, Literal, Self

import numpy as np
from pydantic import Field

import core
from core import InputError
from core.points.generators import CURVE_SETS
from core.points.labels import ordered_classes
from core.points.points import MAX_POINTS, Points
from core.points.scaling import Standardiser
from dashboard.pages.shared.editor.draw import scaler_of
from dashboard.pages.shared.editor.scene import MOST_CLASSES, PointScene, PointSet, Sample, Source
from dashboard.pages.svm.params import KERNELS, Positive, SvmParams
from dashboard.scenes.scene import Model, Name, Point, action, choice, slider, switch

TASKS = {"classify": "Classify", "regress": "Regress"}
RISK_VIEWS = {"errors": "Errors", "curve": "Curve", "map": "C–γ", "shatter": "Shatter"}
SWEEPS = {"C": "C", "gamma": "γ", "degree": "Degree"}
SORTS = {"point": "Point", "alpha": "α", "margin": "y·g", "slack": "ξ", "distance": "Distance"}
MOST_RIVALS = 3
OPENING = Sample(preset="overlap", size=40, seed=4)

Class = Annotated[int, Field(ge=0, lt=MOST_CLASSES)]


class Scaling(Model):
    mean: Point
    spread: tuple[Positive, Positive]


class SvmScene(PointScene, SvmParams):
    page: Literal["svm"] = "svm"
    task: Annotated[str, choice("Task", TASKS)] = "classify"
    epsilon: Annotated[float, slider("ε", 0, 1e100, tip="Half the height of the tube")] = 0.2
    rivals: Annotated[tuple[SvmParams, ...], Field(max_length=MOST_RIVALS)] = ()
    """Other recipes, each in a panel beside the scene's own."""
    pair: tuple[Class, Class] | None = None
    """Of three or more classes, the two whose margin is shown."""
    scaling: Scaling | None = None
    """Standardise by this, and not by the points as they are now."""

    sort: Annotated[str, choice("Sort by", SORTS)] = "alpha"
    descending: bool = True
    table_page: Annotated[int, Field(ge=0, le=MAX_POINTS)] = 0
    line_from: Point | None = None
    line_to: Point | None = None
    show_best: Annotated[bool, switch("Show the best line")] = True
    risk_view: Annotated[str, choice("View", RISK_VIEWS)] = "errors"
    test_share: Annotated[
        float, slider("Held out", 0.05, 0.9, tip="The share of the points that is kept for testing")
    ] = 0.3
    test_seed: Annotated[int, Field(ge=0, lt=2**31)] = 0
    test_points: PointSet | None = None
    """A second file's points, which are tested on in place of a split."""
    test_name: Name = ""
    sweep: Annotated[str, choice("Along", SWEEPS)] = "C"
    shatter: Literal[3, 4] = 3

    passive: ClassVar[tuple[str, ...]] = (*PointScene.passive, "table_page")
    presets: ClassVar = {**core.CLASS_SETS, **CURVE_SETS}

    @property
    def regresses(self) -> bool:
        return self.task == "regress"

    @property
    def all_params(self) -> list[SvmParams]:
        """Its own, then its rivals'. A regression has no hard margin."""
        own = SvmParams(**{name: getattr(self, name) for name in SvmParams.model_fields})
        return [r.replace(margin="soft") if self.regresses else r for r in (own, *self.rivals)]

    @property
    def scaler(self) -> Standardiser:
        if self.standardise and self.scaling:
            return Standardiser(np.array(self.scaling.mean), np.array(self.scaling.spread))
        return scaler_of(self)

    def follow(self, changed: frozenset[str]) -> Self:
        scene = self
        if not (scene.points or scene.sample):
            scene = scene.replace(
                sample=OPENING.replace(preset="sine") if scene.regresses else OPENING
            )
        if "task" in changed:
            scene = scene._for_task()
        if "C" in changed and "margin" not in changed:
            scene = scene.replace(margin="soft")
        if "kernel" in changed and scene.kernel == "poly":
            scene = scene.replace(coef0=abs(scene.coef0))
        if changed & {"standardise", "sample"}:
            scene = scene.replace(scaling=None)
        return super(SvmScene, scene).follow(changed)

    def _for_task(self) -> Self:
        """A ready-made set gives way to one that suits the task. A user's own points stay."""
        if self.is_ready_made:
            preset, kernel = ("sine", "rbf") if self.regresses else (OPENING.preset, self.kernel)
            return self.replace(kernel=kernel, tab="").choose_preset(preset)
        # C and ε are in the units of the target, so their defaults suit only a standardised file.
        return self.replace(standardise=True) if self.regresses and self.source else self

    def with_new_points(self) -> Self:
        stale = "pair", "scaling", "line_from", "line_to", "test_points"
        return super().with_new_points().replace(**dict.fromkeys(stale), test_name="", table_page=0)

    def with_file(self, points: Points, source: Source) -> Self:
        return super().with_file(points, source).replace(gamma=None)._for_task()

    def with_second_file(self, points: Points, source: Source) -> Self:
        if not points.labels:
            raise InputError("A file of test points needs a column of labels.")
        test = PointSet.of(points)
        test.kinds_among(self.data.labels)
        return self.replace(test_points=test, test_name=source.name, tab="risk")

    @action
    def add_class(self) -> Self:
        """One more class, which new points are then given."""
        old = self.data
        if len(old.labels) == MOST_CLASSES:
            raise InputError(f"{MOST_CLASSES} classes is the most.")
        spare = ascii_uppercase if old.labels[-1][:1].isalpha() else map(str, range(2, 11))
        grown = (ordered_classes([*old.labels, name]) for name in spare)
        labels = tuple(next(labels for labels in grown if len(labels) > len(old.labels)))
        points = old.replace(labels=labels, classes=old.kinds_among(labels).tolist())
        brush = next(k for k, label in enumerate(labels) if label not in old.labels)
        return self.replace(points=points, brush=brush, tool="draw", pair=None)

    @action
    def add_rival(self) -> Self:
        own, used = self.all_params[0], {params.kernel for params in self.all_params}
        unused = [name for name in ("rbf", "poly", *KERNELS) if name not in {*used, "sigmoid"}]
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
    def sort_by(self, column: str) -> Self:
        descending = not self.descending if column == self.sort else column in ("alpha", "slack")
        return self.replace(sort=column, descending=descending, table_page=0)
