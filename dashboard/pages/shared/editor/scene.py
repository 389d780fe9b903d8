"""The part of a scene that holds points: the points, where they came from, and the tool in hand."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from core import InputError, Window
from core.arrays import Array, Indices
from core.points.choice import Columns
from core.points.generators import DEFAULT_NOISE
from core.points.labels import MAX_CLASSES, class_indices, ordered_classes
from core.points.points import MAX_POINTS, Names, Points
from core.points.scaling import needs_standardising
from dashboard.drawing.charts import window_over
from dashboard.scenes.scene import Model, Name, Point, Scene, View, action, choice, slider, switch

PRESET_WINDOW = Window(-3.2, 3.2, -2.3, 2.3)
LINE_WINDOW = Window(-1.7, 4.1, -2.1, 2.7)
"""The line's points lie to one side of the origin, which is what tilts their bowl."""
TOOLS = {"draw": "Add or drag", "spray": "Spray", "erase": "Erase", "flip": "Flip the class"}

Seed = Annotated[int, Field(ge=0, lt=2**31)]
Generator = Callable[[int, float, int], Points]


class PointSet(Model):
    """Points in their own units. The browser's tools edit `xy` and `classes`."""

    xy: tuple[Point, ...] = ()
    classes: tuple[int, ...] = ()
    """For each point, the place of its label in `labels`."""
    labels: Annotated[tuple[Name, ...], Field(min_length=2, max_length=MAX_CLASSES)] = ("-1", "+1")
    """In `core`'s order of classes, so that of two the later is +1."""
    names: tuple[Name, Name, Name] = ("x₁", "x₂", "label")

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if len(self.xy) > MAX_POINTS:
            raise InputError(f"{MAX_POINTS:,} points is the most.")
        if len(self.classes) != len(self.xy) or not {*self.classes} <= {*range(len(self.labels))}:
            raise InputError("Each point needs a class, given as the place of one of the labels.")
        if list(self.labels) != ordered_classes(self.labels):
            raise InputError("The labels must be distinct and in ascending order.")
        return self

    @classmethod
    def of(cls, points: Points, names: tuple[str, str, str] | None = None) -> Self:
        """Points without labels are all of the first class. A lone class is given a partner."""
        given = points.labels or ("-1",) * len(points)
        labels = ordered_classes(given)
        if len(labels) > MAX_CLASSES:
            raise InputError(f"There are {len(labels):,} classes, and {MAX_CLASSES} is the most.")
        for spare in "-1", "+1":
            labels = labels if len(labels) > 1 else ordered_classes([*labels, spare])
        classes = class_indices([*labels, *given])[len(labels) :].tolist()
        names = names or points.names
        return cls(xy=points.xy.tolist(), classes=classes, labels=tuple(labels), names=names)

    @cached_property
    def places(self) -> Array:
        return np.array(self.xy, dtype=float).reshape(-1, 2)

    @cached_property
    def kinds(self) -> Indices:
        return np.array(self.classes, dtype=np.intp)

    def __eq__(self, other: object) -> bool:
        """By the fields alone: the arrays cached beside them have no single truth value."""
        return isinstance(other, PointSet) and all(
            getattr(self, name) == getattr(other, name) for name in PointSet.model_fields
        )

    def to_core(self, labelled: bool = True) -> Points:
        labels = tuple(self.labels[k] for k in self.classes) if labelled else None
        return Points(self.places, labels, Names(*self.names))

    def kinds_among(self, labels: tuple[str, ...]) -> Indices:
        """Each point's class as a place among other labels, which are matched by name."""
        joint = class_indices([*labels, *self.labels]).tolist()
        known, own = joint[: len(labels)], joint[len(labels) :]
        for k in sorted({*self.classes}):
            if own[k] not in known:
                raise InputError(f"“{self.labels[k]}” is none of the classes {', '.join(labels)}.")
        return np.array([known.index(own[k]) for k in self.classes], dtype=np.intp)

    def with_edits_of(self, edited: "PointSet", original: "PointSet") -> "PointSet":
        """These points, after the additions, moves, flips and erasures that made `edited`."""
        places = {place: i for i, place in enumerate(original.xy)}
        pairs = list(zip(edited.xy, edited.classes, strict=True))
        own = [(place, k) for place, k in pairs if place not in places]
        kept = {places[place]: k for place, k in pairs if place in places}
        kept |= dict(list(enumerate(self.kinds_among(edited.labels).tolist()))[len(original.xy) :])
        merged = [(place, kept[i]) for i, place in enumerate(self.xy) if i in kept] + own
        return edited.replace(xy=[place for place, _ in merged], classes=[k for _, k in merged])

    def keeping(self, indices: Indices) -> Self:
        return self.replace(xy=self.places[indices].tolist(), classes=self.kinds[indices].tolist())


class Sample(Model):
    """How a ready-made set was drawn."""

    preset: Name
    size: Annotated[
        int, slider("Points", 4, MAX_POINTS, log=True, whole=True, tip="How many points")
    ] = 60
    noise: Annotated[float, slider("Noise", 0, 1)] = DEFAULT_NOISE
    seed: Seed = 0


