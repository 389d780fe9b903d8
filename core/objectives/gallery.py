"""Classic test surfaces. Each is written once, as a formula that could have been typed."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from core.arrays import Array
from core.objectives.formula.formula import Formula
from core.objectives.function import Function
from core.objectives.window import Window

Point = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Surface:
    title: str
    objective: Formula | Function
    start: Point | None = None
    window: Window | None = None
    minima: tuple[Point, ...] = ()
    """Every local minimum in the window, the lowest first."""
    note: str = ""
    """What the surface teaches."""

    @staticmethod
    def of(function: Callable[[Array], object] | Function) -> "Surface":
        """Return the entry for a `function` of two weights. Its start and window are unknown."""
        objective = function if isinstance(function, Function) else Function(function)
        return Surface(objective.name, objective.with_size(2))

    @property
    def latex(self) -> str:
        """The formula, or nothing for a function."""
        return self.objective.latex if isinstance(self.objective, Formula) else ""


def _mirrored(*points: Point) -> tuple[Point, ...]:
    return tuple((sign * x, sign * y) for x, y in points for sign in (1, -1))


def _lattice(*distances: float) -> tuple[Point, ...]:
    """Every point whose coordinates are ± these distances, the nearest to the origin first."""
    ticks = sorted({sign * distance for distance in distances for sign in (1, -1)})
    return tuple(sorted(product(ticks, ticks), key=lambda point: math.hypot(*point)))


GALLERY = {
    "rosenbrock": Surface(
        "Rosenbrock",
        Formula("100(y - x^2)^2 + (1 - x)^2"),
        start=(-1.2, 1.0),
        window=Window(-2.0, 2.0, -0.8, 2.2),
        minima=((1.0, 1.0),),
        note="The curved valley is easy to find and slow to follow without knowing its curvature.",
    ),
    "himmelblau": Surface(
        "Himmelblau",
        Formula("(x^2 + y - 11)^2 + (x + y^2 - 7)^2"),
        start=(-0.5, 0.5),
        window=Window(-6.0, 6.0, -4.5, 4.5),
        minima=(
            (3.0, 2.0),
            (-2.805118086952745, 3.131312518250573),
            (-3.779310253377747, -3.2831859912861696),
            (3.5844283403304917, -1.8481265269644036),
        ),
        note="Four minima are equally good, and the start and the method decide which is found.",
    ),
    "beale": Surface(
        "Beale",
        Formula("(1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + xy^3)^2"),
        start=(1.0, 1.0),
        window=Window(-1.5, 4.5, -2.0, 2.0),
        minima=((3.0, 0.5),),
        note="From (1, 1), pure Newton jumps straight to the saddle at (0, 1).",
    ),
    "freudenstein_roth": Surface(
        "Freudenstein–Roth",
        Formula("(x - 13 + ((5 - y)y - 2)y)^2 + (x - 29 + ((y + 1)y - 14)y)^2"),
        start=(0.5, -2.0),
        window=Window(-1.0, 15.0, -4.0, 6.0),
        minima=((5.0, 4.0), (11.412778986902094, -0.8968052532744765)),
        note="Good methods settle at a local minimum, E = 48.98, and never see E = 0 at (5, 4).",
    ),
    "booth": Surface(
        "Booth",
        Formula("(x + 2y - 7)^2 + (2x + y - 5)^2"),
        start=(-6.0, 4.0),
        window=Window(-8.0, 10.0, -3.0, 9.0),
        minima=((1.0, 3.0),),
        note="Two linear equations make a tilted bowl, which conjugate gradient ends in two steps.",
    ),
    "camel": Surface(
        "Six-hump camel",
        Formula("(4 - 2.1x^2 + x^4/3)x^2 + xy + (4y^2 - 4)y^2"),
        start=(-1.0, 1.0),
        window=Window(-2.1, 2.1, -1.3, 1.3),
        minima=_mirrored(
            (0.08984201310031806, -0.7126564030207396),
            (1.703606714969981, -0.7960835686726251),
            (1.6071047529201972, 0.5686514548841314),
        ),
        note="Six minima lie at three depths, and a gradient cannot tell which is the deepest.",
    ),
    "rastrigin": Surface(
        "Rastrigin",
        Formula("20 + x^2 + y^2 - 10cos(2πx) - 10cos(2πy)"),
        start=(-2.3, 1.35),
        window=Window(-2.7, 2.7, -2.4, 2.4),
        minima=_lattice(0.0, 0.9949586376523348, 1.9899122337085495),
        note="Ripples on a bowl trap a local method in a dip near its start.",
    ),
    "saddle": Surface(
        "Saddle",
        Formula("x^2 - y^2 + y^4/2"),
        start=(-1.8, 0.01),
        window=Window(-2.2, 2.2, -1.6, 1.6),
        minima=_mirrored((0.0, 1.0)),
        note="Descent lingers at the saddle and then slides off, while pure Newton stays on it.",
    ),
    "plateau": Surface(
        "Plateau",
        Formula("1 - e^(-x^2 - 2y^2)"),
        start=(-2.0, 0.8),
        window=Window(-3.0, 3.0, -2.0, 2.0),
        minima=((0.0, 0.0),),
        note="Where the gradient is tiny a fixed rate crawls, and a step that adapts does not.",
    ),
    "two_wells": Surface(
        "Two wells",
        Formula("(x^2 - 1)^2 + x/2 + y^2"),
        start=(1.7, 0.9),
        window=Window(-2.0, 2.0, -1.3, 1.3),
        minima=((-1.057453770738378, 0.0), (0.9304029265558517, 0.0)),
        note="Descent stops in the shallow well, and enough momentum rolls on into the deep one.",
    ),
}
