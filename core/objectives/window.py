"""The part of a two-weight plane that is worth looking at."""

from typing import NamedTuple


class Window(NamedTuple):
    """The first weight runs from x0 to x1, and the second from y0 to y1."""

    x0: float
    x1: float
    y0: float
    y1: float

    def holds(self, x: float, y: float) -> bool:
        """Return whether the point (`x`, `y`) is in the window."""
        return bool(self.x0 <= x <= self.x1 and self.y0 <= y <= self.y1)


def window_around(x: float, y: float, reach_x: float, reach_y: float) -> Window:
    """Return the window that extends `reach_x` and `reach_y` to each side of (`x`, `y`)."""
    return Window(float(x - reach_x), float(x + reach_x), float(y - reach_y), float(y + reach_y))
