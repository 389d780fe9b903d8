"""A two-weight surface seen from above: its contours, its slopes and its minima."""

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np
from contourpy import FillType, contour_generator

from core.arrays import Array
from core.errors import InputError
from core.objectives.base import Objective
from core.objectives.bowl import Quadratic
from core.objectives.window import Window
from core.optimizers.driver import Run, minimize
from core.optimizers.quadratic_model import QuadraticModel
from core.optimizers.rings import lowest_on_rings
from core.optimizers.verdict import Outcome
from core.theory.geometry import contour

Heights = Objective | QuadraticModel
"""Whatever has `errors` to draw."""

MOST_SEARCHES = 8
"""The most points from which `find_minima` goes on by E alone."""
COARSE, FINE = 6_000, 40_000
"""Grid points of a map: while a drag changes the surface, and otherwise."""
MOST_VERTICES = 25_000
"""In all the contours of a map. More would lie too close together to be told apart."""

_GAP = np.full((1, 2), np.nan)


def cell_centres(window: Window, columns: int, rows: int) -> Array:
    """Tile the window with cells.

    Args:
        window: The part of the plane to cover.
        columns: The number of cells across.
        rows: The number of cells down.

    Returns:
        The middle of each cell, with shape (rows, columns, 2).
    """
    xs = np.linspace(window.x0, window.x1, 2 * columns + 1)[1::2]
    ys = np.linspace(window.y0, window.y1, 2 * rows + 1)[1::2]
    return np.stack(np.meshgrid(xs, ys), axis=-1)


