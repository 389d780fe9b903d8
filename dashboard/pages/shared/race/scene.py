"""The part of a scene that says who races, from where, and which racer is selected."""

import re
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from core import InputError
from core.optimizers.driver import MAX_STEPS
from dashboard.drawing.ghost import Ghosts
from dashboard.pages.shared.race.methods import absence, is_built_in, method_named
from dashboard.scenes.registry import current_registry
from dashboard.scenes.scene import Model, Name, Point, Scene, View, action, choice, slider, switch

MOST_RACERS = 8
MAX_ALONG = 2
TAB_FIELDS = "cost", "probe", "downhill", "along", "numbers", "selected"
COSTS = {"steps": "By step", "evaluations": "By evaluations"}


class Racer(Model):
    method: Name
    settings: dict[str, bool | int | float | str] = Field(default_factory=dict)
    """Only those that the user has set. The others are suited to the surface."""

    @model_validator(mode="after")
    def _has_valid_settings(self) -> Self:
        """An added method may have changed since a link was made, so its panel does the check."""
        if self.settings and is_built_in(method := method_named(self.method)):
            method.check(self.settings)
        return self


class RaceSettings(Scene):
    racers: Annotated[tuple[Racer, ...], Field(min_length=1, max_length=MOST_RACERS)] = tuple(
        Racer(method=name) for name in ("gd", "momentum", "line_search", "cg")
    )
    max_steps: Annotated[
        int, slider("Steps", 1, MAX_STEPS, log=True, whole=True, tip="The most steps to take")
    ] = 200
    start: Point | None = None
    """None is the surface's own start."""
    view: View | None = None
    """None is the surface's own window."""
    arrangement: Annotated[
        str, choice("Arrangement", {"panels": "Side by side", "overlay": "Overlaid"})
    ] = "panels"
    selected: Annotated[int, Field(ge=0, lt=MOST_RACERS)] = 0
    """The racer that the open tab is about."""
    ghosts: Ghosts = ()
    """Earlier paths, in the weights, that are kept for comparison."""

    cost: Annotated[str, choice("Cost", COSTS)] = "steps"
    probe: Annotated[int, Field(ge=0, le=1000)] | None = None
    """How many of a line search's probes are shown. None is all."""
    downhill: bool | None = None
    """Whether −g is drawn along the step's line. None draws it for a search along −g."""
    along: Annotated[
        float, slider("Along the line", 0, MAX_ALONG, tip="0 is the step's start, and 1 its end")
    ] = 1
    numbers: Annotated[bool, switch("Numbers", "The workings behind the picture")] = True

    passive: ClassVar[tuple[str, ...]] = (*Scene.passive, *TAB_FIELDS)

    def follow(self, changed: frozenset[str]) -> Self:
        scene = super().follow(changed)
        if "tab" in changed and scene.step in (None, 1):
            # "This step" opens on step 1: the last is too small to see, and the first has no past.
            scene = scene.replace(step=1 if scene.tab == "step" else None)
        return scene.replace(probe=None) if changed & {"selected", "downhill", "along"} else scene

    @property
    def chosen(self) -> int:
        return min(self.selected, len(self.racers) - 1)

    def with_default_settings(self, *names: str) -> Self:
        """Every racer without its own value for these settings."""
        kept = ({k: v for k, v in r.settings.items() if k not in names} for r in self.racers)
        return self.replace(
            racers=[r.replace(settings=s) for r, s in zip(self.racers, kept, strict=True)]
        )

    @action
    def refit_map(self) -> Self:
        return self.replace(view=None)

    @action
    def add_racer(self, method: str) -> Self:
        if len(self.racers) == MOST_RACERS:
            raise InputError(f"A race has at most {MOST_RACERS} methods. Remove one first.")
        if method not in current_registry().methods:
            raise InputError(absence("method", method))
        return self.replace(racers=[*self.racers, Racer(method=method)])

    @action
    def remove_racer(self, index: int) -> Self:
        """Remove a racer. The selected one stays selected, if it is another."""
        kept = [racer for i, racer in enumerate(self.racers) if i != index]
        if not kept:
            raise InputError("A race needs at least one method. Add another first.")
        selected = self.chosen - (0 <= index < self.chosen)
        scene = self.replace(racers=kept, selected=min(selected, len(kept) - 1))
        return scene._renumbered_without(index)

    def _renumbered_without(self, index: int) -> Self:
        """The dials and the enlarged panel go with a removed racer, and stay with the others."""

        def moved(name: str) -> str:
            if not (match := re.fullmatch(r"(racers\.|panel-)([0-9])(\..*|)", name)):
                return name
            i = int(match[2])
            return "" if i == index else f"{match[1]}{i - (0 <= index < i)}{match[3]}"

        enlarged = moved(self.enlarged) if self.arrangement == "panels" else self.enlarged
        return self.replace(enlarged=enlarged, dials=list(filter(None, map(moved, self.dials))))

    @action
    def remove_ghost(self, index: int) -> Self:
        return self.replace(ghosts=[ghost for i, ghost in enumerate(self.ghosts) if i != index])

    @action
    def tune_racer(self, change: tuple[int, dict[str, float]]) -> Self:
        """Give a racer these settings, and defaults for the rest."""
        index, settings = change
        tuned = (
            r.replace(settings=settings) if i == index else r for i, r in enumerate(self.racers)
        )
        return self.replace(racers=list(tuned))
