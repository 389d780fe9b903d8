"""The part of a Fit scene that a model reads: the points, the race, and the models' controls."""

from typing import Annotated

from pydantic import Field

from core.objectives.network import MAX_HIDDEN
from dashboard.pages.shared.editor.scene import PointScene
from dashboard.pages.shared.race.scene import RaceSettings
from dashboard.scenes.scene import Name, View, slider, switch


class FitSettings(PointScene, RaceSettings):
    parameters: Annotated[dict[Name, bool | float], Field(max_length=16)] = Field({})
    """The values that the user has set on a model's own controls."""
    weight_home: View | None = None
    """The window on two weights. It keeps still while points move, so that the surface moves."""
    weight_home_checked: bool = False
    """Whether that window is known to suit the surface. One from an older link may not."""
    residuals: Annotated[bool, switch("Residuals", "From each point to the best curve")] = True
    max_margin: Annotated[
        bool, switch("Maximum margin", "The widest margin through the same origin")
    ] = True
    fan: Annotated[
        bool, switch("Each point's pull", "Highlight the batch, and show each point's gradient")
    ] = True

    hidden: Annotated[
        int, slider("Hidden units", 1, MAX_HIDDEN, whole=True, tip="Each is a tanh")
    ] = 5
    seed: Annotated[int, slider("Seed", 0, 99, whole=True, tip="Chooses the first weights")] = 0
