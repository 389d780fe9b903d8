"""The geometry of the hard linear margin: it bisects the shortest way between two convex hulls.

A hull is its corners, anticlockwise: one for a point, two for a segment, none for nothing.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.svm.inputs import as_points
from core.svm.precision import ROUNDING


class Hulls(NamedTuple):
    """Two hulls, with either their `closest` pair of points or the hull of their `overlap`."""

    first: Array
    second: Array
    closest: Array | None
    overlap: Array | None


def compare_hulls(first: ArrayLike, second: ArrayLike) -> Hulls:
    """The hulls of two classes of points. Hulls that only touch count as overlapping.

    Args:
        first, second: The points of each class: at least one.

    Returns:
        Both hulls, with their closest pair of points or their overlap.
    """
    a, b = convex_hull(first), convex_hull(second)
    overlap = _intersection(a, b)
    return Hulls(a, b, None, overlap) if len(overlap) else Hulls(a, b, _closest_pair(a, b), None)


def convex_hull(xy: ArrayLike) -> Array:
    """The corners of the convex hull of the points `xy`, anticlockwise."""
    from scipy.spatial import ConvexHull, QhullError

    points = as_points(xy)
    if not len(points) or not (extent := np.ptp(points, axis=0)).any():
        return points[:1]
    try:
        return points[ConvexHull((points - points[0]) / extent.max()).vertices]
    except QhullError:  # the points are collinear
        along = points[:, extent.argmax()]
        return points[[along.argmin(), along.argmax()]]


def _intersection(a: Array, b: Array) -> Array:
    """Sutherland and Hodgman: cut away from `a` whatever lies outside each side of `b`."""
    tolerance = ROUNDING * np.abs(np.vstack([a, b])).max()
    for corner, inwards in zip(*_sides(b), strict=True):
        depth = (a - corner) @ inwards
        a = _cut(a, np.where(np.abs(depth) <= tolerance, 0.0, depth))
    return convex_hull(a)


def _sides(hull: Array) -> tuple[Array, Array]:
    """A point on each side, and the unit normal that faces inwards.

    The sides of the bounding box come too: they close the ends of a point or a segment.
    """
    edges = _edges(hull) if len(hull) > 1 else np.empty((0, 2))
    normals = edges[:, ::-1] * (-1, 1) / np.hypot(*edges.T)[:, None]
    box = np.repeat([hull.min(axis=0), hull.max(axis=0)], 2, axis=0)
    return np.vstack([box, hull[: len(edges)]]), np.vstack([np.eye(2), -np.eye(2), normals])


def _cut(polygon: Array, depth: Array) -> Array:
    """The part of a polygon where `depth`, given at its corners, is not negative."""
    if (depth >= 0).all():
        return polygon
    following = np.roll(depth, -1)
    crosses = np.sign(depth) * np.sign(following) < 0
    share = np.divide(depth, depth - following, out=np.zeros(len(depth)), where=crosses)
    crossings = polygon + share[:, None] * _edges(polygon)
    return np.stack([polygon, crossings], axis=1)[np.column_stack([depth >= 0, crosses])]


def _closest_pair(a: Array, b: Array) -> Array:
    """Between disjoint hulls, the shortest way has a corner at one end."""
    pairs = np.vstack([_nearest_points(a, b), _nearest_points(b, a)[:, ::-1]])
    return np.array(pairs[np.hypot(*(pairs[:, 0] - pairs[:, 1]).T).argmin()])


def _nearest_points(corners: Array, hull: Array) -> Array:
    """Each corner, paired with the point of the hull's outline that is nearest to it."""
    edges = _edges(hull)
    squares = np.maximum((edges**2).sum(axis=1), np.finfo(float).tiny)
    pairs = []
    for corner in corners:
        along = np.clip(((corner - hull) * edges).sum(axis=1), 0, squares) / squares
        feet = hull + along[:, None] * edges
        pairs.append((corner, feet[np.hypot(*(feet - corner).T).argmin()]))
    return np.array(pairs)


def _edges(polygon: Array) -> Array:
    return np.roll(polygon, -1, axis=0) - polygon
