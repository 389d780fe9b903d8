"""The models that can be fitted, and what the page says and offers with each."""

from collections.abc import Callable
from typing import NamedTuple

import core
from core.arrays import Array
from core.objectives.fits.base import TwoWeightFit
from core.points.generators import CURVE_SETS
from dashboard.pages.shared.editor.scene import Sample

CURVES = {name: curve.title for name, curve in CURVE_SETS.items()}
CLASSES = {name: kind.title for name, kind in core.CLASS_SETS.items() if len(kind.classes) == 2}
_NETWORK = "y = v₀ + Σ vᵢ tanh(uᵢ · [1, x])"


class FitModel(NamedTuple):
    title: str
    formula: str
    """Plain text, so that the first screen need not wait for a typesetter."""
    sample: Sample
    """The ready-made points that show it at its best."""
    hint: str
    two_weights: Callable[[Array, Array], TwoWeightFit] | None = None
    """Makes the error from inputs and targets. None stands for a network."""

    @property
    def labelled(self) -> bool:
        """Whether it tells two classes apart, rather than following a curve."""
        return self.sample.preset in CLASSES

    @property
    def presets(self) -> dict[str, str]:
        return CLASSES if self.labelled else CURVES


MODELS = {
    "line": FitModel(
        "Straight line",
        "y = w₀ + w₁x",
        Sample(preset="line", size=20),
        "Drag a point, and the bowl that the points make moves with it. Then drag the start.",
        core.LineFit,
    ),
    "logistic": FitModel(
        "Logistic unit",
        "P(+1) = σ(w₁x₁ + w₂x₂)",
        Sample(preset="overlap", noise=0.6),
        "Erase the points that overlap, and watch the minimum leave for infinity.",
        core.LogisticFit,
    ),
    "tanh": FitModel(
        "One tanh unit",
        "y = a tanh(bx)",
        Sample(preset="step", size=30),
        "Drag the start across the saddle to reach the mirror minimum, or out onto a plateau.",
        core.TanhFit,
    ),
    "sine": FitModel(
        "Sine wave",
        "y = a sin(bx)",
        Sample(preset="sine", size=30),
        "Drag the start up and down. Each valley is another frequency, and most fit badly.",
        core.SineFit,
    ),
    "network": FitModel(
        "Network on a curve",
        _NETWORK,
        Sample(preset="wave", size=40),
        "Press play to watch each method bend its curve. Then look at Paths, or try another seed.",
    ),
    "classifier": FitModel(
        "Network on two classes",
        _NETWORK,
        Sample(preset="moons"),
        "Press play to watch each method bend its boundary. Then take hidden units away.",
    ),
}
