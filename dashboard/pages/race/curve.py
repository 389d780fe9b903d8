"""A race with one weight: E is a curve, and each racer a ball on it, with its tangent."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

import core
from core import Window
from core.arrays import Array
from core.objectives.base import Objective
from dashboard.drawing.charts import curve, span
from dashboard.drawing.drawing import Axis, Drawing, Handle, Layer
from dashboard.drawing.marks import AnimatedLine, Area, Dots, Line, Mark
from dashboard.pages.shared.race.draw import ghosts_beside, trail
from dashboard.pages.shared.race.maps import hover_tip
from dashboard.pages.shared.race.solve import RaceResult, RacerResult

SAMPLES = 500
MOST_FRAMES = 300
TANGENT = 0.16
"""Half of a tangent's length, as a share of the window."""


def heights_along(objective: Objective, x0: float, x1: float) -> tuple[Array, Array]:
    """Evenly spaced x, and E at each. E is NaN where it is undefined."""
    xs = np.linspace(x0, x1, SAMPLES)
    with np.errstate(all="ignore"):
        errors = objective.errors(xs[:, np.newaxis])
    return xs, np.where(abs(errors) < 1e99, errors, np.nan)


def curve_window(objective: Objective, x0: float, x1: float, places: Array) -> Window:
    """A window that holds E at these places and most of the curve, but not its poles or walls."""
    errors = heights_along(objective, x0, x1)[1]
    known = errors[~np.isnan(errors)]
    most = np.quantile(known, [0.04, 0.85]) if known.size else known
    with np.errstate(all="ignore"):
        held = objective.errors(places)
    return Window(float(x0), float(x1), *span([*most, *held], margin=0.12))


class CurveView:
    """The curve of a race in a window, and the slope of E along each path."""

    def __init__(self, race: RaceResult, home: Window, view: Window | None = None) -> None:
        objective = race.problem.objective
        self.race = race
        self.home = home
        self.tip = hover_tip(race, lambda place: place[:1])
        self.window = view or home
        xs, errors = heights_along(objective, self.window.x0, self.window.x1)
        self.outline = curve(xs, errors)
        self.minima = curve(race.minima[:, 0], objective.errors(race.minima))
        self.start = float(race.start[0]), objective.error(race.start)
        self.slopes = {
            entry: np.array([objective.gradient(w)[0] for w in run.path[_frames(run)]])
            for entry, run in race.runs
        }

    def drawing(self, entries: Sequence[RacerResult]) -> Drawing:
        x, error = self.start
        return Drawing(
            self.home,
            marks=[Layer(*self._racer(entry, entry.run)) for entry in entries if entry.run],
            backdrop=[Layer(*self._ground()), *ghosts_beside(self.race, entries)],
            axes=(Axis(self.race.problem.names[0]), Axis("E")),
            view="curve_view",
            handles=[Handle(("grip",), (x, error if abs(error) < 1e99 else self.window.y0))],
            hover="anywhere",
        )

    def _ground(self) -> list[Mark]:
        x0, x1, y0, y1 = self.window
        bottom = 2 * y0 - y1
        xs, errors = self.outline.T
        errors = np.clip(errors, bottom, 2 * y1 - y0)
        earth = np.vstack(
            [curve(xs, np.nan_to_num(errors, nan=bottom)), [x1, bottom], [x0, bottom]]
        )
        # From far above the window to far below it in one sample is a pole, and not a cliff.
        poles = np.flatnonzero(abs(np.diff(errors)) > y1 - y0) + 1
        line = np.insert(curve(xs, errors), poles, np.nan, axis=0)
        minima = Dots(self.minima, "ink", 4.5, "cross", opacity=0.8)
        return [Area(earth, "terrain", 0.12), Line(line, "muted", 2), minima]

    def _racer(self, entry: RacerResult, run: core.Run) -> list[Mark]:
        x0, x1, y0, y1 = self.window
        places = curve(run.path[:, 0], run.errors)
        frames = _frames(run)
        balls = places[frames, np.newaxis]
        slopes = self.slopes[entry]
        runs = TANGENT / np.hypot(1 / (x1 - x0), slopes / (y1 - y0))
        halves = curve(runs, runs * slopes)[:, np.newaxis]
        tangents = np.concatenate([balls - halves, balls + halves], axis=1)
        return [
            replace(trail(entry, places), width=2.4, radius=3.4),
            AnimatedLine(frames, Line(tangents, "ink", 2.6)),
            AnimatedLine(frames, Dots(balls, entry.colour, 11)),
        ]


def _frames(run: core.Run) -> list[int]:
    """The steps at which the ball is drawn: all of a short run's, and the first of a long one's."""
    last = len(run.steps)
    later = np.linspace(0, last, MOST_FRAMES).round().astype(int).tolist()
    return sorted({*range(min(last, MOST_FRAMES)), *later})