class Source(Model):
    """The file that the points came from, and how it was read."""

    name: Name
    digest: Name = ""
    """Tells files of one name apart."""
    sheet: Name = ""
    decimal: Literal[".", ","] | None = None
    columns: Columns | None = None
    width: Annotated[int, Field(ge=0)] = 0
    """How many columns the file has."""
    has_header: bool = True
    left_out: Annotated[int, Field(ge=0)] = 0
    """Rows that lacked a chosen value."""
    lacking: Annotated[tuple[Name, ...], Field(max_length=3)] = ()
    """The columns in which they lacked it."""
    sampled_from: Annotated[int, Field(ge=0)] | None = None
    seed: Seed | None = None


class PointScene(Scene):
    points: PointSet | None = None
    """None stands for the points of `sample`, and is filled in as the scene opens."""
    sample: Sample | None = None
    drawn_from: Sample | None = None
    """`sample` as it was when `points` were drawn, by which the user's edits are told from them."""
    source: Source | None = None
    standardise: Annotated[
        bool, switch("Standardise", "Give each column mean 0 and spread 1 before fitting")
    ] = False
    home: View | None = None
    """The window that held the points when they came. It keeps still while they are edited."""
    data_view: View | None = None
    """None is `home`."""
    tool: Annotated[str, choice("Tool", TOOLS)] = "draw"
    brush: Annotated[int, Field(ge=0, lt=MAX_CLASSES)] = 0
    """The class of new points."""

    passive: ClassVar[tuple[str, ...]] = (*Scene.passive, "tool", "brush")
    presets: ClassVar[Mapping[str, Generator]]
    """The ready-made sets that this page offers."""

    @property
    def data(self) -> PointSet:
        return self.points or PointSet()

    @property
    def window(self) -> Window:
        return self.home or PRESET_WINDOW

    @property
    def is_ready_made(self) -> bool:
        """Whether the points are still those of `sample`, so that replacing them loses no work."""
        return bool(self.sample and self._drawn(self.sample).points == self.points)

    @property
    def needs_labels(self) -> bool:
        """Whether the model tells classes apart, as the points that it opens on show."""
        opening = self.replace(points=None, sample=None, source=None).follow(frozenset())
        return len({*opening.data.classes}) > 1

    def follow(self, changed: frozenset[str]) -> Self:
        scene = super().follow(changed)
        if scene.sample and (scene.points is None or "sample" in changed):
            scene = scene._redrawn(scene.sample)
        if scene.drawn_from != scene.sample and not (scene.drawn_from and scene.sample):
            scene = scene.replace(drawn_from=scene.sample)
        if scene.points is None or scene.brush >= len(scene.data.labels):
            scene = scene.replace(points=scene.data, brush=0)
        return scene if scene.home else scene.refit_view().replace(data_view=scene.data_view)

    def _drawn(self, sample: Sample) -> Self:
        if sample.preset not in self.presets:
            raise InputError(f"There is no set of points called “{sample.preset}”.")
        points = self.presets[sample.preset](sample.size, sample.noise, sample.seed)
        names = ("x₁", "x₂", "label") if points.labels else ("x", "t", "label")
        drawn = PointSet.of(points, names)
        return self.replace(points=drawn, sample=sample, drawn_from=sample, source=None)

    def _redrawn(self, sample: Sample) -> Self:
        """The sample drawn again. A change of its size or noise alone keeps the user's edits."""
        scene = self._drawn(sample)
        old = self.drawn_from
        if not (self.points and old) or (old.preset, old.seed) != (sample.preset, sample.seed):
            return scene
        original = self._drawn(old).data
        if original == self.points:
            return scene
        return scene.replace(points=scene.data.with_edits_of(self.points, original))

    def with_new_points(self) -> Self:
        """Drops what was about the old points, once they are replaced or cleared."""
        return self.replace(home=None, data_view=None, step=None)

    def with_file(self, points: Points, source: Source) -> Self:
        """The scene with a file's points in place of its own."""
        scene = self.replace(sample=None, standardise=needs_standardising(points.xy))
        return scene.with_columns(points, source)

    def with_columns(self, points: Points, source: Source) -> Self:
        """The scene with another reading of its file. The model and the scaling stay."""
        return self.replace(points=PointSet.of(points), source=source).with_new_points()

    def with_second_file(self, points: Points, source: Source) -> Self:
        """The scene with a file's points beside its own, on a page that has a use for them."""
        raise InputError("This page takes one file at a time.")

    @action
    def choose_preset(self, preset: str) -> Self:
        sample = self.sample.replace(preset=preset) if self.sample else Sample(preset=preset)
        scene = self if self.sample else self.replace(standardise=False)
        return scene._drawn(sample).with_new_points()

    @action
    def reseed(self) -> Self:
        return self._drawn(self.sample.replace(seed=self.sample.seed + 1)) if self.sample else self

    @action
    def clear(self) -> Self:
        """No points, and nothing that was about them. The view stays."""
        empty = self.data.replace(xy=(), classes=())
        scene = self.replace(points=empty, sample=None, source=None).with_new_points()
        return scene.replace(home=self.home, data_view=self.data_view)

    @action
    def refit_view(self) -> Self:
        """Show all the points. Drawn ones keep the usual window, where there is room for more."""
        usual = LINE_WINDOW if self.sample and self.sample.preset == "line" else PRESET_WINDOW
        fits = all(usual.holds(*place) for place in self.data.xy) and not self.source
        home = usual if fits else window_over(self.data.places, 0.1)
        return self.replace(home=home, data_view=None)
