"""The part of a scene that belongs to the race's tabs."""

from typing import Annotated, ClassVar, Self

from pydantic import Field

from dashboard.scenes.scene import Scene, choice, slider, switch

MAX_ALONG = 2
COSTS = {"steps": "By step", "evaluations": "By evaluations"}


class TabSettings(Scene):
    cost: Annotated[str, choice("Cost", COSTS)] = "steps"
    probe: Annotated[int, Field(ge=0, le=1000)] | None = None
    """How many of a line search's probes are shown. None is all."""
    downhill: bool | None = None
    """Whether −g is drawn along the step's line. None draws it for a search along −g."""
    along: Annotated[
        float, slider("Along the line", 0, MAX_ALONG, tip="0 is the step's start, and 1 its end")
    ] = 1
    numbers: Annotated[bool, switch("Numbers", "The workings behind the picture")] = True

    passive: ClassVar[tuple[str, ...]] = (
        *Scene.passive,
        "cost",
        "probe",
        "downhill",
        "along",
        "numbers",
    )

    def follow(self, changed: frozenset[str]) -> Self:
        scene = super().follow(changed)
        if "tab" in changed and scene.step in (None, 1):
            # "This step" opens on step 1: the last is too small to see, and the first has no past.
            scene = scene.replace(step=1 if scene.tab == "step" else None)
        return scene.replace(probe=None) if changed & {"selected", "downhill", "along"} else scene
