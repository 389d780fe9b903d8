"""Vectors, matrices, counts and shares as people read them, in plain text and in LaTeX."""

import math
from collections.abc import Callable, Collection, Iterable
from functools import partial

from core.formatting import number, tex


def vector(values: Iterable[float], write: Callable[[float], str] = number) -> str:
    """A short vector whole, and the beginning of a long one."""
    entries = list(values)
    shown = [*map(write, entries[:2]), "…"] if len(entries) > 3 else map(write, entries)
    return f"({', '.join(shown)})"


def as_printed(value: float, digits: int = 3) -> float:
    """The number that a reader of `tex(value, digits)` gets."""
    if not math.isfinite(value):
        return value
    return float(tex(value, digits).replace(r"{\times}10^{", "e").rstrip("}"))


def digits_to_tell(values: Collection[float]) -> int:
    """The fewest digits, from 3 up, at which different values read differently."""
    distinct = len(set(values))
    return next((n for n in range(3, 17) if len({number(v, n) for v in values}) == distinct), 17)


def tex_vector(values: Iterable[float], digits: int = 3) -> str:
    return vector(values, partial(tex, digits=digits)).replace(", ", r",\,").replace("…", r"\dots")


def tex_matrix(rows: Iterable[Iterable[float]], digits: int = 3) -> str:
    body = r" \\ ".join(" & ".join(tex(value, digits) for value in row) for row in rows)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def counted(count: float, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def percent(share: float, decimals: int = 0) -> str:
    return f"{100 * share:.{decimals}f}%"
