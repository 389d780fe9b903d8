"""The method that a racer names: a built-in one, one that was added to this app, or none."""

import core
from core import InputError
from core.objectives.base import Objective
from core.optimizers.settings import Setting
from core.optimizers.step import Steps
from dashboard.scenes.registry import current_registry


class AbsentMethod(core.Method):
    """Stands in for a method that this app lacks, so that its panel can say so."""

    def __init__(self, name: str, settings: tuple[Setting, ...] = ()) -> None:
        super().__init__(name, self._steps, settings, rule="")

    def refusal(self, objective: Objective) -> str:
        return absence("method", self.title)

    def _steps(self) -> Steps:
        raise InputError(absence("method", self.title))


def method_named(name: str) -> core.Method:
    return current_registry().methods.get(name) or AbsentMethod(name)


def is_built_in(method: core.Method) -> bool:
    return method in core.METHODS.values()


def absence(kind: str, name: str) -> str:
    return f"There is no {kind} “{name}” in this app. Whoever starts the app can add it."
