"""What the Race page shows."""

from typing import Annotated, Literal, Self

from pydantic import Field

import core
from dashboard.pages.shared.race.scene import RaceSettings
from dashboard.scenes.registry import current_registry
from dashboard.scenes.scene import Coordinate, Name, Point, View, action, choice, slider, switch

BOWL_TITLES = {
    "bowl": "A bowl to stretch and turn",
    "matrix": "A bowl from its Hessian",
    "three": "Three Hessians side by side",
    **{name: f"{bowl.title} bowl" for name, bowl in core.BOWLS.items()},
    "wide": "A bowl in many dimensions",
}
ARRANGEMENTS = {"panels": "Panels", "overlay": "Overlaid", "relief": "3-D"}
FRAMES = {"weights": "Weights", "eigen": "Eigen", "whitened": "Whitened"}


def surface_groups() -> dict[str, dict[str, str]]:
    """The titles of this app's surfaces by name, in the groups of the list."""
    surfaces = current_registry().surfaces
    classic = {name: s.title for name, s in surfaces.items() if s is core.GALLERY.get(name)}
    added = {name: s.title for name, s in surfaces.items() if name not in classic}
    return {
        "Bowls": {name: title for name, title in BOWL_TITLES.items() if name not in added},
        "Classic surfaces": classic,
        "Your own": {"formula": "Type a formula"} | added,
    }


class RaceScene(RaceSettings):
    page: Literal["race"] = "race"
    surface: Name = "bowl"
    condition: Annotated[
        float, slider("Condition number κ", 1, 1000, log=True, tip="How stretched it is: λmax/λmin")
    ] = 12
    angle: Annotated[float, slider("Angle", -90, 90, tip="Of the long axis, in degrees")] = 20
    hessian: tuple[Coordinate, Coordinate, Coordinate] = (2, 1, 3)
    """H₁₁, H₁₂ and H₂₂."""
    dimensions: Annotated[
        int, slider("Weights W", 2, 50, whole=True, tip="The number of weights")
    ] = 10
    formula: Annotated[str, Field(max_length=5000)] = "sin(2x) + (x^2 + xy + 2y^2)/3"
    """One in x alone is drawn as a curve."""
    curve_view: View | None = None
    """The `view` of a curve, whose second axis is E."""

    arrangement: Annotated[str, choice("Arrangement", ARRANGEMENTS)] = "panels"
    frame: Annotated[str, choice("Coordinates", FRAMES)] = "weights"
    grip: Point | None = None
    """Where the start was pressed, in coordinates other than the weights. It becomes `start`."""
    held_reach: Annotated[float, Field(gt=0, le=1e300)] | None = None
    """Half the width of the window in those coordinates, which is fixed during a drag."""
    eigen_axes: Annotated[bool, switch("Eigen-axes", "The eigenvectors of H")] = False
    gradients: Annotated[bool, switch("Gradient field", "Arrows along −g")] = False
    basins: Annotated[bool, switch("Basins", "Which minimum each start leads to")] = False

    def follow(self, changed: frozenset[str]) -> Self:
        scene = super().follow(changed)
        if "surface" in changed:
            scene = scene.with_default_settings("eta").replace(start=None, step=None)
        if changed & {"surface", "formula"}:
            scene = scene.replace(ghosts=())  # a curve and a map do not even share their axes
        return scene.refit_map() if changed & {"surface", "frame"} else scene

    @action
    def refit_map(self) -> Self:
        return self.replace(view=None, curve_view=None)
