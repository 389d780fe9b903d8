"""A method's definition: its generator, its settings, and what a list of methods says of it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.objectives.base import Objective, SumOfSquares, SumOverPatterns
from core.optimizers.catalogue import NOISE, SEED
from core.optimizers.counting import Counted, with_noise
from core.optimizers.plane import CountedInPlane
from core.optimizers.scale import ScaleEstimate
from core.optimizers.settings import Bundle, Setting, Value, Values
from core.optimizers.step import Steps

FORMS = {SumOfSquares: "a sum of squares", SumOverPatterns: "a sum over data points"}


class Recurrence(NamedTuple):
    """How a method moves on a bowl, if the theory in `core.theory.rates` covers it."""

    limit_formula: str
    """Its stability limit, in symbols."""
    momentum: bool = False
    lookahead: bool = False

    def limit(self, stiffest: float, mu: float) -> float:
        """Return the η above which a direction of curvature `stiffest` grows, at momentum `mu`."""
        reach = 2 * (1 + self.momentum * mu) / (1 + 2 * self.lookahead * mu)
        return reach / stiffest if stiffest > 0 else math.inf


@dataclass(frozen=True, eq=False)
class Method:
    title: str
    generator: Callable[..., Steps]
    parts: tuple[Setting | Bundle, ...]
    rule: str
    """The update rule in LaTeX, or nothing for a plain function."""
    storage: str = "O(W)"
    work: str = "O(W)"
    """For each step, beyond evaluating E and its derivatives."""
    needs: type[SumOfSquares] | type[SumOverPatterns] | None = None
    _: KW_ONLY
    family: str = "Your own"
    """The heading that it is listed under."""
    theory: Recurrence | None = None
    takes_noise: bool = False
    """Whether it has the settings `noise` and `seed`, which act on the g that `f` gives it."""
    in_plane: bool = False
    """Whether it does with its vectors only what `plane.py` can do with complex numbers."""

    def __repr__(self) -> str:
        return f"<Method {self.title}({', '.join(setting.name for setting in self.settings)})>"

    @cached_property
    def settings(self) -> tuple[Setting, ...]:
        groups = (part.settings if isinstance(part, Bundle) else (part,) for part in self.parts)
        settings = {setting.name: setting for group in groups for setting in group}
        for setting in (NOISE, SEED) if self.takes_noise else ():
            settings.setdefault(setting.name, setting)
        return tuple(settings.values())

    def is_noisy(self, values: Values) -> bool:
        """Return whether the settings in `values` add noise to g."""
        return self.takes_noise and bool(values.get("noise"))

    def refusal(self, objective: Objective) -> str | None:
        """Return why this method cannot run on `objective`, or None if it can."""
        if self.needs is None or isinstance(objective, self.needs):
            return None
        return f"{self.title} needs an error that is {FORMS[self.needs]}."

    def check(self, given: Mapping[str, object]) -> dict[str, Value]:
        """Return the `given` settings if all are valid, or raise `InputError`."""
        known = {setting.name: setting for setting in self.settings}
        for name in given.keys() - known.keys():
            listed = ", ".join(known) or "none"
            raise InputError(f"{self.title} has no setting {name!r}. Its settings: {listed}.")
        return {name: known[name].check(value) for name, value in given.items()}

    def resolve(self, scale: ScaleEstimate, given: Mapping[str, object]) -> dict[str, Value]:
        """Return a value for every setting: the `given` one, or else its default for `scale`."""
        if refusal := self.refusal(scale.f.objective):
            raise InputError(refusal)
        fixed = {s.name: s.default for s in self.settings if not callable(s.default)}
        values = fixed | self.check(given)
        with scale.lock, np.errstate(all="ignore"):
            for setting in self.settings:
                if setting.name not in values and callable(setting.default):
                    values[setting.name] = float(f"{setting.default(scale, values):.2g}")
        return values

    def view_of(self, objective: Objective, values: Values) -> Counted:
        """Return the quickest `f` for `objective` that suits the method with these `values`."""
        quick = self.in_plane and objective.size == 2 and not self.is_noisy(values)
        return CountedInPlane(objective) if quick else Counted(objective)

    def begin(self, f: Counted, start: Array, values: Values) -> Steps:
        """Return the method's steps on `f` from `start`, with the settings in `values`."""

        def argument(part: Setting | Bundle) -> object:
            if isinstance(part, Bundle):
                return part.build(**{s.name: values[s.name] for s in part.settings})
            return values[part.name]

        if self.is_noisy(values):
            f = with_noise(f, float(values["noise"]), int(values["seed"]))
        return self.generator(f, start, **{part.name: argument(part) for part in self.parts})
