"""A scene's points as they are fitted, and the fit in each panel."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from pydantic import TypeAdapter

import core
from core.arrays import Array, Indices
from dashboard.exchange.ask import Ask
from dashboard.pages.svm.fitting import Fit, Problem, fit
from dashboard.pages.svm.recipe import Recipe
from dashboard.pages.svm.scene import SvmScene

_WARM = TypeAdapter(list[list[float]])
FITTING_SHARE = 0.75
"""Of a request's time. The rest is for the picture and the open tab."""


@dataclass(frozen=True, eq=False)
class Focus:
    """One machine, whose margin can be shown. Its point i is the scene's point `members[i]`."""

    model: core.Classifier | core.Regressor
    members: Indices
    kinds: tuple[int, int] = (0, 0)
    """The classes that it takes for −1 and +1."""

    @cached_property
    def weights(self) -> Array:
        """What each point's kernel is multiplied by in g: αy, or α − α*."""
        model = self.model
        return model.coefficients if isinstance(model, core.Regressor) else model.alpha * model.y

    def heaviest(self, count: int) -> Indices:
        """The support vectors with the largest weights, as places in `members`."""
        support = self.model.support
        return support[np.argsort(-np.abs(self.weights[support]), kind="stable")[:count]]

    def place_of(self, point: int | None) -> int | None:
        return next(iter(np.flatnonzero(self.members == point).tolist()), None)


@dataclass(frozen=True, eq=False)
class Panel:
    index: int
    recipe: Recipe
    fit: Fit
    focus: Focus | None
    """None without a model, and where many classes are shown together."""

    @property
    def stage(self) -> str:
        return f"plane-{self.index}"

    @property
    def path(self) -> str:
        """How the paths of its recipe's fields begin."""
        return f"rivals.{self.index - 1}." if self.index else ""


class Study:
    def __init__(self, scene: SvmScene, ask: Ask) -> None:
        self.scene, self.ask, self.scaler = scene, ask, scene.scaler
        self.whole = whole = scene.problem()
        self.training, self.held_out = self._split()
        self.problem: Problem = replace(
            whole, xy=whole.xy[self.training], kinds=whole.kinds[self.training]
        )
        self.panels = [self._panel(i, recipe) for i, recipe in enumerate(scene.recipes)]
        self.main = self.panels[0]

    def _split(self) -> tuple[Indices, Indices]:
        """Points are held out only while the Risk tab tests on them."""
        scene, everyone = self.scene, np.arange(len(self.whole.xy))
        tests = scene.tab == "risk" and scene.risk_view in ("errors", "curve") and len(everyone)
        if tests and not (scene.test_points or scene.regresses):
            return core.split_test(scene.data.classes, scene.test_share, scene.test_seed)
        return everyone, everyone[:0]

    def _panel(self, index: int, recipe: Recipe) -> Panel:
        ask, name = self.ask, f"warm-{index}"
        limit = FITTING_SHARE * ask.time_left / (1 + len(self.scene.rivals) - index)
        found = fit(self.problem, recipe, limit, ask.recall(name, _WARM, recipe.kernel))
        if isinstance(found.model, core.OneAgainstOne):
            ask.send_along(name, found.model.warm, recipe.kernel)
        wanted = {0} if self.scene.regresses else {*(self.pair or ())}
        machines = self.machines(found.model) if found.model else []
        focus = next((one for one in machines if {*one.kinds} == wanted), None)
        return Panel(index, recipe, found, focus)

    def machines(self, model: core.OneAgainstOne | core.Regressor) -> list[Focus]:
        if isinstance(model, core.Regressor):
            return [Focus(model, self.training)]
        kinds = self.kinds_of(model).tolist()
        return [
            Focus(pair.model, self.training[pair.members], (kinds[pair.low], kinds[pair.high]))
            for pair in model.pairs
        ]

    def support_of(self, panel: Panel, focus: Focus | None) -> tuple[Indices, Indices]:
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
        point = self.ask.hover.point if self.ask.hover else None
        return point if point is not None and point < len(self.whole.xy) else None

    def kinds_of(self, model: core.OneAgainstOne) -> Indices:
        """The scene's class for each of the model's."""
        return np.array([self.problem.labels.index(label) for label in model.classes])

    def predicted(self, model: core.OneAgainstOne, xy: Array) -> Indices:
        return np.asarray(self.kinds_of(model)[model.votes(xy).argmax(axis=-1)])