def heights(objective: Heights, window: Window, points: int) -> tuple[Array, Array, Array]:
    """Evaluate E on a grid.

    Args:
        objective: The error surface.
        window: The part of the plane to cover.
        points: About how many points of a grid to evaluate E at.

    Returns:
        The grid's xs, its ys, and E with a row for each y. E is NaN where it is undefined.
    """
    rows = round((points / 1.5) ** 0.5)
    xs = np.linspace(window.x0, window.x1, points // rows)
    ys = np.linspace(window.y0, window.y1, rows)
    grid = np.empty((len(ys), len(xs), 2))
    grid[..., 0] = xs
    grid[..., 1] = ys[:, np.newaxis]
    with np.errstate(all="ignore"):
        errors = objective.errors(grid)
    return xs, ys, np.where(abs(errors) < 1e300, errors, np.nan)


def sublevel_sets(objective: Heights, window: Window, points: int, count: int = 14) -> list[Array]:
    """The regions E ≤ level for rising levels, and last the region where E is defined at all.

    Each is closed rings with a row of NaN between them. Level k encloses the share (k/count)² of
    the window. That spaces a bowl's contours evenly, and finds a valley at any scale of E.

    Args:
        objective: The error surface.
        window: The part of the plane to cover.
        points: About how many points of a grid to evaluate E at.
        count: The number of levels.

    Returns:
        The rings of each region, as rows (x, y). There are none if E changes so fast that they
        would need more than `MOST_VERTICES`.
    """
    bowl = objective if isinstance(objective, Quadratic) else None
    # A bowl has exact contours, which no grid resolves in a very narrow valley.
    ring = contour(bowl.matrix) if bowl and window.holds(*bowl.centre) else None
    xs, ys, errors = heights(objective, window, points if ring is None else 1500)
    ranked = np.sort(errors[~np.isnan(errors)])
    if not ranked.size:
        return [_GAP]
    levels = np.unique(ranked[(np.linspace(0, 1, count + 1)[1:-1] ** 2 * ranked.size).astype(int)])
    if bowl and ring is not None:
        rings = np.multiply.outer(np.sqrt(2 * levels), ring[::2] if points <= COARSE else ring)
        return [*(bowl.centre + rings), np.array([xs[[0, -1, -1, 0, 0]], ys[[0, 0, -1, -1, 0]]]).T]
    if _crossings(errors, levels) > MOST_VERTICES:
        return []
    bands = contour_generator(xs, ys, errors, fill_type=FillType.ChunkCombinedOffset)
    distinct = levels[(levels > ranked[0]) & (levels < ranked[-1])]
    return [_rings(bands.filled(-np.inf, level)) for level in (*distinct, np.inf)]


def _crossings(errors: Array, levels: Array) -> int:
    """How often a contour passes between two neighbours of the grid. NaN is above every level."""
    bands = np.searchsorted([*levels, np.inf], errors)
    return int(abs(np.diff(bands, axis=0)).sum() + abs(np.diff(bands, axis=1)).sum())


def _rings(filled: tuple[Any, ...]) -> Array:
    (points,), (offsets,) = filled
    return _GAP if points is None else np.insert(points, offsets[1:].astype(int), np.nan, axis=0)


def downhill_field(
    objective: Objective, window: Window, columns: int, rows: int
) -> tuple[Array, Array]:
    """Place arrows along −g. Their lengths are ranked by steepness, and none leaves its cell.

    Args:
        objective: The error surface.
        window: The part of the plane to cover.
        columns: The number of cells across.
        rows: The number of cells down.

    Returns:
        The tails and the tips, each with a row for each arrow.
    """
    tails = cell_centres(window, columns, rows).reshape(-1, 2)
    with np.errstate(all="ignore"):
        g = np.array([objective.gradient(w) for w in tails])
        slopes = np.hypot(*g.T)
        cell = min((window.x1 - window.x0) / columns, (window.y1 - window.y0) / rows)
        lengths = cell * (0.35 + 0.45 * slopes.argsort().argsort() / len(slopes))
        arrows = -g * (lengths / slopes)[:, np.newaxis]
    return tails - arrows / 2, tails + arrows / 2


def find_minima(objective: Objective, window: Window) -> Array:
    """Search for local minima from a grid of starts, by damped Newton and then by E alone.

    Args:
        objective: A surface with two weights, or a curve with one.
        window: The part of the plane that the starts cover. A minimum may lie outside it.

    Returns:
        A row for each minimum found, the lowest first. Valleys of equally low minima share one
        row, the point nearest to the middle of the window.
    """
    width = window.x1 - window.x0
    middle = cell_centres(window, 1, 1).ravel()
    if objective.size == 1:
        return _minima_of_curve(objective, window)
    runs = _newton_runs(objective, cell_centres(window, 6, 5).reshape(-1, 2), max_steps=30)
    # Newton's method is slow where H is singular, and stops short at a kink or an edge.
    short = [run.path[-1] for run in runs if run.outcome is not Outcome.CONVERGED]
    short = [w for w in short if math.dist(w, middle) < 3 * width]
    if candidates := _distinct(sorted(short, key=objective.error), width / 20)[:MOST_SEARCHES]:
        ends = _pattern_search(objective, np.array(candidates), width / 20)
        runs += _newton_runs(objective, _distinct(ends, 1e-7 * width), max_steps=2)
    converged = [run for run in runs if run.outcome is Outcome.CONVERGED]
    converged.sort(key=lambda run: math.dist(run.path[-1], middle) if run.in_valley else 0)
    depth = 1e-9 * max((run.errors[0] - run.errors[-1] for run in converged), default=0)
    floors: list[float] = []
    found = []
    for run in converged:
        if run.in_valley:
            if any(math.isclose(run.errors[-1], floor, abs_tol=depth) for floor in floors):
                continue
            floors.append(run.errors[-1])
        found.append(run.path[-1])
    return np.reshape(sorted(_distinct(found, 1e-4 * width), key=objective.error), (-1, 2))


def _minima_of_curve(objective: Objective, window: Window) -> Array:
    """Newton's method from the deepest dips of a fine grid, and from both its ends."""
    xs = np.linspace(window.x0, window.x1, 661)[:, np.newaxis]
    with np.errstate(all="ignore"):
        errors = np.nan_to_num(objective.errors(xs), nan=np.inf)
    dips = np.flatnonzero((errors[1:-1] < errors[:-2]) & (errors[1:-1] <= errors[2:])) + 1
    deepest = dips[errors[dips].argsort()[: 3 * MOST_SEARCHES]]
    runs = _newton_runs(objective, xs[[*deepest, 0, -1]], max_steps=60)
    ends = [run.path[-1] for run in runs if run.outcome is Outcome.CONVERGED]
    found = _distinct(ends, float(xs[1, 0] - xs[0, 0]))
    return np.reshape(sorted(found, key=objective.error), (-1, 1))


def _newton_runs(objective: Objective, starts: Iterable[Array], max_steps: int) -> list[Run]:
    runs = []
    for start in starts:
        with suppress(InputError):  # E is undefined at this start.
            runs.append(minimize(objective, start, "newton", max_steps, damped=True))
    return runs


def _distinct(points: Iterable[Array], gap: float) -> list[Array]:
    kept: list[Array] = []
    for point in points:
        if all(math.dist(point, other) > gap for other in kept):
            kept.append(point)
    return kept


@np.errstate(all="ignore")
def _pattern_search(objective: Objective, points: Array, radius: float) -> Array:
    """Move each point to the lowest of a ring around it, and shrink the ring when none is lower."""
    errors = objective.errors(points)
    radii = np.full(len(points), radius)
    for _ in range(45):
        trials, lows, _ = lowest_on_rings(objective.errors, points, radii, noise=0.0, zooms=10)
        lower = lows < errors
        points = np.where(lower[:, np.newaxis], trials, points)
        errors = np.where(lower, lows, errors)
        radii = np.where(lower, radii, radii / 5)
    return points


def steep_start(objective: Objective, window: Window) -> Array:
    """Choose a start well up the slope and towards the upper left, where E and g are defined.

    Args:
        objective: The error surface.
        window: The part of the plane to cover.

    Returns:
        The start.
    """
    places = cell_centres(window, 9, 7).reshape(-1, 2)
    wanted = np.array([0.8 * window.x0 + 0.2 * window.x1, 0.3 * window.y0 + 0.7 * window.y1])
    if objective.size == 1:
        places = cell_centres(window, 15, 1)[0, :, :1]
        wanted = np.array([0.85 * window.x0 + 0.15 * window.x1])
    with np.errstate(all="ignore"):
        usable = [
            w for w in places if np.isfinite(objective.error(w) + objective.gradient(w).sum())
        ]
    return min(usable, key=lambda w: math.dist(w, wanted), default=wanted)


def subdivided(path: Array, most: int) -> Array:
    """Add points along the steps of a path, to lay it on a surface.

    Args:
        path: A row for each point.
        most: About the most points to return.

    Returns:
        The longer path.
    """
    between = max(1, most // len(path))
    places = np.linspace(0, len(path) - 1, (len(path) - 1) * between + 1)
    return np.column_stack([np.interp(places, range(len(path)), column) for column in path.T])
