"""A scene's points as they are fitted, and the fit in each panel."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from pydantic import TypeAdapter

from core.arrays import Array, Indices
from core.svm.models import Classifier, Regressor
from core.svm.multiclass import OneAgainstOne
from core.svm.validation import split_test
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.fitting import SvmFit, SvmProblem, fit
from dashboard.pages.svm.params import SvmParams
from dashboard.pages.svm.scene import SvmScene

_WARM = TypeAdapter(list[list[float]])


@dataclass(frozen=True, eq=False)
class BinaryModel:
    """One machine, whose margin can be shown. Its point i is the scene's point `members[i]`."""

    model: Classifier | Regressor
    members: Indices
    kinds: tuple[int, int] = (0, 0)
    """The classes that it takes for −1 and +1."""

    @cached_property
    def weights(self) -> Array:
        """What each point's kernel is multiplied by in g: αy, or α − α*."""
        model = self.model
        return model.coefficients if isinstance(model, Regressor) else model.alpha * model.y

    def heaviest(self, count: int) -> Indices:
        """The support vectors with the largest weights, as places in `members`."""
        support = self.model.support
        return support[np.argsort(-np.abs(self.weights[support]), kind="stable")[:count]]

    def place_of(self, point: int | None) -> int | None:
        return next(iter(np.flatnonzero(self.members == point).tolist()), None)


@dataclass(frozen=True, eq=False)
class Panel:
    index: int
    params: SvmParams
    fit: SvmFit
    focus: BinaryModel | None
    """None without a model, and where many classes are shown together."""

    @property
    def stage(self) -> str:
        return f"plane-{self.index}"

    @property
    def path(self) -> str:
        """How the paths of its recipe's fields begin."""
        return f"rivals.{self.index - 1}." if self.index else ""


class SvmResult:
    def __init__(self, scene: SvmScene, viewport: Viewport, budget: Budget) -> None:
        self.scene, self.viewport, self.scaler = scene, viewport, scene.scaler
        self.whole = whole = problem_of(scene)
        self.training, self.held_out = self._split()
        self.problem: SvmProblem = replace(
            whole, xy=whole.xy[self.training], kinds=whole.kinds[self.training]
        )
        self.panels = [self._panel(i, params, budget) for i, params in enumerate(scene.all_params)]
        self.main = self.panels[0]

    def _split(self) -> tuple[Indices, Indices]:
        """Points are held out only while the Risk tab tests on them."""
        scene, everyone = self.scene, np.arange(len(self.whole.xy))
        tests = scene.tab == "risk" and scene.risk_view in ("errors", "curve") and len(everyone)
        if tests and not (scene.test_points or scene.regresses):
            return split_test(scene.data.classes, scene.test_share, scene.test_seed)
        return everyone, everyone[:0]

    def _panel(self, index: int, params: SvmParams, budget: Budget) -> Panel:
        carry, name = budget.carry, f"warm-{index}"
        found = fit(self.problem, params, budget, carry.load_state(name, _WARM, params.kernel))
        if isinstance(found.model, OneAgainstOne):
            carry.save_state(name, found.model.warm, params.kernel)
        wanted = {0} if self.scene.regresses else {*(self.pair or ())}
        machines = self.machines(found.model) if found.model else []
        focus = next((one for one in machines if {*one.kinds} == wanted), None)
        return Panel(index, params, found, focus)

    def machines(self, model: OneAgainstOne | Regressor) -> list[BinaryModel]:
        if isinstance(model, Regressor):
            return [BinaryModel(model, self.training)]
        kinds = self.kinds_of(model).tolist()
        return [
            BinaryModel(
                pair.model, self.training[pair.members], (kinds[pair.low], kinds[pair.high])
            )
            for pair in model.pairs
        ]

    def support_of(self, panel: Panel, focus: BinaryModel | None) -> tuple[Indices, Indices]:
        """The support vectors and those at α = C: of the machine in focus, or else of any pair."""
        support, bound = np.zeros((2, len(self.whole.xy)), dtype=bool)
        model = panel.fit.model
        for one in [focus] if focus else self.machines(model) if model else []:
            support[one.members[one.model.support]] = True
            bound[one.members[one.model.bound]] = True
        return np.flatnonzero(support), np.flatnonzero(bound)

    @cached_property
    def present(self) -> list[int]:
        """The classes that have points."""
        return np.flatnonzero(np.bincount(self.problem.kinds)).tolist()

    @cached_property
    def pair(self) -> tuple[int, int] | None:
        """The two classes in view: the only two, or the chosen two."""
        chosen = [k for k in self.present if k in (self.scene.pair or ())]
        two = self.present if len(self.present) == 2 else chosen
        return (two[0], two[1]) if len(two) == 2 and not self.scene.regresses else None

    @property
    def hovered(self) -> int | None:
        point = self.viewport.hover.point if self.viewport.hover else None
        return point if point is not None and point < len(self.whole.xy) else None

    def kinds_of(self, model: OneAgainstOne) -> Indices:
        """The scene's class for each of the model's."""
        return np.array([self.problem.labels.index(label) for label in model.classes])

    def predicted(self, model: OneAgainstOne, xy: Array) -> Indices:
        return np.asarray(self.kinds_of(model)[model.votes(xy).argmax(axis=-1)])


def problem_of(scene: SvmScene) -> SvmProblem:
    """All the scene's points, in the units in which they are fitted."""
    data, epsilon = scene.data, scene.epsilon if scene.regresses else None
    return SvmProblem(scene.scaler.forward(data.places), data.kinds, data.labels, epsilon)
