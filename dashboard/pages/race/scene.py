"""What the Race page shows."""

from typing import Annotated, Literal, Self

from pydantic import Field

import core
from dashboard.pages.shared.race.scene import RaceSettings
from dashboard.scenes.scene import Coordinate, Point, choice, slider, switch

SURFACES = {
    "Bowls": {
        "bowl": "By κ and angle",
        "matrix": "By its Hessian H",
        **{name: f"{bowl.title} bowl" for name, bowl in core.BOWLS.items()},
        "wide": "In W dimensions",
    },
    "Gallery": {name: surface.title for name, surface in core.GALLERY.items()},
    "Your own": {"formula": "Type a formula"},
}
SURFACE_TITLES = {name: title for group in SURFACES.values() for name, title in group.items()}
ARRANGEMENTS = {"panels": "Panels", "overlay": "Overlaid", "relief": "3-D"}
FRAMES = {"weights": "Weights", "eigen": "Eigen", "whitened": "Whitened"}


class RaceScene(RaceSettings):
    page: Literal["race"] = "race"
    surface: Annotated[str, choice("Surface", SURFACE_TITLES)] = "bowl"
    condition: Annotated[
        float, slider("κ", 1, 1000, log=True, tip="The condition number λmax/λmin")
    ] = 12
    angle: Annotated[float, slider("Angle", -90, 90, tip="Of the long axis, in degrees")] = 20
    hessian: tuple[Coordinate, Coordinate, Coordinate] = (2, 1, 3)
    """H₁₁, H₁₂ and H₂₂."""
    dimensions: Annotated[int, slider("W", 2, 50, whole=True, tip="The number of weights")] = 10
    formula: Annotated[str, Field(max_length=5000)] = "sin(2x) + (x^2 + xy + 2y^2)/3"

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
            scene = scene.with_default_settings("eta").replace(start=None, view=None, step=None)
        return scene.replace(view=None) if "frame" in changed else scene
