"""The accurate line search: bracket a minimum, then close in on it with parabolas.

A bracket is three samples a < b < c with b the lowest (Bishop, section 7.6).
"""

import math

from core.optimizers.line import MAX_PROBES, SearchLine, growth, interpolate, rounding
from core.optimizers.step import Bracket, Fit, Sample

GOLDEN = (3 - math.sqrt(5)) / 2
ACCURACY = 1e-5
"""The search ends when the next parabola would move t by less than this share of it."""


def parabolic(line: SearchLine, t: float) -> float | None:
    """Find a minimum along the line.

    Args:
        line: The line to search along.
        t: The first t to try.

    Returns:
        The t found, or None if there is none.
    """
    first = t, line.probe(t, "trial")
    bracket = grow(line, first) if first[1] < line.error else shrink(line, first)
    if bracket is None:
        return None
    _, b, c = bracket
    return c[0] if c[1] < b[1] else refine(line, bracket)


def grow(line: SearchLine, b: Sample) -> Bracket:
    """Return a bracket on `line`, beyond the sample `b`. If E never rises, its end is lowest."""
    a = 0.0, line.error
    while True:
        t = b[0] * growth(len(line.probes))
        c = t, line.probe(t, "grow")
        if c[1] >= b[1] or len(line.probes) >= MAX_PROBES:
            return a, b, c
        a = b
        b = c


def shrink(line: SearchLine, c: Sample) -> Bracket | None:
    """Return a bracket on `line`, short of the sample `c`, or None if no t lowers E."""
    a = 0.0, line.error
    while line.resolves(c[0]) and len(line.probes) < MAX_PROBES:
        t = interpolate(a, line.slope, c)
        b = t, line.probe(t, "shrink")
        if b[1] < a[1]:
            return a, b, c
        c = b
    return None


def refine(line: SearchLine, bracket: Bracket) -> float:
    """Return the lowest t of `line` in `bracket`, by parabolas or else by golden section."""
    older = old = math.inf
    for fits in range(MAX_PROBES):
        (a, _), (b, lowest), (c, _) = bracket
        parabola = fit(bracket)
        if parabola:
            t, promised, _ = parabola
            noise = rounding(lowest)
            if abs(t - b) <= ACCURACY * b or lowest - promised <= noise:
                # One vertex is always tried, because on a bowl it is exact.
                tried = not fits and line.probe(t, "parabola", bracket, parabola) <= lowest + noise
                return t if tried else b
        if c - a <= ACCURACY * b:
            break
        if parabola and c - a < older / 2:
            kind = "parabola"
        else:
            t = b + GOLDEN * (c - b if c - b > b - a else a - b)
            kind = "golden"
            parabola = None
        bracket = narrow(bracket, (t, line.probe(t, kind, bracket, parabola)))
        older = old
        old = c - a
    return bracket[1][0]


def fit(bracket: Bracket) -> Fit | None:
    """Return the parabola through the samples of `bracket`, or None if it has no lowest point."""
    (a, ea), (b, eb), (c, ec) = bracket
    if not a < b < c:
        return None
    # Measuring t in units of b keeps its square within range at any scale of E.
    before = (b - a) / b
    after = (c - b) / b
    left = (eb - ea) / before
    right = (ec - eb) / after
    bend = (right - left) / (before + after)
    if not 0 < bend < math.inf:
        return None
    shift = -(before + left / bend) / 2
    return b + shift * b, eb - bend * shift * shift, bend / b / b


def narrow(bracket: Bracket, new: Sample) -> Bracket:
    """Return `bracket` with one end replaced, given a `new` sample. The lowest stays inside."""
    a, b, c = bracket
    if new[1] < b[1]:
        return (a, new, b) if new[0] < b[0] else (b, new, c)
    return (new, b, c) if new[0] < b[0] else (a, b, new)
