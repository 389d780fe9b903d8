"""Numbers as people read them, in plain text and in LaTeX."""

import math
from collections.abc import Callable, Iterable

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _split(value: float, digits: int) -> tuple[str, int]:
    """The digits to show, and the power of ten that they are to be multiplied by."""
    if 10**digits - 0.5 <= abs(value) < 1e6:
        return f"{value:.0f}", 0
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
    return mantissa, int(exponent or 0)


def number(value: float, digits: int = 3) -> str:
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "∞" if value > 0 else "−∞"
    mantissa, exponent = _split(value, digits)
    power = f"×10{str(exponent).translate(_SUPERSCRIPTS)}" if exponent else ""
    return mantissa.replace("-", "−") + power


def tex(value: float, digits: int = 3) -> str:
    if not math.isfinite(value):
        return rf"\text{{{number(value)}}}"
    mantissa, exponent = _split(value, digits)
    return mantissa + (rf"{{\times}}10^{{{exponent}}}" if exponent else "")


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
