"""Vectors, matrices, counts and shares as people read them, in plain text and in LaTeX."""

from collections.abc import Callable, Iterable

from core.formatting import number, tex


def vector(values: Iterable[float], write: Callable[[float], str] = number) -> str:
    """A short vector whole, and the beginning of a long one."""
    entries = list(values)
    shown = [*map(write, entries[:2]), "…"] if len(entries) > 3 else map(write, entries)
    return f"({', '.join(shown)})"


def tex_vector(values: Iterable[float]) -> str:
    return vector(values, tex).replace(", ", r",\,").replace("…", r"\dots")


def tex_matrix(rows: Iterable[Iterable[float]], digits: int = 3) -> str:
    body = r" \\ ".join(" & ".join(tex(value, digits) for value in row) for row in rows)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def counted(count: float, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def percent(share: float, decimals: int = 0) -> str:
    return f"{100 * share:.{decimals}f}%"
