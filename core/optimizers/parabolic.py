"""The accurate line search: bracket a minimum, then close in on it with parabolas.

A bracket is three samples a < b < c with b the lowest (Bishop, section 7.6).
"""

import math

from core.optimizers.line import MAX_PROBES, SearchLine, growth, interpolate, rounding
from core.optimizers.step import Bracket, Parabola, Sample

GOLDEN = (3 - math.sqrt(5)) / 2
ACCURACY = 1e-5
"""The search ends when the next parabola would move t by less than this share of it."""


def parabolic(line: SearchLine, t: float) -> float | None:
    """The t of a minimum along the line, or None if no t lowers E."""
    first = t, line.probe(t, "trial")
    bracket = grow(line, first) if first[1] < line.error else shrink(line, first)
    if bracket is None:
        return None
    _, b, c = bracket
    return c[0] if c[1] < b[1] else refine(line, bracket)


def grow(line: SearchLine, b: Sample) -> Bracket:
    """Stride on until E rises. If it never does, the last sample is the lowest."""
    a = 0.0, line.error
    while True:
        t = b[0] * growth(len(line.probes))
        c = t, line.probe(t, "grow")
        if c[1] >= b[1] or len(line.probes) >= MAX_PROBES:
            return a, b, c
        a, b = b, c


def shrink(line: SearchLine, c: Sample) -> Bracket | None:
    """Draw back until E is lower than at the start."""
    a = 0.0, line.error
    while line.resolves(c[0]) and len(line.probes) < MAX_PROBES:
        t = interpolate(a, line.slope, c)
        b = t, line.probe(t, "shrink")
        if b[1] < a[1]:
            return a, b, c
        c = b
    return None


def refine(line: SearchLine, bracket: Bracket) -> float:
    """Probe each parabola's vertex, or the golden section when parabolas stop helping."""
    older = old = math.inf
    for fits in range(MAX_PROBES):
        (a, _), (b, lowest), (c, _) = bracket
        parabola, noise = fit(bracket), rounding(lowest)
        if parabola and (
            abs(parabola.vertex - b) <= ACCURACY * b or lowest - parabola.lowest <= noise
        ):
            # One vertex is always tried, because on a bowl it is exact.
            t = parabola.vertex
            tried = not fits and line.probe(t, "parabola", bracket, parabola) <= lowest + noise
            return t if tried else b
        if c - a <= ACCURACY * b:
            break
        if parabola and c - a < older / 2:
            t, kind = parabola.vertex, "parabola"
        else:
            t, kind, parabola = b + GOLDEN * (c - b if c - b > b - a else a - b), "golden", None
        bracket = narrow(bracket, (t, line.probe(t, kind, bracket, parabola)))
        older, old = old, c - a
    return bracket[1][0]


def fit(bracket: Bracket) -> Parabola | None:
    """The parabola through three samples, if it has a lowest point."""
    (a, ea), (b, eb), (c, ec) = bracket
    if not a < b < c:
        return None
    # Measuring t in units of b keeps its square within range at any scale of E.
    before, after = (b - a) / b, (c - b) / b
    left, right = (eb - ea) / before, (ec - eb) / after
    bend = (right - left) / (before + after)
    if not 0 < bend < math.inf:
        return None
    shift = -(before + left / bend) / 2
    return Parabola(b + shift * b, eb - bend * shift * shift, bend / b / b)


def narrow(bracket: Bracket, new: Sample) -> Bracket:
    """Keep the lowest sample in the middle, and replace an end."""
    a, b, c = bracket
    if new[1] < b[1]:
        return (a, new, b) if new[0] < b[0] else (b, new, c)
    return (new, b, c) if new[0] < b[0] else (a, b, new)
